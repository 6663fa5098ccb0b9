#include "../image/adjust_hue.float32.c"

#include "../image/adjust_contrast.float32.2.c"

#include "../image/adjust_contrast.float32.c"

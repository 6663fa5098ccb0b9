#include "../image/crop_and_resize.float32.c"

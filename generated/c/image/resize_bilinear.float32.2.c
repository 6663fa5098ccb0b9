#include "../image/image_resize.float32.2.c"

#include "../image/non_max_suppression.float32.c"

#include "../image/non_max_suppression.float32.2.c"

#include "../index/scatter_mul.float32.c"

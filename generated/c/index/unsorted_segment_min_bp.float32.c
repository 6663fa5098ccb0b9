#include "../index/scatter_min.float32.c"

#include "../index/scatter_max.float32.c"

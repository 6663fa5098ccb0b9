#include "../index/scatter_nd_sub.float32.c"

#include "../index/in_top_k.float64.c"

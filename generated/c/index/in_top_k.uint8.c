#include "../index/in_top_k.int8.c"

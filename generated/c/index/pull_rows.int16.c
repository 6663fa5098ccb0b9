#include "../index/in_top_k.float16.c"

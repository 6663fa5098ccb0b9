#include "../reduce/reduce_sum.float32.c"

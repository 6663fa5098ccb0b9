#include "../reduce/reduce_sum.int32.c"

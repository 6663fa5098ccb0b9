#include "../reduce/reduce_sum.uint8.c"

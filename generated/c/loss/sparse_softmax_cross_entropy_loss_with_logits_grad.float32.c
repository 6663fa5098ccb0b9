#include "../index/dynamic_partition.float32.c"

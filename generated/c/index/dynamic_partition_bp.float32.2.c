#include "../index/dynamic_partition.float32.2.c"

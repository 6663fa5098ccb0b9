#include "../index/segment_mean.float32.c"

#include "../index/segment_mean.float32.2.c"

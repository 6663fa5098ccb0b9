#include "../index/unsorted_segment_max.float32.c"

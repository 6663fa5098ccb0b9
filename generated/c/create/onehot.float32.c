#include "../index/invert_permutation.int32.c"

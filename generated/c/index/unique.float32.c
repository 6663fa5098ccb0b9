#include "../index/listdiff.float32.c"

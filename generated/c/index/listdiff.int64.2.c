#include "../index/listdiff.float64.2.c"

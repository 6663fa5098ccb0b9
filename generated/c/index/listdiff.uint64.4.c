#include "../index/listdiff.float64.4.c"

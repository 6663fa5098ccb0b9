#include "../index/listdiff.int8.2.c"

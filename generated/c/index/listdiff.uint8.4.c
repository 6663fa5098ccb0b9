#include "../index/listdiff.int8.4.c"

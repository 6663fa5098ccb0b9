#include "../index/listdiff.int16.2.c"

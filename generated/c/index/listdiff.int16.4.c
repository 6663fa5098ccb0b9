#include "../index/listdiff.float16.4.c"

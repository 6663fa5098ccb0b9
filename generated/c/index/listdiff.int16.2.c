#include "../index/listdiff.float16.2.c"

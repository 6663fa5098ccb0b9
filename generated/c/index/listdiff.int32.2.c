#include "../index/listdiff.float32.2.c"

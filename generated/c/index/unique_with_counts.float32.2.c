#include "../index/unique.float32.2.c"

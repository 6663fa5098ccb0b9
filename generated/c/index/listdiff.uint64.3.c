#include "../index/choose.float32.2.c"

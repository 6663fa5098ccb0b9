#include "../index/choose.float32.3.c"

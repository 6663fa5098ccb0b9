#include "../index/bincount.float32.2.c"

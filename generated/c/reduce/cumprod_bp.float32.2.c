#include "../reduce/cumprod.float32.2.c"

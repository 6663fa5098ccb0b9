#include "../reduce/cumprod.float32.c"

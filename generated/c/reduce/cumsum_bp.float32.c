#include "../reduce/cumsum.float32.2.c"

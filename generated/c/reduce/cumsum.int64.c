#include "../reduce/cumsum.int32.c"

#include "../reduce/cumsum.uint8.c"

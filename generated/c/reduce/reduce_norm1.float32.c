#include "../reduce/norm.float32.c"

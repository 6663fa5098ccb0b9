#include "../broadcast/greater.float32.c"

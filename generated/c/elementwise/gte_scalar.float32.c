#include "../broadcast/greater_equal.float32.c"

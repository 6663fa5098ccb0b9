#include "../broadcast/less_equal.float32.c"

#include "../broadcast/assign.float32.c"

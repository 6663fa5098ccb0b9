#include "../broadcast/less.float32.c"

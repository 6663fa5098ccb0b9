#include "../broadcast/add.float32.c"

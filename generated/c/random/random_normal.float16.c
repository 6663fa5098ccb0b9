#include "../random/random_normal.float32.c"

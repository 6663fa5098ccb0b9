#include "../shape/concat.float32.c"

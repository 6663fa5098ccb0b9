#include "../elementwise/eq_scalar.float32.c"

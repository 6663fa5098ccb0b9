#include "../elementwise/neq_scalar.float32.c"

#include "../blas/tensormmul.float32.c"

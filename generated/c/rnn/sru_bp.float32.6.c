#include "../blas/batched_gemm.float32.c"

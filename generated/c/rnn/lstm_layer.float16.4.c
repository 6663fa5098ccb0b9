#include "../blas/batched_gemm.float32.2.c"

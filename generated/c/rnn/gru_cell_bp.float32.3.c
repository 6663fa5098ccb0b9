#include "../blas/batched_gemm.float32.3.c"

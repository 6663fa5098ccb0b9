#include "../blas/biasadd_bp.float32.c"

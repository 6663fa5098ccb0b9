#include "../linalg/cholesky.float32.c"

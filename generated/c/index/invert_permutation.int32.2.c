#include "../index/compat_sparse_to_dense.float32.c"

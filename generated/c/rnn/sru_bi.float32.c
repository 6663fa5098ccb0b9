#include "../reduce/reduce_dot_bp.float32.c"

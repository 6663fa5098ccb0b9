#include "../random/alpha_dropout_bp.float32.c"

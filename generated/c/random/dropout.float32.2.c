#include "../random/alpha_dropout_bp.float32.2.c"

#include "../index/segment_prod_bp.float32.c"

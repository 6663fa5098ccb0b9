#include "../index/segment_max_bp.float32.2.c"

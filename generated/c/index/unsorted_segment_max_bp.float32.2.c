#include "../index/segment_min_bp.float32.2.c"

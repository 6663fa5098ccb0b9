#include "../index/segment_mean_bp.float32.2.c"

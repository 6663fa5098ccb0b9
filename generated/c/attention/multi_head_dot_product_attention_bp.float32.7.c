#include "../broadcast/assign_bp.float32.2.c"

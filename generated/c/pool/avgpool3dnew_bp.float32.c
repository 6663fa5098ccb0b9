#include "../pool/avgpool2d_bp.float32.c"

#include "../pool/maxpool2d_bp.float32.c"

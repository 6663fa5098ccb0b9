#include "../shape/tile_bp.float32.2.c"

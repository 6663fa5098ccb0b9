#include "../shape/tile_bp.float32.c"

#include "../shape/broadcast_dynamic_shape.int64.c"

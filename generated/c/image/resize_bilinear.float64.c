#include "../shape/pad.float64.c"

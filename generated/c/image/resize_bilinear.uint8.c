#include "../shape/pad.int8.c"

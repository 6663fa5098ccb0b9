#include "../shape/pad.float16.c"

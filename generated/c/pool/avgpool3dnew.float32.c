#include "../pool/avgpool2d.float32.c"

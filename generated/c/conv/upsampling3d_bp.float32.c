#include "../pool/avgpool2d.float32.2.c"

#include "../pool/maxpool2d.float32.c"

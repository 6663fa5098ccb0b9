#include "../pool/pnormpool2d.float32.c"

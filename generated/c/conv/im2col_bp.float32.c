#include "../conv/col2im.float32.c"

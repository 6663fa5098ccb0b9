#include "../conv/conv1d.float32.c"

#include "../create/onehot.float32.c"

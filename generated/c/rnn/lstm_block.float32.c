#include "../norm/batchnorm.float32.c"

#include "../random/random_exponential.float32.c"

#include "../shape/batch_to_space.float32.c"

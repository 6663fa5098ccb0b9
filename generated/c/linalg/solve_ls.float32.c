#include "../linalg/lstsq.float32.c"

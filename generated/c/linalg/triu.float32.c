#include "../linalg/matrix_band_part.float32.c"

#include "../loss/cosine_distance_loss.float32.3.c"

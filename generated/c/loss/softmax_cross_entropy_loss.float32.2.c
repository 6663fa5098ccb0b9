#include "../loss/cosine_distance_loss.float32.2.c"

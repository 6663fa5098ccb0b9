#include "../loss/huber_loss.float32.c"

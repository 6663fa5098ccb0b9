#include "../loss/ctc_loss.float32.c"

#include "../loss/mean_pairwssqerr_loss.float32.c"

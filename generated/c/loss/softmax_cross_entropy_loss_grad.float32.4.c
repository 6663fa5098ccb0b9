#include "../loss/mean_pairwssqerr_loss_grad.float32.4.c"

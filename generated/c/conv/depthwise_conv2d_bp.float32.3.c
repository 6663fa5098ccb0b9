#include "../loss/absolute_difference_loss_grad.float32.3.c"

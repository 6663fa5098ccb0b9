#include "../rnn/gru_cell.float32.4.c"

#include "../rnn/gru_cell.float32.5.c"

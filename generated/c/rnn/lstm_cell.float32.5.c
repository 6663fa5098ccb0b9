#include "../rnn/lstm_block_cell.float32.5.c"

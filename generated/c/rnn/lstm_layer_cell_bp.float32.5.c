#include "../rnn/lstm_layer_cell.float32.5.c"

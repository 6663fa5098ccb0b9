#include "../rnn/lstm_layer.float64.2.c"

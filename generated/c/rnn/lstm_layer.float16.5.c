#include "../rnn/lstm_layer.float32.4.c"

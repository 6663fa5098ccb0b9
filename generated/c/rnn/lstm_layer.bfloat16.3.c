#include "../rnn/lstm_layer.float32.3.c"

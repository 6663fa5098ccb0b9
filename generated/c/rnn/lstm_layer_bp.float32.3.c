#include "../rnn/lstm_layer.float32.2.c"

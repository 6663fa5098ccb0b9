#include "../rnn/lstm_layer.float32.c"

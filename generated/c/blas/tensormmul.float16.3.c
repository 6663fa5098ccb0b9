#include "../rnn/lstm_layer.float16.2.c"

#include "../rnn/lstm_layer.bfloat16.2.c"

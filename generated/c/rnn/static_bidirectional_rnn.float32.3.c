#include "../rnn/dynamic_bidirectional_rnn.float32.4.c"

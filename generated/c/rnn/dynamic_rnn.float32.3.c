#include "../rnn/dynamic_bidirectional_rnn.float32.3.c"

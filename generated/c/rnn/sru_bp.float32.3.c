#include "../rnn/sru.float32.4.c"

#include "../rnn/lstm_layer_bp.float32.6.c"

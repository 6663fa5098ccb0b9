#include "../rnn/lstm_layer_bp.float32.9.c"

#include "../rnn/lstm_layer_bp.float32.2.c"

#include "../rnn/sru_bi_bp.float32.3.c"

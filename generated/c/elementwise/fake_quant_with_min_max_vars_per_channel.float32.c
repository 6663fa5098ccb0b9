#include "../elementwise/fake_quant_with_min_max_vars.float32.c"

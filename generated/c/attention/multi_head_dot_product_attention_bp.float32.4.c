#include "../attention/dot_product_attention.float32.c"

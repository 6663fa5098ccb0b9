#include "../attention/dot_product_attention_bp.float32.c"

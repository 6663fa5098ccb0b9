#include "../index/embedding_lookup.float32.c"

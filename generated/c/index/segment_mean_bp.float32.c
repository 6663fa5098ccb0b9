#include "../index/confusion_matrix.int64.2.c"

#include "../index/confusion_matrix.float32.c"

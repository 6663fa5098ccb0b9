#include "../index/confusion_matrix.int32.2.c"

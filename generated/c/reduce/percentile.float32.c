#include "../index/nth_element.float32.c"

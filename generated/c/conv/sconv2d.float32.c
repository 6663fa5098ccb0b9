#include "../conv/depthwise_conv2d.float32.c"

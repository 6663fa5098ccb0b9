#include "../conv/depthwise_conv2d_bp.float32.2.c"

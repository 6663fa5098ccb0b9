#include "../updater/ada_max_updater.float32.c"

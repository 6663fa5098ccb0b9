#include "../updater/adabelief_updater.float32.2.c"

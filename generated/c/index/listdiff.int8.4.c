/* Compress of 1-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 1, BATCH = 512 };

#include "../loops/kernel.d989608f.h"

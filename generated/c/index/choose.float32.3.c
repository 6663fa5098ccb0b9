/* Compress of 4-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 4, BATCH = 512 };

#include "../loops/kernel.d989608f.h"

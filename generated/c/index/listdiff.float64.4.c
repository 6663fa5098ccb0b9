/* Compress of 8-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 8, BATCH = 512 };

#include "../loops/kernel.d989608f.h"

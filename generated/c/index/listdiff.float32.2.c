/* Set of uint32 keys */
#define WIDEST 8
#include "simd.h"

typedef u32 key;
typedef i32 signed_key;
enum { MOST_PIECES = 16, MOST_BUCKETS = 256, BUCKET = 1 << 11, TASK = 1 << 13, BATCH = 64, REPEATS = 8 };

#include "../loops/shared.bf75bf59.h"
#include "../loops/shared.b1586709.h"
#include "../loops/look_in_map.adaca78c.h"
#include "../loops/scaled.e4a8cb45.h"
#include "../loops/kernel.77b29210.h"

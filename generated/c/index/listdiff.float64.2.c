/* Set of uint64 keys */
#define WIDEST 8
#include "simd.h"

typedef u64 key;
typedef i64 signed_key;
enum { MOST_PIECES = 16, MOST_BUCKETS = 256, BUCKET = 1 << 11, TASK = 1 << 13, BATCH = 64, REPEATS = 8 };

#include "../loops/shared.bf75bf59.h"
#include "../loops/shared.b1586709.h"
#include "../loops/look_in_map.0541c827.h"
INLINE u64 hash(key x, u64 seed) {
    const u64 mixed = (x ^ seed) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
}

/* Addresses differ from run to run, so no fixed input can make every key collide. */
INLINE u64 seed_from(const void *address) { return (uintptr_t)address * 0xA0761D6478BD642F; }

/* From 0 up to `size`, by the top bits. */
INLINE int64_t scaled(u64 hashed, int64_t size) { return (unsigned __int128)hashed * (u64)size >> 64; }

#include "../loops/kernel.195ff1bd.h"

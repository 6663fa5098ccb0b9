/* Only its top bits depend on the whole key. */
INLINE u64 rough_hash(key x, u64 seed) { return (x ^ seed) * 0x9E3779B97F4A7C15; }

INLINE u64 hash(key x, u64 seed) {
    const u64 mixed = rough_hash(x, seed);
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
}

/* Addresses differ from run to run, so no fixed input can make every key collide. */
INLINE u64 seed_from(const void *address) { return (uintptr_t)address * 0xA0761D6478BD642F; }

/* From 0 up to `size`, by the top bits. */
INLINE int64_t scaled(u64 hashed, int64_t size) { return (unsigned __int128)hashed * (u64)size >> 64; }


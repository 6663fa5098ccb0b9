/* The counter-based generator Philox4x32-10, on vectors. Include it after simd.h.
 * Each of a counter's four words lies in the low half of a 64-bit lane, whatever is in the other. */

typedef u64 quads __attribute__((vector_size(REGISTER)));

enum { QUADS = REGISTER / 8, PHILOX_ROUNDS = 10, PHILOX_BATCH = 2 * QUADS };

/* The whole products of the lanes' low halves. */
INLINE quads low_product(quads x, quads y) {
#if X86
    return (quads)WHOLE(mul_epu32)((__typeof__(WHOLE(set1_epi32)(0)))x, (__typeof__(WHOLE(set1_epi32)(0)))y);
#elif NEON
    return (quads)vmull_u32(vmovn_u64((uint64x2_t)x), vmovn_u64((uint64x2_t)y));
#else
    return (x & UINT32_MAX) * (y & UINT32_MAX);
#endif
}

#if WIDEST == 4
/* The high halves of the products. */
INLINE vu32 high_product(vu32 x, vu32 y) {
    const quads even = low_product((quads)x, (quads)y), odd = low_product((quads)x >> 32, (quads)y >> 32);
    return (vu32)(even >> 32 | (odd & ~(u64)UINT32_MAX));
}
#endif

typedef struct {
    quads rounds[PHILOX_ROUNDS][2];
} philox_keys;

INLINE void schedule_keys(philox_keys *keys, u64 seed) {
    quads first = seed + (quads){0}, second = first >> 32;
    for (int r = 0; r < PHILOX_ROUNDS; r++, first += 0x9E3779B9, second += 0xBB67AE85)
        keys->rounds[r][0] = first, keys->rounds[r][1] = second;
}

/* Writes 16 bytes for each of `count` counters, a multiple of PHILOX_BATCH. Their high halves are
 * `high`, and their low halves are `listed`, or else count up from `first`. */
OUTLINE void philox(void *to, int count, const u64 *listed, u64 first, u64 high, const philox_keys *keys) {
    /* The order in which lanes can be woven together without crossing the halves of a register. */
    quads order, evens;
    _Pragma("GCC unroll 8") for (int k = 0; k < QUADS; k++) order[k] = k / 2 + k % 2 * QUADS / 2, evens[k] = k / 2 * 2 + k % 2 * QUADS;
    for (int at = 0; at < count; at += PHILOX_BATCH) {
        LET(2, quads, a, order + (first + at + u * QUADS));
        if (listed) EACH(2, _Pragma("GCC unroll 8") for (int k = 0; k < QUADS; k++) a[u][k] = listed[at + u * QUADS + order[k]]);
        LET(2, quads, b, a[u] >> 32);
        LET(2, quads, c, high + (quads){0});
        LET(2, quads, d, c[u] >> 32);
        _Pragma("GCC unroll 10") for (int r = 0; r < PHILOX_ROUNDS; r++) {
            LET(2, quads, from_a, low_product(a[u], 0xD2511F53 + (quads){0}));
            LET(2, quads, from_c, low_product(c[u], 0xCD9E8D57 + (quads){0}));
            EACH(2, b[u] ^= keys->rounds[r][0], d[u] ^= keys->rounds[r][1]);
            EACH(2, HOLD(b[u]); HOLD(d[u])); /* The keys are ready long before the products. */
            EACH(2, c[u] = from_a[u] >> 32 ^ d[u], d[u] = from_a[u]);
            EACH(2, a[u] = from_c[u] >> 32 ^ b[u], b[u] = from_c[u]);
        }
        LET(2, quads, front, (a[u] & UINT32_MAX) | b[u] << 32);
        LET(2, quads, back, (c[u] & UINT32_MAX) | d[u] << 32);
        quads woven[2][2];
#if defined(__clang__)
        EACH(2, _Pragma("unroll") for (int k = 0; k < 2 * QUADS; k++) woven[u][k / QUADS][k % QUADS] = (k % 2 ? back : front)[u][k % QUADS / 2 * 2 + k / QUADS]);
#else
        EACH(2, woven[u][0] = __builtin_shuffle(front[u], back[u], evens), woven[u][1] = __builtin_shuffle(front[u], back[u], evens + 1));
#endif
        EACH(4, __builtin_memcpy((char *)to + 16 * at + u * REGISTER, &woven[u / 2][u % 2], REGISTER));
    }
}

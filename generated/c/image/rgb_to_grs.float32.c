/* Maps interleaved triples, such as pixels, to single values. */
#define WIDEST 4
#include "simd.h"

typedef vf32 vector;
typedef vf32 source;
typedef vf32 stored;

INLINE void widen(const vf32 x[4], vf32 z[4]) {
    EACH(4, z[u] = x[u]);
}

INLINE void body(const vf32 x0[4], const vf32 x1[4], const vf32 x2[4], const vf32 amount[4], vf32 z0[4]) {
    LET(4, vf32, v1, x0[u] * splat_f32(0.2989f));
    LET(4, vf32, v2, fma_f32(x1[u], splat_f32(0.587f), v1[u]));
    LET(4, vf32, v3, fma_f32(x2[u], splat_f32(0.114f), v2[u]));
    EACH(4, z0[u] = v3[u]);
}

INLINE void narrow(const vf32 x[4], vf32 z[4]) {
    EACH(4, z[u] = x[u]);
}

enum {
    FROM_BYTES = 3 * 4, /* For each triple. */
    TO_BYTES = 1 * 4,
    VECTOR_BYTES = LANES * 4,
    GROUP = 4 * LANES,
    TASK = (1 << 14) / 4,
};

#include "../loops/rotate.398f4fa5.h"
INLINE vector in_order(vector x) {
    const vbool picks = 3 * lane_numbers() & (LANES - 1);
    return PICK(x, x, picks);
}

/* As a shuffle, which compilers turn into their quickest blend. */
INLINE vector choose(vbool condition, vector x, vector y) {
    const vbool picks = lane_numbers() + (~condition & LANES);
    return PICK(x, y, picks);
}

#define COLLECT(is_first, is_second, from) choose(is_first, from[0][u], choose(is_second, from[1][u], from[2][u]))

INLINE void map_group(char *to, const char *from, const vector *amount, bool streams) {
    vector mixed[3][4], x[3][4], z[3][4];
    EACH_OF_3 {
        LET(4, source, given, load_f32(from + (3 * u + k) * LANES * 4));
        widen(given, mixed[k]);
    }
    EACH_OF_3 EACH(4, x[k][u] = rotate(COLLECT(MEMBERS(0) == k, MEMBERS(1) == k, mixed), k));
    body(x[0], x[1], x[2], amount, z[0]);
    EACH(4, z[0][u] = in_order(z[0][u]));
    stored results[4];
    narrow(z[0], results);
    if (streams) EACH(4, stream_f32(to + u * VECTOR_BYTES, results[u]));
    else EACH(4, store_f32(to + u * VECTOR_BYTES, results[u]));
}

#include "../loops/kernel.cfee0666.h"

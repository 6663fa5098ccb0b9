/* Maps interleaved triples, such as pixels, to triples. */
#define WIDEST 4
#include "simd.h"

typedef vf32 vector;
typedef vf32 source;
typedef vf32 stored;

INLINE void widen(const vf32 x[4], vf32 z[4]) {
    EACH(4, z[u] = x[u]);
}

INLINE void body(const vf32 x0[4], const vf32 x1[4], const vf32 x2[4], const vf32 amount[4], vf32 z0[4], vf32 z1[4], vf32 z2[4]) {
    LET(4, vf32, v1, x0[u] * splat_f32(1.0f));
    LET(4, vf32, v2, fma_f32(x1[u], splat_f32(0.0f), v1[u]));
    LET(4, vf32, v3, fma_f32(x2[u], splat_f32(1.139883f), v2[u]));
    EACH(4, z0[u] = v3[u]);
    LET(4, vf32, v4, x0[u] * splat_f32(1.0f));
    LET(4, vf32, v5, fma_f32(x1[u], splat_f32(-0.39464232f), v4[u]));
    LET(4, vf32, v6, fma_f32(x2[u], splat_f32(-0.58062184f), v5[u]));
    EACH(4, z1[u] = v6[u]);
    LET(4, vf32, v7, x0[u] * splat_f32(1.0f));
    LET(4, vf32, v8, fma_f32(x1[u], splat_f32(2.0320618f), v7[u]));
    LET(4, vf32, v9, fma_f32(x2[u], splat_f32(0.0f), v8[u]));
    EACH(4, z2[u] = v9[u]);
}

INLINE void narrow(const vf32 x[4], vf32 z[4]) {
    EACH(4, z[u] = x[u]);
}

enum {
    FROM_BYTES = 3 * 4, /* For each triple. */
    TO_BYTES = 3 * 4,
    VECTOR_BYTES = LANES * 4,
    GROUP = 4 * LANES,
    TASK = (1 << 14) / 4,
};

#include "../loops/choose.a2205cd6.h"
#include "../loops/map_group.154e1d91.h"
#include "../loops/kernel.cfee0666.h"

/* Draws int32 by one_of. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

INLINE void body(const vu32 word0[4], const vi32 x0[4], vi32 z[4], vbool is_rejected[4]) {
    LET(4, vu32, v1, high_product(word0[u], (vu32)x0[u]));
    LET(4, vbool, v2, CONVERT((vu32)x0[u] == splat_u32(0), vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, word0[u] & v3[u]);
    LET(4, vu32, v5, v1[u] | v4[u]);
    EACH(4, z[u] = (vi32)v5[u]);
    LET(4, vu32, v6, word0[u] * (vu32)x0[u]);
    LET(4, vbool, v7, CONVERT(v6[u] < (vu32)x0[u], vbool));
    LET(4, vbool, v8, splat_bool(0));
    if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
        LET(4, vu32, v9, -(vu32)x0[u]);
        LET(4, vu32, v10, v9[u] & splat_u32(0xffffffff));
        LET(4, vu32, v11, larger_u32((vu32)x0[u], splat_u32(1)));
        LET(4, vu32, v12, v10[u] / v11[u]);
        LET(4, vu32, v13, v12[u] * (vu32)x0[u]);
        LET(4, vu32, v14, v10[u] - v13[u]);
        LET(4, vbool, v15, CONVERT(v6[u] < v14[u], vbool));
        EACH(4, v8[u] = select_bool(v7[u], v15[u], v8[u]));
    }
    EACH(4, is_rejected[u] = v8[u]);
}

typedef u32 word;
typedef u32 result;
enum { ROWS = 1, INPUTS = 1, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {4, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu32, word0, load_u32(words[0] + i + u * LANES));
        LET(4, vi32, x0, load_i32(x0_at + u * LANES * 4));
        x0_at += x0_step;
        vi32 z[4];
        vbool is_rejected[4];
        body(word0, x0, z, is_rejected);
        EACH(4, store_i32(to + i + u * LANES, z[u]));
        EACH(4, *(vbool *)(flags + i + u * LANES) = is_rejected[u], any_rejected |= is_rejected[u]);
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.0b899572.h"
#include "../loops/kernel.656e61e8.h"

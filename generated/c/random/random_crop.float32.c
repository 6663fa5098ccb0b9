/* Draws int64 by one_of. */
#define WIDEST 8
#include "simd.h"
#include "philox.h"

INLINE void body(const vu64 word0[4], const vi64 x0[4], vi64 z[4], vbool is_rejected[4]) {
    LET(4, vu64, v1, word0[u] >> 32);
    LET(4, vu64, v2, (vu64)x0[u] >> 32);
    LET(4, vu64, v3, low_product(v1[u], v2[u]));
    LET(4, vu64, v4, word0[u] >> 32);
    LET(4, vu64, v5, low_product(v4[u], (vu64)x0[u]));
    LET(4, vu64, v6, low_product(word0[u], (vu64)x0[u]));
    LET(4, vu64, v7, v6[u] >> 32);
    LET(4, vu64, v8, v5[u] + v7[u]);
    LET(4, vu64, v9, v8[u] >> 32);
    LET(4, vu64, v10, v3[u] + v9[u]);
    LET(4, vu64, v11, (vu64)x0[u] >> 32);
    LET(4, vu64, v12, low_product(word0[u], v11[u]));
    LET(4, vu64, v13, v8[u] & splat_u64(0xffffffff));
    LET(4, vu64, v14, v12[u] + v13[u]);
    LET(4, vu64, v15, v14[u] >> 32);
    LET(4, vu64, v16, v10[u] + v15[u]);
    LET(4, vbool, v17, CONVERT((vu64)x0[u] == splat_u64(0), vbool));
    LET(4, vu64, v18, CONVERT(v17[u], vu64));
    LET(4, vu64, v19, word0[u] & v18[u]);
    LET(4, vu64, v20, v16[u] | v19[u]);
    EACH(4, z[u] = (vi64)v20[u]);
    LET(4, vu64, v21, v14[u] << 32);
    LET(4, vu64, v22, v6[u] & splat_u64(0xffffffff));
    LET(4, vu64, v23, v21[u] | v22[u]);
    LET(4, vbool, v24, CONVERT(v23[u] < (vu64)x0[u], vbool));
    LET(4, vbool, v25, splat_bool(0));
    if (__builtin_expect(any(v24[0] | v24[1] | v24[2] | v24[3]), 0)) {
        LET(4, vu64, v26, -(vu64)x0[u]);
        LET(4, vu64, v27, v26[u] & splat_u64(0xffffffffffffffff));
        LET(4, vu64, v28, larger_u64((vu64)x0[u], splat_u64(1)));
        LET(4, vu64, v29, v27[u] / v28[u]);
        LET(4, vu64, v30, v29[u] * (vu64)x0[u]);
        LET(4, vu64, v31, v27[u] - v30[u]);
        LET(4, vbool, v32, CONVERT(v23[u] < v31[u], vbool));
        EACH(4, v25[u] = select_bool(v24[u], v32[u], v25[u]));
    }
    EACH(4, is_rejected[u] = v25[u]);
}

typedef u64 word;
typedef u64 result;
enum { ROWS = 1, INPUTS = 1, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {8, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu64, word0, load_u64(words[0] + i + u * LANES));
        LET(4, vi64, x0, load_i64(x0_at + u * LANES * 8));
        x0_at += x0_step;
        vi64 z[4];
        vbool is_rejected[4];
        body(word0, x0, z, is_rejected);
        EACH(4, store_i64(to + i + u * LANES, z[u]));
        EACH(4, *(vbool *)(flags + i + u * LANES) = is_rejected[u], any_rejected |= is_rejected[u]);
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.0b899572.h"
#include "../loops/kernel.656e61e8.h"

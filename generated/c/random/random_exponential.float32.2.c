/* Draws float32 by exponential. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

INLINE void body(const vu32 word0[4], const vf32 x0[4], vf32 z[4], vbool is_rejected[4]) {
    LET(4, vu32, v1, word0[u] >> 9);
    LET(4, vu32, v2, v1[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v3, (vf32)v2[u] - splat_f32(1.0f));
    LET(4, vu32, v4, word0[u] & splat_u32(511));
    LET(4, vu32, v5, v4[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v6, fma_f32((vf32)v5[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(4, vf32, v7, v3[u] + v6[u]);
    LET(4, vu32, v8, (vu32)v7[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v9, (vi32)v8[u] >> 23);
    LET(4, vf32, v10, CONVERT(v9[u], vf32));
    LET(4, vbool, v11, CONVERT(v10[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v12, (vf32)v2[u] - splat_f32(2.0f));
    LET(4, vf32, v13, v12[u] + v6[u]);
    LET(4, vu32, v14, (vu32)v9[u] << 23);
    LET(4, vu32, v15, (vu32)v7[u] - v14[u]);
    LET(4, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(4, vf32, v17, select_f32(v11[u], v13[u], v16[u]));
    LET(4, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(4, vf32, v19, v17[u] / v18[u]);
    LET(4, vf32, v20, v19[u] * v19[u]);
    LET(4, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(4, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(4, vf32, v23, -v17[u]);
    LET(4, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(4, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(4, vf32, v26, fma_f32(v10[u], splat_f32(0.6931472f), v25[u]));
    LET(4, vf32, v27, -v26[u]);
    LET(4, vf32, v28, v27[u] / x0[u]);
    EACH(4, z[u] = v28[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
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
        LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
        x0_at += x0_step;
        vf32 z[4];
        vbool is_rejected[4];
        body(word0, x0, z, is_rejected);
        EACH(4, store_f32(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

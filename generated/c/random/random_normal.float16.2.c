/* Draws float16 by normal. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

INLINE void body(const vu32 word0[4], const vu32 other[4], const vu32 is_second[4], const vf32 x0[4], const vf32 x1[4], vf32 z[4], vbool is_rejected[4]) {
    LET(4, vbool, v1, CONVERT(is_second[u] == splat_u32(0), vbool));
    LET(4, vu32, v2, select_u32(v1[u], word0[u], other[u]));
    LET(4, vu32, v3, v2[u] >> 9);
    LET(4, vu32, v4, v3[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v5, (vf32)v4[u] - splat_f32(1.0f));
    LET(4, vu32, v6, v2[u] & splat_u32(511));
    LET(4, vu32, v7, v6[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v8, fma_f32((vf32)v7[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(4, vf32, v9, v5[u] + v8[u]);
    LET(4, vu32, v10, (vu32)v9[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v11, (vi32)v10[u] >> 23);
    LET(4, vf32, v12, CONVERT(v11[u], vf32));
    LET(4, vbool, v13, CONVERT(v12[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v14, (vf32)v4[u] - splat_f32(2.0f));
    LET(4, vf32, v15, v14[u] + v8[u]);
    LET(4, vu32, v16, (vu32)v11[u] << 23);
    LET(4, vu32, v17, (vu32)v9[u] - v16[u]);
    LET(4, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
    LET(4, vf32, v19, select_f32(v13[u], v15[u], v18[u]));
    LET(4, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(4, vf32, v21, v19[u] / v20[u]);
    LET(4, vf32, v22, v21[u] * v21[u]);
    LET(4, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(4, vf32, v25, -v19[u]);
    LET(4, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(4, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(4, vf32, v28, fma_f32(v12[u], splat_f32(0.6931472f), v27[u]));
    LET(4, vf32, v29, splat_f32(-2.0f) * v28[u]);
    LET(4, vf32, v30, sqrt_f32(v29[u]));
    LET(4, vu32, v31, word0[u] + splat_u32(0x40000000));
    LET(4, vu32, v32, select_u32(v1[u], other[u], v31[u]));
    LET(4, vu32, v33, v32[u] << 1);
    LET(4, vbool, v34, CONVERT((vi32)v33[u] < splat_i32(0), vbool));
    LET(4, vu32, v35, CONVERT(v34[u], vu32));
    LET(4, vu32, v36, v32[u] ^ v35[u]);
    LET(4, vu32, v37, v36[u] & splat_u32(0x3fffffff));
    LET(4, vu32, v38, v37[u] >> 9);
    LET(4, vu32, v39, v38[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v40, (vf32)v39[u] - splat_f32(1.0f));
    LET(4, vu32, v41, v37[u] & splat_u32(511));
    LET(4, vu32, v42, v41[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v43, fma_f32((vf32)v42[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(4, vf32, v44, v40[u] + v43[u]);
    LET(4, vf32, v45, v44[u] * splat_f32(6.2831855f));
    LET(4, vf32, v46, v45[u] * v45[u]);
    LET(4, vf32, v47, v45[u] * v46[u]);
    LET(4, vf32, v48, fma_f32(splat_f32(2.5994661e-06f), v46[u], splat_f32(-0.00019806842f)));
    LET(4, vf32, v49, fma_f32(v48[u], v46[u], splat_f32(0.00833303f)));
    LET(4, vf32, v50, fma_f32(v49[u], v46[u], splat_f32(-0.16666658f)));
    LET(4, vf32, v51, fma_f32(v47[u], v50[u], v45[u]));
    LET(4, vf32, v52, larger_f32(splat_f32(-1.0f), v51[u]));
    LET(4, vf32, v53, smaller_f32(splat_f32(1.0f), v52[u]));
    LET(4, vu32, v54, v32[u] & splat_u32(0x80000000));
    LET(4, vu32, v55, (vu32)v53[u] ^ v54[u]);
    LET(4, vf32, v56, v30[u] * (vf32)v55[u]);
    LET(4, vf32, v57, fma_f32(x1[u], v56[u], x0[u]));
    EACH(4, z[u] = v57[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
}

typedef u32 word;
typedef u16 result;
enum { ROWS = 1, INPUTS = 2, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {4, 4, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    const char *x1_at = inputs[1].data;
    const int64_t x1_step = GROUP * inputs[1].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu32, word0, load_u32(words[0] + i + u * LANES));
        LET(4, vu32, other, swap_u32(word0[u], 1));
        LET(4, vu32, is_second, CONVERT(lane_numbers() & 1, vu32));
        LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
        x0_at += x0_step;
        LET(4, vf32, x1, load_f32(x1_at + u * LANES * 4));
        x1_at += x1_step;
        vf32 z[4];
        vbool is_rejected[4];
        body(word0, other, is_second, x0, x1, z, is_rejected);
        EACH(4, store_f16(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

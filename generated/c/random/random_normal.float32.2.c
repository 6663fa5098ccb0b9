/* Draws float32 by normal. */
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
    LET(4, vu32, v10, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v11, (vu32)v9[u] + v10[u]);
    LET(4, vu32, v12, v11[u] >> 23);
    LET(4, vu32, v13, v12[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v14, (vf32)v13[u] - splat_f32(8.388735e+06f));
    LET(4, vbool, v15, CONVERT(v14[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v16, (vf32)v4[u] - splat_f32(2.0f));
    LET(4, vf32, v17, v16[u] + v8[u]);
    LET(4, vu32, v18, v11[u] & splat_u32(0x7fffff));
    LET(4, vu32, v19, v18[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v20, (vf32)v19[u] - splat_f32(1.0f));
    LET(4, vf32, v21, select_f32(v15[u], v17[u], v20[u]));
    LET(4, vf32, v22, v21[u] + splat_f32(2.0f));
    LET(4, vf32, v23, v21[u] / v22[u]);
    LET(4, vf32, v24, v23[u] * v23[u]);
    LET(4, vf32, v25, fma_f32(splat_f32(0.29870918f), v24[u], splat_f32(0.3997758f)));
    LET(4, vf32, v26, fma_f32(v25[u], v24[u], splat_f32(0.66666776f)));
    LET(4, vf32, v27, -v21[u]);
    LET(4, vf32, v28, fma_f32(v24[u], v26[u], v27[u]));
    LET(4, vf32, v29, fma_f32(v23[u], v28[u], v21[u]));
    LET(4, vf32, v30, fma_f32(v14[u], splat_f32(0.6931472f), v29[u]));
    LET(4, vf32, v31, splat_f32(-2.0f) * v30[u]);
    LET(4, vf32, v32, sqrt_f32(v31[u]));
    LET(4, vu32, v33, word0[u] + splat_u32(0x40000000));
    LET(4, vu32, v34, select_u32(v1[u], other[u], v33[u]));
    LET(4, vu32, v35, v34[u] << 1);
    LET(4, vbool, v36, CONVERT((vi32)v35[u] < splat_i32(0), vbool));
    LET(4, vu32, v37, CONVERT(v36[u], vu32));
    LET(4, vu32, v38, v34[u] ^ v37[u]);
    LET(4, vu32, v39, v38[u] & splat_u32(0x3fffffff));
    LET(4, vu32, v40, v39[u] >> 9);
    LET(4, vu32, v41, v40[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v42, (vf32)v41[u] - splat_f32(1.0f));
    LET(4, vu32, v43, v39[u] & splat_u32(511));
    LET(4, vu32, v44, v43[u] | (vu32)splat_f32(1.0f));
    LET(4, vf32, v45, fma_f32((vf32)v44[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(4, vf32, v46, v42[u] + v45[u]);
    LET(4, vf32, v47, v46[u] * splat_f32(6.2831855f));
    LET(4, vf32, v48, v47[u] * v47[u]);
    LET(4, vf32, v49, v47[u] * v48[u]);
    LET(4, vf32, v50, fma_f32(splat_f32(2.5994661e-06f), v48[u], splat_f32(-0.00019806842f)));
    LET(4, vf32, v51, fma_f32(v50[u], v48[u], splat_f32(0.00833303f)));
    LET(4, vf32, v52, fma_f32(v51[u], v48[u], splat_f32(-0.16666658f)));
    LET(4, vf32, v53, fma_f32(v49[u], v52[u], v47[u]));
    LET(4, vf32, v54, larger_f32(splat_f32(-1.0f), v53[u]));
    LET(4, vf32, v55, smaller_f32(splat_f32(1.0f), v54[u]));
    LET(4, vu32, v56, v34[u] & splat_u32(0x80000000));
    LET(4, vu32, v57, (vu32)v55[u] ^ v56[u]);
    LET(4, vf32, v58, v32[u] * (vf32)v57[u]);
    LET(4, vf32, v59, fma_f32(x1[u], v58[u], x0[u]));
    EACH(4, z[u] = v59[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
}

typedef u32 word;
typedef u32 result;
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
        EACH(4, store_f32(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

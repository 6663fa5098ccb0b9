/* log(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] + splat_u32(0x800000));
    LET(4, vbool, v2, CONVERT((vi32)v1[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v3, (vu32)in_x[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v4, (vi32)v3[u] >> 23);
    LET(4, vf32, v5, CONVERT(v4[u], vf32));
    LET(4, vu32, v6, (vu32)v4[u] << 23);
    LET(4, vu32, v7, (vu32)in_x[u] - v6[u]);
    LET(4, vf32, v8, (vf32)v7[u] - splat_f32(1.0f));
    LET(4, vf32, v9, v8[u] + splat_f32(2.0f));
    LET(4, vf32, v10, v8[u] / v9[u]);
    LET(4, vf32, v11, v10[u] * v10[u]);
    LET(4, vf32, v12, fma_f32(splat_f32(0.29870918f), v11[u], splat_f32(0.3997758f)));
    LET(4, vf32, v13, fma_f32(v12[u], v11[u], splat_f32(0.66666776f)));
    LET(4, vf32, v14, -v8[u]);
    LET(4, vf32, v15, fma_f32(v11[u], v13[u], v14[u]));
    LET(4, vf32, v16, fma_f32(v10[u], v15[u], v8[u]));
    LET(4, vf32, v17, fma_f32(v5[u], splat_f32(0.6931472f), v16[u]));
    LET(4, vf32, v18, v17[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        EACH(4, v18[u] = select_f32(v2[u], rare_ccb6f595f1cb(in_x[u]), v18[u]));
    }
    EACH(4, out0[u] = v18[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 24,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

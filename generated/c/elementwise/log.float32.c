/* log(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vu32, v5, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v6, (vu32)in_x[u] + v5[u]);
    LET(4, vu32, v7, v6[u] >> 23);
    LET(4, vu32, v8, v7[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v9, (vf32)v8[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v10, v6[u] & splat_u32(0x7fffff));
    LET(4, vu32, v11, v10[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v12, (vf32)v11[u] - splat_f32(1.0f));
    LET(4, vf32, v13, v12[u] + splat_f32(2.0f));
    LET(4, vf32, v14, v12[u] / v13[u]);
    LET(4, vf32, v15, v14[u] * v14[u]);
    LET(4, vf32, v16, fma_f32(splat_f32(0.29870918f), v15[u], splat_f32(0.3997758f)));
    LET(4, vf32, v17, fma_f32(v16[u], v15[u], splat_f32(0.66666776f)));
    LET(4, vf32, v18, -v12[u]);
    LET(4, vf32, v19, fma_f32(v15[u], v17[u], v18[u]));
    LET(4, vf32, v20, fma_f32(v14[u], v19[u], v12[u]));
    LET(4, vf32, v21, fma_f32(v9[u], splat_f32(0.6931472f), v20[u]));
    LET(4, vf32, v22, v21[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        EACH(4, v22[u] = select_f32(v4[u], rare_14d942987384(in_x[u]), v22[u]));
    }
    EACH(4, out0[u] = v22[u]);
}

#include "../loops/run.6e465698.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 24,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

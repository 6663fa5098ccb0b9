/* atan(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(1.0f) < (vf32)v1[u], vbool));
    LET(4, vf32, v3, splat_f32(1.0f) / (vf32)v1[u]);
    LET(4, vf32, v4, smaller_f32(v3[u], (vf32)v1[u]));
    LET(4, vf32, v5, v4[u] * v4[u]);
    LET(4, vf32, v6, v4[u] * v5[u]);
    LET(4, vf32, v7, v5[u] * v5[u]);
    LET(4, vf32, v8, fma_f32(splat_f32(0.0029203598f), v7[u], splat_f32(0.043209426f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.10665893f)));
    LET(4, vf32, v10, fma_f32(splat_f32(-0.01636652f), v7[u], splat_f32(-0.075519934f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(-0.14211024f)));
    LET(4, vf32, v12, fma_f32(v9[u], v5[u], v11[u]));
    LET(4, vf32, v13, fma_f32(v12[u], v5[u], splat_f32(0.19993769f)));
    LET(4, vf32, v14, fma_f32(v13[u], v5[u], splat_f32(-0.33333153f)));
    LET(4, vf32, v15, fma_f32(v6[u], v14[u], v4[u]));
    LET(4, vf32, v16, splat_f32(1.5707964f) - v15[u]);
    LET(4, vf32, v17, select_f32(v2[u], v16[u], v15[u]));
    LET(4, vu32, v18, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v19, (vu32)in_x[u] ^ (vu32)(vf32)v18[u]);
    LET(4, vu32, v20, (vu32)v17[u] | v19[u]);
    EACH(4, out0[u] = (vf32)v20[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 26,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

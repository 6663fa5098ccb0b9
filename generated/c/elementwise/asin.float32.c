/* asin(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(0.5f) < (vf32)v1[u], vbool));
    LET(4, vf32, v3, (vf32)v1[u] * (vf32)v1[u]);
    LET(4, vf32, v4, fma_f32((vf32)v1[u], splat_f32(-0.5f), splat_f32(0.5f)));
    LET(4, vf32, v5, smaller_f32(v3[u], v4[u]));
    LET(4, vf32, v6, sqrt_f32(v5[u]));
    LET(4, vf32, v7, select_f32(v2[u], v6[u], (vf32)v1[u]));
    LET(4, vf32, v8, v7[u] * v5[u]);
    LET(4, vf32, v9, fma_f32(splat_f32(0.042158306f), v5[u], splat_f32(0.024184778f)));
    LET(4, vf32, v10, fma_f32(v9[u], v5[u], splat_f32(0.04546915f)));
    LET(4, vf32, v11, fma_f32(v10[u], v5[u], splat_f32(0.074953094f)));
    LET(4, vf32, v12, fma_f32(v11[u], v5[u], splat_f32(0.16666752f)));
    LET(4, vf32, v13, fma_f32(v8[u], v12[u], v7[u]));
    LET(4, vf32, v14, fma_f32(v13[u], splat_f32(-2.0f), splat_f32(1.5707964f)));
    LET(4, vf32, v15, select_f32(v2[u], v14[u], v13[u]));
    LET(4, vu32, v16, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v17, (vu32)in_x[u] ^ (vu32)(vf32)v16[u]);
    LET(4, vu32, v18, (vu32)v15[u] | v17[u]);
    EACH(4, out0[u] = (vf32)v18[u]);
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

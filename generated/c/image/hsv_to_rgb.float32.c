/* as_rgb(float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_value[4], const vf32 in_saturation[4], const vf32 in_hue[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, in_value[u] * in_saturation[u]);
    LET(4, vf32, v2, -v1[u]);
    LET(4, vf32, v3, rint_f32(in_hue[u]));
    LET(4, vf32, v4, in_hue[u] - v3[u]);
    LET(4, vf32, v5, splat_f32(6.0f) * v4[u]);
    LET(4, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v7, (vf32)v6[u] - splat_f32(1.0f));
    LET(4, vf32, v8, larger_f32(splat_f32(0.0f), v7[u]));
    LET(4, vf32, v9, smaller_f32(splat_f32(1.0f), v8[u]));
    LET(4, vf32, v10, fma_f32(v2[u], v9[u], in_value[u]));
    EACH(4, out0[u] = v10[u]);
    LET(4, vf32, v11, -v1[u]);
    LET(4, vf32, v12, v5[u] + splat_f32(1.0f));
    LET(4, vu32, v13, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v14, splat_f32(2.0f) - (vf32)v13[u]);
    LET(4, vf32, v15, larger_f32(splat_f32(0.0f), v14[u]));
    LET(4, vf32, v16, smaller_f32(splat_f32(1.0f), v15[u]));
    LET(4, vf32, v17, fma_f32(v11[u], v16[u], in_value[u]));
    EACH(4, out1[u] = v17[u]);
    LET(4, vf32, v18, -v1[u]);
    LET(4, vf32, v19, v5[u] - splat_f32(1.0f));
    LET(4, vu32, v20, (vu32)v19[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v21, splat_f32(2.0f) - (vf32)v20[u]);
    LET(4, vf32, v22, larger_f32(splat_f32(0.0f), v21[u]));
    LET(4, vf32, v23, smaller_f32(splat_f32(1.0f), v22[u]));
    LET(4, vf32, v24, fma_f32(v18[u], v23[u], in_value[u]));
    EACH(4, out2[u] = v24[u]);
}

#include "../loops/run.b1a22925.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 30,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 3, 0, (const int[]){2, 1, 0, 3, 4, 5}, step0_run},
    },
};

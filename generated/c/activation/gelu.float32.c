/* gelu(float32, sigmoid) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vf32, v1, larger_f32(splat_f32(-0.0f), in_x[u]));
    LET(4, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, smaller_f32(splat_f32(64.0f), (vf32)v2[u]));
    LET(4, vf32, v4, -v3[u]);
    LET(4, vf32, v5, v3[u] * splat_f32(1.702f));
    LET(4, vf32, v6, -v5[u]);
    LET(4, vf32, v7, fma_f32(v3[u], splat_f32(1.702f), v6[u]));
    LET(4, vf32, v8, -v7[u]);
    LET(4, vf32, v9, fma_f32(v4[u], splat_f32(-2.193451e-08f), v8[u]));
    LET(4, vf32, v10, v9[u] - v5[u]);
    LET(4, vf32, v11, fma_f32(v10[u], splat_f32(1.442695f), splat_f32(1.2583109e+07f)));
    LET(4, vu32, v12, (vu32)v11[u] << 23);
    LET(4, vf32, v13, v3[u] * (vf32)v12[u]);
    LET(4, vf32, v14, v11[u] - splat_f32(1.2583109e+07f));
    LET(4, vf32, v15, fma_f32(v14[u], splat_f32(-1.4286068e-06f), v9[u]));
    LET(4, vf32, v16, fma_f32(v14[u], splat_f32(0.69314575f), v5[u]));
    LET(4, vf32, v17, v15[u] - v16[u]);
    LET(4, vf32, v18, v17[u] * v17[u]);
    LET(4, vf32, v19, fma_f32(splat_f32(0.0013870646f), v17[u], splat_f32(0.008366259f)));
    LET(4, vf32, v20, fma_f32(v19[u], v17[u], splat_f32(0.041667435f)));
    LET(4, vf32, v21, fma_f32(v20[u], v17[u], splat_f32(0.16666546f)));
    LET(4, vf32, v22, fma_f32(v21[u], v17[u], splat_f32(0.49999997f)));
    LET(4, vf32, v23, fma_f32(v18[u], v22[u], v17[u]));
    LET(4, vf32, v24, fma_f32(v13[u], v23[u], v13[u]));
    LET(4, vf32, v25, fma_f32((vf32)v12[u], v23[u], (vf32)v12[u]));
    LET(4, vf32, v26, v25[u] + splat_f32(1.1805916e+21f));
    LET(4, vf32, v27, v24[u] / v26[u]);
    LET(4, vf32, v28, v1[u] - v27[u]);
    EACH(4, out0[u] = v28[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 34,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* unweighted_gradients(sigm_cross_entropy_loss_grad, float32, float32, float32, 1, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x2[4], const vf32 in_x3[4], const vf32 in_x5[4], const vf32 in_share[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
    LET(4, vf32, v2, splat_f32(1.0f) - in_x5[u]);
    LET(4, vf32, v3, in_x5[u] * splat_f32(0.5f));
    LET(4, vf32, v4, fma_f32(in_x3[u], v2[u], v3[u]));
    LET(4, vf32, v5, splat_f32(1.0f) - v4[u]);
    LET(4, vu32, v6, (vu32)in_x2[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v7, -(vf32)v6[u]);
    LET(4, vf32, v8, larger_f32(splat_f32(-108.824104f), v7[u]));
    LET(4, vf32, v9, fma_f32(v8[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v10, v9[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v11, fma_f32(v10[u], splat_f32(-0.69314575f), v8[u]));
    LET(4, vf32, v12, fma_f32(v10[u], splat_f32(-1.4286068e-06f), v11[u]));
    LET(4, vf32, v13, fma_f32(splat_f32(1.2918046e-12f), v12[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v14, fma_f32(v13[u], v12[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v15, fma_f32(v14[u], v12[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v16, fma_f32(v15[u], v12[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v17, fma_f32(v16[u], v12[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v18, fma_f32(v17[u], v12[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v19, (vu32)v9[u] << 23);
    LET(4, vf32, v20, v18[u] * (vf32)v19[u]);
    LET(4, vf32, v21, splat_f32(1.0f) + v20[u]);
    LET(4, vf32, v22, v20[u] / v21[u]);
    LET(4, vf32, v23, v5[u] - v22[u]);
    LET(4, vf32, v24, v22[u] - v4[u]);
    LET(4, vf32, v25, select_f32(v1[u], v23[u], v24[u]));
    LET(4, vf32, v26, v25[u] * in_share[u]);
    EACH(4, out0[u] = v26[u]);
    LET(4, vf32, v27, in_x5[u] - splat_f32(1.0f));
    LET(4, vf32, v28, in_x2[u] * v27[u]);
    LET(4, vf32, v29, v28[u] * in_share[u]);
    EACH(4, out1[u] = v29[u]);
}

#include "../loops/run.b72032c0.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 39,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 2, 0, (const int[]){1, 2, 3, 0, 4, 5}, step0_run},
    },
};

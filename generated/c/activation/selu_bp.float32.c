/* selu_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
    LET(4, vf32, v2, smaller_f32(splat_f32(0.0f), in_x[u]));
    LET(4, vf32, v3, larger_f32(splat_f32(-108.824104f), v2[u]));
    LET(4, vf32, v4, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v3[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(1.2918046e-12f), v7[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vf32, v15, v13[u] * (vf32)v14[u]);
    LET(4, vf32, v16, splat_f32(1.7580993f) * v15[u]);
    LET(4, vf32, v17, select_f32(v1[u], splat_f32(1.050701f), v16[u]));
    LET(4, vf32, v18, in_grad[u] * v17[u]);
    EACH(4, out0[u] = v18[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 21,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

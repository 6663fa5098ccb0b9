/* swish(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] < splat_f32(-87.33655f), vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vu32, v3, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v4, -(vf32)v3[u]);
    LET(4, vf32, v5, larger_f32(splat_f32(-108.824104f), v4[u]));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v7, v6[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v8, fma_f32(v7[u], splat_f32(-0.69314575f), v5[u]));
    LET(4, vf32, v9, fma_f32(v7[u], splat_f32(-1.4286068e-06f), v8[u]));
    LET(4, vf32, v10, fma_f32(splat_f32(0.0013870646f), v9[u], splat_f32(0.008366259f)));
    LET(4, vf32, v11, fma_f32(v10[u], v9[u], splat_f32(0.041667435f)));
    LET(4, vf32, v12, fma_f32(v11[u], v9[u], splat_f32(0.16666546f)));
    LET(4, vf32, v13, fma_f32(v12[u], v9[u], splat_f32(0.49999997f)));
    LET(4, vf32, v14, fma_f32(v13[u], v9[u], splat_f32(1.0f)));
    LET(4, vf32, v15, fma_f32(v14[u], v9[u], splat_f32(1.0f)));
    LET(4, vu32, v16, (vu32)v6[u] << 23);
    LET(4, vf32, v17, v15[u] * (vf32)v16[u]);
    LET(4, vf32, v18, select_f32(v2[u], v17[u], splat_f32(1.0737418e+09f)));
    LET(4, vf32, v19, splat_f32(1.0737418e+09f) + v17[u]);
    LET(4, vf32, v20, v18[u] / v19[u]);
    LET(4, vf32, v21, in_x[u] * v20[u]);
    LET(4, vf32, v22, v21[u]);
    if (__builtin_expect(any(v1[0] | v1[1] | v1[2] | v1[3]), 0)) {
        LET(4, vf32, v23, larger_f32(splat_f32(-174.6731f), in_x[u]));
        LET(4, vf32, v24, v23[u] * splat_f32(0.5f));
        LET(4, vf32, v25, larger_f32(splat_f32(-108.824104f), v24[u]));
        LET(4, vf32, v26, fma_f32(v25[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
        LET(4, vf32, v27, v26[u] - splat_f32(1.2583069e+07f));
        LET(4, vf32, v28, fma_f32(v27[u], splat_f32(-0.69314575f), v25[u]));
        LET(4, vf32, v29, fma_f32(v27[u], splat_f32(-1.4286068e-06f), v28[u]));
        LET(4, vf32, v30, fma_f32(splat_f32(1.2918046e-12f), v29[u], splat_f32(7.791686e-12f)));
        LET(4, vf32, v31, fma_f32(v30[u], v29[u], splat_f32(3.8805823e-11f)));
        LET(4, vf32, v32, fma_f32(v31[u], v29[u], splat_f32(1.5521931e-10f)));
        LET(4, vf32, v33, fma_f32(v32[u], v29[u], splat_f32(4.6566126e-10f)));
        LET(4, vf32, v34, fma_f32(v33[u], v29[u], splat_f32(9.313226e-10f)));
        LET(4, vf32, v35, fma_f32(v34[u], v29[u], splat_f32(9.313226e-10f)));
        LET(4, vu32, v36, (vu32)v26[u] << 23);
        LET(4, vf32, v37, v35[u] * (vf32)v36[u]);
        LET(4, vf32, v38, v23[u] * v37[u]);
        LET(4, vf32, v39, v38[u] * v37[u]);
        EACH(4, v22[u] = select_f32(v1[u], v39[u], v22[u]));
    }
    EACH(4, out0[u] = v22[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 28,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* erfc(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(2, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v3, smaller_f32(splat_f32(10.125f), (vf32)v2[u]));
    LET(2, vf32, v4, v3[u] + splat_f32(2.0f));
    LET(2, vf32, v5, v3[u] / v4[u]);
    LET(2, vf32, v6, v5[u] - splat_f32(0.5f));
    LET(2, vf32, v7, v6[u] * v6[u]);
    LET(2, vf32, v8, fma_f32(splat_f32(-0.27744964f), v7[u], splat_f32(0.0029306067f)));
    LET(2, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(-0.17278756f)));
    LET(2, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(-0.29237694f)));
    LET(2, vf32, v11, fma_f32(splat_f32(-0.09274604f), v7[u], splat_f32(0.37105876f)));
    LET(2, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(-0.0721641f)));
    LET(2, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(0.7718086f)));
    LET(2, vf32, v14, fma_f32(v10[u], v6[u], v13[u]));
    LET(2, vf32, v15, fma_f32(v14[u], v6[u], splat_f32(-0.6097583f)));
    LET(2, vf32, v16, fma_f32(v15[u], v6[u], splat_f32(-0.13131654f)));
    LET(2, vf32, v17, splat_f32(0.75f) + v3[u]);
    LET(2, vf32, v18, v17[u] - splat_f32(0.75f));
    LET(2, vf32, v19, v3[u] - v18[u]);
    LET(2, vu32, v20, (vu32)splat_f32(1.0f) * splat_u32(2));
    LET(2, vu32, v21, v20[u] - (vu32)v17[u]);
    LET(2, vf32, v22, v3[u] * v3[u]);
    LET(2, vf32, v23, -v22[u]);
    LET(2, vf32, v24, fma_f32(v3[u], v3[u], v23[u]));
    LET(2, vf32, v25, fma_f32(v19[u], (vf32)v21[u], v24[u]));
    LET(2, vf32, v26, -v25[u]);
    LET(2, vf32, v27, fma_f32(v5[u], v16[u], v26[u]));
    LET(2, vf32, v28, v27[u] - v22[u]);
    LET(2, vf32, v29, fma_f32(v28[u], splat_f32(1.442695f), splat_f32(1.2583109e+07f)));
    LET(2, vu32, v30, (vu32)v29[u] << 23);
    LET(2, vf32, v31, splat_f32(1.5f) * (vf32)v30[u]);
    LET(2, vf32, v32, v29[u] - splat_f32(1.2583109e+07f));
    LET(2, vf32, v33, fma_f32(v32[u], splat_f32(-1.4286068e-06f), v27[u]));
    LET(2, vf32, v34, fma_f32(v32[u], splat_f32(0.69314575f), v22[u]));
    LET(2, vf32, v35, v33[u] - v34[u]);
    LET(2, vf32, v36, v35[u] * v35[u]);
    LET(2, vf32, v37, fma_f32(splat_f32(0.0013870646f), v35[u], splat_f32(0.008366259f)));
    LET(2, vf32, v38, fma_f32(v37[u], v35[u], splat_f32(0.041667435f)));
    LET(2, vf32, v39, fma_f32(v38[u], v35[u], splat_f32(0.16666546f)));
    LET(2, vf32, v40, fma_f32(v39[u], v35[u], splat_f32(0.49999997f)));
    LET(2, vf32, v41, fma_f32(v36[u], v40[u], v35[u]));
    LET(2, vf32, v42, fma_f32(v31[u], v41[u], v31[u]));
    LET(2, vf32, v43, v17[u] * splat_f32(2.3611832e+21f));
    LET(2, vf32, v44, v42[u] / v43[u]);
    LET(2, vf32, v45, splat_f32(2.0f) - v44[u]);
    LET(2, vf32, v46, select_f32(v1[u], v45[u], v44[u]));
    EACH(2, out0[u] = v46[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 56,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

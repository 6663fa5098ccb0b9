/* precise_gelu(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf32, v1, larger_f32(splat_f32(-0.0f), in_x[u]));
    LET(2, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v3, smaller_f32(splat_f32(11.0f), (vf32)v2[u]));
    LET(2, vf32, v4, -v3[u]);
    LET(2, vf32, v5, v3[u] * v3[u]);
    LET(2, vf32, v6, v5[u] * splat_f32(0.071354814f));
    LET(2, vf32, v7, smaller_f32(splat_f32(1.5957692f), v6[u]));
    LET(2, vf32, v8, larger_f32(splat_f32(1.5957692f), v6[u]));
    LET(2, vf32, v9, v8[u] + v7[u]);
    LET(2, vf32, v10, v9[u] - v8[u]);
    LET(2, vf32, v11, v7[u] - v10[u]);
    LET(2, vf32, v12, -v5[u]);
    LET(2, vf32, v13, fma_f32(v3[u], v3[u], v12[u]));
    LET(2, vf32, v14, -v6[u]);
    LET(2, vf32, v15, fma_f32(v5[u], splat_f32(0.071354814f), v14[u]));
    LET(2, vf32, v16, fma_f32(v5[u], splat_f32(2.3988325e-09f), v15[u]));
    LET(2, vf32, v17, fma_f32(v13[u], splat_f32(0.071354814f), v16[u]));
    LET(2, vf32, v18, v17[u] + splat_f32(-4.534068e-08f));
    LET(2, vf32, v19, v11[u] + v18[u]);
    LET(2, vf32, v20, v3[u] * v9[u]);
    LET(2, vf32, v21, -v20[u]);
    LET(2, vf32, v22, fma_f32(v3[u], v9[u], v21[u]));
    LET(2, vf32, v23, -v22[u]);
    LET(2, vf32, v24, fma_f32(v4[u], v19[u], v23[u]));
    LET(2, vf32, v25, v24[u] - v20[u]);
    LET(2, vf32, v26, fma_f32(v25[u], splat_f32(1.442695f), splat_f32(1.2583109e+07f)));
    LET(2, vu32, v27, (vu32)v26[u] << 23);
    LET(2, vf32, v28, v3[u] * (vf32)v27[u]);
    LET(2, vf32, v29, v26[u] - splat_f32(1.2583109e+07f));
    LET(2, vf32, v30, fma_f32(v29[u], splat_f32(-1.4286068e-06f), v24[u]));
    LET(2, vf32, v31, fma_f32(v29[u], splat_f32(0.69314575f), v20[u]));
    LET(2, vf32, v32, v30[u] - v31[u]);
    LET(2, vf32, v33, v32[u] * v32[u]);
    LET(2, vf32, v34, fma_f32(splat_f32(0.0013870646f), v32[u], splat_f32(0.008366259f)));
    LET(2, vf32, v35, fma_f32(v34[u], v32[u], splat_f32(0.041667435f)));
    LET(2, vf32, v36, fma_f32(v35[u], v32[u], splat_f32(0.16666546f)));
    LET(2, vf32, v37, fma_f32(v36[u], v32[u], splat_f32(0.49999997f)));
    LET(2, vf32, v38, fma_f32(v33[u], v37[u], v32[u]));
    LET(2, vf32, v39, fma_f32(v28[u], v38[u], v28[u]));
    LET(2, vf32, v40, fma_f32((vf32)v27[u], v38[u], (vf32)v27[u]));
    LET(2, vf32, v41, v40[u] + splat_f32(1.1805916e+21f));
    LET(2, vf32, v42, v39[u] / v41[u]);
    LET(2, vf32, v43, v1[u] - v42[u]);
    EACH(2, out0[u] = v43[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 49,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* log_sigmoid(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf32, v1, -in_x[u]);
    LET(2, vf32, v2, larger_f32(splat_f32(0.0f), v1[u]));
    LET(2, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, -(vf32)v3[u]);
    LET(2, vf32, v5, larger_f32(splat_f32(-108.824104f), v4[u]));
    LET(2, vf32, v6, fma_f32(v5[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v7, v6[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v8, fma_f32(v7[u], splat_f32(-0.69314575f), v5[u]));
    LET(2, vf32, v9, fma_f32(v7[u], splat_f32(-1.4286068e-06f), v8[u]));
    LET(2, vf32, v10, fma_f32(splat_f32(1.2918046e-12f), v9[u], splat_f32(7.791686e-12f)));
    LET(2, vf32, v11, fma_f32(v10[u], v9[u], splat_f32(3.8805823e-11f)));
    LET(2, vf32, v12, fma_f32(v11[u], v9[u], splat_f32(1.5521931e-10f)));
    LET(2, vf32, v13, fma_f32(v12[u], v9[u], splat_f32(4.6566126e-10f)));
    LET(2, vf32, v14, fma_f32(v13[u], v9[u], splat_f32(9.313226e-10f)));
    LET(2, vf32, v15, fma_f32(v14[u], v9[u], splat_f32(9.313226e-10f)));
    LET(2, vu32, v16, (vu32)v6[u] << 23);
    LET(2, vf32, v17, v15[u] * (vf32)v16[u]);
    LET(2, vf32, v18, splat_f32(1.0f) + v17[u]);
    LET(2, vu32, v19, (vu32)v18[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v20, (vi32)v19[u] >> 23);
    LET(2, vf32, v21, CONVERT(v20[u], vf32));
    LET(2, vu32, v22, (vu32)v20[u] << 23);
    LET(2, vu32, v23, (vu32)v18[u] - v22[u]);
    LET(2, vu32, v24, (vu32)(vf32)v23[u] - (vu32)v18[u]);
    LET(2, vu32, v25, v24[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v26, (vf32)v25[u] - splat_f32(1.0f));
    LET(2, vf32, v27, fma_f32(v17[u], (vf32)v25[u], v26[u]));
    LET(2, vf32, v28, v27[u] + splat_f32(2.0f));
    LET(2, vf32, v29, v27[u] / v28[u]);
    LET(2, vf32, v30, v29[u] * v29[u]);
    LET(2, vf32, v31, fma_f32(splat_f32(0.29870918f), v30[u], splat_f32(0.3997758f)));
    LET(2, vf32, v32, fma_f32(v31[u], v30[u], splat_f32(0.66666776f)));
    LET(2, vf32, v33, -v27[u]);
    LET(2, vf32, v34, fma_f32(v30[u], v32[u], v33[u]));
    LET(2, vf32, v35, fma_f32(v29[u], v34[u], v27[u]));
    LET(2, vf32, v36, fma_f32(v21[u], splat_f32(0.6931472f), v35[u]));
    LET(2, vf32, v37, v2[u] + v36[u]);
    LET(2, vf32, v38, -v37[u]);
    EACH(2, out0[u] = v38[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 44,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* softplus(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vf32, v1, larger_f32(splat_f32(0.0f), in_x[u]));
    LET(4, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, -(vf32)v2[u]);
    LET(4, vf32, v4, larger_f32(splat_f32(-108.824104f), v3[u]));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v6, v5[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v4[u]));
    LET(4, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(4, vf32, v9, fma_f32(splat_f32(1.2918046e-12f), v8[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v14, fma_f32(v13[u], v8[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v15, (vu32)v5[u] << 23);
    LET(4, vf32, v16, v14[u] * (vf32)v15[u]);
    LET(4, vf32, v17, splat_f32(1.0f) + v16[u]);
    LET(4, vu32, v18, (vu32)v17[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v19, (vi32)v18[u] >> 23);
    LET(4, vf32, v20, CONVERT(v19[u], vf32));
    LET(4, vu32, v21, (vu32)v19[u] << 23);
    LET(4, vu32, v22, (vu32)v17[u] - v21[u]);
    LET(4, vu32, v23, (vu32)(vf32)v22[u] - (vu32)v17[u]);
    LET(4, vu32, v24, v23[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v25, (vf32)v24[u] - splat_f32(1.0f));
    LET(4, vf32, v26, fma_f32(v16[u], (vf32)v24[u], v25[u]));
    LET(4, vf32, v27, v26[u] + splat_f32(2.0f));
    LET(4, vf32, v28, v26[u] / v27[u]);
    LET(4, vf32, v29, v28[u] * v28[u]);
    LET(4, vf32, v30, fma_f32(splat_f32(0.29870918f), v29[u], splat_f32(0.3997758f)));
    LET(4, vf32, v31, fma_f32(v30[u], v29[u], splat_f32(0.66666776f)));
    LET(4, vf32, v32, -v26[u]);
    LET(4, vf32, v33, fma_f32(v29[u], v31[u], v32[u]));
    LET(4, vf32, v34, fma_f32(v28[u], v33[u], v26[u]));
    LET(4, vf32, v35, fma_f32(v20[u], splat_f32(0.6931472f), v34[u]));
    LET(4, vf32, v36, v1[u] + v35[u]);
    EACH(4, out0[u] = v36[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 42,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* weighted_cross_entropy_with_logits(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_pos_weight[2], const vf32 in_labels[2], const vf32 in_logits[2], vf32 out0[2]) {
    LET(2, vf32, v1, in_pos_weight[u] * in_labels[u]);
    LET(2, vf32, v2, splat_f32(1.0f) - in_labels[u]);
    LET(2, vf32, v3, v1[u] + v2[u]);
    LET(2, vu32, v4, (vu32)in_logits[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v5, -(vf32)v4[u]);
    LET(2, vf32, v6, larger_f32(splat_f32(-108.824104f), v5[u]));
    LET(2, vf32, v7, fma_f32(v6[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v8, v7[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v9, fma_f32(v8[u], splat_f32(-0.69314575f), v6[u]));
    LET(2, vf32, v10, fma_f32(v8[u], splat_f32(-1.4286068e-06f), v9[u]));
    LET(2, vf32, v11, fma_f32(splat_f32(1.2918046e-12f), v10[u], splat_f32(7.791686e-12f)));
    LET(2, vf32, v12, fma_f32(v11[u], v10[u], splat_f32(3.8805823e-11f)));
    LET(2, vf32, v13, fma_f32(v12[u], v10[u], splat_f32(1.5521931e-10f)));
    LET(2, vf32, v14, fma_f32(v13[u], v10[u], splat_f32(4.6566126e-10f)));
    LET(2, vf32, v15, fma_f32(v14[u], v10[u], splat_f32(9.313226e-10f)));
    LET(2, vf32, v16, fma_f32(v15[u], v10[u], splat_f32(9.313226e-10f)));
    LET(2, vu32, v17, (vu32)v7[u] << 23);
    LET(2, vf32, v18, v16[u] * (vf32)v17[u]);
    LET(2, vf32, v19, splat_f32(1.0f) + v18[u]);
    LET(2, vu32, v20, (vu32)v19[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v21, (vi32)v20[u] >> 23);
    LET(2, vf32, v22, CONVERT(v21[u], vf32));
    LET(2, vu32, v23, (vu32)v21[u] << 23);
    LET(2, vu32, v24, (vu32)v19[u] - v23[u]);
    LET(2, vu32, v25, (vu32)(vf32)v24[u] - (vu32)v19[u]);
    LET(2, vu32, v26, v25[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v27, (vf32)v26[u] - splat_f32(1.0f));
    LET(2, vf32, v28, fma_f32(v18[u], (vf32)v26[u], v27[u]));
    LET(2, vf32, v29, v28[u] + splat_f32(2.0f));
    LET(2, vf32, v30, v28[u] / v29[u]);
    LET(2, vf32, v31, v30[u] * v30[u]);
    LET(2, vf32, v32, fma_f32(splat_f32(0.29870918f), v31[u], splat_f32(0.3997758f)));
    LET(2, vf32, v33, fma_f32(v32[u], v31[u], splat_f32(0.66666776f)));
    LET(2, vf32, v34, -v28[u]);
    LET(2, vf32, v35, fma_f32(v31[u], v33[u], v34[u]));
    LET(2, vf32, v36, fma_f32(v30[u], v35[u], v28[u]));
    LET(2, vf32, v37, fma_f32(v22[u], splat_f32(0.6931472f), v36[u]));
    LET(2, vbool, v38, CONVERT(splat_f32(0.0f) < in_logits[u], vbool));
    LET(2, vf32, v39, select_f32(v38[u], v2[u], v1[u]));
    LET(2, vbool, v40, CONVERT(v39[u] == splat_f32(0.0f), vbool));
    LET(2, vu32, v41, (vu32)in_logits[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v42, v39[u] * (vf32)v41[u]);
    LET(2, vf32, v43, select_f32(v40[u], splat_f32(0.0f), v42[u]));
    LET(2, vf32, v44, fma_f32(v3[u], v37[u], v43[u]));
    EACH(2, out0[u] = v44[u]);
}

#include "../loops/run.524d7a69.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 52,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

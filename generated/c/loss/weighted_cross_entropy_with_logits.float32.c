/* weighted_cross_entropy_with_logits(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_pos_weight[2], const vf32 in_labels[2], const vf32 in_logits[2], vf32 out0[2]) {
    LET(2, vf32, v1, in_pos_weight[u] * in_labels[u]);
    LET(2, vf32, v2, splat_f32(1.0f) - in_labels[u]);
    LET(2, vf32, v3, v1[u] + v2[u]);
    LET(2, vu32, v4, (vu32)in_logits[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v5, -(vf32)v4[u]);
    LET(2, vbool, v6, CONVERT(splat_f32(-86.643394f) < v5[u], vbool));
    LET(2, vbool, v7, ~v6[u]);
    LET(2, vf32, v8, fma_f32(v5[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v9, v8[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v10, fma_f32(v9[u], splat_f32(-0.69314575f), v5[u]));
    LET(2, vf32, v11, fma_f32(v9[u], splat_f32(-1.4286068e-06f), v10[u]));
    LET(2, vf32, v12, fma_f32(splat_f32(0.0013870646f), v11[u], splat_f32(0.008366259f)));
    LET(2, vf32, v13, fma_f32(v12[u], v11[u], splat_f32(0.041667435f)));
    LET(2, vf32, v14, fma_f32(v13[u], v11[u], splat_f32(0.16666546f)));
    LET(2, vf32, v15, fma_f32(v14[u], v11[u], splat_f32(0.49999997f)));
    LET(2, vf32, v16, fma_f32(v15[u], v11[u], splat_f32(1.0f)));
    LET(2, vf32, v17, fma_f32(v16[u], v11[u], splat_f32(1.0f)));
    LET(2, vu32, v18, (vu32)v8[u] << 23);
    LET(2, vu32, v19, (vu32)v17[u] + v18[u]);
    LET(2, vf32, v20, (vf32)v19[u]);
    if (__builtin_expect(any(v7[0] | v7[1]), 0)) {
        EACH(2, v20[u] = select_f32(v7[u], rare_b1c959439e3a(v5[u]), v20[u]));
    }
    LET(2, vf32, v21, splat_f32(1.0f) + v20[u]);
    LET(2, vu32, v22, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v23, (vu32)v21[u] + v22[u]);
    LET(2, vu32, v24, v23[u] >> 23);
    LET(2, vu32, v25, v24[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v26, (vf32)v25[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v27, v23[u] & splat_u32(0x7fffff));
    LET(2, vu32, v28, v27[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v29, (vu32)(vf32)v28[u] - (vu32)v21[u]);
    LET(2, vu32, v30, v29[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v31, (vf32)v30[u] - splat_f32(1.0f));
    LET(2, vf32, v32, fma_f32(v20[u], (vf32)v30[u], v31[u]));
    LET(2, vf32, v33, v32[u] + splat_f32(2.0f));
    LET(2, vf32, v34, v32[u] / v33[u]);
    LET(2, vf32, v35, v34[u] * v34[u]);
    LET(2, vf32, v36, fma_f32(splat_f32(0.29870918f), v35[u], splat_f32(0.3997758f)));
    LET(2, vf32, v37, fma_f32(v36[u], v35[u], splat_f32(0.66666776f)));
    LET(2, vf32, v38, -v32[u]);
    LET(2, vf32, v39, fma_f32(v35[u], v37[u], v38[u]));
    LET(2, vf32, v40, fma_f32(v34[u], v39[u], v32[u]));
    LET(2, vf32, v41, fma_f32(v26[u], splat_f32(0.6931472f), v40[u]));
    LET(2, vbool, v42, CONVERT(splat_f32(0.0f) < in_logits[u], vbool));
    LET(2, vf32, v43, select_f32(v42[u], v2[u], v1[u]));
    LET(2, vbool, v44, CONVERT(v43[u] == splat_f32(0.0f), vbool));
    LET(2, vu32, v45, (vu32)in_logits[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v46, v43[u] * (vf32)v45[u]);
    LET(2, vf32, v47, select_f32(v44[u], splat_f32(0.0f), v46[u]));
    LET(2, vf32, v48, fma_f32(v3[u], v41[u], v47[u]));
    EACH(2, out0[u] = v48[u]);
}

#include "../loops/run.e4dba447.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 52,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

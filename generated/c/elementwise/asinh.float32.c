/* asinh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(9.223372e+18f), vbool));
    LET(2, vbool, v3, ~v2[u]);
    LET(2, vf32, v4, fma_f32((vf32)v1[u], (vf32)v1[u], splat_f32(1.0f)));
    LET(2, vf32, v5, sqrt_f32(v4[u]));
    LET(2, vf32, v6, v5[u] - splat_f32(1.0f));
    LET(2, vf32, v7, -v6[u]);
    LET(2, vf32, v8, splat_f32(-2.0f) * v6[u]);
    LET(2, vf32, v9, fma_f32((vf32)v1[u], (vf32)v1[u], v8[u]));
    LET(2, vf32, v10, fma_f32(v7[u], v6[u], v9[u]));
    LET(2, vu32, v11, (vu32)splat_f32(1.0f) * splat_u32(2));
    LET(2, vf32, v12, v5[u] + v5[u]);
    LET(2, vu32, v13, v11[u] - (vu32)v12[u]);
    LET(2, vf32, v14, fma_f32(v10[u], (vf32)v13[u], v6[u]));
    LET(2, vf32, v15, (vf32)v1[u] + v14[u]);
    LET(2, vf32, v16, splat_f32(1.0f) + v15[u]);
    LET(2, vu32, v17, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v18, (vu32)v16[u] + v17[u]);
    LET(2, vu32, v19, v18[u] >> 23);
    LET(2, vu32, v20, v19[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v21, (vf32)v20[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v22, v18[u] & splat_u32(0x7fffff));
    LET(2, vu32, v23, v22[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v24, (vu32)(vf32)v23[u] - (vu32)v16[u]);
    LET(2, vu32, v25, v24[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v26, (vf32)v25[u] - splat_f32(1.0f));
    LET(2, vf32, v27, fma_f32(v15[u], (vf32)v25[u], v26[u]));
    LET(2, vf32, v28, v27[u] + splat_f32(2.0f));
    LET(2, vf32, v29, v27[u] / v28[u]);
    LET(2, vf32, v30, v29[u] * v29[u]);
    LET(2, vf32, v31, fma_f32(splat_f32(0.29870918f), v30[u], splat_f32(0.3997758f)));
    LET(2, vf32, v32, fma_f32(v31[u], v30[u], splat_f32(0.66666776f)));
    LET(2, vf32, v33, -v27[u]);
    LET(2, vf32, v34, fma_f32(v30[u], v32[u], v33[u]));
    LET(2, vf32, v35, fma_f32(v29[u], v34[u], v27[u]));
    LET(2, vf32, v36, fma_f32(v21[u], splat_f32(0.6931472f), v35[u]));
    LET(2, vf32, v37, v36[u]);
    if (__builtin_expect(any(v3[0] | v3[1]), 0)) {
        LET(2, vbool, v38, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v1[u], vbool));
        LET(2, vbool, v39, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
        LET(2, vbool, v40, v38[u] & v39[u]);
        LET(2, vbool, v41, ~v40[u]);
        LET(2, vu32, v42, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v43, (vu32)(vf32)v1[u] + v42[u]);
        LET(2, vu32, v44, v43[u] >> 23);
        LET(2, vu32, v45, v44[u] | (vu32)splat_f32(8.388608e+06f));
        LET(2, vf32, v46, (vf32)v45[u] - splat_f32(8.388735e+06f));
        LET(2, vu32, v47, v43[u] & splat_u32(0x7fffff));
        LET(2, vu32, v48, v47[u] + (vu32)splat_f32(0.70710677f));
        LET(2, vf32, v49, (vf32)v48[u] - splat_f32(1.0f));
        LET(2, vf32, v50, v49[u] + splat_f32(2.0f));
        LET(2, vf32, v51, v49[u] / v50[u]);
        LET(2, vf32, v52, v51[u] * v51[u]);
        LET(2, vf32, v53, fma_f32(splat_f32(0.29870918f), v52[u], splat_f32(0.3997758f)));
        LET(2, vf32, v54, fma_f32(v53[u], v52[u], splat_f32(0.66666776f)));
        LET(2, vf32, v55, -v49[u]);
        LET(2, vf32, v56, fma_f32(v52[u], v54[u], v55[u]));
        LET(2, vf32, v57, fma_f32(v51[u], v56[u], v49[u]));
        LET(2, vf32, v58, fma_f32(v46[u], splat_f32(0.6931472f), v57[u]));
        LET(2, vf32, v59, v58[u]);
        if (__builtin_expect(any(v41[0] | v41[1]), 0)) {
            EACH(2, v59[u] = select_f32(v41[u], rare_14d942987384((vf32)v1[u]), v59[u]));
        }
        LET(2, vf32, v60, v59[u] + splat_f32(0.6931472f));
        EACH(2, v37[u] = select_f32(v3[u], v60[u], v37[u]));
    }
    LET(2, vu32, v61, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v62, (vu32)in_x[u] ^ (vu32)(vf32)v61[u]);
    LET(2, vu32, v63, (vu32)v37[u] | v62[u]);
    EACH(2, out0[u] = (vf32)v63[u]);
}

#include "../loops/run.2a06f6e1.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 42,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* asinh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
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
    LET(2, vu32, v17, (vu32)v16[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v18, (vi32)v17[u] >> 23);
    LET(2, vf32, v19, CONVERT(v18[u], vf32));
    LET(2, vu32, v20, (vu32)v18[u] << 23);
    LET(2, vu32, v21, (vu32)v16[u] - v20[u]);
    LET(2, vu32, v22, (vu32)(vf32)v21[u] - (vu32)v16[u]);
    LET(2, vu32, v23, v22[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v24, (vf32)v23[u] - splat_f32(1.0f));
    LET(2, vf32, v25, fma_f32(v15[u], (vf32)v23[u], v24[u]));
    LET(2, vf32, v26, v25[u] + splat_f32(2.0f));
    LET(2, vf32, v27, v25[u] / v26[u]);
    LET(2, vf32, v28, v27[u] * v27[u]);
    LET(2, vf32, v29, fma_f32(splat_f32(0.29870918f), v28[u], splat_f32(0.3997758f)));
    LET(2, vf32, v30, fma_f32(v29[u], v28[u], splat_f32(0.66666776f)));
    LET(2, vf32, v31, -v25[u]);
    LET(2, vf32, v32, fma_f32(v28[u], v30[u], v31[u]));
    LET(2, vf32, v33, fma_f32(v27[u], v32[u], v25[u]));
    LET(2, vf32, v34, fma_f32(v19[u], splat_f32(0.6931472f), v33[u]));
    LET(2, vf32, v35, v34[u]);
    if (__builtin_expect(any(v3[0] | v3[1]), 0)) {
        LET(2, vu32, v36, (vu32)(vf32)v1[u] + splat_u32(0x800000));
        LET(2, vbool, v37, CONVERT((vi32)v36[u] < splat_i32(0x1000000), vbool));
        LET(2, vu32, v38, (vu32)(vf32)v1[u] - (vu32)splat_f32(0.70710677f));
        LET(2, vi32, v39, (vi32)v38[u] >> 23);
        LET(2, vf32, v40, CONVERT(v39[u], vf32));
        LET(2, vu32, v41, (vu32)v39[u] << 23);
        LET(2, vu32, v42, (vu32)(vf32)v1[u] - v41[u]);
        LET(2, vf32, v43, (vf32)v42[u] - splat_f32(1.0f));
        LET(2, vf32, v44, v43[u] + splat_f32(2.0f));
        LET(2, vf32, v45, v43[u] / v44[u]);
        LET(2, vf32, v46, v45[u] * v45[u]);
        LET(2, vf32, v47, fma_f32(splat_f32(0.29870918f), v46[u], splat_f32(0.3997758f)));
        LET(2, vf32, v48, fma_f32(v47[u], v46[u], splat_f32(0.66666776f)));
        LET(2, vf32, v49, -v43[u]);
        LET(2, vf32, v50, fma_f32(v46[u], v48[u], v49[u]));
        LET(2, vf32, v51, fma_f32(v45[u], v50[u], v43[u]));
        LET(2, vf32, v52, fma_f32(v40[u], splat_f32(0.6931472f), v51[u]));
        LET(2, vf32, v53, v52[u]);
        if (__builtin_expect(any(v37[0] | v37[1]), 0)) {
            EACH(2, v53[u] = select_f32(v37[u], rare_ccb6f595f1cb((vf32)v1[u]), v53[u]));
        }
        LET(2, vf32, v54, v53[u] + splat_f32(0.6931472f));
        EACH(2, v35[u] = select_f32(v3[u], v54[u], v35[u]));
    }
    LET(2, vu32, v55, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v56, (vu32)in_x[u] ^ (vu32)(vf32)v55[u]);
    LET(2, vu32, v57, (vu32)v35[u] | v56[u]);
    EACH(2, out0[u] = (vf32)v57[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 48,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* log1p(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(-1.0f) < in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(4.2535296e+37f), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, splat_f32(1.0f) + in_x[u]);
    LET(4, vu32, v6, (vu32)v5[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v7, (vi32)v6[u] >> 23);
    LET(4, vf32, v8, CONVERT(v7[u], vf32));
    LET(4, vu32, v9, (vu32)v7[u] << 23);
    LET(4, vu32, v10, (vu32)v5[u] - v9[u]);
    LET(4, vu32, v11, (vu32)(vf32)v10[u] - (vu32)v5[u]);
    LET(4, vu32, v12, v11[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v13, (vf32)v12[u] - splat_f32(1.0f));
    LET(4, vf32, v14, fma_f32(in_x[u], (vf32)v12[u], v13[u]));
    LET(4, vf32, v15, v14[u] + splat_f32(2.0f));
    LET(4, vf32, v16, v14[u] / v15[u]);
    LET(4, vf32, v17, v16[u] * v16[u]);
    LET(4, vf32, v18, fma_f32(splat_f32(0.29870918f), v17[u], splat_f32(0.3997758f)));
    LET(4, vf32, v19, fma_f32(v18[u], v17[u], splat_f32(0.66666776f)));
    LET(4, vf32, v20, -v14[u]);
    LET(4, vf32, v21, fma_f32(v17[u], v19[u], v20[u]));
    LET(4, vf32, v22, fma_f32(v16[u], v21[u], v14[u]));
    LET(4, vf32, v23, fma_f32(v8[u], splat_f32(0.6931472f), v22[u]));
    LET(4, vu32, v24, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v25, (vu32)in_x[u] ^ (vu32)(vf32)v24[u]);
    LET(4, vu32, v26, (vu32)v23[u] | v25[u]);
    LET(4, vf32, v27, (vf32)v26[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vf32, v28, splat_f32(1.0f) + in_x[u]);
        LET(4, vu32, v29, (vu32)v28[u] + splat_u32(0x800000));
        LET(4, vbool, v30, CONVERT((vi32)v29[u] < splat_i32(0x1000000), vbool));
        LET(4, vu32, v31, (vu32)v28[u] - (vu32)splat_f32(0.70710677f));
        LET(4, vi32, v32, (vi32)v31[u] >> 23);
        LET(4, vf32, v33, CONVERT(v32[u], vf32));
        LET(4, vu32, v34, (vu32)v32[u] << 23);
        LET(4, vu32, v35, (vu32)v28[u] - v34[u]);
        LET(4, vf32, v36, (vf32)v35[u] - splat_f32(1.0f));
        LET(4, vf32, v37, v36[u] + splat_f32(2.0f));
        LET(4, vf32, v38, v36[u] / v37[u]);
        LET(4, vf32, v39, v38[u] * v38[u]);
        LET(4, vf32, v40, fma_f32(splat_f32(0.29870918f), v39[u], splat_f32(0.3997758f)));
        LET(4, vf32, v41, fma_f32(v40[u], v39[u], splat_f32(0.66666776f)));
        LET(4, vf32, v42, -v36[u]);
        LET(4, vf32, v43, fma_f32(v39[u], v41[u], v42[u]));
        LET(4, vf32, v44, fma_f32(v38[u], v43[u], v36[u]));
        LET(4, vf32, v45, fma_f32(v33[u], splat_f32(0.6931472f), v44[u]));
        LET(4, vf32, v46, v45[u]);
        if (__builtin_expect(any(v30[0] | v30[1] | v30[2] | v30[3]), 0)) {
            EACH(4, v46[u] = select_f32(v30[u], rare_ccb6f595f1cb(v28[u]), v46[u]));
        }
        EACH(4, v27[u] = select_f32(v4[u], v46[u], v27[u]));
    }
    EACH(4, out0[u] = v27[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

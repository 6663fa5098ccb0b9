/* atanh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(0.9999995f), vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, splat_f32(1.0f) + (vf32)v1[u]);
    LET(4, vf32, v5, splat_f32(1.0f) - (vf32)v1[u]);
    LET(4, vu32, v6, (vu32)v4[u] - (vu32)v5[u]);
    LET(4, vu32, v7, v6[u] + (vu32)splat_f32(1.5f));
    LET(4, vu32, v8, v7[u] >> 23);
    LET(4, vu32, v9, v8[u] << 23);
    LET(4, vf32, v10, splat_f32(1.0f) + (vf32)v9[u]);
    LET(4, vf32, v11, splat_f32(1.0f) - (vf32)v9[u]);
    LET(4, vf32, v12, fma_f32((vf32)v1[u], v10[u], v11[u]));
    LET(4, vf32, v13, fma_f32((vf32)v1[u], v11[u], v10[u]));
    LET(4, vf32, v14, v12[u] / v13[u]);
    LET(4, vf32, v15, v14[u] * v14[u]);
    LET(4, vf32, v16, v14[u] * v15[u]);
    LET(4, vf32, v17, fma_f32(splat_f32(0.15200095f), v15[u], splat_f32(0.1997797f)));
    LET(4, vf32, v18, fma_f32(v17[u], v15[u], splat_f32(0.33333483f)));
    LET(4, vu32, v19, v8[u] | (vu32)splat_f32(1.2582912e+07f));
    LET(4, vf32, v20, (vf32)v19[u] - splat_f32(1.2583039e+07f));
    LET(4, vf32, v21, fma_f32(v20[u], splat_f32(0.3465736f), v14[u]));
    LET(4, vf32, v22, fma_f32(v16[u], v18[u], v21[u]));
    LET(4, vf32, v23, v22[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        LET(4, vf32, v24, splat_f32(1.0f) + (vf32)v1[u]);
        LET(4, vf32, v25, splat_f32(1.0f) - (vf32)v1[u]);
        LET(4, vf32, v26, v24[u] / v25[u]);
        LET(4, vu32, v27, (vu32)v26[u] + splat_u32(0x800000));
        LET(4, vbool, v28, CONVERT((vi32)v27[u] < splat_i32(0x1000000), vbool));
        LET(4, vu32, v29, (vu32)v26[u] - (vu32)splat_f32(0.70710677f));
        LET(4, vi32, v30, (vi32)v29[u] >> 23);
        LET(4, vf32, v31, CONVERT(v30[u], vf32));
        LET(4, vu32, v32, (vu32)v30[u] << 23);
        LET(4, vu32, v33, (vu32)v26[u] - v32[u]);
        LET(4, vf32, v34, (vf32)v33[u] - splat_f32(1.0f));
        LET(4, vf32, v35, v34[u] + splat_f32(2.0f));
        LET(4, vf32, v36, v34[u] / v35[u]);
        LET(4, vf32, v37, v36[u] * v36[u]);
        LET(4, vf32, v38, fma_f32(splat_f32(0.29870918f), v37[u], splat_f32(0.3997758f)));
        LET(4, vf32, v39, fma_f32(v38[u], v37[u], splat_f32(0.66666776f)));
        LET(4, vf32, v40, -v34[u]);
        LET(4, vf32, v41, fma_f32(v37[u], v39[u], v40[u]));
        LET(4, vf32, v42, fma_f32(v36[u], v41[u], v34[u]));
        LET(4, vf32, v43, fma_f32(v31[u], splat_f32(0.6931472f), v42[u]));
        LET(4, vf32, v44, v43[u]);
        if (__builtin_expect(any(v28[0] | v28[1] | v28[2] | v28[3]), 0)) {
            EACH(4, v44[u] = select_f32(v28[u], rare_ccb6f595f1cb(v26[u]), v44[u]));
        }
        LET(4, vf32, v45, v44[u] * splat_f32(0.5f));
        EACH(4, v23[u] = select_f32(v3[u], v45[u], v23[u]));
    }
    LET(4, vu32, v46, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v47, (vu32)in_x[u] ^ (vu32)(vf32)v46[u]);
    LET(4, vu32, v48, (vu32)v23[u] | v47[u]);
    EACH(4, out0[u] = (vf32)v48[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 32,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* acosh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(1.0f) <= in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(9.223372e+18f), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, in_x[u] - splat_f32(1.0f));
    LET(4, vf32, v6, v5[u] + v5[u]);
    LET(4, vf32, v7, fma_f32(v5[u], v5[u], v6[u]));
    LET(4, vf32, v8, sqrt_f32(v7[u]));
    LET(4, vf32, v9, v5[u] + v8[u]);
    LET(4, vf32, v10, splat_f32(1.0f) + v9[u]);
    LET(4, vu32, v11, (vu32)v10[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v12, (vi32)v11[u] >> 23);
    LET(4, vf32, v13, CONVERT(v12[u], vf32));
    LET(4, vu32, v14, (vu32)v12[u] << 23);
    LET(4, vu32, v15, (vu32)v10[u] - v14[u]);
    LET(4, vu32, v16, (vu32)(vf32)v15[u] - (vu32)v10[u]);
    LET(4, vu32, v17, v16[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
    LET(4, vf32, v19, fma_f32(v9[u], (vf32)v17[u], v18[u]));
    LET(4, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(4, vf32, v21, v19[u] / v20[u]);
    LET(4, vf32, v22, v21[u] * v21[u]);
    LET(4, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(4, vf32, v25, -v19[u]);
    LET(4, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(4, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(4, vf32, v28, fma_f32(v13[u], splat_f32(0.6931472f), v27[u]));
    LET(4, vf32, v29, v28[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vbool, v30, CONVERT(in_x[u] < splat_f32(1.0f), vbool));
        LET(4, vu32, v31, (vu32)in_x[u] + splat_u32(0x800000));
        LET(4, vbool, v32, CONVERT((vi32)v31[u] < splat_i32(0x1000000), vbool));
        LET(4, vu32, v33, (vu32)in_x[u] - (vu32)splat_f32(0.70710677f));
        LET(4, vi32, v34, (vi32)v33[u] >> 23);
        LET(4, vf32, v35, CONVERT(v34[u], vf32));
        LET(4, vu32, v36, (vu32)v34[u] << 23);
        LET(4, vu32, v37, (vu32)in_x[u] - v36[u]);
        LET(4, vf32, v38, (vf32)v37[u] - splat_f32(1.0f));
        LET(4, vf32, v39, v38[u] + splat_f32(2.0f));
        LET(4, vf32, v40, v38[u] / v39[u]);
        LET(4, vf32, v41, v40[u] * v40[u]);
        LET(4, vf32, v42, fma_f32(splat_f32(0.29870918f), v41[u], splat_f32(0.3997758f)));
        LET(4, vf32, v43, fma_f32(v42[u], v41[u], splat_f32(0.66666776f)));
        LET(4, vf32, v44, -v38[u]);
        LET(4, vf32, v45, fma_f32(v41[u], v43[u], v44[u]));
        LET(4, vf32, v46, fma_f32(v40[u], v45[u], v38[u]));
        LET(4, vf32, v47, fma_f32(v35[u], splat_f32(0.6931472f), v46[u]));
        LET(4, vf32, v48, v47[u]);
        if (__builtin_expect(any(v32[0] | v32[1] | v32[2] | v32[3]), 0)) {
            EACH(4, v48[u] = select_f32(v32[u], rare_ccb6f595f1cb(in_x[u]), v48[u]));
        }
        LET(4, vf32, v49, v48[u] + splat_f32(0.6931472f));
        LET(4, vf32, v50, select_f32(v30[u], splat_f32(__builtin_nan("")), v49[u]));
        EACH(4, v29[u] = select_f32(v4[u], v50[u], v29[u]));
    }
    EACH(4, out0[u] = v29[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 39,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

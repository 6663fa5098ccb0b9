/* acosh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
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
    LET(4, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v12, (vu32)v10[u] + v11[u]);
    LET(4, vu32, v13, v12[u] >> 23);
    LET(4, vu32, v14, v13[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v15, (vf32)v14[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v16, v12[u] & splat_u32(0x7fffff));
    LET(4, vu32, v17, v16[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v18, (vu32)(vf32)v17[u] - (vu32)v10[u]);
    LET(4, vu32, v19, v18[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v20, (vf32)v19[u] - splat_f32(1.0f));
    LET(4, vf32, v21, fma_f32(v9[u], (vf32)v19[u], v20[u]));
    LET(4, vf32, v22, v21[u] + splat_f32(2.0f));
    LET(4, vf32, v23, v21[u] / v22[u]);
    LET(4, vf32, v24, v23[u] * v23[u]);
    LET(4, vf32, v25, fma_f32(splat_f32(0.29870918f), v24[u], splat_f32(0.3997758f)));
    LET(4, vf32, v26, fma_f32(v25[u], v24[u], splat_f32(0.66666776f)));
    LET(4, vf32, v27, -v21[u]);
    LET(4, vf32, v28, fma_f32(v24[u], v26[u], v27[u]));
    LET(4, vf32, v29, fma_f32(v23[u], v28[u], v21[u]));
    LET(4, vf32, v30, fma_f32(v15[u], splat_f32(0.6931472f), v29[u]));
    LET(4, vf32, v31, v30[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vbool, v32, CONVERT(in_x[u] < splat_f32(1.0f), vbool));
        LET(4, vbool, v33, CONVERT(splat_f32(1.1754944e-38f) <= in_x[u], vbool));
        LET(4, vbool, v34, CONVERT(in_x[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v35, v33[u] & v34[u]);
        LET(4, vbool, v36, ~v35[u]);
        LET(4, vu32, v37, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v38, (vu32)in_x[u] + v37[u]);
        LET(4, vu32, v39, v38[u] >> 23);
        LET(4, vu32, v40, v39[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v41, (vf32)v40[u] - splat_f32(8.388735e+06f));
        LET(4, vu32, v42, v38[u] & splat_u32(0x7fffff));
        LET(4, vu32, v43, v42[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v44, (vf32)v43[u] - splat_f32(1.0f));
        LET(4, vf32, v45, v44[u] + splat_f32(2.0f));
        LET(4, vf32, v46, v44[u] / v45[u]);
        LET(4, vf32, v47, v46[u] * v46[u]);
        LET(4, vf32, v48, fma_f32(splat_f32(0.29870918f), v47[u], splat_f32(0.3997758f)));
        LET(4, vf32, v49, fma_f32(v48[u], v47[u], splat_f32(0.66666776f)));
        LET(4, vf32, v50, -v44[u]);
        LET(4, vf32, v51, fma_f32(v47[u], v49[u], v50[u]));
        LET(4, vf32, v52, fma_f32(v46[u], v51[u], v44[u]));
        LET(4, vf32, v53, fma_f32(v41[u], splat_f32(0.6931472f), v52[u]));
        LET(4, vf32, v54, v53[u]);
        if (__builtin_expect(any(v36[0] | v36[1] | v36[2] | v36[3]), 0)) {
            EACH(4, v54[u] = select_f32(v36[u], rare_14d942987384(in_x[u]), v54[u]));
        }
        LET(4, vf32, v55, v54[u] + splat_f32(0.6931472f));
        LET(4, vf32, v56, select_f32(v32[u], splat_f32(__builtin_nan("")), v55[u]));
        EACH(4, v31[u] = select_f32(v4[u], v56[u], v31[u]));
    }
    EACH(4, out0[u] = v31[u]);
}

#include "../loops/run.6e465698.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

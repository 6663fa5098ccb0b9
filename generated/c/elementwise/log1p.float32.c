/* log1p(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(-1.0f) < in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(4.2535296e+37f), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, splat_f32(1.0f) + in_x[u]);
    LET(4, vu32, v6, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v7, (vu32)v5[u] + v6[u]);
    LET(4, vu32, v8, v7[u] >> 23);
    LET(4, vu32, v9, v8[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v10, (vf32)v9[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v11, v7[u] & splat_u32(0x7fffff));
    LET(4, vu32, v12, v11[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v13, (vu32)(vf32)v12[u] - (vu32)v5[u]);
    LET(4, vu32, v14, v13[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(4, vf32, v16, fma_f32(in_x[u], (vf32)v14[u], v15[u]));
    LET(4, vf32, v17, v16[u] + splat_f32(2.0f));
    LET(4, vf32, v18, v16[u] / v17[u]);
    LET(4, vf32, v19, v18[u] * v18[u]);
    LET(4, vf32, v20, fma_f32(splat_f32(0.29870918f), v19[u], splat_f32(0.3997758f)));
    LET(4, vf32, v21, fma_f32(v20[u], v19[u], splat_f32(0.66666776f)));
    LET(4, vf32, v22, -v16[u]);
    LET(4, vf32, v23, fma_f32(v19[u], v21[u], v22[u]));
    LET(4, vf32, v24, fma_f32(v18[u], v23[u], v16[u]));
    LET(4, vf32, v25, fma_f32(v10[u], splat_f32(0.6931472f), v24[u]));
    LET(4, vu32, v26, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v27, (vu32)in_x[u] ^ (vu32)(vf32)v26[u]);
    LET(4, vu32, v28, (vu32)v25[u] | v27[u]);
    LET(4, vf32, v29, (vf32)v28[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vf32, v30, splat_f32(1.0f) + in_x[u]);
        LET(4, vbool, v31, CONVERT(splat_f32(1.1754944e-38f) <= v30[u], vbool));
        LET(4, vbool, v32, CONVERT(v30[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v33, v31[u] & v32[u]);
        LET(4, vbool, v34, ~v33[u]);
        LET(4, vu32, v35, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v36, (vu32)v30[u] + v35[u]);
        LET(4, vu32, v37, v36[u] >> 23);
        LET(4, vu32, v38, v37[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v39, (vf32)v38[u] - splat_f32(8.388735e+06f));
        LET(4, vu32, v40, v36[u] & splat_u32(0x7fffff));
        LET(4, vu32, v41, v40[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v42, (vf32)v41[u] - splat_f32(1.0f));
        LET(4, vf32, v43, v42[u] + splat_f32(2.0f));
        LET(4, vf32, v44, v42[u] / v43[u]);
        LET(4, vf32, v45, v44[u] * v44[u]);
        LET(4, vf32, v46, fma_f32(splat_f32(0.29870918f), v45[u], splat_f32(0.3997758f)));
        LET(4, vf32, v47, fma_f32(v46[u], v45[u], splat_f32(0.66666776f)));
        LET(4, vf32, v48, -v42[u]);
        LET(4, vf32, v49, fma_f32(v45[u], v47[u], v48[u]));
        LET(4, vf32, v50, fma_f32(v44[u], v49[u], v42[u]));
        LET(4, vf32, v51, fma_f32(v39[u], splat_f32(0.6931472f), v50[u]));
        LET(4, vf32, v52, v51[u]);
        if (__builtin_expect(any(v34[0] | v34[1] | v34[2] | v34[3]), 0)) {
            EACH(4, v52[u] = select_f32(v34[u], rare_14d942987384(v30[u]), v52[u]));
        }
        EACH(4, v29[u] = select_f32(v4[u], v52[u], v29[u]));
    }
    EACH(4, out0[u] = v29[u]);
}

#include "../loops/run.6e465698.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 31,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* total_weight_gradient(weight_gradient, log_loss, float32, float32, float32, float32, 1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x7[1], const vf32 in_level[1], vf32 t6[1], vf32 t7[1]) {
    EACH(1, t6[u] = in_x7[u]);
    EACH(1, t7[u] = in_level[u]);
}

#include "../loops/slices.dc7d28fa.h"

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f)}

#ifndef rare_14d942987384
#define rare_14d942987384 rare_14d942987384
OUTLINE vf32 rare_14d942987384(vf32 x0) {
    LET(1, vbool, v1, CONVERT(splat_f32(0.0f) < x0, vbool));
    LET(1, vbool, v2, CONVERT(x0 < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x0 < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v4, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v5, select_f32(v3[u], v4[u], x0));
    LET(1, vu32, v6, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v7, (vu32)v5[u] + v6[u]);
    LET(1, vu32, v8, v7[u] >> 23);
    LET(1, vu32, v9, v8[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v10, (vf32)v9[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v11, v10[u] - splat_f32(24.0f));
    LET(1, vf32, v12, select_f32(v3[u], v11[u], v10[u]));
    LET(1, vu32, v13, v7[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(1, vf32, v16, v15[u] + splat_f32(2.0f));
    LET(1, vf32, v17, v15[u] / v16[u]);
    LET(1, vf32, v18, v17[u] * v17[u]);
    LET(1, vf32, v19, fma_f32(splat_f32(0.29870918f), v18[u], splat_f32(0.3997758f)));
    LET(1, vf32, v20, fma_f32(v19[u], v18[u], splat_f32(0.66666776f)));
    LET(1, vf32, v21, -v15[u]);
    LET(1, vf32, v22, fma_f32(v18[u], v20[u], v21[u]));
    LET(1, vf32, v23, fma_f32(v17[u], v22[u], v15[u]));
    LET(1, vf32, v24, fma_f32(v12[u], splat_f32(0.6931472f), v23[u]));
    LET(1, vf32, v25, select_f32(v2[u], v24[u], x0));
    LET(1, vbool, v26, CONVERT(x0 == splat_f32(0.0f), vbool));
    LET(1, vf32, v27, select_f32(v26[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
    LET(1, vf32, v28, select_f32(v1[u], v25[u], v27[u]));
    return v28[0];
}
#endif

INLINE void step1_body(const vf32 in_x5[4], const vf32 in_x4[4], const vf32 t6[4], const vf32 t7[4], vf32 t8[4]) {
    LET(4, vf32, v1, in_x5[u] - splat_f32(1.0f));
    LET(4, vf32, v2, splat_f32(1.0f) - in_x4[u]);
    LET(4, vf32, v3, v2[u] + t6[u]);
    LET(4, vbool, v4, CONVERT(splat_f32(1.1754944e-38f) <= v3[u], vbool));
    LET(4, vbool, v5, CONVERT(v3[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v6, v4[u] & v5[u]);
    LET(4, vbool, v7, ~v6[u]);
    LET(4, vu32, v8, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v9, (vu32)v3[u] + v8[u]);
    LET(4, vu32, v10, v9[u] >> 23);
    LET(4, vu32, v11, v10[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v12, (vf32)v11[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v13, v9[u] & splat_u32(0x7fffff));
    LET(4, vu32, v14, v13[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(4, vf32, v16, v15[u] + splat_f32(2.0f));
    LET(4, vf32, v17, v15[u] / v16[u]);
    LET(4, vf32, v18, v17[u] * v17[u]);
    LET(4, vf32, v19, fma_f32(splat_f32(0.29870918f), v18[u], splat_f32(0.3997758f)));
    LET(4, vf32, v20, fma_f32(v19[u], v18[u], splat_f32(0.66666776f)));
    LET(4, vf32, v21, -v15[u]);
    LET(4, vf32, v22, fma_f32(v18[u], v20[u], v21[u]));
    LET(4, vf32, v23, fma_f32(v17[u], v22[u], v15[u]));
    LET(4, vf32, v24, fma_f32(v12[u], splat_f32(0.6931472f), v23[u]));
    LET(4, vf32, v25, v24[u]);
    if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
        EACH(4, v25[u] = select_f32(v7[u], rare_14d942987384(v3[u]), v25[u]));
    }
    LET(4, vf32, v26, v1[u] * v25[u]);
    LET(4, vf32, v27, in_x4[u] + t6[u]);
    LET(4, vbool, v28, CONVERT(splat_f32(1.1754944e-38f) <= v27[u], vbool));
    LET(4, vbool, v29, CONVERT(v27[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v30, v28[u] & v29[u]);
    LET(4, vbool, v31, ~v30[u]);
    LET(4, vu32, v32, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v33, (vu32)v27[u] + v32[u]);
    LET(4, vu32, v34, v33[u] >> 23);
    LET(4, vu32, v35, v34[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v36, (vf32)v35[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v37, v33[u] & splat_u32(0x7fffff));
    LET(4, vu32, v38, v37[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
    LET(4, vf32, v40, v39[u] + splat_f32(2.0f));
    LET(4, vf32, v41, v39[u] / v40[u]);
    LET(4, vf32, v42, v41[u] * v41[u]);
    LET(4, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
    LET(4, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
    LET(4, vf32, v45, -v39[u]);
    LET(4, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
    LET(4, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
    LET(4, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
    LET(4, vf32, v49, v48[u]);
    if (__builtin_expect(any(v31[0] | v31[1] | v31[2] | v31[3]), 0)) {
        EACH(4, v49[u] = select_f32(v31[u], rare_14d942987384(v27[u]), v49[u]));
    }
    LET(4, vf32, v50, in_x5[u] * v49[u]);
    LET(4, vf32, v51, v26[u] - v50[u]);
    LET(4, vf32, v52, v51[u] - t7[u]);
    EACH(4, t8[u] = v52[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

#include "../loops/reduce.8b08c0cf.h"

/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 in_divisor[1], const vf32 t8[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v2, t8[u] / in_divisor[u]);
    LET(1, vf32, v3, select_f32(v1[u], splat_f32(0.0f), v2[u]));
    EACH(1, out0[u] = v3[u]);
}

#include "../loops/slices.fa66f496.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 57,
    .array_count = 6, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 2, 2, 0, (const int[]){4, 0, 6, 7}, step0_run},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){3, 2, 6, 7, 8}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){1, 8, 5}, step2_run},
    },
};

/* rationaltanh_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, (vf32)v1[u] * splat_f32(0.6666667f));
    LET(4, vf32, v3, smaller_f32(splat_f32(2.1474836e+09f), v2[u]));
    LET(4, vf32, v4, v3[u] * v3[u]);
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(5.6658f), splat_f32(2.0f)));
    LET(4, vf32, v6, fma_f32(v3[u], v5[u], splat_f32(1.0f)));
    LET(4, vf32, v7, v6[u] * splat_f32(1.1439333f));
    LET(4, vf32, v8, v3[u] * v3[u]);
    LET(4, vf32, v9, fma_f32(v8[u], splat_f32(1.41645f), splat_f32(1.0f)));
    LET(4, vf32, v10, fma_f32(v8[u], v9[u], v3[u]));
    LET(4, vf32, v11, splat_f32(1.0f) + v10[u]);
    LET(4, vf32, v12, splat_f32(1.0f) / v11[u]);
    LET(4, vf32, v13, v7[u] * v12[u]);
    LET(4, vf32, v14, v13[u] * v12[u]);
    LET(4, vf32, v15, in_grad[u] * v14[u]);
    EACH(4, out0[u] = v15[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 22,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

/* adabelief_updater(float32, float32, float32, float32, float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_rate[4], const vf32 in_beta1[4], const vf32 in_m[4], const vf32 in_grad[4], const vf32 in_beta2[4], const vf32 in_v[4], const vf32 in_epsilon[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, splat_f32(1.0f) - in_beta1[u]);
    LET(4, vf32, v2, v1[u] * in_grad[u]);
    LET(4, vf32, v3, fma_f32(in_beta1[u], in_m[u], v2[u]));
    LET(4, vf32, v4, in_rate[u] * v3[u]);
    LET(4, vf32, v5, splat_f32(1.0f) - in_beta2[u]);
    LET(4, vf32, v6, in_grad[u] - v3[u]);
    LET(4, vf32, v7, v5[u] * v6[u]);
    LET(4, vf32, v8, v7[u] * v6[u]);
    LET(4, vf32, v9, fma_f32(in_beta2[u], in_v[u], v8[u]));
    LET(4, vf32, v10, v9[u] + in_epsilon[u]);
    LET(4, vf32, v11, sqrt_f32(v10[u]));
    LET(4, vf32, v12, v11[u] + in_epsilon[u]);
    LET(4, vf32, v13, v4[u] / v12[u]);
    EACH(4, out0[u] = v13[u]);
    EACH(4, out1[u] = v10[u]);
    EACH(4, out2[u] = v3[u]);
}

#include "../loops/run.82dbcf45.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 31,
    .array_count = 10, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 7, 3, 0, (const int[]){3, 4, 2, 0, 5, 1, 6, 7, 8, 9}, step0_run},
    },
};

/* input_gradients(mean_sqerr_loss_grad, float32, float32, float32, float32, 1) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_divisor[4], const vf32 in_x3[4], const vf32 in_x4[4], const vf32 in_weight[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_x3[u] - in_x4[u]);
    LET(4, vf32, v3, v2[u] * splat_f32(2.0f));
    LET(4, vf32, v4, in_weight[u] / in_divisor[u]);
    LET(4, vf32, v5, v3[u] * v4[u]);
    LET(4, vf32, v6, select_f32(v1[u], splat_f32(0.0f), v5[u]));
    EACH(4, out0[u] = v6[u]);
    LET(4, vbool, v7, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v8, -v3[u]);
    LET(4, vf32, v9, v8[u] * v4[u]);
    LET(4, vf32, v10, select_f32(v7[u], splat_f32(0.0f), v9[u]));
    EACH(4, out1[u] = v10[u]);
}

#include "../loops/run.8c4c4a2f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 20,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 2, 0, (const int[]){1, 2, 3, 0, 4, 5}, step0_run},
    },
};

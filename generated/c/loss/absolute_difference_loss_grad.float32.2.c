/* input_gradients(absolute_difference_loss_grad, float32, float32, float32, float32, 1) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_divisor[4], const vf32 in_x3[4], const vf32 in_x4[4], const vf32 in_weight[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_x3[u] - in_x4[u]);
    LET(4, vu32, v3, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v4, CONVERT(splat_f32(0.0f) < (vf32)v3[u], vbool));
    LET(4, vu32, v5, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v6, (vu32)v2[u] ^ (vu32)(vf32)v5[u]);
    LET(4, vu32, v7, (vu32)splat_f32(1.0f) | v6[u]);
    LET(4, vf32, v8, select_f32(v4[u], (vf32)v7[u], v2[u]));
    LET(4, vf32, v9, in_weight[u] / in_divisor[u]);
    LET(4, vf32, v10, v8[u] * v9[u]);
    LET(4, vf32, v11, select_f32(v1[u], splat_f32(0.0f), v10[u]));
    EACH(4, out0[u] = v11[u]);
    LET(4, vbool, v12, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v13, -v8[u]);
    LET(4, vf32, v14, v13[u] * v9[u]);
    LET(4, vf32, v15, select_f32(v12[u], splat_f32(0.0f), v14[u]));
    EACH(4, out1[u] = v15[u]);
}

#include "../loops/run.8c4c4a2f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 25,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 2, 0, (const int[]){1, 2, 3, 0, 4, 5}, step0_run},
    },
};

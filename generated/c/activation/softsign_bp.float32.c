/* softsign_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, splat_f32(1.0f) + (vf32)v1[u]);
    LET(4, vf32, v3, splat_f32(1.0f) / v2[u]);
    LET(4, vf32, v4, in_grad[u] * v3[u]);
    LET(4, vf32, v5, v4[u] * v3[u]);
    EACH(4, out0[u] = v5[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

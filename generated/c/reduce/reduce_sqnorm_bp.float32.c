/* reduce_sqnorm_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[1], vf32 t3[1]) {
    EACH(1, t3[u] = in_grad[u]);
}

#include "../loops/slices.097973d8.h"

/* Step 1: maps each element */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 in_x[4], const vf32 t3[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t3[u]);
    LET(4, vf32, v2, v1[u] * splat_f32(2.0f));
    EACH(4, out0[u] = v2[u]);
}

#include "../loops/map.62c28203.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 5,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 3}, step0_run},
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 3, 2}, step1_run, step1_across},
    },
};

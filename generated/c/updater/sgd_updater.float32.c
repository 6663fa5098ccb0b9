/* sgd_updater(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_lr[4], const vf32 in_grad[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_lr[u] * in_grad[u]);
    EACH(4, out0[u] = v1[u]);
}

#include "../loops/run.57d0ff4c.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 4,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

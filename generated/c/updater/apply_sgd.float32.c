/* apply_sgd(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_lr[4], const vf32 in_grad[4], const vf32 in_params[4], vf32 out0[4]) {
    LET(4, vf32, v1, -in_lr[u]);
    LET(4, vf32, v2, fma_f32(v1[u], in_grad[u], in_params[u]));
    EACH(4, out0[u] = v2[u]);
}

#include "../loops/run.e1c9bf06.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

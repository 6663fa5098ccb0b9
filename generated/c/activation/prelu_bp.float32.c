/* leaky_gradient(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_alpha[4], const vf32 in_grad[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_alpha[u] * in_grad[u]);
    LET(4, vf32, v3, select_f32(v1[u], v2[u], in_grad[u]));
    EACH(4, out0[u] = v3[u]);
}

#include "../loops/run.de538efc.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 7,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){0, 2, 1, 3}, step0_run},
    },
};

/* _per_member(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_count[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_grad[u] / in_count[u]);
    EACH(4, out0[u] = v1[u]);
}

#include "../loops/run_rows.2db43a89.h"
static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    if (!operands[0].step) return STEP(run_rows)(operands, tile, 0);
    if (!operands[1].step) return STEP(run_rows)(operands, tile, 1);
    STEP(run_rows)(operands, tile, -1);
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 8,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

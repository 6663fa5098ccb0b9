/* reduce_mean_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[1], const vf32 length0[1], vf32 t3[1]) {
    LET(1, vf32, v1, in_grad[u] / length0[u]);
    EACH(1, t3[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &length0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

/* Step 1: maps each element */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/across.8ee14148.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{0, false}, {4, true}, {4, false}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 3}, step0_run},
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){3, 2}, step1_run, step1_across},
    },
};

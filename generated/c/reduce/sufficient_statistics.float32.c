/* shifted_sums(float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_shift[1], vf32 t4[1]) {
    EACH(1, t4[u] = in_shift[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x[4], const vf32 t4[4], vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] - t4[u]);
    EACH(4, t5[u] = v1[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.0be92bf8.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t5[1], const vf32 t6[1], vf32 out0[1], vf32 out1[1]) {
    EACH(1, out0[u] = t5[u]);
    EACH(1, out1[u] = t6[u]);
}

#include "../loops/run.4902ce1a.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 4, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 4}, step0_run},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 4, 5, 6}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 2, 0, (const int[]){5, 6, 2, 3}, step2_run},
    },
};

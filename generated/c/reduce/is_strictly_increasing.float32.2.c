/* none_of(fails_to_rise, float32, float32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vf32 in_x1[4], const vf32 in_x2[4], vbool t3[4]) {
    LET(4, vbool, v1, CONVERT(in_x1[u] < in_x2[u], vbool));
    LET(4, vbool, v2, ~v1[u]);
    EACH(4, t3[u] = v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/reduce.d8850d47.h"

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vbool t3[1], vbool out0[1]) {
    LET(1, vbool, v1, ~t3[u]);
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/slices.a43d55d8.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 5,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 1, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 2}, step1_run},
    },
};

/* none_of(is_zero, bool) -> bool */
#define WIDEST 1
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vbool in_x1[4], vbool t2[4]) {
    LET(4, vbool, v1, ~in_x1[u]);
    EACH(4, t2[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/reduce.519b076b.h"

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vbool t2[1], vbool out0[1]) {
    LET(1, vbool, v1, ~t2[u]);
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/slices.a43d55d8.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 1,
    .array_count = 2, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{1, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 1}, step1_run},
    },
};

/* jaccard_distance(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_y[4], const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    LET(4, vf32, v1, smaller_f32(in_y[u], in_x[u]));
    EACH(4, t3[u] = v1[u]);
    LET(4, vf32, v2, larger_f32(in_x[u], in_y[u]));
    EACH(4, t4[u] = v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.4a38e708.h"
#include "../loops/merge.81063567.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t3[1], const vf32 t4[1], vf32 out0[1]) {
    LET(1, vf32, v1, t3[u] / t4[u]);
    LET(1, vf32, v2, splat_f32(1.0f) - v1[u]);
    EACH(1, out0[u] = v2[u]);
}

#include "../loops/run.65c2342d.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 2, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){1, 0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 2}, step1_run},
    },
};

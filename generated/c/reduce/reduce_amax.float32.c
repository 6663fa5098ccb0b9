/* reduce_amax(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vi32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_i32(0)}

INLINE void step0_body(const vf32 in_x[4], vi32 t2[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    EACH(4, t2[u] = (vi32)(vf32)v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vi32, v1, larger_i32(a.s0, b.s0));
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/across.59f7f752.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_i32(s0_at + j * 4)}, (STEP(state)){load_i32(s0_later + j * 4)});
        store_i32(s0_at + j * 4, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/run.5795e529.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 3,
    .array_count = 2, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 1}, step1_run},
    },
};

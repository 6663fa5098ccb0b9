/* none_of(falls, float32, float32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vf32 in_x1[4], const vf32 in_x2[4], vbool t3[4]) {
    LET(4, vbool, v1, CONVERT(in_x1[u] <= in_x2[u], vbool));
    LET(4, vbool, v2, ~v1[u]);
    EACH(4, t3[u] = v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.3d19c6e4.h"
#include "../loops/across.1d764b67.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_bool(s0_at + j * 1)}, (STEP(state)){load_bool(s0_later + j * 1)});
        store_bool(s0_at + j * 1, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vbool t3[1], vbool out0[1]) {
    LET(1, vbool, v1, ~t3[u]);
    EACH(1, out0[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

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

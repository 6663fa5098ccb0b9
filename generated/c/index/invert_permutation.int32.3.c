/* any_of(is_missing, int32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vi32 in_x1[4], vbool t2[4]) {
    LET(4, vbool, v1, CONVERT(in_x1[u] < splat_i32(0), vbool));
    EACH(4, t2[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], int count, const vbool *counted) {
    LET(4, vi32, x0, load_i32(x0_at[u]));
    vbool s0[4];
    STEP(body)(x0, s0);
    if (counted) EACH(4, s0[u] = select_bool(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

#include "../loops/across.880506d7.h"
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

INLINE void step1_body(const vbool t2[1], vbool out0[1]) {
    EACH(1, out0[u] = t2[u]);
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
    .lanes = LANES, .cost = 3,
    .array_count = 2, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 1}, step1_run},
    },
};

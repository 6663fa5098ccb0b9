/* rows_for_all(uint64) -> uint64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vu64 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_u64(0)}

INLINE void step0_body(const vu64 in_extents[4], vu64 t2[4]) {
    EACH(4, t2[u] = in_extents[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vu64, v1, larger_u64(a.s0, b.s0));
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.92d6c80b.h"
#include "../loops/across.ac2fab45.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_u64(s0_at + j * 8)}, (STEP(state)){load_u64(s0_later + j * 8)});
        store_u64(s0_at + j * 8, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vu64 t2[1], vu64 out0[1]) {
    LET(1, vbool, v1, CONVERT(splat_u64(0x1000000000000) < t2[u], vbool));
    LET(1, vu64, v2, select_u64(v1[u], splat_u64(0), t2[u]));
    EACH(1, out0[u] = v2[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vu64 x0 = LOAD_OR_SPLAT(u64, x0_tile, at);
        vu64 z0;
        STEP(body)(&x0, &z0);
        store_u64(z0_tile.data + at * 8, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 4,
    .array_count = 2, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, true}, {8, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 1}, step1_run},
    },
};

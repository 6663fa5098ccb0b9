/* class_counts(int32, int32) -> int64, int64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vu64 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_u64(0)}

INLINE void step0_body(const vi32 in_labels[4], const vi32 in_predictions[4], vu64 t4[4]) {
    LET(4, vi64, v1, i64_from_i32(in_labels[u]));
    LET(4, vi64, v2, i64_from_i32(in_predictions[u]));
    LET(4, vu64, v3, larger_u64((vu64)v1[u], (vu64)v2[u]));
    LET(4, vu64, v4, smaller_u64(v3[u], splat_u64(0x20000000)));
    LET(4, vu64, v5, v4[u] + splat_u64(1));
    EACH(4, t4[u] = v5[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vu64, v1, larger_u64(a.s0, b.s0));
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/across.498c51e2.h"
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

INLINE void step1_body(const vu64 t4[1], vi64 out0[1], vi64 out1[1]) {
    LET(1, vbool, v1, CONVERT(splat_u64(0x20000000) < t4[u], vbool));
    LET(1, vu64, v2, select_u64(v1[u], splat_u64(0), t4[u]));
    EACH(1, out0[u] = (vi64)v2[u]);
    EACH(1, out1[u] = (vi64)v2[u]);
}

#include "../loops/run.80dd47b7.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 16,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {8, true}, {8, true}, {8, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 1, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 2, 0, (const int[]){4, 2, 3}, step1_run},
    },
};

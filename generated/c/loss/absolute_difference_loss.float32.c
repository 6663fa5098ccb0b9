/* reduced_loss(absolute_difference_loss, float32, float32, None, float32, float32, 1) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x5[4], vf32 t5[4]) {
    LET(4, vf32, v1, in_x4[u] - in_x5[u]);
    LET(4, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    EACH(4, t5[u] = (vf32)v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/across.b55da446.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 in_is_mean[1], const vf32 t5[1], const vf32 length2[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_is_mean[u] != splat_f32(0.0f), vbool));
    LET(1, vf32, v2, select_f32(v1[u], length2[u], splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v4, t5[u] / v2[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), v4[u]));
    EACH(1, out0[u] = v5[u]);
}

#include "../loops/run.8e1f9ac7.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 5,
    .array_count = 5, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {0, true}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){2, 3, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){0, 5, 4}, step1_run},
    },
};

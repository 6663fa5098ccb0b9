/* reduce_amean(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    EACH(4, t2[u] = (vf32)v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.0bd24f6f.h"
#include "../loops/across.85b652ed.h"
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

INLINE void step1_body(const vf32 t2[1], vbool t3[1]) {
    LET(1, vu32, v1, (vu32)t2[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    EACH(1, t3[u] = v3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 2: reduces each slice, if t3 */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], vf32 t4[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, (vf32)v1[u] * splat_f32(8.271806e-25f));
    EACH(4, t4[u] = v2[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step2_state){v1[0]};
}
#define step2_append step2_combine

#include "../loops/group.16fec471.h"
#include "../loops/across.85b652ed.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vbool t3[1], const vf32 t4[1], const vf32 t2[1], const vf32 length0[1], vf32 out0[1]) {
    LET(1, vf32, v1, t2[u] / length0[u]);
    LET(1, vf32, v2, v1[u]);
    if (__builtin_expect(any(t3[0]), 0)) {
        LET(1, vf32, v3, t4[u] / length0[u]);
        LET(1, vf32, v4, v3[u] / splat_f32(8.271806e-25f));
        EACH(1, v2[u] = select_f32(t3[u], v4[u], v2[u]));
    }
    EACH(1, out0[u] = v2[u]);
}

#include "../loops/run.d73a7a40.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 3,
    .array_count = 2, .temporary_count = 3, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {1, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 3}, step1_run},
        {NF_REDUCE, 3, 1, 0, 1, (const int[]){0, 4}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){3, 4, 2, 1}, step3_run},
    },
};

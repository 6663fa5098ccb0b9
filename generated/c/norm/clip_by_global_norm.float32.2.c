/* scaled_norm(float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t3[u] = v1[u]);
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

INLINE void step1_body(const vf32 t3[1], vbool t4[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t4[u] = v3[u]);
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

/* Step 2: computes one value for each slice, if t4 */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t3[1], vf32 t5[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t5[u] = v5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

/* Step 3: reduces each slice, if t4 */
#undef STEP
#define STEP(part) step3_##part

typedef struct { vf32 s0; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] * t5[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

#include "../loops/across.357b3ff9.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 4: computes one value for each slice */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vbool t4[1], const vf32 t6[1], const vf32 t3[1], vf32 out0[1], vf32 out1[1]) {
    LET(1, vf32, v1, t3[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        EACH(1, v1[u] = select_f32(t4[u], t6[u], v1[u]));
    }
    LET(1, vf32, v2, sqrt_f32(v1[u]));
    EACH(1, out0[u] = v2[u]);
    LET(1, vbool, v3, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v5, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v6, select_f32(v5[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v7, v4[u] * v6[u]);
    EACH(1, out1[u] = v7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vf32 z0;
        vf32 z1;
        STEP(body)(&x0, &x1, &x2, &z0, &z1);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 3,
    .array_count = 3, .temporary_count = 4, .step_count = 5,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 4}, step1_run},
        {NF_MAP_SLICES, 4, 1, 1, 0, (const int[]){3, 5}, step2_run},
        {NF_REDUCE, 4, 2, 0, 1, (const int[]){0, 5, 6}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){4, 6, 3, 1, 2}, step4_run},
    },
};

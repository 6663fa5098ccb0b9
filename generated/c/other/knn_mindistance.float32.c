/* knn_mindistance(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_low[4], const vf32 in_point[4], const vf32 in_high[4], vf32 t4[4]) {
    LET(4, vf32, v1, in_low[u] - in_point[u]);
    LET(4, vf32, v2, in_point[u] - in_high[u]);
    LET(4, vf32, v3, larger_f32(v1[u], v2[u]));
    LET(4, vbool, v4, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vu32, v5, CONVERT(v4[u], vu32));
    LET(4, vu32, v6, (vu32)v3[u] | v5[u]);
    LET(4, vf32, v7, larger_f32(splat_f32(0.0f), (vf32)v6[u]));
    LET(4, vf32, v8, v7[u] * v7[u]);
    EACH(4, t4[u] = v8[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.d0ffed63.h"
#include "../loops/across.6b528bb3.h"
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

INLINE void step1_body(const vf32 t4[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t5[u] = v3[u]);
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

/* Step 2: computes one value for each slice, if t5 */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t4[1], vf32 t6[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t6[u] = v5[u]);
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

/* Step 3: reduces each slice, if t5 */
#undef STEP
#define STEP(part) step3_##part

typedef struct { vf32 s0; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_low[4], const vf32 in_point[4], const vf32 in_high[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_low[u] - in_point[u]);
    LET(4, vf32, v2, in_point[u] - in_high[u]);
    LET(4, vf32, v3, larger_f32(v1[u], v2[u]));
    LET(4, vbool, v4, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vu32, v5, CONVERT(v4[u], vu32));
    LET(4, vu32, v6, (vu32)v3[u] | v5[u]);
    LET(4, vf32, v7, larger_f32(splat_f32(0.0f), (vf32)v6[u]));
    LET(4, vf32, v8, v7[u] * t6[u]);
    LET(4, vf32, v9, v8[u] * v8[u]);
    EACH(4, t7[u] = v9[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
OUTLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], char *const x2_at[4], vf32 x3_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    LET(4, vf32, x3, x3_value);
    vf32 s0[4];
    STEP(body)(x0, x1, x2, x3, s0);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

static void STEP(along)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    char *const s0_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x3 = load_one_f32(x3_tile.data + r * x3_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2_at, x3, 4, 0));
                }
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    char *const s0_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (r + u) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            }
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            }
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
}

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

INLINE void step4_body(const vbool t5[1], const vf32 t7[1], const vf32 t4[1], vf32 out0[1]) {
    LET(1, vf32, v1, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        EACH(1, v1[u] = select_f32(t5[u], t7[u], v1[u]));
    }
    LET(1, vf32, v2, sqrt_f32(v1[u]));
    LET(1, vbool, v3, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v5, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v6, select_f32(v5[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v7, v4[u] * v6[u]);
    LET(1, vf32, v8, v2[u] / v7[u]);
    EACH(1, out0[u] = v8[u]);
}

#include "../loops/run.fe2b20e1.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 4, .temporary_count = 4, .step_count = 5,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){1, 0, 2, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 5}, step1_run},
        {NF_MAP_SLICES, 5, 1, 1, 0, (const int[]){4, 6}, step2_run},
        {NF_REDUCE, 5, 4, 0, 1, (const int[]){1, 0, 2, 6, 7}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){5, 7, 4, 3}, step4_run},
    },
};

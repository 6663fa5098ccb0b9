/* joint_norm(float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(__builtin_inf())}

INLINE void step0_body(const vf32 in_scales[4], vf32 t5[4]) {
    EACH(4, t5[u] = in_scales[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, smaller_f32(a.s0, b.s0));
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

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_roots[4], const vf32 t5[4], const vf32 in_scales[4], vf32 t6[4]) {
    LET(4, vf32, v1, t5[u] / in_scales[u]);
    LET(4, vf32, v2, in_roots[u] * v1[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t6[u] = v3[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x2_at[4], vf32 x1_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    LET(4, vf32, x1, x1_value);
    vf32 s0[4];
    STEP(body)(x0, x1, x2, s0);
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
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x1 = load_one_f32(x1_tile.data + r * x1_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x2_at, x1, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x1, 4, is_new));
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
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[3].data;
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
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x1, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, x1, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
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

/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t6[1], vbool t7[1]) {
    LET(1, vbool, v1, CONVERT(t6[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t7[u] = v3[u]);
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

/* Step 3: computes one value for each slice, if t7 */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 t6[1], vf32 t8[1]) {
    LET(1, vbool, v1, CONVERT(t6[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t8[u] = v5[u]);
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

/* Step 4: reduces each slice, if t7 */
#undef STEP
#define STEP(part) step4_##part

typedef struct { vf32 s0; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_roots[4], const vf32 t5[4], const vf32 in_scales[4], const vf32 t8[4], vf32 t9[4]) {
    LET(4, vf32, v1, t5[u] / in_scales[u]);
    LET(4, vf32, v2, in_roots[u] * v1[u]);
    LET(4, vf32, v3, v2[u] * t8[u]);
    LET(4, vf32, v4, v3[u] * v3[u]);
    EACH(4, t9[u] = v4[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

#include "../loops/across.f2ae80c8.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 5: computes one value for each slice */
#undef STEP
#define STEP(part) step5_##part

INLINE void step5_body(const vbool t7[1], const vf32 t9[1], const vf32 t6[1], const vf32 t5[1], vf32 out0[1], vf32 out1[1], vf32 out2[1]) {
    LET(1, vf32, v1, t6[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v1[u] = select_f32(t7[u], t9[u], v1[u]));
    }
    LET(1, vf32, v2, sqrt_f32(v1[u]));
    LET(1, vbool, v3, CONVERT(t6[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v5, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v6, select_f32(v5[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v7, v4[u] * v6[u]);
    LET(1, vf32, v8, v2[u] / v7[u]);
    EACH(1, out0[u] = v8[u]);
    EACH(1, out1[u] = t5[u]);
    LET(1, vf32, v9, v8[u] / t5[u]);
    EACH(1, out2[u] = v9[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand z0_tile = operands[4];
    const nf_operand z1_tile = operands[5];
    const nf_operand z2_tile = operands[6];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &x3, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 13,
    .array_count = 5, .temporary_count = 5, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){1, 5}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){0, 5, 1, 6}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){6, 7}, step2_run},
        {NF_MAP_SLICES, 7, 1, 1, 0, (const int[]){6, 8}, step3_run},
        {NF_REDUCE, 7, 4, 0, 1, (const int[]){0, 5, 1, 8, 9}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 4, 3, 0, (const int[]){7, 9, 6, 5, 2, 3, 4}, step5_run},
    },
};

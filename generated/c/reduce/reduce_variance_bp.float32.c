/* reduce_variance_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice, from a sample */

typedef struct { vf32 t4; vf32 t5; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_x[u]);
    EACH(4, t5[u] = splat_f32(1.0f));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t4 + b.t4);
    LET(1, vf32, v2, a.t5 + b.t5);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    vf32 t4[4];
    vf32 t5[4];
    step0_body(in_x, t4, t5);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    if (counted) EACH(4, t5[u] = select_f32(counted[u], t5[u], step0_state_EMPTY.t5));
    LET(4, step0_state, terms, (step0_state){t4[u], t5[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data, *const t5_at = operands[2].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_x_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_f32(total.t4, distance), swap_f32(total.t5, distance)});
        store_one_f32(t4_at + r * 4, total.t4);
        store_one_f32(t5_at + r * 4, total.t5);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data, *const t5_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t4_at + j * 4, step0_state_EMPTY.t4);
        store_f32(t5_at + j * 4, step0_state_EMPTY.t5);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4), load_f32(t5_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, 0));
            store_f32(t4_at + j * 4, total.t4);
            store_f32(t5_at + j * 4, total.t5);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4), load_f32(t5_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
            store_f32(t4_at + j * 4, total.t4);
            store_f32(t5_at + j * 4, total.t5);
        }
    const step0_state overlapping = (step0_state){load_f32(t4_at + waiting * 4), load_f32(t5_at + waiting * 4)};
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
    store_f32(t5_at + (tile.n - LANES) * 4, overlapping.t5);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t4_at = operands[0].data, *t4_later = operands[2].data;
    char *t5_at = operands[1].data, *t5_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t4_at + j * 4), load_f32(t5_at + j * 4)}, (step0_state){load_f32(t4_later + j * 4), load_f32(t5_later + j * 4)});
        store_f32(t4_at + j * 4, total.t4);
        store_f32(t5_at + j * 4, total.t5);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t4[1], const vf32 t5[1], vf32 t6[1]) {
    LET(1, vf32, v1, t4[u] / t5[u]);
    EACH(1, t6[u] = v1[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t6_tile = operands[2];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        vf32 t6;
        step1_body(&t4, &t5, &t6);
        store_f32(t6_tile.data + at * 4, t6);
    }
}

/* Step 2: reduces each slice */

typedef struct { vf32 t7; vf32 t8; } step2_state;
#define step2_state_EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], const vf32 t6[4], vf32 t7[4], vf32 t8[4]) {
    LET(4, vf32, v1, in_x[u] - t6[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t7[u] = v2[u]);
    EACH(4, t8[u] = v1[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.t7 + b.t7);
    LET(1, vf32, v2, a.t8 + b.t8);
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step2_state step2_group(char *const in_x_at[4], vf32 t6_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    LET(4, vf32, t6, t6_value);
    vf32 t7[4];
    vf32 t8[4];
    step2_body(in_x, t6, t7, t8);
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step2_state_EMPTY.t7));
    if (counted) EACH(4, t8[u] = select_f32(counted[u], t8[u], step2_state_EMPTY.t8));
    LET(4, step2_state, terms, (step2_state){t7[u], t8[u]});
    return step2_append(step2_append(terms[0], terms[1]), step2_append(terms[2], terms[3]));
}

static void step2_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    char *const t7_at = operands[2].data, *const t8_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t6 = load_one_f32(t6_tile.data + r * t6_tile.row);
        step2_state total = step2_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step2_state run = step2_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step2_append(run, step2_group(in_x_at, t6, 0));
            }
            total = step2_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step2_append(total, step2_group(in_x_at, t6, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step2_combine(total, (step2_state){swap_f32(total.t7, distance), swap_f32(total.t8, distance)});
        store_one_f32(t7_at + r * 4, total.t7);
        store_one_f32(t8_at + r * 4, total.t8);
    }
}

static void step2_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    char *const t7_at = operands[2].data, *const t8_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t7_at + j * 4, step2_state_EMPTY.t7);
        store_f32(t8_at + j * 4, step2_state_EMPTY.t8);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t6 = load_f32(t6_tile.data + column * 4);
            step2_state total = (step2_state){load_f32(t7_at + j * 4), load_f32(t8_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, t6, 0));
            store_f32(t7_at + j * 4, total.t7);
            store_f32(t8_at + j * 4, total.t8);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t6 = load_f32(t6_tile.data + column * 4);
            step2_state total = (step2_state){load_f32(t7_at + j * 4), load_f32(t8_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, t6, is_new));
            store_f32(t7_at + j * 4, total.t7);
            store_f32(t8_at + j * 4, total.t8);
        }
    const step2_state overlapping = (step2_state){load_f32(t7_at + waiting * 4), load_f32(t8_at + waiting * 4)};
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
    store_f32(t8_at + (tile.n - LANES) * 4, overlapping.t8);
}

static void step2_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t7_at = operands[0].data, *t7_later = operands[2].data;
    char *t8_at = operands[1].data, *t8_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step2_state total = step2_combine((step2_state){load_f32(t7_at + j * 4), load_f32(t8_at + j * 4)}, (step2_state){load_f32(t7_later + j * 4), load_f32(t8_later + j * 4)});
        store_f32(t7_at + j * 4, total.t7);
        store_f32(t8_at + j * 4, total.t8);
    }
}

/* Step 3: computes one value for each slice */

INLINE void step3_body(const vf32 t7[1], const vf32 t8[1], const vf32 length12[1], vbool t9[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vbool, v4, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v5, v3[u] | v4[u]);
    LET(1, vf32, v6, splat_f32(0.5f) * t7[u]);
    LET(1, vf32, v7, t8[u] / length12[u]);
    LET(1, vf32, v8, v7[u] * t8[u]);
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vbool, v10, v5[u] | v9[u]);
    EACH(1, t9[u] = v10[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t7_tile = operands[0];
    const nf_operand t8_tile = operands[1];
    const nf_operand t9_tile = operands[2];
    const vf32 length12 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vf32 t8 = LOAD_OR_SPLAT(f32, t8_tile, at);
        vbool t9;
        step3_body(&t7, &t8, &length12, &t9);
        store_bool(t9_tile.data + at * 1, t9);
    }
}

/* Step 4: computes one value for each slice, if t9 */

INLINE void step4_body(const vf32 t7[1], const vf32 t6[1], vf32 t10[1], vf32 t11[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t10[u] = v4[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v6, -v5[u]);
    EACH(1, t11[u] = v6[u]);
}

static void step4(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t7_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    const nf_operand t10_tile = operands[2];
    const nf_operand t11_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        vf32 t10;
        vf32 t11;
        step4_body(&t7, &t6, &t10, &t11);
        store_f32(t10_tile.data + at * 4, t10);
        store_f32(t11_tile.data + at * 4, t11);
    }
}

/* Step 5: reduces each slice, if t9 */

typedef struct { vf32 t12; } step5_state;
#define step5_state_EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t10[4], const vf32 t11[4], vf32 t12[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t10[u], t11[u]));
    EACH(4, t12[u] = v1[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.t12 + b.t12);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step5_state step5_group(char *const in_x_at[4], vf32 t10_value, vf32 t11_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t10, t10_value);
    LET(4, vf32, t11, t11_value);
    vf32 t12[4];
    step5_body(in_x, t10, t11, t12);
    if (counted) EACH(4, t12[u] = select_f32(counted[u], t12[u], step5_state_EMPTY.t12));
    LET(4, step5_state, terms, (step5_state){t12[u]});
    return step5_append(step5_append(terms[0], terms[1]), step5_append(terms[2], terms[3]));
}

static void step5_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t10_tile = operands[1];
    const nf_operand t11_tile = operands[2];
    char *const t12_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t10 = load_one_f32(t10_tile.data + r * t10_tile.row);
        const vf32 t11 = load_one_f32(t11_tile.data + r * t11_tile.row);
        step5_state total = step5_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step5_state run = step5_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step5_append(run, step5_group(in_x_at, t10, t11, 0));
            }
            total = step5_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step5_append(total, step5_group(in_x_at, t10, t11, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step5_combine(total, (step5_state){swap_f32(total.t12, distance)});
        store_one_f32(t12_at + r * 4, total.t12);
    }
}

static void step5_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t10_tile = operands[1];
    const nf_operand t11_tile = operands[2];
    char *const t12_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t12_at + j * 4, step5_state_EMPTY.t12);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            const vf32 t11 = load_f32(t11_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t12_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, t10, t11, 0));
            store_f32(t12_at + j * 4, total.t12);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            const vf32 t11 = load_f32(t11_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t12_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, t10, t11, is_new));
            store_f32(t12_at + j * 4, total.t12);
        }
    const step5_state overlapping = (step5_state){load_f32(t12_at + waiting * 4)};
    store_f32(t12_at + (tile.n - LANES) * 4, overlapping.t12);
}

static void step5_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t12_at = operands[0].data, *t12_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step5_state total = step5_combine((step5_state){load_f32(t12_at + j * 4)}, (step5_state){load_f32(t12_later + j * 4)});
        store_f32(t12_at + j * 4, total.t12);
    }
}

/* Step 6: computes one value for each slice, if t9 */

INLINE void step6_body(const vf32 t7[1], const vf32 t6[1], const vf32 t12[1], const vf32 length9[1], vf32 t13[1], vf32 t14[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v5, t12[u] / length9[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vf32, v7, -v6[u]);
    EACH(1, t13[u] = v7[u]);
    LET(1, vbool, v8, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t14[u] = v9[u]);
}

static void step6(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t7_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    const nf_operand t12_tile = operands[2];
    const nf_operand t13_tile = operands[3];
    const nf_operand t14_tile = operands[4];
    const vf32 length9 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t12 = LOAD_OR_SPLAT(f32, t12_tile, at);
        vf32 t13;
        vf32 t14;
        step6_body(&t7, &t6, &t12, &length9, &t13, &t14);
        store_f32(t13_tile.data + at * 4, t13);
        store_f32(t14_tile.data + at * 4, t14);
    }
}

/* Step 7: reduces each slice, if t9 */

typedef struct { vf32 t15; } step7_state;
#define step7_state_EMPTY (step7_state){splat_f32(0.0f)}

INLINE void step7_body(const vf32 in_x[4], const vf32 t10[4], const vf32 t13[4], const vf32 t14[4], vf32 t15[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t10[u], t13[u]));
    LET(4, vf32, v2, v1[u] * t14[u]);
    EACH(4, t15[u] = v2[u]);
}

INLINE step7_state step7_combine(step7_state a, step7_state b) {
    LET(1, vf32, v1, a.t15 + b.t15);
    return (step7_state){v1[0]};
}
#define step7_append step7_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step7_state step7_group(char *const in_x_at[4], vf32 t10_value, vf32 t13_value, vf32 t14_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t10, t10_value);
    LET(4, vf32, t13, t13_value);
    LET(4, vf32, t14, t14_value);
    vf32 t15[4];
    step7_body(in_x, t10, t13, t14, t15);
    if (counted) EACH(4, t15[u] = select_f32(counted[u], t15[u], step7_state_EMPTY.t15));
    LET(4, step7_state, terms, (step7_state){t15[u]});
    return step7_append(step7_append(terms[0], terms[1]), step7_append(terms[2], terms[3]));
}

static void step7_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t10_tile = operands[1];
    const nf_operand t13_tile = operands[2];
    const nf_operand t14_tile = operands[3];
    char *const t15_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t10 = load_one_f32(t10_tile.data + r * t10_tile.row);
        const vf32 t13 = load_one_f32(t13_tile.data + r * t13_tile.row);
        const vf32 t14 = load_one_f32(t14_tile.data + r * t14_tile.row);
        step7_state total = step7_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step7_state run = step7_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step7_append(run, step7_group(in_x_at, t10, t13, t14, 0));
            }
            total = step7_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step7_append(total, step7_group(in_x_at, t10, t13, t14, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step7_combine(total, (step7_state){swap_f32(total.t15, distance)});
        store_one_f32(t15_at + r * 4, total.t15);
    }
}

static void step7_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t10_tile = operands[1];
    const nf_operand t13_tile = operands[2];
    const nf_operand t14_tile = operands[3];
    char *const t15_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t15_at + j * 4, step7_state_EMPTY.t15);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            const vf32 t13 = load_f32(t13_tile.data + column * 4);
            const vf32 t14 = load_f32(t14_tile.data + column * 4);
            step7_state total = (step7_state){load_f32(t15_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step7_append(total, step7_group(in_x_at, t10, t13, t14, 0));
            store_f32(t15_at + j * 4, total.t15);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            const vf32 t13 = load_f32(t13_tile.data + column * 4);
            const vf32 t14 = load_f32(t14_tile.data + column * 4);
            step7_state total = (step7_state){load_f32(t15_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step7_append(total, step7_group(in_x_at, t10, t13, t14, is_new));
            store_f32(t15_at + j * 4, total.t15);
        }
    const step7_state overlapping = (step7_state){load_f32(t15_at + waiting * 4)};
    store_f32(t15_at + (tile.n - LANES) * 4, overlapping.t15);
}

static void step7_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t15_at = operands[0].data, *t15_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step7_state total = step7_combine((step7_state){load_f32(t15_at + j * 4)}, (step7_state){load_f32(t15_later + j * 4)});
        store_f32(t15_at + j * 4, total.t15);
    }
}

/* Step 8: computes one value for each slice */

INLINE void step8_body(const vf32 t7[1], const vbool t9[1], const vf32 t6[1], const vf32 t12[1], const vf32 t15[1], const vf32 t8[1], const vf32 in_grad[1], const vf32 in_ddof[1], const vf32 length12[1], const vf32 length37[1], vf32 t16[1], vf32 t17[1], vf32 t18[1], vf32 t19[1], vf32 t20[1], vf32 t21[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t16[u] = v4[u]);
    LET(1, vf32, v5, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        LET(1, vf32, v6, select_f32(v3[u], splat_f32(0.0f), t6[u]));
        LET(1, vf32, v7, t12[u] / length12[u]);
        LET(1, vf32, v8, v6[u] + v7[u]);
        EACH(1, v5[u] = select_f32(t9[u], v8[u], v5[u]));
    }
    LET(1, vf32, v9, -v5[u]);
    EACH(1, t17[u] = v9[u]);
    LET(1, vbool, v10, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v11, select_f32(v10[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t18[u] = v11[u]);
    LET(1, vu32, v12, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v14, t8[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v14[u] = select_f32(t9[u], t15[u], v14[u]));
    }
    LET(1, vf32, v15, v14[u] / length12[u]);
    LET(1, vf32, v16, select_f32(v13[u], v15[u], splat_f32(0.0f)));
    LET(1, vf32, v17, -v16[u]);
    EACH(1, t19[u] = v17[u]);
    LET(1, vf32, v18, v4[u] * v11[u]);
    LET(1, vf32, v19, splat_f32(1.0f) / v18[u]);
    EACH(1, t20[u] = v19[u]);
    LET(1, vf32, v20, length37[u] - in_ddof[u]);
    LET(1, vf32, v21, larger_f32(splat_f32(0.0f), v20[u]));
    LET(1, vf32, v22, in_grad[u] / v21[u]);
    LET(1, vf32, v23, v22[u] * splat_f32(2.0f));
    EACH(1, t21[u] = v23[u]);
}

static void step8(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t7_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t6_tile = operands[2];
    const nf_operand t12_tile = operands[3];
    const nf_operand t15_tile = operands[4];
    const nf_operand t8_tile = operands[5];
    const nf_operand in_grad_tile = operands[6];
    const nf_operand in_ddof_tile = operands[7];
    const nf_operand t16_tile = operands[8];
    const nf_operand t17_tile = operands[9];
    const nf_operand t18_tile = operands[10];
    const nf_operand t19_tile = operands[11];
    const nf_operand t20_tile = operands[12];
    const nf_operand t21_tile = operands[13];
    const vf32 length12 = splat_f32(tile->length);
    const vf32 length37 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vbool t9 = LOAD_OR_SPLAT(bool, t9_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t12 = LOAD_OR_SPLAT(f32, t12_tile, at);
        const vf32 t15 = LOAD_OR_SPLAT(f32, t15_tile, at);
        const vf32 t8 = LOAD_OR_SPLAT(f32, t8_tile, at);
        const vf32 in_grad = LOAD_OR_SPLAT(f32, in_grad_tile, at);
        const vf32 in_ddof = LOAD_OR_SPLAT(f32, in_ddof_tile, at);
        vf32 t16;
        vf32 t17;
        vf32 t18;
        vf32 t19;
        vf32 t20;
        vf32 t21;
        step8_body(&t7, &t9, &t6, &t12, &t15, &t8, &in_grad, &in_ddof, &length12, &length37, &t16, &t17, &t18, &t19, &t20, &t21);
        store_f32(t16_tile.data + at * 4, t16);
        store_f32(t17_tile.data + at * 4, t17);
        store_f32(t18_tile.data + at * 4, t18);
        store_f32(t19_tile.data + at * 4, t19);
        store_f32(t20_tile.data + at * 4, t20);
        store_f32(t21_tile.data + at * 4, t21);
    }
}

/* Step 9: maps each element */

INLINE void step9_body(const vf32 in_x[4], const vf32 t16[4], const vf32 t17[4], const vf32 t18[4], const vf32 t19[4], const vf32 t20[4], const vf32 t21[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t16[u], t17[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t18[u], t19[u]));
    LET(4, vf32, v3, v2[u] * t20[u]);
    LET(4, vf32, v4, v3[u] * t21[u]);
    EACH(4, out0[u] = v4[u]);
}

static void step9(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand t16_tile = operands[1];
    nf_operand t17_tile = operands[2];
    nf_operand t18_tile = operands[3];
    nf_operand t19_tile = operands[4];
    nf_operand t20_tile = operands[5];
    nf_operand t21_tile = operands[6];
    nf_operand out0_tile = operands[7];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t16_at = t16_tile.data + r * t16_tile.row;
        char *t17_at = t17_tile.data + r * t17_tile.row;
        char *t18_at = t18_tile.data + r * t18_tile.row;
        char *t19_at = t19_tile.data + r * t19_tile.row;
        char *t20_at = t20_tile.data + r * t20_tile.row;
        char *t21_at = t21_tile.data + r * t21_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vf32, t16, load_one_f32(t16_at));
        LET(4, vf32, t17, load_one_f32(t17_at));
        LET(4, vf32, t18, load_one_f32(t18_at));
        LET(4, vf32, t19, load_one_f32(t19_at));
        LET(4, vf32, t20, load_one_f32(t20_at));
        LET(4, vf32, t21, load_one_f32(t21_at));
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step9_body(in_x, t16, t17, t18, t19, t20, t21, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step9_body(in_x, t16, t17, t18, t19, t20, t21, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step9_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand t16_tile = operands[1];
    nf_operand t17_tile = operands[2];
    nf_operand t18_tile = operands[3];
    nf_operand t19_tile = operands[4];
    nf_operand t20_tile = operands[5];
    nf_operand t21_tile = operands[6];
    nf_operand out0_tile = operands[7];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t16_at = t16_tile.data + r * t16_tile.row;
        char *t17_at = t17_tile.data + r * t17_tile.row;
        char *t18_at = t18_tile.data + r * t18_tile.row;
        char *t19_at = t19_tile.data + r * t19_tile.row;
        char *t20_at = t20_tile.data + r * t20_tile.row;
        char *t21_at = t21_tile.data + r * t21_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 t16_splat[4];
        if (!t16_tile.step) {
            EACH(4, t16_splat[u] = load_one_u32(t16_at));
            t16_at = (char *)t16_splat;
        }
        vu32 t17_splat[4];
        if (!t17_tile.step) {
            EACH(4, t17_splat[u] = load_one_u32(t17_at));
            t17_at = (char *)t17_splat;
        }
        vu32 t18_splat[4];
        if (!t18_tile.step) {
            EACH(4, t18_splat[u] = load_one_u32(t18_at));
            t18_at = (char *)t18_splat;
        }
        vu32 t19_splat[4];
        if (!t19_tile.step) {
            EACH(4, t19_splat[u] = load_one_u32(t19_at));
            t19_at = (char *)t19_splat;
        }
        vu32 t20_splat[4];
        if (!t20_tile.step) {
            EACH(4, t20_splat[u] = load_one_u32(t20_at));
            t20_at = (char *)t20_splat;
        }
        vu32 t21_splat[4];
        if (!t21_tile.step) {
            EACH(4, t21_splat[u] = load_one_u32(t21_at));
            t21_at = (char *)t21_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, t16, load_f32(t16_at + MIN(edge * end + u * LANES, tile.n - LANES) * t16_tile.step));
            LET(4, vf32, t17, load_f32(t17_at + MIN(edge * end + u * LANES, tile.n - LANES) * t17_tile.step));
            LET(4, vf32, t18, load_f32(t18_at + MIN(edge * end + u * LANES, tile.n - LANES) * t18_tile.step));
            LET(4, vf32, t19, load_f32(t19_at + MIN(edge * end + u * LANES, tile.n - LANES) * t19_tile.step));
            LET(4, vf32, t20, load_f32(t20_at + MIN(edge * end + u * LANES, tile.n - LANES) * t20_tile.step));
            LET(4, vf32, t21, load_f32(t21_at + MIN(edge * end + u * LANES, tile.n - LANES) * t21_tile.step));
            step9_body(in_x, t16, t17, t18, t19, t20, t21, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        t16_at += start * t16_tile.step;
        t17_at += start * t17_tile.step;
        t18_at += start * t18_tile.step;
        t19_at += start * t19_tile.step;
        t20_at += start * t20_tile.step;
        t21_at += start * t21_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, t16, load_f32(t16_at + u * LANES * 4));
            t16_at += group * t16_tile.step;
            LET(4, vf32, t17, load_f32(t17_at + u * LANES * 4));
            t17_at += group * t17_tile.step;
            LET(4, vf32, t18, load_f32(t18_at + u * LANES * 4));
            t18_at += group * t18_tile.step;
            LET(4, vf32, t19, load_f32(t19_at + u * LANES * 4));
            t19_at += group * t19_tile.step;
            LET(4, vf32, t20, load_f32(t20_at + u * LANES * 4));
            t20_at += group * t20_tile.step;
            LET(4, vf32, t21, load_f32(t21_at + u * LANES * 4));
            t21_at += group * t21_tile.step;
            step9_body(in_x, t16, t17, t18, t19, t20, t21, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 21,
    .array_count = 4, .temporary_count = 18, .step_count = 10,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){4, 5, 6}, step1},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 6, 7, 8}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){7, 8, 9}, step3},
        {NF_MAP_SLICES, 9, 2, 2, 0, (const int[]){7, 6, 10, 11}, step4},
        {NF_REDUCE, 9, 3, 0, 1, (const int[]){0, 10, 11, 12}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, 9, 3, 2, 0, (const int[]){7, 6, 12, 13, 14}, step6},
        {NF_REDUCE, 9, 4, 0, 1, (const int[]){0, 10, 13, 14, 15}, step7_along, step7_across, step7_merge},
        {NF_MAP_SLICES, -1, 8, 6, 0, (const int[]){7, 9, 6, 12, 15, 8, 1, 2, 16, 17, 18, 19, 20, 21}, step8},
        {NF_MAP_ELEMENTS, -1, 7, 1, 0, (const int[]){0, 16, 17, 18, 19, 20, 21, 3}, step9, step9_across},
    },
};

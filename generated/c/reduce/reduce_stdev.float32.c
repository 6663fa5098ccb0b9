/* reduce_stdev(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice, from a sample */

typedef struct { vf32 t3; vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = splat_f32(1.0f));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    LET(1, vf32, v2, a.t4 + b.t4);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    vf32 t3[4];
    vf32 t4[4];
    step0_body(in_x, t3, t4);
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step0_state_EMPTY.t3));
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t3[u], t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data, *const t4_at = operands[2].data;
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
            total = step0_combine(total, (step0_state){swap_f32(total.t3, distance), swap_f32(total.t4, distance)});
        store_one_f32(t3_at + r * 4, total.t3);
        store_one_f32(t4_at + r * 4, total.t4);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data, *const t4_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t3_at + j * 4, step0_state_EMPTY.t3);
        store_f32(t4_at + j * 4, step0_state_EMPTY.t4);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, 0));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
        }
    const step0_state overlapping = (step0_state){load_f32(t3_at + waiting * 4), load_f32(t4_at + waiting * 4)};
    store_f32(t3_at + (tile.n - LANES) * 4, overlapping.t3);
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[2].data;
    char *t4_at = operands[1].data, *t4_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4)}, (step0_state){load_f32(t3_later + j * 4), load_f32(t4_later + j * 4)});
        store_f32(t3_at + j * 4, total.t3);
        store_f32(t4_at + j * 4, total.t4);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t3[1], const vf32 t4[1], vf32 t5[1]) {
    LET(1, vf32, v1, t3[u] / t4[u]);
    EACH(1, t5[u] = v1[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand t5_tile = operands[2];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vf32 t5;
        step1_body(&t3, &t4, &t5);
        store_f32(t5_tile.data + at * 4, t5);
    }
}

/* Step 2: reduces each slice */

typedef struct { vf32 t6; vf32 t7; } step2_state;
#define step2_state_EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], const vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] - t5[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
    EACH(4, t7[u] = v1[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.t6 + b.t6);
    LET(1, vf32, v2, a.t7 + b.t7);
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step2_state step2_group(char *const in_x_at[4], vf32 t5_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    LET(4, vf32, t5, t5_value);
    vf32 t6[4];
    vf32 t7[4];
    step2_body(in_x, t5, t6, t7);
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step2_state_EMPTY.t6));
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step2_state_EMPTY.t7));
    LET(4, step2_state, terms, (step2_state){t6[u], t7[u]});
    return step2_append(step2_append(terms[0], terms[1]), step2_append(terms[2], terms[3]));
}

static void step2_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    char *const t6_at = operands[2].data, *const t7_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t5 = load_one_f32(t5_tile.data + r * t5_tile.row);
        step2_state total = step2_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step2_state run = step2_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step2_append(run, step2_group(in_x_at, t5, 0));
            }
            total = step2_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step2_append(total, step2_group(in_x_at, t5, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step2_combine(total, (step2_state){swap_f32(total.t6, distance), swap_f32(total.t7, distance)});
        store_one_f32(t6_at + r * 4, total.t6);
        store_one_f32(t7_at + r * 4, total.t7);
    }
}

static void step2_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    char *const t6_at = operands[2].data, *const t7_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t6_at + j * 4, step2_state_EMPTY.t6);
        store_f32(t7_at + j * 4, step2_state_EMPTY.t7);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t5 = load_f32(t5_tile.data + column * 4);
            step2_state total = (step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, t5, 0));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t5 = load_f32(t5_tile.data + column * 4);
            step2_state total = (step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, t5, is_new));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    const step2_state overlapping = (step2_state){load_f32(t6_at + waiting * 4), load_f32(t7_at + waiting * 4)};
    store_f32(t6_at + (tile.n - LANES) * 4, overlapping.t6);
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
}

static void step2_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t6_at = operands[0].data, *t6_later = operands[2].data;
    char *t7_at = operands[1].data, *t7_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step2_state total = step2_combine((step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)}, (step2_state){load_f32(t6_later + j * 4), load_f32(t7_later + j * 4)});
        store_f32(t6_at + j * 4, total.t6);
        store_f32(t7_at + j * 4, total.t7);
    }
}

/* Step 3: computes one value for each slice */

INLINE void step3_body(const vf32 t6[1], const vf32 t7[1], const vf32 length12[1], vbool t8[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vbool, v4, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v5, v3[u] | v4[u]);
    LET(1, vf32, v6, splat_f32(0.5f) * t6[u]);
    LET(1, vf32, v7, t7[u] / length12[u]);
    LET(1, vf32, v8, v7[u] * t7[u]);
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vbool, v10, v5[u] | v9[u]);
    EACH(1, t8[u] = v10[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t6_tile = operands[0];
    const nf_operand t7_tile = operands[1];
    const nf_operand t8_tile = operands[2];
    const vf32 length12 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vbool t8;
        step3_body(&t6, &t7, &length12, &t8);
        store_bool(t8_tile.data + at * 1, t8);
    }
}

/* Step 4: computes one value for each slice, if t8 */

INLINE void step4_body(const vf32 t6[1], const vf32 t5[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t9[u] = v4[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), t5[u]));
    LET(1, vf32, v6, -v5[u]);
    EACH(1, t10[u] = v6[u]);
}

static void step4(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t6_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t9_tile = operands[2];
    const nf_operand t10_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        vf32 t9;
        vf32 t10;
        step4_body(&t6, &t5, &t9, &t10);
        store_f32(t9_tile.data + at * 4, t9);
        store_f32(t10_tile.data + at * 4, t10);
    }
}

/* Step 5: reduces each slice, if t8 */

typedef struct { vf32 t11; } step5_state;
#define step5_state_EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t9[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t9[u], t10[u]));
    EACH(4, t11[u] = v1[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.t11 + b.t11);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step5_state step5_group(char *const in_x_at[4], vf32 t9_value, vf32 t10_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t9, t9_value);
    LET(4, vf32, t10, t10_value);
    vf32 t11[4];
    step5_body(in_x, t9, t10, t11);
    if (counted) EACH(4, t11[u] = select_f32(counted[u], t11[u], step5_state_EMPTY.t11));
    LET(4, step5_state, terms, (step5_state){t11[u]});
    return step5_append(step5_append(terms[0], terms[1]), step5_append(terms[2], terms[3]));
}

static void step5_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t10_tile = operands[2];
    char *const t11_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t9 = load_one_f32(t9_tile.data + r * t9_tile.row);
        const vf32 t10 = load_one_f32(t10_tile.data + r * t10_tile.row);
        step5_state total = step5_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step5_state run = step5_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step5_append(run, step5_group(in_x_at, t9, t10, 0));
            }
            total = step5_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step5_append(total, step5_group(in_x_at, t9, t10, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step5_combine(total, (step5_state){swap_f32(total.t11, distance)});
        store_one_f32(t11_at + r * 4, total.t11);
    }
}

static void step5_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t10_tile = operands[2];
    char *const t11_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t11_at + j * 4, step5_state_EMPTY.t11);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t11_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, t9, t10, 0));
            store_f32(t11_at + j * 4, total.t11);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t11_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, t9, t10, is_new));
            store_f32(t11_at + j * 4, total.t11);
        }
    const step5_state overlapping = (step5_state){load_f32(t11_at + waiting * 4)};
    store_f32(t11_at + (tile.n - LANES) * 4, overlapping.t11);
}

static void step5_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t11_at = operands[0].data, *t11_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step5_state total = step5_combine((step5_state){load_f32(t11_at + j * 4)}, (step5_state){load_f32(t11_later + j * 4)});
        store_f32(t11_at + j * 4, total.t11);
    }
}

/* Step 6: computes one value for each slice, if t8 */

INLINE void step6_body(const vf32 t6[1], const vf32 t5[1], const vf32 t11[1], const vf32 length9[1], vf32 t12[1], vf32 t13[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(0.0f), t5[u]));
    LET(1, vf32, v5, t11[u] / length9[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vf32, v7, -v6[u]);
    EACH(1, t12[u] = v7[u]);
    LET(1, vbool, v8, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t13[u] = v9[u]);
}

static void step6(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t6_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t11_tile = operands[2];
    const nf_operand t12_tile = operands[3];
    const nf_operand t13_tile = operands[4];
    const vf32 length9 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t11 = LOAD_OR_SPLAT(f32, t11_tile, at);
        vf32 t12;
        vf32 t13;
        step6_body(&t6, &t5, &t11, &length9, &t12, &t13);
        store_f32(t12_tile.data + at * 4, t12);
        store_f32(t13_tile.data + at * 4, t13);
    }
}

/* Step 7: reduces each slice, if t8 */

typedef struct { vf32 t14; vf32 t15; } step7_state;
#define step7_state_EMPTY (step7_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step7_body(const vf32 in_x[4], const vf32 t9[4], const vf32 t12[4], const vf32 t13[4], vf32 t14[4], vf32 t15[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t9[u], t12[u]));
    LET(4, vf32, v2, v1[u] * t13[u]);
    EACH(4, t14[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t15[u] = v3[u]);
}

INLINE step7_state step7_combine(step7_state a, step7_state b) {
    LET(1, vf32, v1, a.t14 + b.t14);
    LET(1, vf32, v2, a.t15 + b.t15);
    return (step7_state){v1[0], v2[0]};
}
#define step7_append step7_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step7_state step7_group(char *const in_x_at[4], vf32 t9_value, vf32 t12_value, vf32 t13_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    LET(4, vf32, t9, t9_value);
    LET(4, vf32, t12, t12_value);
    LET(4, vf32, t13, t13_value);
    vf32 t14[4];
    vf32 t15[4];
    step7_body(in_x, t9, t12, t13, t14, t15);
    if (counted) EACH(4, t14[u] = select_f32(counted[u], t14[u], step7_state_EMPTY.t14));
    if (counted) EACH(4, t15[u] = select_f32(counted[u], t15[u], step7_state_EMPTY.t15));
    LET(4, step7_state, terms, (step7_state){t14[u], t15[u]});
    return step7_append(step7_append(terms[0], terms[1]), step7_append(terms[2], terms[3]));
}

static void step7_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t12_tile = operands[2];
    const nf_operand t13_tile = operands[3];
    char *const t14_at = operands[4].data, *const t15_at = operands[5].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t9 = load_one_f32(t9_tile.data + r * t9_tile.row);
        const vf32 t12 = load_one_f32(t12_tile.data + r * t12_tile.row);
        const vf32 t13 = load_one_f32(t13_tile.data + r * t13_tile.row);
        step7_state total = step7_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step7_state run = step7_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step7_append(run, step7_group(in_x_at, t9, t12, t13, 0));
            }
            total = step7_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step7_append(total, step7_group(in_x_at, t9, t12, t13, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step7_combine(total, (step7_state){swap_f32(total.t14, distance), swap_f32(total.t15, distance)});
        store_one_f32(t14_at + r * 4, total.t14);
        store_one_f32(t15_at + r * 4, total.t15);
    }
}

static void step7_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t12_tile = operands[2];
    const nf_operand t13_tile = operands[3];
    char *const t14_at = operands[4].data, *const t15_at = operands[5].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t14_at + j * 4, step7_state_EMPTY.t14);
        store_f32(t15_at + j * 4, step7_state_EMPTY.t15);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t12 = load_f32(t12_tile.data + column * 4);
            const vf32 t13 = load_f32(t13_tile.data + column * 4);
            step7_state total = (step7_state){load_f32(t14_at + j * 4), load_f32(t15_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step7_append(total, step7_group(in_x_at, t9, t12, t13, 0));
            store_f32(t14_at + j * 4, total.t14);
            store_f32(t15_at + j * 4, total.t15);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t12 = load_f32(t12_tile.data + column * 4);
            const vf32 t13 = load_f32(t13_tile.data + column * 4);
            step7_state total = (step7_state){load_f32(t14_at + j * 4), load_f32(t15_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step7_append(total, step7_group(in_x_at, t9, t12, t13, is_new));
            store_f32(t14_at + j * 4, total.t14);
            store_f32(t15_at + j * 4, total.t15);
        }
    const step7_state overlapping = (step7_state){load_f32(t14_at + waiting * 4), load_f32(t15_at + waiting * 4)};
    store_f32(t14_at + (tile.n - LANES) * 4, overlapping.t14);
    store_f32(t15_at + (tile.n - LANES) * 4, overlapping.t15);
}

static void step7_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t14_at = operands[0].data, *t14_later = operands[2].data;
    char *t15_at = operands[1].data, *t15_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step7_state total = step7_combine((step7_state){load_f32(t14_at + j * 4), load_f32(t15_at + j * 4)}, (step7_state){load_f32(t14_later + j * 4), load_f32(t15_later + j * 4)});
        store_f32(t14_at + j * 4, total.t14);
        store_f32(t15_at + j * 4, total.t15);
    }
}

/* Step 8: computes one value for each slice */

INLINE void step8_body(const vbool t8[1], const vf32 t6[1], const vf32 t5[1], const vf32 t11[1], const vf32 t14[1], const vf32 t7[1], const vf32 t15[1], const vf32 in_ddof[1], const vf32 length10[1], const vf32 length29[1], vf32 out0[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vu32, v2, (vu32)t6[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v4, ~v3[u]);
        LET(1, vf32, v5, select_f32(v4[u], splat_f32(0.0f), t5[u]));
        LET(1, vf32, v6, t11[u] / length10[u]);
        LET(1, vf32, v7, v5[u] + v6[u]);
        EACH(1, v1[u] = select_f32(t8[u], v7[u], v1[u]));
    }
    LET(1, vu32, v8, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v10, t7[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v10[u] = select_f32(t8[u], t14[u], v10[u]));
    }
    LET(1, vf32, v11, v10[u] / length10[u]);
    LET(1, vf32, v12, select_f32(v9[u], v11[u], splat_f32(0.0f)));
    LET(1, vf32, v13, -v12[u]);
    LET(1, vf32, v14, t6[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v14[u] = select_f32(t8[u], t15[u], v14[u]));
    }
    LET(1, vf32, v15, fma_f32(v13[u], v10[u], v14[u]));
    LET(1, vf32, v16, larger_f32(splat_f32(0.0f), v15[u]));
    LET(1, vf32, v17, length29[u] - in_ddof[u]);
    LET(1, vf32, v18, larger_f32(splat_f32(0.0f), v17[u]));
    LET(1, vf32, v19, v16[u] / v18[u]);
    LET(1, vf32, v20, sqrt_f32(v19[u]));
    LET(1, vu32, v21, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v22, CONVERT((vf32)v21[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v23, ~v22[u]);
    LET(1, vf32, v24, select_f32(v23[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v25, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v26, select_f32(v25[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v27, v24[u] * v26[u]);
    LET(1, vf32, v28, v20[u] / v27[u]);
    EACH(1, out0[u] = v28[u]);
}

static void step8(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t8_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    const nf_operand t5_tile = operands[2];
    const nf_operand t11_tile = operands[3];
    const nf_operand t14_tile = operands[4];
    const nf_operand t7_tile = operands[5];
    const nf_operand t15_tile = operands[6];
    const nf_operand in_ddof_tile = operands[7];
    const nf_operand out0_tile = operands[8];
    const vf32 length10 = splat_f32(tile->length);
    const vf32 length29 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t8 = LOAD_OR_SPLAT(bool, t8_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t11 = LOAD_OR_SPLAT(f32, t11_tile, at);
        const vf32 t14 = LOAD_OR_SPLAT(f32, t14_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vf32 t15 = LOAD_OR_SPLAT(f32, t15_tile, at);
        const vf32 in_ddof = LOAD_OR_SPLAT(f32, in_ddof_tile, at);
        vf32 out0;
        step8_body(&t8, &t6, &t5, &t11, &t14, &t7, &t15, &in_ddof, &length10, &length29, &out0);
        store_f32(out0_tile.data + at * 4, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 9,
    .array_count = 3, .temporary_count = 13, .step_count = 9,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 5}, step1},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 5, 6, 7}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){6, 7, 8}, step3},
        {NF_MAP_SLICES, 8, 2, 2, 0, (const int[]){6, 5, 9, 10}, step4},
        {NF_REDUCE, 8, 3, 0, 1, (const int[]){0, 9, 10, 11}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, 8, 3, 2, 0, (const int[]){6, 5, 11, 12, 13}, step6},
        {NF_REDUCE, 8, 4, 0, 2, (const int[]){0, 9, 12, 13, 14, 15}, step7_along, step7_across, step7_merge},
        {NF_MAP_SLICES, -1, 8, 1, 0, (const int[]){8, 6, 5, 11, 14, 7, 15, 1, 2}, step8},
    },
};

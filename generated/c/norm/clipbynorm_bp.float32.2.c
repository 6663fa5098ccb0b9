/* clipbynorm_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t4[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t4[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t4 + b.t4);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    vf32 t4[4];
    step0_body(in_x, t4);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data;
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
            total = step0_combine(total, (step0_state){swap_f32(total.t4, distance)});
        store_one_f32(t4_at + r * 4, total.t4);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t4_at + j * 4, step0_state_EMPTY.t4);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, 0));
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
            store_f32(t4_at + j * 4, total.t4);
        }
    const step0_state overlapping = (step0_state){load_f32(t4_at + waiting * 4)};
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t4_at = operands[0].data, *t4_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t4_at + j * 4)}, (step0_state){load_f32(t4_later + j * 4)});
        store_f32(t4_at + j * 4, total.t4);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t4[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t5[u] = v3[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vbool t5;
        step1_body(&t4, &t5);
        store_bool(t5_tile.data + at * 1, t5);
    }
}

/* Step 2: computes one value for each slice, if t5 */

INLINE void step2_body(const vf32 t4[1], vf32 t6[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t6[u] = v5[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vf32 t6;
        step2_body(&t4, &t6);
        store_f32(t6_tile.data + at * 4, t6);
    }
}

/* Step 3: reduces each slice, if t5 */

typedef struct { vf32 t7; } step3_state;
#define step3_state_EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] * t6[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t7[u] = v2[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.t7 + b.t7);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step3_state step3_group(char *const in_x_at[4], vf32 t6_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t6, t6_value);
    vf32 t7[4];
    step3_body(in_x, t6, t7);
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step3_state_EMPTY.t7));
    LET(4, step3_state, terms, (step3_state){t7[u]});
    return step3_append(step3_append(terms[0], terms[1]), step3_append(terms[2], terms[3]));
}

static void step3_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    char *const t7_at = operands[2].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t6 = load_one_f32(t6_tile.data + r * t6_tile.row);
        step3_state total = step3_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step3_state run = step3_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step3_append(run, step3_group(in_x_at, t6, 0));
            }
            total = step3_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step3_append(total, step3_group(in_x_at, t6, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step3_combine(total, (step3_state){swap_f32(total.t7, distance)});
        store_one_f32(t7_at + r * 4, total.t7);
    }
}

static void step3_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    char *const t7_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t7_at + j * 4, step3_state_EMPTY.t7);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t6 = load_f32(t6_tile.data + column * 4);
            step3_state total = (step3_state){load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step3_append(total, step3_group(in_x_at, t6, 0));
            store_f32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t6 = load_f32(t6_tile.data + column * 4);
            step3_state total = (step3_state){load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step3_append(total, step3_group(in_x_at, t6, is_new));
            store_f32(t7_at + j * 4, total.t7);
        }
    const step3_state overlapping = (step3_state){load_f32(t7_at + waiting * 4)};
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
}

static void step3_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t7_at = operands[0].data, *t7_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step3_state total = step3_combine((step3_state){load_f32(t7_at + j * 4)}, (step3_state){load_f32(t7_later + j * 4)});
        store_f32(t7_at + j * 4, total.t7);
    }
}

/* Step 4: computes one value for each slice */

INLINE void step4_body(const vf32 t4[1], const vbool t5[1], const vf32 t7[1], vf32 t8[1], vf32 t9[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t8[u] = v5[u]);
    LET(1, vf32, v6, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        EACH(1, v6[u] = select_f32(t5[u], t7[u], v6[u]));
    }
    LET(1, vf32, v7, sqrt_f32(v6[u]));
    LET(1, vf32, v8, splat_f32(1.0f) / v7[u]);
    EACH(1, t9[u] = v8[u]);
}

static void step4(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t7_tile = operands[2];
    const nf_operand t8_tile = operands[3];
    const nf_operand t9_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vbool t5 = LOAD_OR_SPLAT(bool, t5_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vf32 t8;
        vf32 t9;
        step4_body(&t4, &t5, &t7, &t8, &t9);
        store_f32(t8_tile.data + at * 4, t8);
        store_f32(t9_tile.data + at * 4, t9);
    }
}

/* Step 5: reduces each slice */

typedef struct { vf32 t10; } step5_state;
#define step5_state_EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 in_grad[4], vf32 t10[4]) {
    LET(4, vf32, v1, in_x[u] * t8[u]);
    LET(4, vf32, v2, v1[u] * t9[u]);
    LET(4, vf32, v3, v2[u] * in_grad[u]);
    EACH(4, t10[u] = v3[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.t10 + b.t10);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step5_state step5_group(char *const in_x_at[4], char *const in_grad_at[4], vf32 t8_value, vf32 t9_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, in_grad, load_f32(in_grad_at[u]));
    LET(4, vf32, t8, t8_value);
    LET(4, vf32, t9, t9_value);
    vf32 t10[4];
    step5_body(in_x, t8, t9, in_grad, t10);
    if (counted) EACH(4, t10[u] = select_f32(counted[u], t10[u], step5_state_EMPTY.t10));
    LET(4, step5_state, terms, (step5_state){t10[u]});
    return step5_append(step5_append(terms[0], terms[1]), step5_append(terms[2], terms[3]));
}

static void step5_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t8_tile = operands[1];
    const nf_operand t9_tile = operands[2];
    const nf_operand in_grad_tile = operands[3];
    char *const t10_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t8 = load_one_f32(t8_tile.data + r * t8_tile.row);
        const vf32 t9 = load_one_f32(t9_tile.data + r * t9_tile.row);
        step5_state total = step5_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step5_state run = step5_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (i + u * LANES) * 4);
                run = step5_append(run, step5_group(in_x_at, in_grad_at, t8, t9, 0));
            }
            total = step5_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (0 + last[u]) * 4);
            total = step5_append(total, step5_group(in_x_at, in_grad_at, t8, t9, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step5_combine(total, (step5_state){swap_f32(total.t10, distance)});
        store_one_f32(t10_at + r * 4, total.t10);
    }
}

static void step5_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t8_tile = operands[1];
    const nf_operand t9_tile = operands[2];
    const nf_operand in_grad_tile = operands[3];
    char *const t10_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t10_at + j * 4, step5_state_EMPTY.t10);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t8 = load_f32(t8_tile.data + column * 4);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t10_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r + u) * in_grad_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, in_grad_at, t8, t9, 0));
            store_f32(t10_at + j * 4, total.t10);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t8 = load_f32(t8_tile.data + column * 4);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            step5_state total = (step5_state){load_f32(t10_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (last[u]) * in_grad_tile.row + (column + 0) * 4);
            total = step5_append(total, step5_group(in_x_at, in_grad_at, t8, t9, is_new));
            store_f32(t10_at + j * 4, total.t10);
        }
    const step5_state overlapping = (step5_state){load_f32(t10_at + waiting * 4)};
    store_f32(t10_at + (tile.n - LANES) * 4, overlapping.t10);
}

static void step5_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t10_at = operands[0].data, *t10_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step5_state total = step5_combine((step5_state){load_f32(t10_at + j * 4)}, (step5_state){load_f32(t10_later + j * 4)});
        store_f32(t10_at + j * 4, total.t10);
    }
}

/* Step 6: computes one value for each slice */

INLINE void step6_body(const vf32 in_clip[1], const vf32 t8[1], const vbool t5[1], const vf32 t7[1], const vf32 t4[1], vbool t11[1], vbool t12[1], vbool t13[1], vf32 t14[1], vf32 t15[1], vf32 t16[1]) {
    LET(1, vf32, v1, in_clip[u] * t8[u]);
    LET(1, vf32, v2, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        EACH(1, v2[u] = select_f32(t5[u], t7[u], v2[u]));
    }
    LET(1, vf32, v3, sqrt_f32(v2[u]));
    LET(1, vbool, v4, CONVERT(v1[u] < v3[u], vbool));
    LET(1, vf32, v5, select_f32(v4[u], in_clip[u], splat_f32(1.0f)));
    LET(1, vf32, v6, select_f32(v4[u], v3[u], splat_f32(1.0f)));
    LET(1, vf32, v7, v5[u] / v6[u]);
    LET(1, vu32, v8, (vu32)v7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v8[u], vbool));
    LET(1, vu32, v10, (vu32)v7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v11, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v12, v9[u] & v11[u]);
    LET(1, vf32, v13, select_f32(v4[u], t8[u], splat_f32(1.0f)));
    LET(1, vf32, v14, v7[u] * v13[u]);
    LET(1, vu32, v15, (vu32)v14[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v16, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v15[u], vbool));
    LET(1, vu32, v17, (vu32)v14[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v18, CONVERT((vf32)v17[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v19, v16[u] & v18[u]);
    LET(1, vbool, v20, v12[u] & v19[u]);
    LET(1, vbool, v21, ~v20[u]);
    LET(1, vbool, v22, CONVERT(v5[u] != splat_f32(0.0f), vbool));
    LET(1, vbool, v23, v21[u] & v22[u]);
    EACH(1, t11[u] = v23[u]);
    EACH(1, t12[u] = v4[u]);
    LET(1, vbool, v24, CONVERT(splat_f32(0.0f) < in_clip[u], vbool));
    EACH(1, t13[u] = v24[u]);
    LET(1, vu32, v25, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v26, CONVERT((vf32)v25[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v27, v5[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v28, select_f32(v26[u], v27[u], v5[u]));
    LET(1, vu32, v29, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v30, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v29[u], vbool));
    LET(1, vu32, v31, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v32, CONVERT((vf32)v31[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v33, v30[u] & v32[u]);
    LET(1, vu32, v34, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v35, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v36, (vu32)(vf32)v34[u] + v35[u]);
    LET(1, vu32, v37, v36[u] & splat_u32(0x7fffff));
    LET(1, vu32, v38, v37[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v39, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v40, (vu32)v5[u] ^ (vu32)(vf32)v39[u]);
    LET(1, vu32, v41, (vu32)(vf32)v38[u] | v40[u]);
    LET(1, vf32, v42, select_f32(v33[u], (vf32)v41[u], v5[u]));
    LET(1, vu32, v43, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v44, CONVERT((vf32)v43[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v45, v6[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v46, select_f32(v44[u], v45[u], v6[u]));
    LET(1, vu32, v47, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v48, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v47[u], vbool));
    LET(1, vu32, v49, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v50, CONVERT((vf32)v49[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v51, v48[u] & v50[u]);
    LET(1, vu32, v52, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v53, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v54, (vu32)(vf32)v52[u] + v53[u]);
    LET(1, vu32, v55, v54[u] & splat_u32(0x7fffff));
    LET(1, vu32, v56, v55[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v57, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v58, (vu32)v6[u] ^ (vu32)(vf32)v57[u]);
    LET(1, vu32, v59, (vu32)(vf32)v56[u] | v58[u]);
    LET(1, vf32, v60, select_f32(v51[u], (vf32)v59[u], v6[u]));
    LET(1, vf32, v61, v42[u] / v60[u]);
    EACH(1, t14[u] = v61[u]);
    LET(1, vu32, v62, v36[u] >> 23);
    LET(1, vu32, v63, v62[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v64, (vf32)v63[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v65, v64[u] - splat_f32(24.0f));
    LET(1, vf32, v66, select_f32(v26[u], v65[u], v64[u]));
    LET(1, vf32, v67, select_f32(v33[u], v66[u], splat_f32(0.0f)));
    LET(1, vu32, v68, v54[u] >> 23);
    LET(1, vu32, v69, v68[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v70, (vf32)v69[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v71, v70[u] - splat_f32(24.0f));
    LET(1, vf32, v72, select_f32(v44[u], v71[u], v70[u]));
    LET(1, vf32, v73, select_f32(v51[u], v72[u], splat_f32(0.0f)));
    LET(1, vf32, v74, v67[u] - v73[u]);
    LET(1, vu32, v75, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v76, (vu32)v13[u] + v75[u]);
    LET(1, vu32, v77, v76[u] >> 23);
    LET(1, vu32, v78, v77[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v79, (vf32)v78[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v80, v74[u] + v79[u]);
    EACH(1, t15[u] = v80[u]);
    EACH(1, t16[u] = v14[u]);
}

static void step6(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand in_clip_tile = operands[0];
    const nf_operand t8_tile = operands[1];
    const nf_operand t5_tile = operands[2];
    const nf_operand t7_tile = operands[3];
    const nf_operand t4_tile = operands[4];
    const nf_operand t11_tile = operands[5];
    const nf_operand t12_tile = operands[6];
    const nf_operand t13_tile = operands[7];
    const nf_operand t14_tile = operands[8];
    const nf_operand t15_tile = operands[9];
    const nf_operand t16_tile = operands[10];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 in_clip = LOAD_OR_SPLAT(f32, in_clip_tile, at);
        const vf32 t8 = LOAD_OR_SPLAT(f32, t8_tile, at);
        const vbool t5 = LOAD_OR_SPLAT(bool, t5_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vbool t11;
        vbool t12;
        vbool t13;
        vf32 t14;
        vf32 t15;
        vf32 t16;
        step6_body(&in_clip, &t8, &t5, &t7, &t4, &t11, &t12, &t13, &t14, &t15, &t16);
        store_bool(t11_tile.data + at * 1, t11);
        store_bool(t12_tile.data + at * 1, t12);
        store_bool(t13_tile.data + at * 1, t13);
        store_f32(t14_tile.data + at * 4, t14);
        store_f32(t15_tile.data + at * 4, t15);
        store_f32(t16_tile.data + at * 4, t16);
    }
}

/* Step 7: maps each element */

INLINE void step7_body(const vbool t11[4], const vbool t12[4], const vf32 in_grad[4], const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 t10[4], const vbool t13[4], const vf32 t14[4], const vf32 t15[4], const vf32 t16[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t8[u]);
    LET(4, vf32, v2, v1[u] * t9[u]);
    LET(4, vf32, v3, v2[u] * t10[u]);
    LET(4, vf32, v4, in_grad[u] - v3[u]);
    LET(4, vf32, v5, select_f32(t13[u], in_grad[u], splat_f32(0.0f)));
    LET(4, vf32, v6, select_f32(t12[u], v4[u], v5[u]));
    LET(4, vf32, v7, v6[u] * t16[u]);
    LET(4, vf32, v8, v7[u]);
    if (__builtin_expect(any(t11[0] | t11[1] | t11[2] | t11[3]), 0)) {
        LET(4, vu32, v9, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v11, v6[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v12, select_f32(v10[u], v11[u], v6[u]));
        LET(4, vu32, v13, (vu32)v12[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v14, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v13[u], vbool));
        LET(4, vu32, v15, (vu32)v12[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v16, CONVERT((vf32)v15[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v17, v14[u] & v16[u]);
        LET(4, vu32, v18, (vu32)v12[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v19, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
        LET(4, vu32, v20, (vu32)(vf32)v18[u] + v19[u]);
        LET(4, vu32, v21, v20[u] & splat_u32(0x7fffff));
        LET(4, vu32, v22, v21[u] + (vu32)splat_f32(1.0f));
        LET(4, vu32, v23, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v24, (vu32)v6[u] ^ (vu32)(vf32)v23[u]);
        LET(4, vu32, v25, (vu32)(vf32)v22[u] | v24[u]);
        LET(4, vf32, v26, select_f32(v17[u], (vf32)v25[u], v6[u]));
        LET(4, vf32, v27, v26[u] * t14[u]);
        LET(4, vu32, v28, v20[u] >> 23);
        LET(4, vu32, v29, v28[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v30, (vf32)v29[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v31, v30[u] - splat_f32(24.0f));
        LET(4, vf32, v32, select_f32(v10[u], v31[u], v30[u]));
        LET(4, vf32, v33, select_f32(v17[u], v32[u], splat_f32(0.0f)));
        LET(4, vf32, v34, v33[u] + t15[u]);
        LET(4, vf32, v35, larger_f32(v34[u], splat_f32(-252.0f)));
        LET(4, vf32, v36, smaller_f32(v35[u], splat_f32(252.0f)));
        LET(4, vf32, v37, fma_f32(v36[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v38, v37[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v39, v38[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v40, (vu32)v39[u] << 23);
        LET(4, vf32, v41, v27[u] * (vf32)v40[u]);
        LET(4, vf32, v42, v36[u] - v38[u]);
        LET(4, vf32, v43, v42[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v44, (vu32)v43[u] << 23);
        LET(4, vf32, v45, v41[u] * (vf32)v44[u]);
        EACH(4, v8[u] = select_f32(t11[u], v45[u], v8[u]));
    }
    EACH(4, out0[u] = v8[u]);
}

static void step7(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t11_tile = operands[0];
    nf_operand t12_tile = operands[1];
    nf_operand in_grad_tile = operands[2];
    nf_operand in_x_tile = operands[3];
    nf_operand t8_tile = operands[4];
    nf_operand t9_tile = operands[5];
    nf_operand t10_tile = operands[6];
    nf_operand t13_tile = operands[7];
    nf_operand t14_tile = operands[8];
    nf_operand t15_tile = operands[9];
    nf_operand t16_tile = operands[10];
    nf_operand out0_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t11_at = t11_tile.data + r * t11_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *t13_at = t13_tile.data + r * t13_tile.row;
        char *t14_at = t14_tile.data + r * t14_tile.row;
        char *t15_at = t15_tile.data + r * t15_tile.row;
        char *t16_at = t16_tile.data + r * t16_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vbool, t11, load_one_bool(t11_at));
        LET(4, vbool, t12, load_one_bool(t12_at));
        LET(4, vf32, t8, load_one_f32(t8_at));
        LET(4, vf32, t9, load_one_f32(t9_at));
        LET(4, vf32, t10, load_one_f32(t10_at));
        LET(4, vbool, t13, load_one_bool(t13_at));
        LET(4, vf32, t14, load_one_f32(t14_at));
        LET(4, vf32, t15, load_one_f32(t15_at));
        LET(4, vf32, t16, load_one_f32(t16_at));
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
        }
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
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step7_body(t11, t12, in_grad, in_x, t8, t9, t10, t13, t14, t15, t16, out0_edges[edge]);
        }
        in_grad_at += start * in_grad_tile.step;
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step7_body(t11, t12, in_grad, in_x, t8, t9, t10, t13, t14, t15, t16, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step7_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t11_tile = operands[0];
    nf_operand t12_tile = operands[1];
    nf_operand in_grad_tile = operands[2];
    nf_operand in_x_tile = operands[3];
    nf_operand t8_tile = operands[4];
    nf_operand t9_tile = operands[5];
    nf_operand t10_tile = operands[6];
    nf_operand t13_tile = operands[7];
    nf_operand t14_tile = operands[8];
    nf_operand t15_tile = operands[9];
    nf_operand t16_tile = operands[10];
    nf_operand out0_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t11_at = t11_tile.data + r * t11_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *t13_at = t13_tile.data + r * t13_tile.row;
        char *t14_at = t14_tile.data + r * t14_tile.row;
        char *t15_at = t15_tile.data + r * t15_tile.row;
        char *t16_at = t16_tile.data + r * t16_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu8 t11_splat[4];
        if (!t11_tile.step) {
            EACH(4, t11_splat[u] = load_one_u8(t11_at));
            t11_at = (char *)t11_splat;
        }
        vu8 t12_splat[4];
        if (!t12_tile.step) {
            EACH(4, t12_splat[u] = load_one_u8(t12_at));
            t12_at = (char *)t12_splat;
        }
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
        }
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 t8_splat[4];
        if (!t8_tile.step) {
            EACH(4, t8_splat[u] = load_one_u32(t8_at));
            t8_at = (char *)t8_splat;
        }
        vu32 t9_splat[4];
        if (!t9_tile.step) {
            EACH(4, t9_splat[u] = load_one_u32(t9_at));
            t9_at = (char *)t9_splat;
        }
        vu32 t10_splat[4];
        if (!t10_tile.step) {
            EACH(4, t10_splat[u] = load_one_u32(t10_at));
            t10_at = (char *)t10_splat;
        }
        vu8 t13_splat[4];
        if (!t13_tile.step) {
            EACH(4, t13_splat[u] = load_one_u8(t13_at));
            t13_at = (char *)t13_splat;
        }
        vu32 t14_splat[4];
        if (!t14_tile.step) {
            EACH(4, t14_splat[u] = load_one_u32(t14_at));
            t14_at = (char *)t14_splat;
        }
        vu32 t15_splat[4];
        if (!t15_tile.step) {
            EACH(4, t15_splat[u] = load_one_u32(t15_at));
            t15_at = (char *)t15_splat;
        }
        vu32 t16_splat[4];
        if (!t16_tile.step) {
            EACH(4, t16_splat[u] = load_one_u32(t16_at));
            t16_at = (char *)t16_splat;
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
            LET(4, vbool, t11, load_bool(t11_at + MIN(edge * end + u * LANES, tile.n - LANES) * t11_tile.step));
            LET(4, vbool, t12, load_bool(t12_at + MIN(edge * end + u * LANES, tile.n - LANES) * t12_tile.step));
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, t8, load_f32(t8_at + MIN(edge * end + u * LANES, tile.n - LANES) * t8_tile.step));
            LET(4, vf32, t9, load_f32(t9_at + MIN(edge * end + u * LANES, tile.n - LANES) * t9_tile.step));
            LET(4, vf32, t10, load_f32(t10_at + MIN(edge * end + u * LANES, tile.n - LANES) * t10_tile.step));
            LET(4, vbool, t13, load_bool(t13_at + MIN(edge * end + u * LANES, tile.n - LANES) * t13_tile.step));
            LET(4, vf32, t14, load_f32(t14_at + MIN(edge * end + u * LANES, tile.n - LANES) * t14_tile.step));
            LET(4, vf32, t15, load_f32(t15_at + MIN(edge * end + u * LANES, tile.n - LANES) * t15_tile.step));
            LET(4, vf32, t16, load_f32(t16_at + MIN(edge * end + u * LANES, tile.n - LANES) * t16_tile.step));
            step7_body(t11, t12, in_grad, in_x, t8, t9, t10, t13, t14, t15, t16, out0_edges[edge]);
        }
        t11_at += start * t11_tile.step;
        t12_at += start * t12_tile.step;
        in_grad_at += start * in_grad_tile.step;
        in_x_at += start * in_x_tile.step;
        t8_at += start * t8_tile.step;
        t9_at += start * t9_tile.step;
        t10_at += start * t10_tile.step;
        t13_at += start * t13_tile.step;
        t14_at += start * t14_tile.step;
        t15_at += start * t15_tile.step;
        t16_at += start * t16_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vbool, t11, load_bool(t11_at + u * LANES * 1));
            t11_at += group * t11_tile.step;
            LET(4, vbool, t12, load_bool(t12_at + u * LANES * 1));
            t12_at += group * t12_tile.step;
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, t8, load_f32(t8_at + u * LANES * 4));
            t8_at += group * t8_tile.step;
            LET(4, vf32, t9, load_f32(t9_at + u * LANES * 4));
            t9_at += group * t9_tile.step;
            LET(4, vf32, t10, load_f32(t10_at + u * LANES * 4));
            t10_at += group * t10_tile.step;
            LET(4, vbool, t13, load_bool(t13_at + u * LANES * 1));
            t13_at += group * t13_tile.step;
            LET(4, vf32, t14, load_f32(t14_at + u * LANES * 4));
            t14_at += group * t14_tile.step;
            LET(4, vf32, t15, load_f32(t15_at + u * LANES * 4));
            t15_at += group * t15_tile.step;
            LET(4, vf32, t16, load_f32(t16_at + u * LANES * 4));
            t16_at += group * t16_tile.step;
            step7_body(t11, t12, in_grad, in_x, t8, t9, t10, t13, t14, t15, t16, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 29,
    .array_count = 4, .temporary_count = 13, .step_count = 8,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {1, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 5}, step1},
        {NF_MAP_SLICES, 5, 1, 1, 0, (const int[]){4, 6}, step2},
        {NF_REDUCE, 5, 2, 0, 1, (const int[]){0, 6, 7}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){4, 5, 7, 8, 9}, step4},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){0, 8, 9, 1, 10}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, -1, 5, 6, 0, (const int[]){2, 8, 5, 7, 4, 11, 12, 13, 14, 15, 16}, step6},
        {NF_MAP_ELEMENTS, -1, 11, 1, 0, (const int[]){11, 12, 1, 0, 8, 9, 10, 13, 14, 15, 16, 3}, step7, step7_across},
    },
};

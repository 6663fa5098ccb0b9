/* reduce_prod_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t3; vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(1.0f), splat_f32(__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = splat_f32(__builtin_inf()));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 * b.t3);
    LET(1, vf32, v2, smaller_f32(a.t4, b.t4));
    LET(1, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v4, smaller_f32(v2[u], (vf32)v3[u]));
    return (step0_state){v1[0], v4[0]};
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

INLINE void step1_body(const vf32 t4[1], const vf32 t3[1], const vf32 in_grad[1], const vf32 length25[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= t4[u], vbool));
    LET(1, vu32, v2, (vu32)t3[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, v1[u] & v3[u]);
    LET(1, vf32, v5, in_grad[u] * t3[u]);
    LET(1, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v7, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v6[u], vbool));
    LET(1, vu32, v8, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v10, v7[u] & v9[u]);
    LET(1, vbool, v11, v4[u] & v10[u]);
    LET(1, vbool, v12, CONVERT(splat_f32(1.0f) < length25[u], vbool));
    LET(1, vbool, v13, v11[u] & v12[u]);
    LET(1, vbool, v14, ~v13[u]);
    EACH(1, t5[u] = v14[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    const nf_operand in_grad_tile = operands[2];
    const nf_operand t5_tile = operands[3];
    const vf32 length25 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        const vf32 in_grad = LOAD_OR_SPLAT(f32, in_grad_tile, at);
        vbool t5;
        step1_body(&t4, &t3, &in_grad, &length25, &t5);
        store_bool(t5_tile.data + at * 1, t5);
    }
}

/* Step 2: reduces each slice, if t5 */

typedef struct { vf32 t6; vf32 t7; vf32 t8; vf32 t9; } step2_state;
#define step2_state_EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(1.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], vf32 t6[4], vf32 t7[4], vf32 t8[4], vf32 t9[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vf32, v3, select_f32(v2[u], splat_f32(0.0f), splat_f32(1.0f)));
    EACH(4, t6[u] = v3[u]);
    LET(4, vu32, v4, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v5, CONVERT(splat_f32(0.0f) < (vf32)v4[u], vbool));
    LET(4, vf32, v6, select_f32(v5[u], splat_f32(0.0f), splat_f32(1.0f)));
    EACH(4, t7[u] = v6[u]);
    LET(4, vf32, v7, v6[u] + v3[u]);
    LET(4, vbool, v8, CONVERT(splat_f32(0.0f) < v7[u], vbool));
    LET(4, vbool, v9, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v10, -splat_f32(1.0f));
    LET(4, vf32, v11, select_f32(v9[u], v10[u], splat_f32(1.0f)));
    LET(4, vu32, v12, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(1.1754944e-38f), vbool));
    LET(4, vf32, v14, in_x[u] * splat_f32(1.6777216e+07f));
    LET(4, vf32, v15, select_f32(v13[u], v14[u], in_x[u]));
    LET(4, vu32, v16, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v17, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v16[u], vbool));
    LET(4, vu32, v18, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v19, CONVERT((vf32)v18[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v20, v17[u] & v19[u]);
    LET(4, vu32, v21, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v22, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(4, vu32, v23, (vu32)(vf32)v21[u] + v22[u]);
    LET(4, vu32, v24, v23[u] & splat_u32(0x7fffff));
    LET(4, vu32, v25, v24[u] + (vu32)splat_f32(1.0f));
    LET(4, vu32, v26, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v27, (vu32)in_x[u] ^ (vu32)(vf32)v26[u]);
    LET(4, vu32, v28, (vu32)(vf32)v25[u] | v27[u]);
    LET(4, vf32, v29, select_f32(v20[u], (vf32)v28[u], in_x[u]));
    LET(4, vf32, v30, select_f32(v8[u], v11[u], v29[u]));
    EACH(4, t8[u] = v30[u]);
    LET(4, vu32, v31, v23[u] >> 23);
    LET(4, vu32, v32, v31[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v33, (vf32)v32[u] - splat_f32(8.388735e+06f));
    LET(4, vf32, v34, v33[u] - splat_f32(24.0f));
    LET(4, vf32, v35, select_f32(v13[u], v34[u], v33[u]));
    LET(4, vf32, v36, select_f32(v20[u], v35[u], splat_f32(0.0f)));
    EACH(4, t9[u] = v36[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.t6 + b.t6);
    LET(1, vf32, v2, a.t7 + b.t7);
    LET(1, vf32, v3, a.t8 * b.t8);
    LET(1, vu32, v4, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v5, CONVERT(splat_f32(2.0f) <= (vf32)v4[u], vbool));
    LET(1, vf32, v6, v3[u] * splat_f32(0.5f));
    LET(1, vf32, v7, select_f32(v5[u], v6[u], v3[u]));
    LET(1, vf32, v8, a.t9 + b.t9);
    LET(1, vf32, v9, v8[u] + splat_f32(1.0f));
    LET(1, vf32, v10, select_f32(v5[u], v9[u], v8[u]));
    return (step2_state){v1[0], v2[0], v7[0], v10[0]};
}
#define step2_append step2_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step2_state step2_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    vf32 t6[4];
    vf32 t7[4];
    vf32 t8[4];
    vf32 t9[4];
    step2_body(in_x, t6, t7, t8, t9);
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step2_state_EMPTY.t6));
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step2_state_EMPTY.t7));
    if (counted) EACH(4, t8[u] = select_f32(counted[u], t8[u], step2_state_EMPTY.t8));
    if (counted) EACH(4, t9[u] = select_f32(counted[u], t9[u], step2_state_EMPTY.t9));
    LET(4, step2_state, terms, (step2_state){t6[u], t7[u], t8[u], t9[u]});
    return step2_append(step2_append(terms[0], terms[1]), step2_append(terms[2], terms[3]));
}

static void step2_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t6_at = operands[1].data, *const t7_at = operands[2].data, *const t8_at = operands[3].data, *const t9_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step2_state total = step2_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step2_state run = step2_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step2_append(run, step2_group(in_x_at, 0));
            }
            total = step2_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step2_append(total, step2_group(in_x_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step2_combine(total, (step2_state){swap_f32(total.t6, distance), swap_f32(total.t7, distance), swap_f32(total.t8, distance), swap_f32(total.t9, distance)});
        store_one_f32(t6_at + r * 4, total.t6);
        store_one_f32(t7_at + r * 4, total.t7);
        store_one_f32(t8_at + r * 4, total.t8);
        store_one_f32(t9_at + r * 4, total.t9);
    }
}

static void step2_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t6_at = operands[1].data, *const t7_at = operands[2].data, *const t8_at = operands[3].data, *const t9_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t6_at + j * 4, step2_state_EMPTY.t6);
        store_f32(t7_at + j * 4, step2_state_EMPTY.t7);
        store_f32(t8_at + j * 4, step2_state_EMPTY.t8);
        store_f32(t9_at + j * 4, step2_state_EMPTY.t9);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4), load_f32(t8_at + j * 4), load_f32(t9_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, 0));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
            store_f32(t8_at + j * 4, total.t8);
            store_f32(t9_at + j * 4, total.t9);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4), load_f32(t8_at + j * 4), load_f32(t9_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, is_new));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
            store_f32(t8_at + j * 4, total.t8);
            store_f32(t9_at + j * 4, total.t9);
        }
    const step2_state overlapping = (step2_state){load_f32(t6_at + waiting * 4), load_f32(t7_at + waiting * 4), load_f32(t8_at + waiting * 4), load_f32(t9_at + waiting * 4)};
    store_f32(t6_at + (tile.n - LANES) * 4, overlapping.t6);
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
    store_f32(t8_at + (tile.n - LANES) * 4, overlapping.t8);
    store_f32(t9_at + (tile.n - LANES) * 4, overlapping.t9);
}

static void step2_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t6_at = operands[0].data, *t6_later = operands[4].data;
    char *t7_at = operands[1].data, *t7_later = operands[5].data;
    char *t8_at = operands[2].data, *t8_later = operands[6].data;
    char *t9_at = operands[3].data, *t9_later = operands[7].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step2_state total = step2_combine((step2_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4), load_f32(t8_at + j * 4), load_f32(t9_at + j * 4)}, (step2_state){load_f32(t6_later + j * 4), load_f32(t7_later + j * 4), load_f32(t8_later + j * 4), load_f32(t9_later + j * 4)});
        store_f32(t6_at + j * 4, total.t6);
        store_f32(t7_at + j * 4, total.t7);
        store_f32(t8_at + j * 4, total.t8);
        store_f32(t9_at + j * 4, total.t9);
    }
}

/* Step 3: computes one value for each slice */

INLINE void step3_body(const vf32 in_grad[1], const vf32 t9[1], const vf32 t3[1], vf32 t10[1], vf32 t11[1], vf32 t12[1]) {
    LET(1, vu32, v1, (vu32)in_grad[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v3, in_grad[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v4, select_f32(v2[u], v3[u], in_grad[u]));
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v5[u], vbool));
    LET(1, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v12, (vu32)(vf32)v10[u] + v11[u]);
    LET(1, vu32, v13, v12[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v15, (vu32)in_grad[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v16, (vu32)in_grad[u] ^ (vu32)(vf32)v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], (vf32)v17[u], in_grad[u]));
    EACH(1, t10[u] = v18[u]);
    LET(1, vu32, v19, v12[u] >> 23);
    LET(1, vu32, v20, v19[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v21, (vf32)v20[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v22, v21[u] - splat_f32(24.0f));
    LET(1, vf32, v23, select_f32(v2[u], v22[u], v21[u]));
    LET(1, vf32, v24, select_f32(v9[u], v23[u], splat_f32(0.0f)));
    LET(1, vf32, v25, t9[u] + v24[u]);
    EACH(1, t11[u] = v25[u]);
    LET(1, vf32, v26, in_grad[u] * t3[u]);
    EACH(1, t12[u] = v26[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand in_grad_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand t3_tile = operands[2];
    const nf_operand t10_tile = operands[3];
    const nf_operand t11_tile = operands[4];
    const nf_operand t12_tile = operands[5];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 in_grad = LOAD_OR_SPLAT(f32, in_grad_tile, at);
        const vf32 t9 = LOAD_OR_SPLAT(f32, t9_tile, at);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        vf32 t10;
        vf32 t11;
        vf32 t12;
        step3_body(&in_grad, &t9, &t3, &t10, &t11, &t12);
        store_f32(t10_tile.data + at * 4, t10);
        store_f32(t11_tile.data + at * 4, t11);
        store_f32(t12_tile.data + at * 4, t12);
    }
}

/* Step 4: maps each element */

INLINE void step4_body(const vbool t5[4], const vf32 in_x[4], const vf32 t6[4], const vf32 t7[4], const vf32 t8[4], const vf32 t10[4], const vf32 t11[4], const vf32 t12[4], vf32 out0[4]) {
    LET(4, vf32, v1, t12[u] / in_x[u]);
    LET(4, vf32, v2, v1[u]);
    if (__builtin_expect(any(t5[0] | t5[1] | t5[2] | t5[3]), 0)) {
        LET(4, vu32, v3, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v4, CONVERT((vf32)v3[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vf32, v5, select_f32(v4[u], splat_f32(0.0f), splat_f32(1.0f)));
        LET(4, vbool, v6, CONVERT(v5[u] < t6[u], vbool));
        LET(4, vu32, v7, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v8, CONVERT(splat_f32(0.0f) < (vf32)v7[u], vbool));
        LET(4, vf32, v9, select_f32(v8[u], splat_f32(0.0f), splat_f32(1.0f)));
        LET(4, vbool, v10, CONVERT(v9[u] < t7[u], vbool));
        LET(4, vf32, v11, v9[u] + v5[u]);
        LET(4, vbool, v12, CONVERT(splat_f32(0.0f) < v11[u], vbool));
        LET(4, vbool, v13, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
        LET(4, vf32, v14, -splat_f32(1.0f));
        LET(4, vf32, v15, select_f32(v13[u], v14[u], splat_f32(1.0f)));
        LET(4, vu32, v16, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v17, CONVERT((vf32)v16[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v18, in_x[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v19, select_f32(v17[u], v18[u], in_x[u]));
        LET(4, vu32, v20, (vu32)v19[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v21, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v20[u], vbool));
        LET(4, vu32, v22, (vu32)v19[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v23, CONVERT((vf32)v22[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v24, v21[u] & v23[u]);
        LET(4, vu32, v25, (vu32)v19[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v26, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
        LET(4, vu32, v27, (vu32)(vf32)v25[u] + v26[u]);
        LET(4, vu32, v28, v27[u] & splat_u32(0x7fffff));
        LET(4, vu32, v29, v28[u] + (vu32)splat_f32(1.0f));
        LET(4, vu32, v30, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v31, (vu32)in_x[u] ^ (vu32)(vf32)v30[u]);
        LET(4, vu32, v32, (vu32)(vf32)v29[u] | v31[u]);
        LET(4, vf32, v33, select_f32(v24[u], (vf32)v32[u], in_x[u]));
        LET(4, vf32, v34, select_f32(v12[u], v15[u], v33[u]));
        LET(4, vf32, v35, t8[u] / v34[u]);
        LET(4, vf32, v36, v35[u] * splat_f32(0.0f));
        LET(4, vf32, v37, select_f32(v10[u], v36[u], v35[u]));
        LET(4, vf32, v38, v37[u] * splat_f32(__builtin_inf()));
        LET(4, vf32, v39, select_f32(v6[u], v38[u], v37[u]));
        LET(4, vf32, v40, v39[u] * t10[u]);
        LET(4, vu32, v41, v27[u] >> 23);
        LET(4, vu32, v42, v41[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v43, (vf32)v42[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v44, v43[u] - splat_f32(24.0f));
        LET(4, vf32, v45, select_f32(v17[u], v44[u], v43[u]));
        LET(4, vf32, v46, select_f32(v24[u], v45[u], splat_f32(0.0f)));
        LET(4, vf32, v47, t11[u] - v46[u]);
        LET(4, vf32, v48, larger_f32(v47[u], splat_f32(-252.0f)));
        LET(4, vf32, v49, smaller_f32(v48[u], splat_f32(252.0f)));
        LET(4, vf32, v50, fma_f32(v49[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v51, v50[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v52, v51[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v53, (vu32)v52[u] << 23);
        LET(4, vf32, v54, v40[u] * (vf32)v53[u]);
        LET(4, vf32, v55, v49[u] - v51[u]);
        LET(4, vf32, v56, v55[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v57, (vu32)v56[u] << 23);
        LET(4, vf32, v58, v54[u] * (vf32)v57[u]);
        EACH(4, v2[u] = select_f32(t5[u], v58[u], v2[u]));
    }
    EACH(4, out0[u] = v2[u]);
}

static void step4(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t5_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand t6_tile = operands[2];
    nf_operand t7_tile = operands[3];
    nf_operand t8_tile = operands[4];
    nf_operand t10_tile = operands[5];
    nf_operand t11_tile = operands[6];
    nf_operand t12_tile = operands[7];
    nf_operand out0_tile = operands[8];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t5_at = t5_tile.data + r * t5_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t6_at = t6_tile.data + r * t6_tile.row;
        char *t7_at = t7_tile.data + r * t7_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *t11_at = t11_tile.data + r * t11_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vbool, t5, load_one_bool(t5_at));
        LET(4, vf32, t6, load_one_f32(t6_at));
        LET(4, vf32, t7, load_one_f32(t7_at));
        LET(4, vf32, t8, load_one_f32(t8_at));
        LET(4, vf32, t10, load_one_f32(t10_at));
        LET(4, vf32, t11, load_one_f32(t11_at));
        LET(4, vf32, t12, load_one_f32(t12_at));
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
            step4_body(t5, in_x, t6, t7, t8, t10, t11, t12, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step4_body(t5, in_x, t6, t7, t8, t10, t11, t12, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step4_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t5_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand t6_tile = operands[2];
    nf_operand t7_tile = operands[3];
    nf_operand t8_tile = operands[4];
    nf_operand t10_tile = operands[5];
    nf_operand t11_tile = operands[6];
    nf_operand t12_tile = operands[7];
    nf_operand out0_tile = operands[8];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t5_at = t5_tile.data + r * t5_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t6_at = t6_tile.data + r * t6_tile.row;
        char *t7_at = t7_tile.data + r * t7_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *t11_at = t11_tile.data + r * t11_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu8 t5_splat[4];
        if (!t5_tile.step) {
            EACH(4, t5_splat[u] = load_one_u8(t5_at));
            t5_at = (char *)t5_splat;
        }
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 t6_splat[4];
        if (!t6_tile.step) {
            EACH(4, t6_splat[u] = load_one_u32(t6_at));
            t6_at = (char *)t6_splat;
        }
        vu32 t7_splat[4];
        if (!t7_tile.step) {
            EACH(4, t7_splat[u] = load_one_u32(t7_at));
            t7_at = (char *)t7_splat;
        }
        vu32 t8_splat[4];
        if (!t8_tile.step) {
            EACH(4, t8_splat[u] = load_one_u32(t8_at));
            t8_at = (char *)t8_splat;
        }
        vu32 t10_splat[4];
        if (!t10_tile.step) {
            EACH(4, t10_splat[u] = load_one_u32(t10_at));
            t10_at = (char *)t10_splat;
        }
        vu32 t11_splat[4];
        if (!t11_tile.step) {
            EACH(4, t11_splat[u] = load_one_u32(t11_at));
            t11_at = (char *)t11_splat;
        }
        vu32 t12_splat[4];
        if (!t12_tile.step) {
            EACH(4, t12_splat[u] = load_one_u32(t12_at));
            t12_at = (char *)t12_splat;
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
            LET(4, vbool, t5, load_bool(t5_at + MIN(edge * end + u * LANES, tile.n - LANES) * t5_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, t6, load_f32(t6_at + MIN(edge * end + u * LANES, tile.n - LANES) * t6_tile.step));
            LET(4, vf32, t7, load_f32(t7_at + MIN(edge * end + u * LANES, tile.n - LANES) * t7_tile.step));
            LET(4, vf32, t8, load_f32(t8_at + MIN(edge * end + u * LANES, tile.n - LANES) * t8_tile.step));
            LET(4, vf32, t10, load_f32(t10_at + MIN(edge * end + u * LANES, tile.n - LANES) * t10_tile.step));
            LET(4, vf32, t11, load_f32(t11_at + MIN(edge * end + u * LANES, tile.n - LANES) * t11_tile.step));
            LET(4, vf32, t12, load_f32(t12_at + MIN(edge * end + u * LANES, tile.n - LANES) * t12_tile.step));
            step4_body(t5, in_x, t6, t7, t8, t10, t11, t12, out0_edges[edge]);
        }
        t5_at += start * t5_tile.step;
        in_x_at += start * in_x_tile.step;
        t6_at += start * t6_tile.step;
        t7_at += start * t7_tile.step;
        t8_at += start * t8_tile.step;
        t10_at += start * t10_tile.step;
        t11_at += start * t11_tile.step;
        t12_at += start * t12_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vbool, t5, load_bool(t5_at + u * LANES * 1));
            t5_at += group * t5_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, t6, load_f32(t6_at + u * LANES * 4));
            t6_at += group * t6_tile.step;
            LET(4, vf32, t7, load_f32(t7_at + u * LANES * 4));
            t7_at += group * t7_tile.step;
            LET(4, vf32, t8, load_f32(t8_at + u * LANES * 4));
            t8_at += group * t8_tile.step;
            LET(4, vf32, t10, load_f32(t10_at + u * LANES * 4));
            t10_at += group * t10_tile.step;
            LET(4, vf32, t11, load_f32(t11_at + u * LANES * 4));
            t11_at += group * t11_tile.step;
            LET(4, vf32, t12, load_f32(t12_at + u * LANES * 4));
            t12_at += group * t12_tile.step;
            step4_body(t5, in_x, t6, t7, t8, t10, t11, t12, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 9,
    .array_count = 3, .temporary_count = 10, .step_count = 5,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){4, 3, 1, 5}, step1},
        {NF_REDUCE, 5, 1, 0, 4, (const int[]){0, 6, 7, 8, 9}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 3, 0, (const int[]){1, 9, 3, 10, 11, 12}, step3},
        {NF_MAP_ELEMENTS, -1, 8, 1, 0, (const int[]){5, 0, 6, 7, 8, 10, 11, 12, 2}, step4, step4_across},
    },
};

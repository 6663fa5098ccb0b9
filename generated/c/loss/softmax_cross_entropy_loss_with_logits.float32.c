/* softmax_cross_entropy_loss_with_logits(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t3; vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_labels[4], const vf32 in_logits[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_labels[u]);
    EACH(4, t4[u] = in_logits[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    LET(1, vf32, v2, larger_f32(a.t4, b.t4));
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_labels_at[4], char *const in_logits_at[4], const vbool *counted) {
    LET(4, vf32, in_labels, load_f32(in_labels_at[u]));
    EACH(4, HOLD(in_labels[u]));
    LET(4, vf32, in_logits, load_f32(in_logits_at[u]));
    EACH(4, HOLD(in_logits[u]));
    vf32 t3[4];
    vf32 t4[4];
    step0_body(in_labels, in_logits, t3, t4);
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step0_state_EMPTY.t3));
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t3[u], t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_labels_tile = operands[0];
    const nf_operand in_logits_tile = operands[1];
    char *const t3_at = operands[2].data, *const t4_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_labels_at, in_logits_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_labels_at, in_logits_at, is_new));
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
    const nf_operand in_labels_tile = operands[0];
    const nf_operand in_logits_tile = operands[1];
    char *const t3_at = operands[2].data, *const t4_at = operands[3].data;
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
            LET(4, char *, in_labels_at, in_labels_tile.data + (r + u) * in_labels_tile.row + (column + 0) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (r + u) * in_logits_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_labels_at, in_logits_at, 0));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4)};
            LET(4, char *, in_labels_at, in_labels_tile.data + (last[u]) * in_labels_tile.row + (column + 0) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (last[u]) * in_logits_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_labels_at, in_logits_at, is_new));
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

/* Step 1: reduces each slice */

typedef struct { vf32 t5; vf32 t6; vf32 t7; } step1_state;
#define step1_state_EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vf32 t4[4], const vf32 in_labels[4], vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_logits[u] - t4[u]);
    LET(4, vbool, v2, CONVERT(splat_f32(-86.643394f) < v1[u], vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, fma_f32(v1[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v1[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(4, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        LET(4, vf32, v17, larger_f32(splat_f32(-129.9651f), v1[u]));
        LET(4, vf32, v18, smaller_f32(splat_f32(129.9651f), v17[u]));
        LET(4, vf32, v19, fma_f32(v18[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v20, v19[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v21, fma_f32(v20[u], splat_f32(-0.69314575f), v18[u]));
        LET(4, vf32, v22, fma_f32(v20[u], splat_f32(-1.4286068e-06f), v21[u]));
        LET(4, vf32, v23, fma_f32(splat_f32(0.0013870646f), v22[u], splat_f32(0.008366259f)));
        LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.041667435f)));
        LET(4, vf32, v25, fma_f32(v24[u], v22[u], splat_f32(0.16666546f)));
        LET(4, vf32, v26, fma_f32(v25[u], v22[u], splat_f32(0.49999997f)));
        LET(4, vf32, v27, fma_f32(v26[u], v22[u], splat_f32(1.0f)));
        LET(4, vf32, v28, fma_f32(v27[u], v22[u], splat_f32(1.0f)));
        LET(4, vf32, v29, larger_f32(v20[u], splat_f32(-252.0f)));
        LET(4, vf32, v30, smaller_f32(v29[u], splat_f32(252.0f)));
        LET(4, vf32, v31, fma_f32(v30[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v32, v31[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v33, v32[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v34, (vu32)v33[u] << 23);
        LET(4, vf32, v35, v28[u] * (vf32)v34[u]);
        LET(4, vf32, v36, v30[u] - v32[u]);
        LET(4, vf32, v37, v36[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v38, (vu32)v37[u] << 23);
        LET(4, vf32, v39, v35[u] * (vf32)v38[u]);
        EACH(4, v16[u] = select_f32(v3[u], v39[u], v16[u]));
    }
    EACH(4, t5[u] = v16[u]);
    LET(4, vbool, v40, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v41, select_f32(v40[u], v16[u], splat_f32(0.0f)));
    EACH(4, t6[u] = v41[u]);
    LET(4, vf32, v42, in_logits[u] - t4[u]);
    LET(4, vf32, v43, in_labels[u] * v42[u]);
    EACH(4, t7[u] = v43[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.t5 + b.t5);
    LET(1, vf32, v2, a.t6 + b.t6);
    LET(1, vf32, v3, a.t7 + b.t7);
    return (step1_state){v1[0], v2[0], v3[0]};
}
#define step1_append step1_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step1_state step1_group(char *const in_logits_at[4], char *const in_labels_at[4], vf32 t4_value, const vbool *counted) {
    LET(4, vf32, in_logits, load_f32(in_logits_at[u]));
    EACH(4, HOLD(in_logits[u]));
    LET(4, vf32, in_labels, load_f32(in_labels_at[u]));
    EACH(4, HOLD(in_labels[u]));
    LET(4, vf32, t4, t4_value);
    vf32 t5[4];
    vf32 t6[4];
    vf32 t7[4];
    step1_body(in_logits, t4, in_labels, t5, t6, t7);
    if (counted) EACH(4, t5[u] = select_f32(counted[u], t5[u], step1_state_EMPTY.t5));
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step1_state_EMPTY.t6));
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step1_state_EMPTY.t7));
    LET(4, step1_state, terms, (step1_state){t5[u], t6[u], t7[u]});
    return step1_append(step1_append(terms[0], terms[1]), step1_append(terms[2], terms[3]));
}

static void step1_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_logits_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand in_labels_tile = operands[2];
    char *const t5_at = operands[3].data, *const t6_at = operands[4].data, *const t7_at = operands[5].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t4 = load_one_f32(t4_tile.data + r * t4_tile.row);
        step1_state total = step1_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step1_state run = step1_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (i + u * LANES) * 4);
                run = step1_append(run, step1_group(in_logits_at, in_labels_at, t4, 0));
            }
            total = step1_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (0 + last[u]) * 4);
            total = step1_append(total, step1_group(in_logits_at, in_labels_at, t4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step1_combine(total, (step1_state){swap_f32(total.t5, distance), swap_f32(total.t6, distance), swap_f32(total.t7, distance)});
        store_one_f32(t5_at + r * 4, total.t5);
        store_one_f32(t6_at + r * 4, total.t6);
        store_one_f32(t7_at + r * 4, total.t7);
    }
}

static void step1_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_logits_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand in_labels_tile = operands[2];
    char *const t5_at = operands[3].data, *const t6_at = operands[4].data, *const t7_at = operands[5].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t5_at + j * 4, step1_state_EMPTY.t5);
        store_f32(t6_at + j * 4, step1_state_EMPTY.t6);
        store_f32(t7_at + j * 4, step1_state_EMPTY.t7);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t5_at + j * 4), load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_logits_at, in_logits_tile.data + (r + u) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (r + u) * in_labels_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_logits_at, in_labels_at, t4, 0));
            store_f32(t5_at + j * 4, total.t5);
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t5_at + j * 4), load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_logits_at, in_logits_tile.data + (last[u]) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (last[u]) * in_labels_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_logits_at, in_labels_at, t4, is_new));
            store_f32(t5_at + j * 4, total.t5);
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    const step1_state overlapping = (step1_state){load_f32(t5_at + waiting * 4), load_f32(t6_at + waiting * 4), load_f32(t7_at + waiting * 4)};
    store_f32(t5_at + (tile.n - LANES) * 4, overlapping.t5);
    store_f32(t6_at + (tile.n - LANES) * 4, overlapping.t6);
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
}

static void step1_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t5_at = operands[0].data, *t5_later = operands[3].data;
    char *t6_at = operands[1].data, *t6_later = operands[4].data;
    char *t7_at = operands[2].data, *t7_later = operands[5].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step1_state total = step1_combine((step1_state){load_f32(t5_at + j * 4), load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)}, (step1_state){load_f32(t5_later + j * 4), load_f32(t6_later + j * 4), load_f32(t7_later + j * 4)});
        store_f32(t5_at + j * 4, total.t5);
        store_f32(t6_at + j * 4, total.t6);
        store_f32(t7_at + j * 4, total.t7);
    }
}

/* Step 2: computes one value for each slice */

INLINE void step2_body(const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vbool t8[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vbool, v5, CONVERT(splat_f32(1.1754944e-38f) <= v4[u], vbool));
    LET(1, vbool, v6, CONVERT(v4[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, v5[u] & v6[u]);
    LET(1, vbool, v8, ~v7[u]);
    LET(1, vu32, v9, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v10, (vu32)v4[u] + v9[u]);
    LET(1, vu32, v11, v10[u] >> 23);
    LET(1, vu32, v12, v11[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v14, v10[u] & splat_u32(0x7fffff));
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, (vf32)v15[u] + splat_f32(1.0f));
    LET(1, vf32, v18, v16[u] / v17[u]);
    LET(1, vf32, v19, v18[u] * v18[u]);
    LET(1, vf32, v20, fma_f32(splat_f32(0.29870918f), v19[u], splat_f32(0.3997758f)));
    LET(1, vf32, v21, fma_f32(v20[u], v19[u], splat_f32(0.66666776f)));
    LET(1, vf32, v22, -v16[u]);
    LET(1, vf32, v23, fma_f32(v19[u], v21[u], v22[u]));
    LET(1, vf32, v24, fma_f32(v18[u], v23[u], v16[u]));
    LET(1, vf32, v25, fma_f32(v13[u], splat_f32(0.6931472f), v24[u]));
    LET(1, vf32, v26, v25[u]);
    if (__builtin_expect(any(v8[0]), 0)) {
        LET(1, vbool, v27, CONVERT(splat_f32(0.0f) < v4[u], vbool));
        LET(1, vbool, v28, CONVERT(v4[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v29, CONVERT(v4[u] < splat_f32(1.1754944e-38f), vbool));
        LET(1, vf32, v30, v4[u] * splat_f32(1.6777216e+07f));
        LET(1, vf32, v31, select_f32(v29[u], v30[u], v4[u]));
        LET(1, vu32, v32, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v33, (vu32)v31[u] + v32[u]);
        LET(1, vu32, v34, v33[u] >> 23);
        LET(1, vu32, v35, v34[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v36, (vf32)v35[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v37, v36[u] - splat_f32(24.0f));
        LET(1, vf32, v38, select_f32(v29[u], v37[u], v36[u]));
        LET(1, vu32, v39, v33[u] & splat_u32(0x7fffff));
        LET(1, vu32, v40, v39[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v41, (vf32)v40[u] - splat_f32(1.0f));
        LET(1, vf32, v42, (vf32)v40[u] + splat_f32(1.0f));
        LET(1, vf32, v43, v41[u] / v42[u]);
        LET(1, vf32, v44, v43[u] * v43[u]);
        LET(1, vf32, v45, fma_f32(splat_f32(0.29870918f), v44[u], splat_f32(0.3997758f)));
        LET(1, vf32, v46, fma_f32(v45[u], v44[u], splat_f32(0.66666776f)));
        LET(1, vf32, v47, -v41[u]);
        LET(1, vf32, v48, fma_f32(v44[u], v46[u], v47[u]));
        LET(1, vf32, v49, fma_f32(v43[u], v48[u], v41[u]));
        LET(1, vf32, v50, fma_f32(v38[u], splat_f32(0.6931472f), v49[u]));
        LET(1, vf32, v51, select_f32(v28[u], v50[u], v4[u]));
        LET(1, vbool, v52, CONVERT(v4[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v53, select_f32(v52[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(1, vf32, v54, select_f32(v27[u], v51[u], v53[u]));
        EACH(1, v26[u] = select_f32(v8[u], v54[u], v26[u]));
    }
    LET(1, vf32, v55, v4[u] - splat_f32(1.0f));
    LET(1, vf32, v56, v3[u] - v55[u]);
    LET(1, vf32, v57, v56[u] / v4[u]);
    LET(1, vu32, v58, (vu32)v57[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v59, CONVERT((vf32)v58[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v60, select_f32(v59[u], v57[u], splat_f32(0.0f)));
    LET(1, vf32, v61, v26[u] + v60[u]);
    LET(1, vf32, v62, -t7[u]);
    LET(1, vf32, v63, fma_f32(t3[u], v61[u], v62[u]));
    LET(1, vu32, v64, (vu32)v63[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v65, CONVERT((vf32)v64[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v66, ~v65[u]);
    EACH(1, t8[u] = v66[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t6_tile = operands[2];
    const nf_operand t7_tile = operands[3];
    const nf_operand t8_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vbool t8;
        step2_body(&t3, &t5, &t6, &t7, &t8);
        store_bool(t8_tile.data + at * 1, t8);
    }
}

/* Step 3: computes one value for each slice, if t8 */

INLINE void step3_body(const vf32 t4[1], const vf32 t5[1], const vf32 t6[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vf32, v1, t4[u] * splat_f32(0.5f));
    EACH(1, t9[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v3, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v4, select_f32(v2[u], t6[u], v3[u]));
    LET(1, vf32, v5, splat_f32(1.0f) + v4[u]);
    LET(1, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= v5[u], vbool));
    LET(1, vbool, v7, CONVERT(v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v8, v6[u] & v7[u]);
    LET(1, vbool, v9, ~v8[u]);
    LET(1, vu32, v10, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v11, (vu32)v5[u] + v10[u]);
    LET(1, vu32, v12, v11[u] >> 23);
    LET(1, vu32, v13, v12[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v14, (vf32)v13[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v15, v11[u] & splat_u32(0x7fffff));
    LET(1, vu32, v16, v15[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v17, (vf32)v16[u] - splat_f32(1.0f));
    LET(1, vf32, v18, (vf32)v16[u] + splat_f32(1.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v14[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vf32, v27, v26[u]);
    if (__builtin_expect(any(v9[0]), 0)) {
        LET(1, vbool, v28, CONVERT(splat_f32(0.0f) < v5[u], vbool));
        LET(1, vbool, v29, CONVERT(v5[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v30, CONVERT(v5[u] < splat_f32(1.1754944e-38f), vbool));
        LET(1, vf32, v31, v5[u] * splat_f32(1.6777216e+07f));
        LET(1, vf32, v32, select_f32(v30[u], v31[u], v5[u]));
        LET(1, vu32, v33, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v34, (vu32)v32[u] + v33[u]);
        LET(1, vu32, v35, v34[u] >> 23);
        LET(1, vu32, v36, v35[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v37, (vf32)v36[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v38, v37[u] - splat_f32(24.0f));
        LET(1, vf32, v39, select_f32(v30[u], v38[u], v37[u]));
        LET(1, vu32, v40, v34[u] & splat_u32(0x7fffff));
        LET(1, vu32, v41, v40[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v42, (vf32)v41[u] - splat_f32(1.0f));
        LET(1, vf32, v43, (vf32)v41[u] + splat_f32(1.0f));
        LET(1, vf32, v44, v42[u] / v43[u]);
        LET(1, vf32, v45, v44[u] * v44[u]);
        LET(1, vf32, v46, fma_f32(splat_f32(0.29870918f), v45[u], splat_f32(0.3997758f)));
        LET(1, vf32, v47, fma_f32(v46[u], v45[u], splat_f32(0.66666776f)));
        LET(1, vf32, v48, -v42[u]);
        LET(1, vf32, v49, fma_f32(v45[u], v47[u], v48[u]));
        LET(1, vf32, v50, fma_f32(v44[u], v49[u], v42[u]));
        LET(1, vf32, v51, fma_f32(v39[u], splat_f32(0.6931472f), v50[u]));
        LET(1, vf32, v52, select_f32(v29[u], v51[u], v5[u]));
        LET(1, vbool, v53, CONVERT(v5[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v54, select_f32(v53[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(1, vf32, v55, select_f32(v28[u], v52[u], v54[u]));
        EACH(1, v27[u] = select_f32(v9[u], v55[u], v27[u]));
    }
    LET(1, vf32, v56, v5[u] - splat_f32(1.0f));
    LET(1, vf32, v57, v4[u] - v56[u]);
    LET(1, vf32, v58, v57[u] / v5[u]);
    LET(1, vu32, v59, (vu32)v58[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v60, CONVERT((vf32)v59[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v61, select_f32(v60[u], v58[u], splat_f32(0.0f)));
    LET(1, vf32, v62, v27[u] + v61[u]);
    LET(1, vf32, v63, v62[u] * splat_f32(0.5f));
    EACH(1, t10[u] = v63[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    const nf_operand t6_tile = operands[2];
    const nf_operand t9_tile = operands[3];
    const nf_operand t10_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        vf32 t9;
        vf32 t10;
        step3_body(&t4, &t5, &t6, &t9, &t10);
        store_f32(t9_tile.data + at * 4, t9);
        store_f32(t10_tile.data + at * 4, t10);
    }
}

/* Step 4: reduces each slice, if t8 */

typedef struct { vf32 t11; } step4_state;
#define step4_state_EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_labels[4], const vf32 t9[4], const vf32 in_logits[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vbool, v1, CONVERT(in_labels[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_logits[u] * splat_f32(0.5f));
    LET(4, vf32, v3, t9[u] - v2[u]);
    LET(4, vf32, v4, v3[u] + t10[u]);
    LET(4, vbool, v5, CONVERT(v4[u] == splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v6, v1[u] & v5[u]);
    LET(4, vf32, v7, in_labels[u] * v4[u]);
    LET(4, vf32, v8, select_f32(v6[u], splat_f32(0.0f), v7[u]));
    EACH(4, t11[u] = v8[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.t11 + b.t11);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step4_state step4_group(char *const in_labels_at[4], char *const in_logits_at[4], vf32 t9_value, vf32 t10_value, const vbool *counted) {
    LET(4, vf32, in_labels, load_f32(in_labels_at[u]));
    LET(4, vf32, in_logits, load_f32(in_logits_at[u]));
    LET(4, vf32, t9, t9_value);
    LET(4, vf32, t10, t10_value);
    vf32 t11[4];
    step4_body(in_labels, t9, in_logits, t10, t11);
    if (counted) EACH(4, t11[u] = select_f32(counted[u], t11[u], step4_state_EMPTY.t11));
    LET(4, step4_state, terms, (step4_state){t11[u]});
    return step4_append(step4_append(terms[0], terms[1]), step4_append(terms[2], terms[3]));
}

static void step4_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_labels_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand in_logits_tile = operands[2];
    const nf_operand t10_tile = operands[3];
    char *const t11_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t9 = load_one_f32(t9_tile.data + r * t9_tile.row);
        const vf32 t10 = load_one_f32(t10_tile.data + r * t10_tile.row);
        step4_state total = step4_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step4_state run = step4_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (i + u * LANES) * 4);
                run = step4_append(run, step4_group(in_labels_at, in_logits_at, t9, t10, 0));
            }
            total = step4_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (0 + last[u]) * 4);
            total = step4_append(total, step4_group(in_labels_at, in_logits_at, t9, t10, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step4_combine(total, (step4_state){swap_f32(total.t11, distance)});
        store_one_f32(t11_at + r * 4, total.t11);
    }
}

static void step4_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_labels_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand in_logits_tile = operands[2];
    const nf_operand t10_tile = operands[3];
    char *const t11_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t11_at + j * 4, step4_state_EMPTY.t11);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            step4_state total = (step4_state){load_f32(t11_at + j * 4)};
            LET(4, char *, in_labels_at, in_labels_tile.data + (r + u) * in_labels_tile.row + (column + 0) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (r + u) * in_logits_tile.row + (column + 0) * 4);
            total = step4_append(total, step4_group(in_labels_at, in_logits_at, t9, t10, 0));
            store_f32(t11_at + j * 4, total.t11);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            step4_state total = (step4_state){load_f32(t11_at + j * 4)};
            LET(4, char *, in_labels_at, in_labels_tile.data + (last[u]) * in_labels_tile.row + (column + 0) * 4);
            LET(4, char *, in_logits_at, in_logits_tile.data + (last[u]) * in_logits_tile.row + (column + 0) * 4);
            total = step4_append(total, step4_group(in_labels_at, in_logits_at, t9, t10, is_new));
            store_f32(t11_at + j * 4, total.t11);
        }
    const step4_state overlapping = (step4_state){load_f32(t11_at + waiting * 4)};
    store_f32(t11_at + (tile.n - LANES) * 4, overlapping.t11);
}

static void step4_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t11_at = operands[0].data, *t11_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step4_state total = step4_combine((step4_state){load_f32(t11_at + j * 4)}, (step4_state){load_f32(t11_later + j * 4)});
        store_f32(t11_at + j * 4, total.t11);
    }
}

/* Step 5: computes one value for each slice */

INLINE void step5_body(const vbool t8[1], const vf32 t11[1], const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vbool, v5, CONVERT(splat_f32(1.1754944e-38f) <= v4[u], vbool));
    LET(1, vbool, v6, CONVERT(v4[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, v5[u] & v6[u]);
    LET(1, vbool, v8, ~v7[u]);
    LET(1, vu32, v9, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v10, (vu32)v4[u] + v9[u]);
    LET(1, vu32, v11, v10[u] >> 23);
    LET(1, vu32, v12, v11[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v14, v10[u] & splat_u32(0x7fffff));
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, (vf32)v15[u] + splat_f32(1.0f));
    LET(1, vf32, v18, v16[u] / v17[u]);
    LET(1, vf32, v19, v18[u] * v18[u]);
    LET(1, vf32, v20, fma_f32(splat_f32(0.29870918f), v19[u], splat_f32(0.3997758f)));
    LET(1, vf32, v21, fma_f32(v20[u], v19[u], splat_f32(0.66666776f)));
    LET(1, vf32, v22, -v16[u]);
    LET(1, vf32, v23, fma_f32(v19[u], v21[u], v22[u]));
    LET(1, vf32, v24, fma_f32(v18[u], v23[u], v16[u]));
    LET(1, vf32, v25, fma_f32(v13[u], splat_f32(0.6931472f), v24[u]));
    LET(1, vf32, v26, v25[u]);
    if (__builtin_expect(any(v8[0]), 0)) {
        LET(1, vbool, v27, CONVERT(splat_f32(0.0f) < v4[u], vbool));
        LET(1, vbool, v28, CONVERT(v4[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v29, CONVERT(v4[u] < splat_f32(1.1754944e-38f), vbool));
        LET(1, vf32, v30, v4[u] * splat_f32(1.6777216e+07f));
        LET(1, vf32, v31, select_f32(v29[u], v30[u], v4[u]));
        LET(1, vu32, v32, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v33, (vu32)v31[u] + v32[u]);
        LET(1, vu32, v34, v33[u] >> 23);
        LET(1, vu32, v35, v34[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v36, (vf32)v35[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v37, v36[u] - splat_f32(24.0f));
        LET(1, vf32, v38, select_f32(v29[u], v37[u], v36[u]));
        LET(1, vu32, v39, v33[u] & splat_u32(0x7fffff));
        LET(1, vu32, v40, v39[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v41, (vf32)v40[u] - splat_f32(1.0f));
        LET(1, vf32, v42, (vf32)v40[u] + splat_f32(1.0f));
        LET(1, vf32, v43, v41[u] / v42[u]);
        LET(1, vf32, v44, v43[u] * v43[u]);
        LET(1, vf32, v45, fma_f32(splat_f32(0.29870918f), v44[u], splat_f32(0.3997758f)));
        LET(1, vf32, v46, fma_f32(v45[u], v44[u], splat_f32(0.66666776f)));
        LET(1, vf32, v47, -v41[u]);
        LET(1, vf32, v48, fma_f32(v44[u], v46[u], v47[u]));
        LET(1, vf32, v49, fma_f32(v43[u], v48[u], v41[u]));
        LET(1, vf32, v50, fma_f32(v38[u], splat_f32(0.6931472f), v49[u]));
        LET(1, vf32, v51, select_f32(v28[u], v50[u], v4[u]));
        LET(1, vbool, v52, CONVERT(v4[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v53, select_f32(v52[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(1, vf32, v54, select_f32(v27[u], v51[u], v53[u]));
        EACH(1, v26[u] = select_f32(v8[u], v54[u], v26[u]));
    }
    LET(1, vf32, v55, v4[u] - splat_f32(1.0f));
    LET(1, vf32, v56, v3[u] - v55[u]);
    LET(1, vf32, v57, v56[u] / v4[u]);
    LET(1, vu32, v58, (vu32)v57[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v59, CONVERT((vf32)v58[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v60, select_f32(v59[u], v57[u], splat_f32(0.0f)));
    LET(1, vf32, v61, v26[u] + v60[u]);
    LET(1, vf32, v62, -t7[u]);
    LET(1, vf32, v63, fma_f32(t3[u], v61[u], v62[u]));
    LET(1, vf32, v64, v63[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vf32, v65, t11[u] * splat_f32(2.0f));
        EACH(1, v64[u] = select_f32(t8[u], v65[u], v64[u]));
    }
    EACH(1, out0[u] = v64[u]);
}

static void step5(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t8_tile = operands[0];
    const nf_operand t11_tile = operands[1];
    const nf_operand t3_tile = operands[2];
    const nf_operand t5_tile = operands[3];
    const nf_operand t6_tile = operands[4];
    const nf_operand t7_tile = operands[5];
    const nf_operand out0_tile = operands[6];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t8 = LOAD_OR_SPLAT(bool, t8_tile, at);
        const vf32 t11 = LOAD_OR_SPLAT(f32, t11_tile, at);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vf32 out0;
        step5_body(&t8, &t11, &t3, &t5, &t6, &t7, &out0);
        store_f32(out0_tile.data + at * 4, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 30,
    .array_count = 3, .temporary_count = 9, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){1, 0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 3, 0, 3, (const int[]){0, 4, 1, 5, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 4, 1, 0, (const int[]){3, 5, 6, 7, 8}, step2},
        {NF_MAP_SLICES, 8, 3, 2, 0, (const int[]){4, 5, 6, 9, 10}, step3},
        {NF_REDUCE, 8, 4, 0, 1, (const int[]){1, 9, 0, 10, 11}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 6, 1, 0, (const int[]){8, 11, 3, 5, 6, 7, 2}, step5},
    },
};

/* softmax_cross_entropy_loss_with_logits_grad(float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t4; vf32 t5; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_logits[4], const vf32 in_labels[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_logits[u]);
    EACH(4, t5[u] = in_labels[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.t4, b.t4));
    LET(1, vf32, v2, a.t5 + b.t5);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_logits_at[4], char *const in_labels_at[4], const vbool *counted) {
    LET(4, vf32, in_logits, load_f32(in_logits_at[u]));
    EACH(4, HOLD(in_logits[u]));
    LET(4, vf32, in_labels, load_f32(in_labels_at[u]));
    EACH(4, HOLD(in_labels[u]));
    vf32 t4[4];
    vf32 t5[4];
    step0_body(in_logits, in_labels, t4, t5);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    if (counted) EACH(4, t5[u] = select_f32(counted[u], t5[u], step0_state_EMPTY.t5));
    LET(4, step0_state, terms, (step0_state){t4[u], t5[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_logits_tile = operands[0];
    const nf_operand in_labels_tile = operands[1];
    char *const t4_at = operands[2].data, *const t5_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_logits_at, in_labels_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (r) * in_labels_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_logits_at, in_labels_at, is_new));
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
    const nf_operand in_logits_tile = operands[0];
    const nf_operand in_labels_tile = operands[1];
    char *const t4_at = operands[2].data, *const t5_at = operands[3].data;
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
            LET(4, char *, in_logits_at, in_logits_tile.data + (r + u) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (r + u) * in_labels_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_logits_at, in_labels_at, 0));
            store_f32(t4_at + j * 4, total.t4);
            store_f32(t5_at + j * 4, total.t5);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4), load_f32(t5_at + j * 4)};
            LET(4, char *, in_logits_at, in_logits_tile.data + (last[u]) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, in_labels_at, in_labels_tile.data + (last[u]) * in_labels_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_logits_at, in_labels_at, is_new));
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

/* Step 1: reduces each slice */

typedef struct { vf32 t6; vf32 t7; } step1_state;
#define step1_state_EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vf32 t4[4], vf32 out0[4], vf32 t6[4], vf32 t7[4]) {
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
    EACH(4, out0[u] = v16[u]);
    EACH(4, t6[u] = v16[u]);
    LET(4, vbool, v40, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v41, select_f32(v40[u], v16[u], splat_f32(0.0f)));
    EACH(4, t7[u] = v41[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.t6 + b.t6);
    LET(1, vf32, v2, a.t7 + b.t7);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step1_state step1_group(char *const in_logits_at[4], char *const out0_at[4], vf32 t4_value, const vbool *counted) {
    LET(4, vf32, in_logits, load_f32(in_logits_at[u]));
    EACH(4, HOLD(in_logits[u]));
    LET(4, vf32, t4, t4_value);
    vf32 out0[4];
    vf32 t6[4];
    vf32 t7[4];
    step1_body(in_logits, t4, out0, t6, t7);
    EACH(4, store_f32(out0_at[u], out0[u]));
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step1_state_EMPTY.t6));
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step1_state_EMPTY.t7));
    LET(4, step1_state, terms, (step1_state){t6[u], t7[u]});
    return step1_append(step1_append(terms[0], terms[1]), step1_append(terms[2], terms[3]));
}

static void step1_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_logits_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand out0_tile = operands[2];
    char *const t6_at = operands[3].data, *const t7_at = operands[4].data;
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
                LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (i + u * LANES) * 4);
                run = step1_append(run, step1_group(in_logits_at, out0_at, t4, 0));
            }
            total = step1_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_logits_at, in_logits_tile.data + (r) * in_logits_tile.row + (0 + last[u]) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (0 + last[u]) * 4);
            total = step1_append(total, step1_group(in_logits_at, out0_at, t4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step1_combine(total, (step1_state){swap_f32(total.t6, distance), swap_f32(total.t7, distance)});
        store_one_f32(t6_at + r * 4, total.t6);
        store_one_f32(t7_at + r * 4, total.t7);
    }
}

static void step1_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_logits_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand out0_tile = operands[2];
    char *const t6_at = operands[3].data, *const t7_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t6_at + j * 4, step1_state_EMPTY.t6);
        store_f32(t7_at + j * 4, step1_state_EMPTY.t7);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_logits_at, in_logits_tile.data + (r + u) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r + u) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_logits_at, out0_at, t4, 0));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_logits_at, in_logits_tile.data + (last[u]) * in_logits_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (last[u]) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_logits_at, out0_at, t4, is_new));
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    const step1_state overlapping = (step1_state){load_f32(t6_at + waiting * 4), load_f32(t7_at + waiting * 4)};
    store_f32(t6_at + (tile.n - LANES) * 4, overlapping.t6);
    store_f32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
}

static void step1_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t6_at = operands[0].data, *t6_later = operands[2].data;
    char *t7_at = operands[1].data, *t7_later = operands[3].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step1_state total = step1_combine((step1_state){load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)}, (step1_state){load_f32(t6_later + j * 4), load_f32(t7_later + j * 4)});
        store_f32(t6_at + j * 4, total.t6);
        store_f32(t7_at + j * 4, total.t7);
    }
}

/* Step 2: computes one value for each slice */

INLINE void step2_body(const vf32 t6[1], const vf32 t7[1], vf32 t8[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vbool, v1, CONVERT(t6[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t6[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t7[u], v2[u]));
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vf32, v5, splat_f32(1.0f) / v4[u]);
    EACH(1, t8[u] = v5[u]);
    LET(1, vf32, v6, v3[u] * v5[u]);
    EACH(1, t9[u] = v6[u]);
    LET(1, vf32, v7, splat_f32(1.0f) + v3[u]);
    LET(1, vbool, v8, CONVERT(splat_f32(1.1754944e-38f) <= v7[u], vbool));
    LET(1, vbool, v9, CONVERT(v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v10, v8[u] & v9[u]);
    LET(1, vbool, v11, ~v10[u]);
    LET(1, vu32, v12, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v13, (vu32)v7[u] + v12[u]);
    LET(1, vu32, v14, v13[u] >> 23);
    LET(1, vu32, v15, v14[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v17, v13[u] & splat_u32(0x7fffff));
    LET(1, vu32, v18, v17[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v19, (vf32)v18[u] - splat_f32(1.0f));
    LET(1, vf32, v20, (vf32)v18[u] + splat_f32(1.0f));
    LET(1, vf32, v21, v19[u] / v20[u]);
    LET(1, vf32, v22, v21[u] * v21[u]);
    LET(1, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(1, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(1, vf32, v25, -v19[u]);
    LET(1, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(1, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(1, vf32, v28, fma_f32(v16[u], splat_f32(0.6931472f), v27[u]));
    LET(1, vf32, v29, v28[u]);
    if (__builtin_expect(any(v11[0]), 0)) {
        LET(1, vbool, v30, CONVERT(splat_f32(0.0f) < v7[u], vbool));
        LET(1, vbool, v31, CONVERT(v7[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v32, CONVERT(v7[u] < splat_f32(1.1754944e-38f), vbool));
        LET(1, vf32, v33, v7[u] * splat_f32(1.6777216e+07f));
        LET(1, vf32, v34, select_f32(v32[u], v33[u], v7[u]));
        LET(1, vu32, v35, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v36, (vu32)v34[u] + v35[u]);
        LET(1, vu32, v37, v36[u] >> 23);
        LET(1, vu32, v38, v37[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v39, (vf32)v38[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v40, v39[u] - splat_f32(24.0f));
        LET(1, vf32, v41, select_f32(v32[u], v40[u], v39[u]));
        LET(1, vu32, v42, v36[u] & splat_u32(0x7fffff));
        LET(1, vu32, v43, v42[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v44, (vf32)v43[u] - splat_f32(1.0f));
        LET(1, vf32, v45, (vf32)v43[u] + splat_f32(1.0f));
        LET(1, vf32, v46, v44[u] / v45[u]);
        LET(1, vf32, v47, v46[u] * v46[u]);
        LET(1, vf32, v48, fma_f32(splat_f32(0.29870918f), v47[u], splat_f32(0.3997758f)));
        LET(1, vf32, v49, fma_f32(v48[u], v47[u], splat_f32(0.66666776f)));
        LET(1, vf32, v50, -v44[u]);
        LET(1, vf32, v51, fma_f32(v47[u], v49[u], v50[u]));
        LET(1, vf32, v52, fma_f32(v46[u], v51[u], v44[u]));
        LET(1, vf32, v53, fma_f32(v41[u], splat_f32(0.6931472f), v52[u]));
        LET(1, vf32, v54, select_f32(v31[u], v53[u], v7[u]));
        LET(1, vbool, v55, CONVERT(v7[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v56, select_f32(v55[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(1, vf32, v57, select_f32(v30[u], v54[u], v56[u]));
        EACH(1, v29[u] = select_f32(v11[u], v57[u], v29[u]));
    }
    LET(1, vf32, v58, v7[u] - splat_f32(1.0f));
    LET(1, vf32, v59, v3[u] - v58[u]);
    LET(1, vf32, v60, v59[u] / v7[u]);
    LET(1, vu32, v61, (vu32)v60[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v62, CONVERT((vf32)v61[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v63, select_f32(v62[u], v60[u], splat_f32(0.0f)));
    LET(1, vf32, v64, v29[u] + v63[u]);
    EACH(1, t10[u] = v64[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t6_tile = operands[0];
    const nf_operand t7_tile = operands[1];
    const nf_operand t8_tile = operands[2];
    const nf_operand t9_tile = operands[3];
    const nf_operand t10_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vf32 t8;
        vf32 t9;
        vf32 t10;
        step2_body(&t6, &t7, &t8, &t9, &t10);
        store_f32(t8_tile.data + at * 4, t8);
        store_f32(t9_tile.data + at * 4, t9);
        store_f32(t10_tile.data + at * 4, t10);
    }
}

/* Step 3: maps each element */

INLINE void step3_body(const vf32 kept0[4], const vf32 t5[4], const vf32 in_labels[4], const vf32 t8[4], const vf32 t9[4], const vf32 t4[4], const vf32 in_logits[4], const vf32 t10[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, -in_labels[u]);
    LET(4, vf32, v2, fma_f32(kept0[u], t5[u], v1[u]));
    LET(4, vf32, v3, v2[u] * t8[u]);
    LET(4, vf32, v4, in_labels[u] * t9[u]);
    LET(4, vf32, v5, v3[u] - v4[u]);
    EACH(4, out0[u] = v5[u]);
    LET(4, vf32, v6, t4[u] - in_logits[u]);
    LET(4, vf32, v7, v6[u] + t10[u]);
    EACH(4, out1[u] = v7[u]);
}

static void step3(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t5_tile = operands[1];
    nf_operand in_labels_tile = operands[2];
    nf_operand t8_tile = operands[3];
    nf_operand t9_tile = operands[4];
    nf_operand t4_tile = operands[5];
    nf_operand in_logits_tile = operands[6];
    nf_operand t10_tile = operands[7];
    nf_operand out0_tile = operands[8];
    nf_operand out1_tile = operands[9];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t5_at = t5_tile.data + r * t5_tile.row;
        char *in_labels_at = in_labels_tile.data + r * in_labels_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t4_at = t4_tile.data + r * t4_tile.row;
        char *in_logits_at = in_logits_tile.data + r * in_logits_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        LET(4, vf32, t5, load_one_f32(t5_at));
        LET(4, vf32, t8, load_one_f32(t8_at));
        LET(4, vf32, t9, load_one_f32(t9_at));
        LET(4, vf32, t4, load_one_f32(t4_at));
        LET(4, vf32, t10, load_one_f32(t10_at));
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
        }
        vu32 in_labels_splat[4];
        if (!in_labels_tile.step) {
            EACH(4, in_labels_splat[u] = load_one_u32(in_labels_at));
            in_labels_at = (char *)in_labels_splat;
        }
        vu32 in_logits_splat[4];
        if (!in_logits_tile.step) {
            EACH(4, in_logits_splat[u] = load_one_u32(in_logits_at));
            in_logits_at = (char *)in_logits_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4) && is_aligned(out1_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
        vf32 out1[4], out1_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, kept0, load_f32(kept0_at + MIN(edge * end + u * LANES, tile.n - LANES) * kept0_tile.step));
            LET(4, vf32, in_labels, load_f32(in_labels_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_labels_tile.step));
            LET(4, vf32, in_logits, load_f32(in_logits_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_logits_tile.step));
            step3_body(kept0, t5, in_labels, t8, t9, t4, in_logits, t10, out0_edges[edge], out1_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        in_labels_at += start * in_labels_tile.step;
        in_logits_at += start * in_logits_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            LET(4, vf32, in_labels, load_f32(in_labels_at + u * LANES * 4));
            in_labels_at += group * in_labels_tile.step;
            LET(4, vf32, in_logits, load_f32(in_logits_at + u * LANES * 4));
            in_logits_at += group * in_logits_tile.step;
            step3_body(kept0, t5, in_labels, t8, t9, t4, in_logits, t10, out0, out1);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            if (streams) EACH(4, stream_f32(out1_at + (i + u * LANES) * 4, out1[u]));
            else EACH(4, store_f32(out1_at + (i + u * LANES) * 4, out1[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
            EACH(4, store_f32(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out1_edges[edge][u]));
        }
    }
}

static void step3_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t5_tile = operands[1];
    nf_operand in_labels_tile = operands[2];
    nf_operand t8_tile = operands[3];
    nf_operand t9_tile = operands[4];
    nf_operand t4_tile = operands[5];
    nf_operand in_logits_tile = operands[6];
    nf_operand t10_tile = operands[7];
    nf_operand out0_tile = operands[8];
    nf_operand out1_tile = operands[9];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t5_at = t5_tile.data + r * t5_tile.row;
        char *in_labels_at = in_labels_tile.data + r * in_labels_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t4_at = t4_tile.data + r * t4_tile.row;
        char *in_logits_at = in_logits_tile.data + r * in_logits_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
        }
        vu32 t5_splat[4];
        if (!t5_tile.step) {
            EACH(4, t5_splat[u] = load_one_u32(t5_at));
            t5_at = (char *)t5_splat;
        }
        vu32 in_labels_splat[4];
        if (!in_labels_tile.step) {
            EACH(4, in_labels_splat[u] = load_one_u32(in_labels_at));
            in_labels_at = (char *)in_labels_splat;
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
        vu32 t4_splat[4];
        if (!t4_tile.step) {
            EACH(4, t4_splat[u] = load_one_u32(t4_at));
            t4_at = (char *)t4_splat;
        }
        vu32 in_logits_splat[4];
        if (!in_logits_tile.step) {
            EACH(4, in_logits_splat[u] = load_one_u32(in_logits_at));
            in_logits_at = (char *)in_logits_splat;
        }
        vu32 t10_splat[4];
        if (!t10_tile.step) {
            EACH(4, t10_splat[u] = load_one_u32(t10_at));
            t10_at = (char *)t10_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4) && is_aligned(out1_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
        vf32 out1[4], out1_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, kept0, load_f32(kept0_at + MIN(edge * end + u * LANES, tile.n - LANES) * kept0_tile.step));
            LET(4, vf32, t5, load_f32(t5_at + MIN(edge * end + u * LANES, tile.n - LANES) * t5_tile.step));
            LET(4, vf32, in_labels, load_f32(in_labels_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_labels_tile.step));
            LET(4, vf32, t8, load_f32(t8_at + MIN(edge * end + u * LANES, tile.n - LANES) * t8_tile.step));
            LET(4, vf32, t9, load_f32(t9_at + MIN(edge * end + u * LANES, tile.n - LANES) * t9_tile.step));
            LET(4, vf32, t4, load_f32(t4_at + MIN(edge * end + u * LANES, tile.n - LANES) * t4_tile.step));
            LET(4, vf32, in_logits, load_f32(in_logits_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_logits_tile.step));
            LET(4, vf32, t10, load_f32(t10_at + MIN(edge * end + u * LANES, tile.n - LANES) * t10_tile.step));
            step3_body(kept0, t5, in_labels, t8, t9, t4, in_logits, t10, out0_edges[edge], out1_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        t5_at += start * t5_tile.step;
        in_labels_at += start * in_labels_tile.step;
        t8_at += start * t8_tile.step;
        t9_at += start * t9_tile.step;
        t4_at += start * t4_tile.step;
        in_logits_at += start * in_logits_tile.step;
        t10_at += start * t10_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            LET(4, vf32, t5, load_f32(t5_at + u * LANES * 4));
            t5_at += group * t5_tile.step;
            LET(4, vf32, in_labels, load_f32(in_labels_at + u * LANES * 4));
            in_labels_at += group * in_labels_tile.step;
            LET(4, vf32, t8, load_f32(t8_at + u * LANES * 4));
            t8_at += group * t8_tile.step;
            LET(4, vf32, t9, load_f32(t9_at + u * LANES * 4));
            t9_at += group * t9_tile.step;
            LET(4, vf32, t4, load_f32(t4_at + u * LANES * 4));
            t4_at += group * t4_tile.step;
            LET(4, vf32, in_logits, load_f32(in_logits_at + u * LANES * 4));
            in_logits_at += group * in_logits_tile.step;
            LET(4, vf32, t10, load_f32(t10_at + u * LANES * 4));
            t10_at += group * t10_tile.step;
            step3_body(kept0, t5, in_labels, t8, t9, t4, in_logits, t10, out0, out1);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            if (streams) EACH(4, stream_f32(out1_at + (i + u * LANES) * 4, out1[u]));
            else EACH(4, store_f32(out1_at + (i + u * LANES) * 4, out1[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
            EACH(4, store_f32(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out1_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 43,
    .array_count = 4, .temporary_count = 7, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 1, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 1, 2, (const int[]){0, 4, 2, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 3, 0, (const int[]){6, 7, 8, 9, 10}, step2},
        {NF_MAP_ELEMENTS, -1, 8, 2, 0, (const int[]){2, 5, 1, 8, 9, 4, 0, 10, 2, 3}, step3, step3_across},
    },
};

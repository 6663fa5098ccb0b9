/* softmax_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t3; vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], const vf32 in_grad[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = in_grad[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.t3, b.t3));
    LET(1, vbool, v2, CONVERT(b.t3 < a.t3, vbool));
    LET(1, vf32, v3, select_f32(v2[u], a.t4, b.t4));
    return (step0_state){v1[0], v3[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], char *const in_grad_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    LET(4, vf32, in_grad, load_f32(in_grad_at[u]));
    EACH(4, HOLD(in_grad[u]));
    vf32 t3[4];
    vf32 t4[4];
    step0_body(in_x, in_grad, t3, t4);
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step0_state_EMPTY.t3));
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t3[u], t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand in_grad_tile = operands[1];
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
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_x_at, in_grad_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_x_at, in_grad_at, is_new));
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
    const nf_operand in_grad_tile = operands[1];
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
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r + u) * in_grad_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, in_grad_at, 0));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (last[u]) * in_grad_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, in_grad_at, is_new));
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

INLINE void step1_body(const vf32 in_x[4], const vf32 t3[4], const vf32 in_grad[4], const vf32 t4[4], vf32 out0[4], vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] - t3[u]);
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
    EACH(4, t5[u] = v16[u]);
    LET(4, vf32, v40, in_grad[u] - t4[u]);
    LET(4, vf32, v41, v16[u] * v40[u]);
    EACH(4, t6[u] = v41[u]);
    LET(4, vf32, v42, v16[u] * in_grad[u]);
    EACH(4, t7[u] = v42[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.t5 + b.t5);
    LET(1, vf32, v2, a.t6 + b.t6);
    LET(1, vf32, v3, a.t7 + b.t7);
    return (step1_state){v1[0], v2[0], v3[0]};
}
#define step1_append step1_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step1_state step1_group(char *const in_x_at[4], char *const in_grad_at[4], char *const out0_at[4], vf32 t3_value, vf32 t4_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    LET(4, vf32, in_grad, load_f32(in_grad_at[u]));
    EACH(4, HOLD(in_grad[u]));
    LET(4, vf32, t3, t3_value);
    LET(4, vf32, t4, t4_value);
    vf32 out0[4];
    vf32 t5[4];
    vf32 t6[4];
    vf32 t7[4];
    step1_body(in_x, t3, in_grad, t4, out0, t5, t6, t7);
    EACH(4, store_f32(out0_at[u], out0[u]));
    if (counted) EACH(4, t5[u] = select_f32(counted[u], t5[u], step1_state_EMPTY.t5));
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step1_state_EMPTY.t6));
    if (counted) EACH(4, t7[u] = select_f32(counted[u], t7[u], step1_state_EMPTY.t7));
    LET(4, step1_state, terms, (step1_state){t5[u], t6[u], t7[u]});
    return step1_append(step1_append(terms[0], terms[1]), step1_append(terms[2], terms[3]));
}

static void step1_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    const nf_operand in_grad_tile = operands[2];
    const nf_operand t4_tile = operands[3];
    const nf_operand out0_tile = operands[4];
    char *const t5_at = operands[5].data, *const t6_at = operands[6].data, *const t7_at = operands[7].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t3 = load_one_f32(t3_tile.data + r * t3_tile.row);
        const vf32 t4 = load_one_f32(t4_tile.data + r * t4_tile.row);
        step1_state total = step1_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step1_state run = step1_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (i + u * LANES) * 4);
                LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (i + u * LANES) * 4);
                run = step1_append(run, step1_group(in_x_at, in_grad_at, out0_at, t3, t4, 0));
            }
            total = step1_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (0 + last[u]) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (0 + last[u]) * 4);
            total = step1_append(total, step1_group(in_x_at, in_grad_at, out0_at, t3, t4, is_new));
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
    const nf_operand in_x_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    const nf_operand in_grad_tile = operands[2];
    const nf_operand t4_tile = operands[3];
    const nf_operand out0_tile = operands[4];
    char *const t5_at = operands[5].data, *const t6_at = operands[6].data, *const t7_at = operands[7].data;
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
            const vf32 t3 = load_f32(t3_tile.data + column * 4);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t5_at + j * 4), load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r + u) * in_grad_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r + u) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_x_at, in_grad_at, out0_at, t3, t4, 0));
            store_f32(t5_at + j * 4, total.t5);
            store_f32(t6_at + j * 4, total.t6);
            store_f32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t3 = load_f32(t3_tile.data + column * 4);
            const vf32 t4 = load_f32(t4_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t5_at + j * 4), load_f32(t6_at + j * 4), load_f32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (last[u]) * in_grad_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (last[u]) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_x_at, in_grad_at, out0_at, t3, t4, is_new));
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

INLINE void step2_body(const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vbool t8[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t6[u], t7[u]));
    LET(1, vf32, v4, v3[u] * v1[u]);
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, ~v6[u]);
    EACH(1, t8[u] = v7[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t5_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    const nf_operand t7_tile = operands[2];
    const nf_operand t8_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vbool t8;
        step2_body(&t5, &t6, &t7, &t8);
        store_bool(t8_tile.data + at * 1, t8);
    }
}

/* Step 3: computes one value for each slice, if t8 */

INLINE void step3_body(const vf32 t5[1], const vf32 t4[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    EACH(1, t9[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t4[u], splat_f32(0.0f)));
    EACH(1, t10[u] = v3[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t5_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand t9_tile = operands[2];
    const nf_operand t10_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vf32 t9;
        vf32 t10;
        step3_body(&t5, &t4, &t9, &t10);
        store_f32(t9_tile.data + at * 4, t9);
        store_f32(t10_tile.data + at * 4, t10);
    }
}

/* Step 4: reduces each slice, if t8 */

typedef struct { vf32 t11; } step4_state;
#define step4_state_EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 kept0[4], const vf32 t9[4], const vf32 in_grad[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vf32, v1, kept0[u] * t9[u]);
    LET(4, vf32, v2, in_grad[u] - t10[u]);
    LET(4, vf32, v3, v1[u] * v2[u]);
    EACH(4, t11[u] = v3[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.t11 + b.t11);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step4_state step4_group(char *const kept0_at[4], char *const in_grad_at[4], vf32 t9_value, vf32 t10_value, const vbool *counted) {
    LET(4, vf32, kept0, load_f32(kept0_at[u]));
    LET(4, vf32, in_grad, load_f32(in_grad_at[u]));
    LET(4, vf32, t9, t9_value);
    LET(4, vf32, t10, t10_value);
    vf32 t11[4];
    step4_body(kept0, t9, in_grad, t10, t11);
    if (counted) EACH(4, t11[u] = select_f32(counted[u], t11[u], step4_state_EMPTY.t11));
    LET(4, step4_state, terms, (step4_state){t11[u]});
    return step4_append(step4_append(terms[0], terms[1]), step4_append(terms[2], terms[3]));
}

static void step4_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand kept0_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand in_grad_tile = operands[2];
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
                LET(4, char *, kept0_at, kept0_tile.data + (r) * kept0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (i + u * LANES) * 4);
                run = step4_append(run, step4_group(kept0_at, in_grad_at, t9, t10, 0));
            }
            total = step4_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, kept0_at, kept0_tile.data + (r) * kept0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r) * in_grad_tile.row + (0 + last[u]) * 4);
            total = step4_append(total, step4_group(kept0_at, in_grad_at, t9, t10, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step4_combine(total, (step4_state){swap_f32(total.t11, distance)});
        store_one_f32(t11_at + r * 4, total.t11);
    }
}

static void step4_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand kept0_tile = operands[0];
    const nf_operand t9_tile = operands[1];
    const nf_operand in_grad_tile = operands[2];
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
            LET(4, char *, kept0_at, kept0_tile.data + (r + u) * kept0_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (r + u) * in_grad_tile.row + (column + 0) * 4);
            total = step4_append(total, step4_group(kept0_at, in_grad_at, t9, t10, 0));
            store_f32(t11_at + j * 4, total.t11);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t9 = load_f32(t9_tile.data + column * 4);
            const vf32 t10 = load_f32(t10_tile.data + column * 4);
            step4_state total = (step4_state){load_f32(t11_at + j * 4)};
            LET(4, char *, kept0_at, kept0_tile.data + (last[u]) * kept0_tile.row + (column + 0) * 4);
            LET(4, char *, in_grad_at, in_grad_tile.data + (last[u]) * in_grad_tile.row + (column + 0) * 4);
            total = step4_append(total, step4_group(kept0_at, in_grad_at, t9, t10, is_new));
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

INLINE void step5_body(const vf32 t5[1], const vf32 t4[1], const vbool t8[1], const vf32 t11[1], const vf32 t6[1], const vf32 t7[1], vf32 t12[1], vf32 t13[1], vf32 t14[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    EACH(1, t12[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t4[u], splat_f32(0.0f)));
    EACH(1, t13[u] = v3[u]);
    LET(1, vf32, v4, select_f32(v2[u], t6[u], t7[u]));
    LET(1, vf32, v5, v4[u] * v1[u]);
    LET(1, vf32, v6, v5[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v6[u] = select_f32(t8[u], t11[u], v6[u]));
    }
    EACH(1, t14[u] = v6[u]);
}

static void step5(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t5_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand t8_tile = operands[2];
    const nf_operand t11_tile = operands[3];
    const nf_operand t6_tile = operands[4];
    const nf_operand t7_tile = operands[5];
    const nf_operand t12_tile = operands[6];
    const nf_operand t13_tile = operands[7];
    const nf_operand t14_tile = operands[8];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t5 = LOAD_OR_SPLAT(f32, t5_tile, at);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vbool t8 = LOAD_OR_SPLAT(bool, t8_tile, at);
        const vf32 t11 = LOAD_OR_SPLAT(f32, t11_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        const vf32 t7 = LOAD_OR_SPLAT(f32, t7_tile, at);
        vf32 t12;
        vf32 t13;
        vf32 t14;
        step5_body(&t5, &t4, &t8, &t11, &t6, &t7, &t12, &t13, &t14);
        store_f32(t12_tile.data + at * 4, t12);
        store_f32(t13_tile.data + at * 4, t13);
        store_f32(t14_tile.data + at * 4, t14);
    }
}

/* Step 6: maps each element */

INLINE void step6_body(const vf32 kept0[4], const vf32 t12[4], const vf32 in_grad[4], const vf32 t13[4], const vf32 t14[4], vf32 out0[4]) {
    LET(4, vf32, v1, kept0[u] * t12[u]);
    LET(4, vf32, v2, in_grad[u] - t13[u]);
    LET(4, vf32, v3, v2[u] - t14[u]);
    LET(4, vf32, v4, v1[u] * v3[u]);
    EACH(4, out0[u] = v4[u]);
}

static void step6(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t12_tile = operands[1];
    nf_operand in_grad_tile = operands[2];
    nf_operand t13_tile = operands[3];
    nf_operand t14_tile = operands[4];
    nf_operand out0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *t13_at = t13_tile.data + r * t13_tile.row;
        char *t14_at = t14_tile.data + r * t14_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vf32, t12, load_one_f32(t12_at));
        LET(4, vf32, t13, load_one_f32(t13_at));
        LET(4, vf32, t14, load_one_f32(t14_at));
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
        }
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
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
            LET(4, vf32, kept0, load_f32(kept0_at + MIN(edge * end + u * LANES, tile.n - LANES) * kept0_tile.step));
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            step6_body(kept0, t12, in_grad, t13, t14, out0_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        in_grad_at += start * in_grad_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            step6_body(kept0, t12, in_grad, t13, t14, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step6_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t12_tile = operands[1];
    nf_operand in_grad_tile = operands[2];
    nf_operand t13_tile = operands[3];
    nf_operand t14_tile = operands[4];
    nf_operand out0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t12_at = t12_tile.data + r * t12_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *t13_at = t13_tile.data + r * t13_tile.row;
        char *t14_at = t14_tile.data + r * t14_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
        }
        vu32 t12_splat[4];
        if (!t12_tile.step) {
            EACH(4, t12_splat[u] = load_one_u32(t12_at));
            t12_at = (char *)t12_splat;
        }
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
        }
        vu32 t13_splat[4];
        if (!t13_tile.step) {
            EACH(4, t13_splat[u] = load_one_u32(t13_at));
            t13_at = (char *)t13_splat;
        }
        vu32 t14_splat[4];
        if (!t14_tile.step) {
            EACH(4, t14_splat[u] = load_one_u32(t14_at));
            t14_at = (char *)t14_splat;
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
            LET(4, vf32, kept0, load_f32(kept0_at + MIN(edge * end + u * LANES, tile.n - LANES) * kept0_tile.step));
            LET(4, vf32, t12, load_f32(t12_at + MIN(edge * end + u * LANES, tile.n - LANES) * t12_tile.step));
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            LET(4, vf32, t13, load_f32(t13_at + MIN(edge * end + u * LANES, tile.n - LANES) * t13_tile.step));
            LET(4, vf32, t14, load_f32(t14_at + MIN(edge * end + u * LANES, tile.n - LANES) * t14_tile.step));
            step6_body(kept0, t12, in_grad, t13, t14, out0_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        t12_at += start * t12_tile.step;
        in_grad_at += start * in_grad_tile.step;
        t13_at += start * t13_tile.step;
        t14_at += start * t14_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            LET(4, vf32, t12, load_f32(t12_at + u * LANES * 4));
            t12_at += group * t12_tile.step;
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            LET(4, vf32, t13, load_f32(t13_at + u * LANES * 4));
            t13_at += group * t13_tile.step;
            LET(4, vf32, t14, load_f32(t14_at + u * LANES * 4));
            t14_at += group * t14_tile.step;
            step6_body(kept0, t12, in_grad, t13, t14, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 40,
    .array_count = 3, .temporary_count = 12, .step_count = 7,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 1, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 4, 1, 3, (const int[]){0, 3, 1, 4, 2, 5, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){5, 6, 7, 8}, step2},
        {NF_MAP_SLICES, 8, 2, 2, 0, (const int[]){5, 4, 9, 10}, step3},
        {NF_REDUCE, 8, 4, 0, 1, (const int[]){2, 9, 1, 10, 11}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 6, 3, 0, (const int[]){5, 4, 8, 11, 6, 7, 12, 13, 14}, step5},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){2, 12, 1, 13, 14, 2}, step6, step6_across},
    },
};

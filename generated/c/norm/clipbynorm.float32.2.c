/* clipbynorm(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t3; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t3[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    vf32 t3[4];
    step0_body(in_x, t3);
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step0_state_EMPTY.t3));
    LET(4, step0_state, terms, (step0_state){t3[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data;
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
            total = step0_combine(total, (step0_state){swap_f32(total.t3, distance)});
        store_one_f32(t3_at + r * 4, total.t3);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t3_at + j * 4, step0_state_EMPTY.t3);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, 0));
            store_f32(t3_at + j * 4, total.t3);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
            store_f32(t3_at + j * 4, total.t3);
        }
    const step0_state overlapping = (step0_state){load_f32(t3_at + waiting * 4)};
    store_f32(t3_at + (tile.n - LANES) * 4, overlapping.t3);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t3_at + j * 4)}, (step0_state){load_f32(t3_later + j * 4)});
        store_f32(t3_at + j * 4, total.t3);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t3[1], vbool t4[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t4[u] = v3[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        vbool t4;
        step1_body(&t3, &t4);
        store_bool(t4_tile.data + at * 1, t4);
    }
}

/* Step 2: computes one value for each slice, if t4 */

INLINE void step2_body(const vf32 t3[1], vf32 t5[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t5[u] = v5[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        vf32 t5;
        step2_body(&t3, &t5);
        store_f32(t5_tile.data + at * 4, t5);
    }
}

/* Step 3: reduces each slice, if t4 */

typedef struct { vf32 t6; } step3_state;
#define step3_state_EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] * t5[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.t6 + b.t6);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step3_state step3_group(char *const in_x_at[4], vf32 t5_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t5, t5_value);
    vf32 t6[4];
    step3_body(in_x, t5, t6);
    if (counted) EACH(4, t6[u] = select_f32(counted[u], t6[u], step3_state_EMPTY.t6));
    LET(4, step3_state, terms, (step3_state){t6[u]});
    return step3_append(step3_append(terms[0], terms[1]), step3_append(terms[2], terms[3]));
}

static void step3_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    char *const t6_at = operands[2].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t5 = load_one_f32(t5_tile.data + r * t5_tile.row);
        step3_state total = step3_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step3_state run = step3_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                run = step3_append(run, step3_group(in_x_at, t5, 0));
            }
            total = step3_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            total = step3_append(total, step3_group(in_x_at, t5, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step3_combine(total, (step3_state){swap_f32(total.t6, distance)});
        store_one_f32(t6_at + r * 4, total.t6);
    }
}

static void step3_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t5_tile = operands[1];
    char *const t6_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t6_at + j * 4, step3_state_EMPTY.t6);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t5 = load_f32(t5_tile.data + column * 4);
            step3_state total = (step3_state){load_f32(t6_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step3_append(total, step3_group(in_x_at, t5, 0));
            store_f32(t6_at + j * 4, total.t6);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t5 = load_f32(t5_tile.data + column * 4);
            step3_state total = (step3_state){load_f32(t6_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step3_append(total, step3_group(in_x_at, t5, is_new));
            store_f32(t6_at + j * 4, total.t6);
        }
    const step3_state overlapping = (step3_state){load_f32(t6_at + waiting * 4)};
    store_f32(t6_at + (tile.n - LANES) * 4, overlapping.t6);
}

static void step3_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t6_at = operands[0].data, *t6_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step3_state total = step3_combine((step3_state){load_f32(t6_at + j * 4)}, (step3_state){load_f32(t6_later + j * 4)});
        store_f32(t6_at + j * 4, total.t6);
    }
}

/* Step 4: computes one value for each slice */

INLINE void step4_body(const vf32 in_clip[1], const vf32 t3[1], const vbool t4[1], const vf32 t6[1], vbool t7[1], vf32 t8[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    LET(1, vf32, v6, in_clip[u] * v5[u]);
    LET(1, vf32, v7, t3[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        EACH(1, v7[u] = select_f32(t4[u], t6[u], v7[u]));
    }
    LET(1, vf32, v8, sqrt_f32(v7[u]));
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vf32, v10, select_f32(v9[u], in_clip[u], splat_f32(1.0f)));
    LET(1, vf32, v11, select_f32(v9[u], v8[u], splat_f32(1.0f)));
    LET(1, vf32, v12, v10[u] / v11[u]);
    LET(1, vu32, v13, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v14, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v13[u], vbool));
    LET(1, vu32, v15, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v16, CONVERT((vf32)v15[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v17, v14[u] & v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], v5[u], splat_f32(1.0f)));
    LET(1, vf32, v19, v12[u] * v18[u]);
    LET(1, vu32, v20, (vu32)v19[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v21, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v20[u], vbool));
    LET(1, vu32, v22, (vu32)v19[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v23, CONVERT((vf32)v22[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v24, v21[u] & v23[u]);
    LET(1, vbool, v25, v17[u] & v24[u]);
    LET(1, vbool, v26, ~v25[u]);
    LET(1, vbool, v27, CONVERT(v10[u] != splat_f32(0.0f), vbool));
    LET(1, vbool, v28, v26[u] & v27[u]);
    EACH(1, t7[u] = v28[u]);
    LET(1, vu32, v29, (vu32)v10[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v30, CONVERT((vf32)v29[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v31, v10[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v32, select_f32(v30[u], v31[u], v10[u]));
    LET(1, vu32, v33, (vu32)v32[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v34, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v33[u], vbool));
    LET(1, vu32, v35, (vu32)v32[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v36, CONVERT((vf32)v35[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v37, v34[u] & v36[u]);
    LET(1, vu32, v38, (vu32)v32[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v39, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v40, (vu32)(vf32)v38[u] + v39[u]);
    LET(1, vu32, v41, v40[u] & splat_u32(0x7fffff));
    LET(1, vu32, v42, v41[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v43, (vu32)v10[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v44, (vu32)v10[u] ^ (vu32)(vf32)v43[u]);
    LET(1, vu32, v45, (vu32)(vf32)v42[u] | v44[u]);
    LET(1, vf32, v46, select_f32(v37[u], (vf32)v45[u], v10[u]));
    LET(1, vu32, v47, (vu32)v11[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v48, CONVERT((vf32)v47[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v49, v11[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v50, select_f32(v48[u], v49[u], v11[u]));
    LET(1, vu32, v51, (vu32)v50[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v52, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v51[u], vbool));
    LET(1, vu32, v53, (vu32)v50[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v54, CONVERT((vf32)v53[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v55, v52[u] & v54[u]);
    LET(1, vu32, v56, (vu32)v50[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v57, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v58, (vu32)(vf32)v56[u] + v57[u]);
    LET(1, vu32, v59, v58[u] & splat_u32(0x7fffff));
    LET(1, vu32, v60, v59[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v61, (vu32)v11[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v62, (vu32)v11[u] ^ (vu32)(vf32)v61[u]);
    LET(1, vu32, v63, (vu32)(vf32)v60[u] | v62[u]);
    LET(1, vf32, v64, select_f32(v55[u], (vf32)v63[u], v11[u]));
    LET(1, vf32, v65, v46[u] / v64[u]);
    EACH(1, t8[u] = v65[u]);
    LET(1, vu32, v66, v40[u] >> 23);
    LET(1, vu32, v67, v66[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v68, (vf32)v67[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v69, v68[u] - splat_f32(24.0f));
    LET(1, vf32, v70, select_f32(v30[u], v69[u], v68[u]));
    LET(1, vf32, v71, select_f32(v37[u], v70[u], splat_f32(0.0f)));
    LET(1, vu32, v72, v58[u] >> 23);
    LET(1, vu32, v73, v72[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v74, (vf32)v73[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v75, v74[u] - splat_f32(24.0f));
    LET(1, vf32, v76, select_f32(v48[u], v75[u], v74[u]));
    LET(1, vf32, v77, select_f32(v55[u], v76[u], splat_f32(0.0f)));
    LET(1, vf32, v78, v71[u] - v77[u]);
    LET(1, vu32, v79, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v80, (vu32)v18[u] + v79[u]);
    LET(1, vu32, v81, v80[u] >> 23);
    LET(1, vu32, v82, v81[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v83, (vf32)v82[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v84, v78[u] + v83[u]);
    EACH(1, t9[u] = v84[u]);
    EACH(1, t10[u] = v19[u]);
}

static void step4(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand in_clip_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    const nf_operand t4_tile = operands[2];
    const nf_operand t6_tile = operands[3];
    const nf_operand t7_tile = operands[4];
    const nf_operand t8_tile = operands[5];
    const nf_operand t9_tile = operands[6];
    const nf_operand t10_tile = operands[7];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 in_clip = LOAD_OR_SPLAT(f32, in_clip_tile, at);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        const vbool t4 = LOAD_OR_SPLAT(bool, t4_tile, at);
        const vf32 t6 = LOAD_OR_SPLAT(f32, t6_tile, at);
        vbool t7;
        vf32 t8;
        vf32 t9;
        vf32 t10;
        step4_body(&in_clip, &t3, &t4, &t6, &t7, &t8, &t9, &t10);
        store_bool(t7_tile.data + at * 1, t7);
        store_f32(t8_tile.data + at * 4, t8);
        store_f32(t9_tile.data + at * 4, t9);
        store_f32(t10_tile.data + at * 4, t10);
    }
}

/* Step 5: maps each element */

INLINE void step5_body(const vbool t7[4], const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 t10[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t10[u]);
    LET(4, vf32, v2, v1[u]);
    if (__builtin_expect(any(t7[0] | t7[1] | t7[2] | t7[3]), 0)) {
        LET(4, vu32, v3, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v4, CONVERT((vf32)v3[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v5, in_x[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v6, select_f32(v4[u], v5[u], in_x[u]));
        LET(4, vu32, v7, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v8, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v7[u], vbool));
        LET(4, vu32, v9, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v11, v8[u] & v10[u]);
        LET(4, vu32, v12, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v13, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
        LET(4, vu32, v14, (vu32)(vf32)v12[u] + v13[u]);
        LET(4, vu32, v15, v14[u] & splat_u32(0x7fffff));
        LET(4, vu32, v16, v15[u] + (vu32)splat_f32(1.0f));
        LET(4, vu32, v17, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vu32, v18, (vu32)in_x[u] ^ (vu32)(vf32)v17[u]);
        LET(4, vu32, v19, (vu32)(vf32)v16[u] | v18[u]);
        LET(4, vf32, v20, select_f32(v11[u], (vf32)v19[u], in_x[u]));
        LET(4, vf32, v21, v20[u] * t8[u]);
        LET(4, vu32, v22, v14[u] >> 23);
        LET(4, vu32, v23, v22[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v24, (vf32)v23[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v25, v24[u] - splat_f32(24.0f));
        LET(4, vf32, v26, select_f32(v4[u], v25[u], v24[u]));
        LET(4, vf32, v27, select_f32(v11[u], v26[u], splat_f32(0.0f)));
        LET(4, vf32, v28, v27[u] + t9[u]);
        LET(4, vf32, v29, larger_f32(v28[u], splat_f32(-252.0f)));
        LET(4, vf32, v30, smaller_f32(v29[u], splat_f32(252.0f)));
        LET(4, vf32, v31, fma_f32(v30[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v32, v31[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v33, v32[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v34, (vu32)v33[u] << 23);
        LET(4, vf32, v35, v21[u] * (vf32)v34[u]);
        LET(4, vf32, v36, v30[u] - v32[u]);
        LET(4, vf32, v37, v36[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v38, (vu32)v37[u] << 23);
        LET(4, vf32, v39, v35[u] * (vf32)v38[u]);
        EACH(4, v2[u] = select_f32(t7[u], v39[u], v2[u]));
    }
    EACH(4, out0[u] = v2[u]);
}

static void step5(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t7_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand t8_tile = operands[2];
    nf_operand t9_tile = operands[3];
    nf_operand t10_tile = operands[4];
    nf_operand out0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t7_at = t7_tile.data + r * t7_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vbool, t7, load_one_bool(t7_at));
        LET(4, vf32, t8, load_one_f32(t8_at));
        LET(4, vf32, t9, load_one_f32(t9_at));
        LET(4, vf32, t10, load_one_f32(t10_at));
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
            step5_body(t7, in_x, t8, t9, t10, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step5_body(t7, in_x, t8, t9, t10, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step5_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t7_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand t8_tile = operands[2];
    nf_operand t9_tile = operands[3];
    nf_operand t10_tile = operands[4];
    nf_operand out0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t7_at = t7_tile.data + r * t7_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *t10_at = t10_tile.data + r * t10_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu8 t7_splat[4];
        if (!t7_tile.step) {
            EACH(4, t7_splat[u] = load_one_u8(t7_at));
            t7_at = (char *)t7_splat;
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vbool, t7, load_bool(t7_at + MIN(edge * end + u * LANES, tile.n - LANES) * t7_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, t8, load_f32(t8_at + MIN(edge * end + u * LANES, tile.n - LANES) * t8_tile.step));
            LET(4, vf32, t9, load_f32(t9_at + MIN(edge * end + u * LANES, tile.n - LANES) * t9_tile.step));
            LET(4, vf32, t10, load_f32(t10_at + MIN(edge * end + u * LANES, tile.n - LANES) * t10_tile.step));
            step5_body(t7, in_x, t8, t9, t10, out0_edges[edge]);
        }
        t7_at += start * t7_tile.step;
        in_x_at += start * in_x_tile.step;
        t8_at += start * t8_tile.step;
        t9_at += start * t9_tile.step;
        t10_at += start * t10_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vbool, t7, load_bool(t7_at + u * LANES * 1));
            t7_at += group * t7_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, t8, load_f32(t8_at + u * LANES * 4));
            t8_at += group * t8_tile.step;
            LET(4, vf32, t9, load_f32(t9_at + u * LANES * 4));
            t9_at += group * t9_tile.step;
            LET(4, vf32, t10, load_f32(t10_at + u * LANES * 4));
            t10_at += group * t10_tile.step;
            step5_body(t7, in_x, t8, t9, t10, out0);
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
    .array_count = 3, .temporary_count = 8, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 4}, step1},
        {NF_MAP_SLICES, 4, 1, 1, 0, (const int[]){3, 5}, step2},
        {NF_REDUCE, 4, 2, 0, 1, (const int[]){0, 5, 6}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 4, 4, 0, (const int[]){1, 3, 4, 6, 7, 8, 9, 10}, step4},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){7, 0, 8, 9, 10, 2}, step5, step5_across},
    },
};

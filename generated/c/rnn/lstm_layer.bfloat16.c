/* any_of(is_bad_length, float64, float64) -> bool */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vbool t3; } step0_state;
#define step0_state_EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vf64 in_x1[4], const vf64 in_x2[4], vbool t3[4]) {
    LET(4, vbool, v1, CONVERT(splat_f64(0.0) <= in_x1[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x1[u] <= in_x2[u], vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vu64, v4, (vu64)in_x1[u] & splat_u64(0x7fffffffffffffff));
    LET(4, vbool, v5, CONVERT((vf64)v4[u] < splat_f64(4503599627370496.0), vbool));
    LET(4, vf64, v6, (vf64)v4[u] + splat_f64(4503599627370496.0));
    LET(4, vf64, v7, v6[u] - splat_f64(4503599627370496.0));
    LET(4, vf64, v8, select_f64(v5[u], v7[u], (vf64)v4[u]));
    LET(4, vu64, v9, (vu64)in_x1[u] & splat_u64(0x7fffffffffffffff));
    LET(4, vu64, v10, (vu64)in_x1[u] ^ (vu64)(vf64)v9[u]);
    LET(4, vu64, v11, (vu64)v8[u] | v10[u]);
    LET(4, vbool, v12, CONVERT(in_x1[u] < (vf64)v11[u], vbool));
    LET(4, vf64, v13, (vf64)v11[u] - splat_f64(1.0));
    LET(4, vf64, v14, select_f64(v12[u], v13[u], (vf64)v11[u]));
    LET(4, vbool, v15, CONVERT(v14[u] == in_x1[u], vbool));
    LET(4, vbool, v16, v3[u] & v15[u]);
    LET(4, vbool, v17, ~v16[u]);
    EACH(4, t3[u] = v17[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.t3 | b.t3);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x1_at[4], char *const in_x2_at[4], const vbool *counted) {
    LET(4, vf64, in_x1, load_f64(in_x1_at[u]));
    LET(4, vf64, in_x2, load_f64(in_x2_at[u]));
    vbool t3[4];
    step0_body(in_x1, in_x2, t3);
    if (counted) EACH(4, t3[u] = select_bool(counted[u], t3[u], step0_state_EMPTY.t3));
    LET(4, step0_state, terms, (step0_state){t3[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x1_tile = operands[0];
    const nf_operand in_x2_tile = operands[1];
    char *const t3_at = operands[2].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x1_at, in_x1_tile.data + (r) * in_x1_tile.row + (i + u * LANES) * 8);
                LET(4, char *, in_x2_at, in_x2_tile.data + (r) * in_x2_tile.row + (i + u * LANES) * 8);
                run = step0_append(run, step0_group(in_x1_at, in_x2_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x1_at, in_x1_tile.data + (r) * in_x1_tile.row + (0 + last[u]) * 8);
            LET(4, char *, in_x2_at, in_x2_tile.data + (r) * in_x2_tile.row + (0 + last[u]) * 8);
            total = step0_append(total, step0_group(in_x1_at, in_x2_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_bool(total.t3, distance)});
        store_one_bool(t3_at + r * 1, total.t3);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x1_tile = operands[0];
    const nf_operand in_x2_tile = operands[1];
    char *const t3_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_bool(t3_at + j * 1, step0_state_EMPTY.t3);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_bool(t3_at + j * 1)};
            LET(4, char *, in_x1_at, in_x1_tile.data + (r + u) * in_x1_tile.row + (column + 0) * 8);
            LET(4, char *, in_x2_at, in_x2_tile.data + (r + u) * in_x2_tile.row + (column + 0) * 8);
            total = step0_append(total, step0_group(in_x1_at, in_x2_at, 0));
            store_bool(t3_at + j * 1, total.t3);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_bool(t3_at + j * 1)};
            LET(4, char *, in_x1_at, in_x1_tile.data + (last[u]) * in_x1_tile.row + (column + 0) * 8);
            LET(4, char *, in_x2_at, in_x2_tile.data + (last[u]) * in_x2_tile.row + (column + 0) * 8);
            total = step0_append(total, step0_group(in_x1_at, in_x2_at, is_new));
            store_bool(t3_at + j * 1, total.t3);
        }
    const step0_state overlapping = (step0_state){load_bool(t3_at + waiting * 1)};
    store_bool(t3_at + (tile.n - LANES) * 1, overlapping.t3);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_bool(t3_at + j * 1)}, (step0_state){load_bool(t3_later + j * 1)});
        store_bool(t3_at + j * 1, total.t3);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vbool t3[1], vbool out0[1]) {
    EACH(1, out0[u] = t3[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand out0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t3 = LOAD_OR_SPLAT(bool, t3_tile, at);
        vbool out0;
        step1_body(&t3, &out0);
        store_bool(out0_tile.data + at * 1, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 40,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 1, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 2}, step1},
    },
};

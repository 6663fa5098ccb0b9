/* all_within(float32, float32, float32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vbool t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_bool(1)}

INLINE void step0_body(const vf32 in_center[4], const vf32 in_half_width[4], const vf32 in_point[4], vbool t4[4]) {
    LET(4, vf32, v1, in_center[u] - in_half_width[u]);
    LET(4, vbool, v2, CONVERT(v1[u] <= in_point[u], vbool));
    LET(4, vf32, v3, in_center[u] + in_half_width[u]);
    LET(4, vbool, v4, CONVERT(in_point[u] <= v3[u], vbool));
    LET(4, vbool, v5, v2[u] & v4[u]);
    EACH(4, t4[u] = v5[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.t4 & b.t4);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_center_at[4], char *const in_half_width_at[4], char *const in_point_at[4], const vbool *counted) {
    LET(4, vf32, in_center, load_f32(in_center_at[u]));
    LET(4, vf32, in_half_width, load_f32(in_half_width_at[u]));
    LET(4, vf32, in_point, load_f32(in_point_at[u]));
    vbool t4[4];
    step0_body(in_center, in_half_width, in_point, t4);
    if (counted) EACH(4, t4[u] = select_bool(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_center_tile = operands[0];
    const nf_operand in_half_width_tile = operands[1];
    const nf_operand in_point_tile = operands[2];
    char *const t4_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_center_at, in_center_tile.data + (r) * in_center_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_half_width_at, in_half_width_tile.data + (r) * in_half_width_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_point_at, in_point_tile.data + (r) * in_point_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_center_at, in_half_width_at, in_point_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_center_at, in_center_tile.data + (r) * in_center_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_half_width_at, in_half_width_tile.data + (r) * in_half_width_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_point_at, in_point_tile.data + (r) * in_point_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_center_at, in_half_width_at, in_point_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_bool(total.t4, distance)});
        store_one_bool(t4_at + r * 1, total.t4);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_center_tile = operands[0];
    const nf_operand in_half_width_tile = operands[1];
    const nf_operand in_point_tile = operands[2];
    char *const t4_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_bool(t4_at + j * 1, step0_state_EMPTY.t4);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_bool(t4_at + j * 1)};
            LET(4, char *, in_center_at, in_center_tile.data + (r + u) * in_center_tile.row + (column + 0) * 4);
            LET(4, char *, in_half_width_at, in_half_width_tile.data + (r + u) * in_half_width_tile.row + (column + 0) * 4);
            LET(4, char *, in_point_at, in_point_tile.data + (r + u) * in_point_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_center_at, in_half_width_at, in_point_at, 0));
            store_bool(t4_at + j * 1, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_bool(t4_at + j * 1)};
            LET(4, char *, in_center_at, in_center_tile.data + (last[u]) * in_center_tile.row + (column + 0) * 4);
            LET(4, char *, in_half_width_at, in_half_width_tile.data + (last[u]) * in_half_width_tile.row + (column + 0) * 4);
            LET(4, char *, in_point_at, in_point_tile.data + (last[u]) * in_point_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_center_at, in_half_width_at, in_point_at, is_new));
            store_bool(t4_at + j * 1, total.t4);
        }
    const step0_state overlapping = (step0_state){load_bool(t4_at + waiting * 1)};
    store_bool(t4_at + (tile.n - LANES) * 1, overlapping.t4);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t4_at = operands[0].data, *t4_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_bool(t4_at + j * 1)}, (step0_state){load_bool(t4_later + j * 1)});
        store_bool(t4_at + j * 1, total.t4);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vbool t4[1], vbool out0[1]) {
    EACH(1, out0[u] = t4[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand out0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t4 = LOAD_OR_SPLAT(bool, t4_tile, at);
        vbool out0;
        step1_body(&t4, &out0);
        store_bool(out0_tile.data + at * 1, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 9,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){0, 1, 2, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, step1},
    },
};

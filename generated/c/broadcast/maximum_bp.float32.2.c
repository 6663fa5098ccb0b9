/* total_of(share, maximum_bp, 0, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x3[4], const vf32 in_x5[4], vf32 t4[4]) {
    LET(4, vbool, v1, CONVERT(in_x4[u] <= in_x3[u], vbool));
    LET(4, vf32, v2, select_f32(v1[u], in_x5[u], splat_f32(0.0f)));
    EACH(4, t4[u] = v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t4 + b.t4);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x4_at[4], char *const in_x3_at[4], char *const in_x5_at[4], const vbool *counted) {
    LET(4, vf32, in_x4, load_f32(in_x4_at[u]));
    LET(4, vf32, in_x3, load_f32(in_x3_at[u]));
    LET(4, vf32, in_x5, load_f32(in_x5_at[u]));
    vf32 t4[4];
    step0_body(in_x4, in_x3, in_x5, t4);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x4_tile = operands[0];
    const nf_operand in_x3_tile = operands[1];
    const nf_operand in_x5_tile = operands[2];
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
                LET(4, char *, in_x4_at, in_x4_tile.data + (r) * in_x4_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_x3_at, in_x3_tile.data + (r) * in_x3_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_x5_at, in_x5_tile.data + (r) * in_x5_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_x4_at, in_x3_at, in_x5_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x4_at, in_x4_tile.data + (r) * in_x4_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (r) * in_x3_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_x5_at, in_x5_tile.data + (r) * in_x5_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_x4_at, in_x3_at, in_x5_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_f32(total.t4, distance)});
        store_one_f32(t4_at + r * 4, total.t4);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x4_tile = operands[0];
    const nf_operand in_x3_tile = operands[1];
    const nf_operand in_x5_tile = operands[2];
    char *const t4_at = operands[3].data;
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
            LET(4, char *, in_x4_at, in_x4_tile.data + (r + u) * in_x4_tile.row + (column + 0) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (r + u) * in_x3_tile.row + (column + 0) * 4);
            LET(4, char *, in_x5_at, in_x5_tile.data + (r + u) * in_x5_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x4_at, in_x3_at, in_x5_at, 0));
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x4_at, in_x4_tile.data + (last[u]) * in_x4_tile.row + (column + 0) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (last[u]) * in_x3_tile.row + (column + 0) * 4);
            LET(4, char *, in_x5_at, in_x5_tile.data + (last[u]) * in_x5_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x4_at, in_x3_at, in_x5_at, is_new));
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

INLINE void step1_body(const vf32 t4[1], vf32 out0[1]) {
    EACH(1, out0[u] = t4[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand out0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vf32 out0;
        step1_body(&t4, &out0);
        store_f32(out0_tile.data + at * 4, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){1, 0, 2, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, step1},
    },
};

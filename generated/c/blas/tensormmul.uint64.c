/* dot(uint64, uint64) -> uint64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vu64 t3; } step0_state;
#define step0_state_EMPTY (step0_state){splat_u64(0)}

INLINE void step0_body(const vu64 in_a[4], const vu64 in_b[4], vu64 t3[4]) {
    LET(4, vu64, v1, in_a[u] * in_b[u]);
    EACH(4, t3[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vu64, v1, a.t3 + b.t3);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_a_at[4], char *const in_b_at[4], const vbool *counted) {
    LET(4, vu64, in_a, load_u64(in_a_at[u]));
    LET(4, vu64, in_b, load_u64(in_b_at[u]));
    vu64 t3[4];
    step0_body(in_a, in_b, t3);
    if (counted) EACH(4, t3[u] = select_u64(counted[u], t3[u], step0_state_EMPTY.t3));
    LET(4, step0_state, terms, (step0_state){t3[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_a_tile = operands[0];
    const nf_operand in_b_tile = operands[1];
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
                LET(4, char *, in_a_at, in_a_tile.data + (r) * in_a_tile.row + (i + u * LANES) * 8);
                LET(4, char *, in_b_at, in_b_tile.data + (r) * in_b_tile.row + (i + u * LANES) * 8);
                run = step0_append(run, step0_group(in_a_at, in_b_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_a_at, in_a_tile.data + (r) * in_a_tile.row + (0 + last[u]) * 8);
            LET(4, char *, in_b_at, in_b_tile.data + (r) * in_b_tile.row + (0 + last[u]) * 8);
            total = step0_append(total, step0_group(in_a_at, in_b_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_u64(total.t3, distance)});
        store_one_u64(t3_at + r * 8, total.t3);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_a_tile = operands[0];
    const nf_operand in_b_tile = operands[1];
    char *const t3_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_u64(t3_at + j * 8, step0_state_EMPTY.t3);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_u64(t3_at + j * 8)};
            LET(4, char *, in_a_at, in_a_tile.data + (r + u) * in_a_tile.row + (column + 0) * 8);
            LET(4, char *, in_b_at, in_b_tile.data + (r + u) * in_b_tile.row + (column + 0) * 8);
            total = step0_append(total, step0_group(in_a_at, in_b_at, 0));
            store_u64(t3_at + j * 8, total.t3);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_u64(t3_at + j * 8)};
            LET(4, char *, in_a_at, in_a_tile.data + (last[u]) * in_a_tile.row + (column + 0) * 8);
            LET(4, char *, in_b_at, in_b_tile.data + (last[u]) * in_b_tile.row + (column + 0) * 8);
            total = step0_append(total, step0_group(in_a_at, in_b_at, is_new));
            store_u64(t3_at + j * 8, total.t3);
        }
    const step0_state overlapping = (step0_state){load_u64(t3_at + waiting * 8)};
    store_u64(t3_at + (tile.n - LANES) * 8, overlapping.t3);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_u64(t3_at + j * 8)}, (step0_state){load_u64(t3_later + j * 8)});
        store_u64(t3_at + j * 8, total.t3);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vu64 t3[1], vu64 out0[1]) {
    EACH(1, out0[u] = t3[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand out0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vu64 t3 = LOAD_OR_SPLAT(u64, t3_tile, at);
        vu64 out0;
        step1_body(&t3, &out0);
        store_u64(out0_tile.data + at * 8, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 8,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {8, true}, {8, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 1, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 2}, step1},
    },
};

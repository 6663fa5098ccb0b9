/* reduce_mean(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t2; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4]) {
    EACH(4, t2[u] = in_x[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t2 + b.t2);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    vf32 t2[4];
    step0_body(in_x, t2);
    if (counted) EACH(4, t2[u] = select_f32(counted[u], t2[u], step0_state_EMPTY.t2));
    LET(4, step0_state, terms, (step0_state){t2[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t2_at = operands[1].data;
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
            total = step0_combine(total, (step0_state){swap_f32(total.t2, distance)});
        store_one_f32(t2_at + r * 4, total.t2);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t2_at = operands[1].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t2_at + j * 4, step0_state_EMPTY.t2);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t2_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, 0));
            store_f32(t2_at + j * 4, total.t2);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t2_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x_at, is_new));
            store_f32(t2_at + j * 4, total.t2);
        }
    const step0_state overlapping = (step0_state){load_f32(t2_at + waiting * 4)};
    store_f32(t2_at + (tile.n - LANES) * 4, overlapping.t2);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t2_at = operands[0].data, *t2_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t2_at + j * 4)}, (step0_state){load_f32(t2_later + j * 4)});
        store_f32(t2_at + j * 4, total.t2);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t2[1], vbool t3[1]) {
    LET(1, vu32, v1, (vu32)t2[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    EACH(1, t3[u] = v3[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t2_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t2 = LOAD_OR_SPLAT(f32, t2_tile, at);
        vbool t3;
        step1_body(&t2, &t3);
        store_bool(t3_tile.data + at * 1, t3);
    }
}

/* Step 2: reduces each slice, if t3 */

typedef struct { vf32 t4; } step2_state;
#define step2_state_EMPTY (step2_state){splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], vf32 t4[4]) {
    LET(4, vf32, v1, in_x[u] * splat_f32(8.271806e-25f));
    EACH(4, t4[u] = v1[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.t4 + b.t4);
    return (step2_state){v1[0]};
}
#define step2_append step2_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step2_state step2_group(char *const in_x_at[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    vf32 t4[4];
    step2_body(in_x, t4);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step2_state_EMPTY.t4));
    LET(4, step2_state, terms, (step2_state){t4[u]});
    return step2_append(step2_append(terms[0], terms[1]), step2_append(terms[2], terms[3]));
}

static void step2_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data;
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
            total = step2_combine(total, (step2_state){swap_f32(total.t4, distance)});
        store_one_f32(t4_at + r * 4, total.t4);
    }
}

static void step2_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t4_at = operands[1].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t4_at + j * 4, step2_state_EMPTY.t4);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, 0));
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            total = step2_append(total, step2_group(in_x_at, is_new));
            store_f32(t4_at + j * 4, total.t4);
        }
    const step2_state overlapping = (step2_state){load_f32(t4_at + waiting * 4)};
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
}

static void step2_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t4_at = operands[0].data, *t4_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step2_state total = step2_combine((step2_state){load_f32(t4_at + j * 4)}, (step2_state){load_f32(t4_later + j * 4)});
        store_f32(t4_at + j * 4, total.t4);
    }
}

/* Step 3: computes one value for each slice */

INLINE void step3_body(const vbool t3[1], const vf32 t4[1], const vf32 t2[1], const vf32 length0[1], vf32 out0[1]) {
    LET(1, vf32, v1, t2[u] / length0[u]);
    LET(1, vf32, v2, v1[u]);
    if (__builtin_expect(any(t3[0]), 0)) {
        LET(1, vf32, v3, t4[u] / length0[u]);
        LET(1, vf32, v4, v3[u] / splat_f32(8.271806e-25f));
        EACH(1, v2[u] = select_f32(t3[u], v4[u], v2[u]));
    }
    EACH(1, out0[u] = v2[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    const nf_operand t2_tile = operands[2];
    const nf_operand out0_tile = operands[3];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t3 = LOAD_OR_SPLAT(bool, t3_tile, at);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        const vf32 t2 = LOAD_OR_SPLAT(f32, t2_tile, at);
        vf32 out0;
        step3_body(&t3, &t4, &t2, &length0, &out0);
        store_f32(out0_tile.data + at * 4, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 2,
    .array_count = 2, .temporary_count = 3, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {1, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 3}, step1},
        {NF_REDUCE, 3, 1, 0, 1, (const int[]){0, 4}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){3, 4, 2, 1}, step3},
    },
};

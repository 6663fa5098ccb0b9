/* softmax(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t2; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4]) {
    EACH(4, t2[u] = in_x[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.t2, b.t2));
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

/* Step 1: reduces each slice */

typedef struct { vf32 t3; } step1_state;
#define step1_state_EMPTY (step1_state){splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x[4], const vf32 t2[4], vf32 out0[4], vf32 t3[4]) {
    LET(4, vf32, v1, in_x[u] - t2[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-107.43781f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.6931472f), v2[u]));
    LET(4, vf32, v6, fma_f32(splat_f32(0.0013870646f), v5[u], splat_f32(0.008366259f)));
    LET(4, vf32, v7, fma_f32(v6[u], v5[u], splat_f32(0.041667435f)));
    LET(4, vf32, v8, fma_f32(v7[u], v5[u], splat_f32(0.16666546f)));
    LET(4, vf32, v9, fma_f32(v8[u], v5[u], splat_f32(0.49999997f)));
    LET(4, vf32, v10, fma_f32(v9[u], v5[u], splat_f32(1.0f)));
    LET(4, vf32, v11, fma_f32(v10[u], v5[u], splat_f32(1.0f)));
    LET(4, vu32, v12, (vu32)v3[u] << 23);
    LET(4, vf32, v13, v11[u] * (vf32)v12[u]);
    EACH(4, out0[u] = v13[u]);
    EACH(4, t3[u] = v13[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step1_state step1_group(char *const in_x_at[4], char *const out0_at[4], vf32 t2_value, const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    LET(4, vf32, t2, t2_value);
    vf32 out0[4];
    vf32 t3[4];
    step1_body(in_x, t2, out0, t3);
    EACH(4, store_f32(out0_at[u], out0[u]));
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step1_state_EMPTY.t3));
    LET(4, step1_state, terms, (step1_state){t3[u]});
    return step1_append(step1_append(terms[0], terms[1]), step1_append(terms[2], terms[3]));
}

static void step1_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t2_tile = operands[1];
    const nf_operand out0_tile = operands[2];
    char *const t3_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 t2 = load_one_f32(t2_tile.data + r * t2_tile.row);
        step1_state total = step1_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step1_state run = step1_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (i + u * LANES) * 4);
                LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (i + u * LANES) * 4);
                run = step1_append(run, step1_group(in_x_at, out0_at, t2, 0));
            }
            total = step1_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r) * out0_tile.row + (0 + last[u]) * 4);
            total = step1_append(total, step1_group(in_x_at, out0_at, t2, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step1_combine(total, (step1_state){swap_f32(total.t3, distance)});
        store_one_f32(t3_at + r * 4, total.t3);
    }
}

static void step1_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    const nf_operand t2_tile = operands[1];
    const nf_operand out0_tile = operands[2];
    char *const t3_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t3_at + j * 4, step1_state_EMPTY.t3);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t2 = load_f32(t2_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t3_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (r + u) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_x_at, out0_at, t2, 0));
            store_f32(t3_at + j * 4, total.t3);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 t2 = load_f32(t2_tile.data + column * 4);
            step1_state total = (step1_state){load_f32(t3_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, char *, out0_at, out0_tile.data + (last[u]) * out0_tile.row + (column + 0) * 4);
            total = step1_append(total, step1_group(in_x_at, out0_at, t2, is_new));
            store_f32(t3_at + j * 4, total.t3);
        }
    const step1_state overlapping = (step1_state){load_f32(t3_at + waiting * 4)};
    store_f32(t3_at + (tile.n - LANES) * 4, overlapping.t3);
}

static void step1_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step1_state total = step1_combine((step1_state){load_f32(t3_at + j * 4)}, (step1_state){load_f32(t3_later + j * 4)});
        store_f32(t3_at + j * 4, total.t3);
    }
}

/* Step 2: computes one value for each slice */

INLINE void step2_body(const vf32 t3[1], vf32 t4[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t3[u]);
    EACH(1, t4[u] = v1[u]);
}

static void step2(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t4_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        vf32 t4;
        step2_body(&t3, &t4);
        store_f32(t4_tile.data + at * 4, t4);
    }
}

/* Step 3: maps each element */

INLINE void step3_body(const vf32 kept0[4], const vf32 t4[4], vf32 out0[4]) {
    LET(4, vf32, v1, kept0[u] * t4[u]);
    EACH(4, out0[u] = v1[u]);
}

static void step3(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t4_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t4_at = t4_tile.data + r * t4_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vf32, t4, load_one_f32(t4_at));
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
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
            step3_body(kept0, t4, out0_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            step3_body(kept0, t4, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step3_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand kept0_tile = operands[0];
    nf_operand t4_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *kept0_at = kept0_tile.data + r * kept0_tile.row;
        char *t4_at = t4_tile.data + r * t4_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 kept0_splat[4];
        if (!kept0_tile.step) {
            EACH(4, kept0_splat[u] = load_one_u32(kept0_at));
            kept0_at = (char *)kept0_splat;
        }
        vu32 t4_splat[4];
        if (!t4_tile.step) {
            EACH(4, t4_splat[u] = load_one_u32(t4_at));
            t4_at = (char *)t4_splat;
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
            LET(4, vf32, t4, load_f32(t4_at + MIN(edge * end + u * LANES, tile.n - LANES) * t4_tile.step));
            step3_body(kept0, t4, out0_edges[edge]);
        }
        kept0_at += start * kept0_tile.step;
        t4_at += start * t4_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, kept0, load_f32(kept0_at + u * LANES * 4));
            kept0_at += group * kept0_tile.step;
            LET(4, vf32, t4, load_f32(t4_at + u * LANES * 4));
            t4_at += group * t4_tile.step;
            step3_body(kept0, t4, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 22,
    .array_count = 2, .temporary_count = 3, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 1, 1, (const int[]){0, 2, 1, 3}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 4}, step2},
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 4, 1}, step3, step3_across},
    },
};

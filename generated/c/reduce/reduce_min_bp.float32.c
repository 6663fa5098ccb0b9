/* reduce_min_bp(float32, float32, int32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t3; vf32 t4; vi32 t5; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf()), splat_i32(0)}

INLINE void step0_body(const vf32 in_x[4], const vi32 position1[4], vf32 t3[4], vf32 t4[4], vi32 t5[4]) {
    LET(4, vf32, v1, -in_x[u]);
    EACH(4, t3[u] = v1[u]);
    EACH(4, t4[u] = v1[u]);
    EACH(4, t5[u] = position1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    LET(1, vf32, v2, larger_f32(b.t4, a.t4));
    LET(1, vbool, v3, CONVERT(a.t4 < b.t4, vbool));
    LET(1, vbool, v4, CONVERT(b.t4 == a.t4, vbool));
    LET(1, vbool, v5, CONVERT(b.t5 < a.t5, vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, v3[u] | v6[u]);
    LET(1, vi32, v8, select_i32(v7[u], b.t5, a.t5));
    return (step0_state){v1[0], v2[0], v8[0]};
}

INLINE step0_state step0_append(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t3 + b.t3);
    LET(1, vf32, v2, larger_f32(b.t4, a.t4));
    LET(1, vbool, v3, CONVERT(a.t4 < b.t4, vbool));
    LET(1, vi32, v4, select_i32(v3[u], b.t5, a.t5));
    return (step0_state){v1[0], v2[0], v4[0]};
}

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step0_state step0_group(char *const in_x_at[4], const vi32 position1[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    EACH(4, HOLD(in_x[u]));
    vf32 t3[4];
    vf32 t4[4];
    vi32 t5[4];
    step0_body(in_x, position1, t3, t4, t5);
    if (counted) EACH(4, t3[u] = select_f32(counted[u], t3[u], step0_state_EMPTY.t3));
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    if (counted) EACH(4, t5[u] = select_i32(counted[u], t5[u], step0_state_EMPTY.t5));
    LET(4, step0_state, terms, (step0_state){t3[u], t4[u], t5[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data, *const t4_at = operands[2].data, *const t5_at = operands[3].data;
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
                LET(4, vi32, position1, (CONVERT(lane_numbers(), vi32) + (i32)(u * LANES)) * (i32)tile.position_step + splat_i32(tile.position + i * tile.position_step));
                run = step0_append(run, step0_group(in_x_at, position1, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, vi32, position1, (CONVERT(lane_numbers(), vi32) + (i32)(last[u])) * (i32)tile.position_step + splat_i32(tile.position + 0 * tile.position_step));
            total = step0_append(total, step0_group(in_x_at, position1, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_f32(total.t3, distance), swap_f32(total.t4, distance), swap_i32(total.t5, distance)});
        store_one_f32(t3_at + r * 4, total.t3);
        store_one_f32(t4_at + r * 4, total.t4);
        store_one_i32(t5_at + r * 4, total.t5);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t3_at = operands[1].data, *const t4_at = operands[2].data, *const t5_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t3_at + j * 4, step0_state_EMPTY.t3);
        store_f32(t4_at + j * 4, step0_state_EMPTY.t4);
        store_i32(t5_at + j * 4, step0_state_EMPTY.t5);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4), load_i32(t5_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, vi32, position1, splat_i32(tile.position + (r + u) * tile.position_step));
            total = step0_append(total, step0_group(in_x_at, position1, 0));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
            store_i32(t5_at + j * 4, total.t5);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4), load_i32(t5_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, vi32, position1, splat_i32(tile.position + (last[u]) * tile.position_step));
            total = step0_append(total, step0_group(in_x_at, position1, is_new));
            store_f32(t3_at + j * 4, total.t3);
            store_f32(t4_at + j * 4, total.t4);
            store_i32(t5_at + j * 4, total.t5);
        }
    const step0_state overlapping = (step0_state){load_f32(t3_at + waiting * 4), load_f32(t4_at + waiting * 4), load_i32(t5_at + waiting * 4)};
    store_f32(t3_at + (tile.n - LANES) * 4, overlapping.t3);
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
    store_i32(t5_at + (tile.n - LANES) * 4, overlapping.t5);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t3_at = operands[0].data, *t3_later = operands[3].data;
    char *t4_at = operands[1].data, *t4_later = operands[4].data;
    char *t5_at = operands[2].data, *t5_later = operands[5].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t3_at + j * 4), load_f32(t4_at + j * 4), load_i32(t5_at + j * 4)}, (step0_state){load_f32(t3_later + j * 4), load_f32(t4_later + j * 4), load_i32(t5_later + j * 4)});
        store_f32(t3_at + j * 4, total.t3);
        store_f32(t4_at + j * 4, total.t4);
        store_i32(t5_at + j * 4, total.t5);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t3[1], vbool t6[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] != t3[u], vbool));
    EACH(1, t6[u] = v1[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t3_tile = operands[0];
    const nf_operand t6_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t3 = LOAD_OR_SPLAT(f32, t3_tile, at);
        vbool t6;
        step1_body(&t3, &t6);
        store_bool(t6_tile.data + at * 1, t6);
    }
}

/* Step 2: reduces each slice, if t6 */

typedef struct { vi32 t7; } step2_state;
#define step2_state_EMPTY (step2_state){splat_i32(0x7fffffff)}

INLINE void step2_body(const vf32 in_x[4], const vi32 position2[4], vi32 t7[4]) {
    LET(4, vf32, v1, -in_x[u]);
    LET(4, vbool, v2, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vi32, v3, select_i32(v2[u], position2[u], splat_i32(0x7fffffff)));
    EACH(4, t7[u] = v3[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vi32, v1, smaller_i32(a.t7, b.t7));
    return (step2_state){v1[0]};
}
#define step2_append step2_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE step2_state step2_group(char *const in_x_at[4], const vi32 position2[4], const vbool *counted) {
    LET(4, vf32, in_x, load_f32(in_x_at[u]));
    vi32 t7[4];
    step2_body(in_x, position2, t7);
    if (counted) EACH(4, t7[u] = select_i32(counted[u], t7[u], step2_state_EMPTY.t7));
    LET(4, step2_state, terms, (step2_state){t7[u]});
    return step2_append(step2_append(terms[0], terms[1]), step2_append(terms[2], terms[3]));
}

static void step2_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t7_at = operands[1].data;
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
                LET(4, vi32, position2, (CONVERT(lane_numbers(), vi32) + (i32)(u * LANES)) * (i32)tile.position_step + splat_i32(tile.position + i * tile.position_step));
                run = step2_append(run, step2_group(in_x_at, position2, 0));
            }
            total = step2_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x_at, in_x_tile.data + (r) * in_x_tile.row + (0 + last[u]) * 4);
            LET(4, vi32, position2, (CONVERT(lane_numbers(), vi32) + (i32)(last[u])) * (i32)tile.position_step + splat_i32(tile.position + 0 * tile.position_step));
            total = step2_append(total, step2_group(in_x_at, position2, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step2_combine(total, (step2_state){swap_i32(total.t7, distance)});
        store_one_i32(t7_at + r * 4, total.t7);
    }
}

static void step2_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x_tile = operands[0];
    char *const t7_at = operands[1].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_i32(t7_at + j * 4, step2_state_EMPTY.t7);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_i32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (r + u) * in_x_tile.row + (column + 0) * 4);
            LET(4, vi32, position2, splat_i32(tile.position + (r + u) * tile.position_step));
            total = step2_append(total, step2_group(in_x_at, position2, 0));
            store_i32(t7_at + j * 4, total.t7);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step2_state total = (step2_state){load_i32(t7_at + j * 4)};
            LET(4, char *, in_x_at, in_x_tile.data + (last[u]) * in_x_tile.row + (column + 0) * 4);
            LET(4, vi32, position2, splat_i32(tile.position + (last[u]) * tile.position_step));
            total = step2_append(total, step2_group(in_x_at, position2, is_new));
            store_i32(t7_at + j * 4, total.t7);
        }
    const step2_state overlapping = (step2_state){load_i32(t7_at + waiting * 4)};
    store_i32(t7_at + (tile.n - LANES) * 4, overlapping.t7);
}

static void step2_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t7_at = operands[0].data, *t7_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step2_state total = step2_combine((step2_state){load_i32(t7_at + j * 4)}, (step2_state){load_i32(t7_later + j * 4)});
        store_i32(t7_at + j * 4, total.t7);
    }
}

/* Step 3: computes one value for each slice */

INLINE void step3_body(const vbool t6[1], const vi32 t7[1], const vi32 t5[1], const vf32 in_grad[1], vi32 t8[1], vf32 t9[1]) {
    LET(1, vi32, v1, t5[u]);
    if (__builtin_expect(any(t6[0]), 0)) {
        LET(1, vbool, v2, CONVERT(t7[u] < splat_i32(0x7fffffff), vbool));
        LET(1, vi32, v3, select_i32(v2[u], t7[u], t5[u]));
        EACH(1, v1[u] = select_i32(t6[u], v3[u], v1[u]));
    }
    EACH(1, t8[u] = v1[u]);
    EACH(1, t9[u] = in_grad[u]);
}

static void step3(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t6_tile = operands[0];
    const nf_operand t7_tile = operands[1];
    const nf_operand t5_tile = operands[2];
    const nf_operand in_grad_tile = operands[3];
    const nf_operand t8_tile = operands[4];
    const nf_operand t9_tile = operands[5];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool t6 = LOAD_OR_SPLAT(bool, t6_tile, at);
        const vi32 t7 = LOAD_OR_SPLAT(i32, t7_tile, at);
        const vi32 t5 = LOAD_OR_SPLAT(i32, t5_tile, at);
        const vf32 in_grad = LOAD_OR_SPLAT(f32, in_grad_tile, at);
        vi32 t8;
        vf32 t9;
        step3_body(&t6, &t7, &t5, &in_grad, &t8, &t9);
        store_i32(t8_tile.data + at * 4, t8);
        store_f32(t9_tile.data + at * 4, t9);
    }
}

/* Step 4: maps each element */

INLINE void step4_body(const vi32 t8[4], const vf32 t9[4], const vi32 position0[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(position0[u] == t8[u], vbool));
    LET(4, vf32, v2, select_f32(v1[u], t9[u], splat_f32(0.0f)));
    EACH(4, out0[u] = v2[u]);
}

static void step4(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t8_tile = operands[0];
    nf_operand t9_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vi32, t8, load_one_i32(t8_at));
        LET(4, vf32, t9, load_one_f32(t9_at));
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : MIN(edge * end + u * LANES, tile.n - LANES)) * tile.position_step));
            step4_body(t8, t9, position0, out0_edges[edge]);
        }
        for (int64_t i = start; i < end; i += group) {
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
            step4_body(t8, t9, position0, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step4_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand t8_tile = operands[0];
    nf_operand t9_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *t8_at = t8_tile.data + r * t8_tile.row;
        char *t9_at = t9_tile.data + r * t9_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vi32, t8, load_i32(t8_at + MIN(edge * end + u * LANES, tile.n - LANES) * t8_tile.step));
            LET(4, vf32, t9, load_f32(t9_at + MIN(edge * end + u * LANES, tile.n - LANES) * t9_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : MIN(edge * end + u * LANES, tile.n - LANES)) * tile.position_step));
            step4_body(t8, t9, position0, out0_edges[edge]);
        }
        t8_at += start * t8_tile.step;
        t9_at += start * t9_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vi32, t8, load_i32(t8_at + u * LANES * 4));
            t8_at += group * t8_tile.step;
            LET(4, vf32, t9, load_f32(t9_at + u * LANES * 4));
            t9_at += group * t9_tile.step;
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
            step4_body(t8, t9, position0, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 3, .temporary_count = 7, .step_count = 5,
    .is_map = false, .counts_positions = true, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 3, (const int[]){0, 3, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 6}, step1},
        {NF_REDUCE, 6, 1, 0, 1, (const int[]){0, 7}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 4, 2, 0, (const int[]){6, 7, 5, 1, 8, 9}, step3},
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){8, 9, 2}, step4, step4_across},
    },
};

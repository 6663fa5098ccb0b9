/* rows_if_sorted(int16, int16, int16) -> uint64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vi16 in_after[4], const vi16 in_before[4], vbool t4[4]) {
    LET(4, vbool, v1, CONVERT(in_after[u] < in_before[u], vbool));
    LET(4, vbool, v2, CONVERT(in_before[u] < splat_i16(0), vbool));
    LET(4, vbool, v3, v1[u] | v2[u]);
    EACH(4, t4[u] = v3[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], int count, const vbool *counted) {
    LET(4, vi16, x0, load_i16(x0_at[u]));
    LET(4, vi16, x1, load_i16(x1_at[u]));
    vbool s0[4];
    STEP(body)(x0, x1, s0);
    if (counted) EACH(4, s0[u] = select_bool(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

static void STEP(along)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    char *const s0_at = operands[2].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 2);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 2);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, 4, 0));
                EACH(4, if (u * LANES * 2 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + 2048)));
                EACH(4, if (u * LANES * 2 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + 2048)));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 2);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 2);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_bool(total.s0, distance)});
        store_one_bool(s0_at + r * 1, total.s0);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    char *const s0_at = operands[2].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_bool(s0_at + j * 1, EMPTY.s0);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (r + u) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = (STEP(state)){load_bool(s0_at + j * 1)};
            LET(4, char *, x0_at, x0_row[u] + column * 2);
            LET(4, char *, x1_at, x1_row[u] + column * 2);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, 4, 0));
            store_bool(s0_at + j * 1, total.s0);
            }
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_bool(s0_at + j * 1)};
            LET(4, char *, x0_at, x0_row[u] + column * 2);
            LET(4, char *, x1_at, x1_row[u] + column * 2);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, tile.rows & 3, 0));
            store_bool(s0_at + j * 1, total.s0);
            }
    }
    const STEP(state) overlapping = (STEP(state)){load_bool(s0_at + waiting * 1)};
    store_bool(s0_at + (tile.n - LANES) * 1, overlapping.s0);
}

static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_bool(s0_at + j * 1)}, (STEP(state)){load_bool(s0_later + j * 1)});
        store_bool(s0_at + j * 1, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vbool t4[1], const vi16 in_last[1], vu64 out0[1]) {
    LET(1, vi64, v1, i64_from_i16(in_last[u]));
    LET(1, vu64, v2, smaller_u64((vu64)v1[u], splat_u64(0x1000000000000)));
    LET(1, vu64, v3, v2[u] + splat_u64(1));
    LET(1, vbool, v4, CONVERT(splat_u64(0x1000000000000) < v3[u], vbool));
    LET(1, vu64, v5, select_u64(v4[u], splat_u64(0), v3[u]));
    LET(1, vu64, v6, select_u64(t4[u], splat_u64(0), v5[u]));
    EACH(1, out0[u] = v6[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand z0_tile = operands[2];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vi16 x1 = LOAD_OR_SPLAT(i16, x1_tile, at);
        vu64 z0;
        STEP(body)(&x0, &x1, &z0);
        store_u64(z0_tile.data + at * 8, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{2, false}, {2, false}, {2, true}, {8, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){1, 0, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){4, 2, 3}, step1_run},
    },
};

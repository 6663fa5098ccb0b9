/* any_of(is_unlike, float32, float32, float32, float32, 0.000244140625) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vbool s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_bool(0)}

INLINE void step0_body(const vf32 in_x3[4], const vf32 in_x4[4], const vf32 in_x1[4], const vf32 in_x2[4], vbool t5[4]) {
    LET(4, vu32, v1, (vu32)in_x3[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, larger_f32((vf32)v1[u], (vf32)v2[u]));
    LET(4, vbool, v4, CONVERT((vf32)v1[u] != (vf32)v1[u], vbool));
    LET(4, vu32, v5, CONVERT(v4[u], vu32));
    LET(4, vu32, v6, (vu32)v3[u] | v5[u]);
    LET(4, vf32, v7, (vf32)v6[u] * splat_f32(0.00024414062f));
    LET(4, vf32, v8, in_x1[u] - in_x2[u]);
    LET(4, vu32, v9, (vu32)v8[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v10, CONVERT(v7[u] < (vf32)v9[u], vbool));
    EACH(4, t5[u] = v10[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vbool, v1, a.s0 | b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], char *const x2_at[4], char *const x3_at[4], int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    LET(4, vf32, x3, load_f32(x3_at[u]));
    vbool s0[4];
    STEP(body)(x0, x1, x2, x3, s0);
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
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    char *const s0_at = operands[4].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x3_at, x3_tile.data + (r) * x3_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2_at, x3_at, 4, 0));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + 2048)));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + 2048)));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + 2048)));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x3_at[u] + 2048)));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x3_at, x3_tile.data + (r) * x3_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3_at, 4, is_new));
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
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    char *const s0_at = operands[4].data;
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
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x3_row, x3_tile.data + (r + u) * x3_tile.row);
        EACH(4, __asm__("" : "+r"(x3_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = (STEP(state)){load_bool(s0_at + j * 1)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, x3_at, x3_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3_at, 4, 0));
            store_bool(s0_at + j * 1, total.s0);
            }
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x3_row, x3_tile.data + (last[u]) * x3_tile.row);
        EACH(4, __asm__("" : "+r"(x3_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_bool(s0_at + j * 1)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, x3_at, x3_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3_at, tile.rows & 3, 0));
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

INLINE void step1_body(const vbool t5[1], vbool out0[1]) {
    EACH(1, out0[u] = t5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 15,
    .array_count = 5, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {1, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){2, 3, 0, 1, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){5, 4}, step1_run},
    },
};

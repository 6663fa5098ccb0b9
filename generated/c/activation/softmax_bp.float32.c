/* softmax_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], const vf32 in_grad[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = in_grad[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vbool, v2, CONVERT(b.s0 < a.s0, vbool));
    LET(1, vf32, v3, select_f32(v2[u], a.s1, b.s1));
    return (step0_state){v1[0], v3[0]};
}
#define step0_append step0_combine

#include "../loops/across.4a38e708.h"
#include "../loops/merge.81063567.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; vf32 s2; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x[4], const vf32 t3[4], const vf32 in_grad[4], const vf32 t4[4], vf32 out0[4], vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] - t3[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, fma_f32(splat_f32(1.2918046e-12f), v6[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v13, (vu32)v3[u] << 23);
    LET(4, vf32, v14, v12[u] * (vf32)v13[u]);
    EACH(4, out0[u] = v14[u]);
    EACH(4, t5[u] = v14[u]);
    LET(4, vf32, v15, in_grad[u] - t4[u]);
    LET(4, vf32, v16, v14[u] * v15[u]);
    EACH(4, t6[u] = v16[u]);
    LET(4, vf32, v17, v14[u] * in_grad[u]);
    EACH(4, t7[u] = v17[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step1_state){v1[0], v2[0], v3[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x2_at[4], char *const z0_at[4], vf32 x1_value, vf32 x3_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    if (!counted) EACH(4, HOLD(x2[u]));
    LET(4, vf32, x1, x1_value);
    LET(4, vf32, x3, x3_value);
    vf32 z0[4];
    vf32 s0[4];
    vf32 s1[4];
    vf32 s2[4];
    STEP(body)(x0, x1, x2, x3, z0, s0, s1, s2);
    EACH(4, if (u < count) store_f32(z0_at[u], z0[u]));
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    if (counted) EACH(4, s1[u] = select_f32(counted[u], s1[u], EMPTY.s1));
    if (counted) EACH(4, s2[u] = select_f32(counted[u], s2[u], EMPTY.s2));
    LET(4, STEP(state), terms, (STEP(state)){s0[u], s1[u], s2[u]});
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
    const nf_operand z0_tile = operands[4];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[5].data, *const s1_at = operands[6].data, *const s2_at = operands[7].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x1 = load_one_f32(x1_tile.data + r * x1_tile.row);
        const vf32 x3 = load_one_f32(x3_tile.data + r * x3_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                LET(4, char *, z0_at, z0_tile.data + (r) * z0_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x2_at, z0_at, x1, x3, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            LET(4, char *, z0_at, z0_tile.data + (r) * z0_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, z0_at, x1, x3, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance), swap_f32(total.s1, distance), swap_f32(total.s2, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
        store_one_f32(s1_at + r * 4, total.s1);
        store_one_f32(s2_at + r * 4, total.s2);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand z0_tile = operands[4];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[5].data, *const s1_at = operands[6].data, *const s2_at = operands[7].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
        store_f32(s1_at + j * 4, EMPTY.s1);
        store_f32(s2_at + j * 4, EMPTY.s2);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, z0_row, z0_tile.data + (r + u) * z0_tile.row);
        EACH(4, __asm__("" : "+r"(z0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, z0_at, z0_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, z0_at, x1, x3, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, z0_row, z0_tile.data + (last[u]) * z0_tile.row);
        EACH(4, __asm__("" : "+r"(z0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x1 = load_f32(x1_tile.data + column * 4);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            LET(4, char *, z0_at, z0_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x2_at, z0_at, x1, x3, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4), load_f32(s2_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
    store_f32(s2_at + (tile.n - LANES) * 4, overlapping.s2);
}

#include "../loops/merge.973822c6.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vbool t8[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t6[u], t7[u]));
    LET(1, vf32, v4, v3[u] * v1[u]);
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, ~v6[u]);
    EACH(1, t8[u] = v7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vbool z0;
        STEP(body)(&x0, &x1, &x2, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 3: computes one value for each slice, if t8 */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 t5[1], const vf32 t4[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    EACH(1, t9[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t4[u], splat_f32(0.0f)));
    EACH(1, t10[u] = v3[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 4: reduces each slice, if t8 */
#undef STEP
#define STEP(part) step4_##part

typedef struct { vf32 s0; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 kept0[4], const vf32 t9[4], const vf32 in_grad[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vf32, v1, kept0[u] * t9[u]);
    LET(4, vf32, v2, in_grad[u] - t10[u]);
    LET(4, vf32, v3, v1[u] * v2[u]);
    EACH(4, t11[u] = v3[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

#include "../loops/across.f2ae80c8.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 5: computes one value for each slice */
#undef STEP
#define STEP(part) step5_##part

INLINE void step5_body(const vf32 t5[1], const vf32 t4[1], const vbool t8[1], const vf32 t11[1], const vf32 t6[1], const vf32 t7[1], vf32 t12[1], vf32 t13[1], vf32 t14[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / t5[u]);
    EACH(1, t12[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(splat_f32(0.75f) < v1[u], vbool));
    LET(1, vf32, v3, select_f32(v2[u], t4[u], splat_f32(0.0f)));
    EACH(1, t13[u] = v3[u]);
    LET(1, vf32, v4, select_f32(v2[u], t6[u], t7[u]));
    LET(1, vf32, v5, v4[u] * v1[u]);
    LET(1, vf32, v6, v5[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v6[u] = select_f32(t8[u], t11[u], v6[u]));
    }
    EACH(1, t14[u] = v6[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand z0_tile = operands[6];
    const nf_operand z1_tile = operands[7];
    const nf_operand z2_tile = operands[8];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vbool x2 = LOAD_OR_SPLAT(bool, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}

/* Step 6: maps each element */
#undef STEP
#define STEP(part) step6_##part

INLINE void step6_body(const vf32 kept0[4], const vf32 t12[4], const vf32 in_grad[4], const vf32 t13[4], const vf32 t14[4], vf32 out0[4]) {
    LET(4, vf32, v1, kept0[u] * t12[u]);
    LET(4, vf32, v2, in_grad[u] - t13[u]);
    LET(4, vf32, v3, v2[u] - t14[u]);
    LET(4, vf32, v4, v1[u] * v3[u]);
    EACH(4, out0[u] = v4[u]);
}

#include "../loops/across.6b6613ab.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 42,
    .array_count = 3, .temporary_count = 12, .step_count = 7,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 1, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 4, 1, 3, (const int[]){0, 3, 1, 4, 2, 5, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){5, 6, 7, 8}, step2_run},
        {NF_MAP_SLICES, 8, 2, 2, 0, (const int[]){5, 4, 9, 10}, step3_run},
        {NF_REDUCE, 8, 4, 0, 1, (const int[]){2, 9, 1, 10, 11}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 6, 3, 0, (const int[]){5, 4, 8, 11, 6, 7, 12, 13, 14}, step5_run},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){2, 12, 1, 13, 14, 2}, step6_run, step6_across},
    },
};

/* through_gain(float32, float32, float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], const vf32 in_grad[4], const vf32 in_gain[4], vf32 t6[4], vf32 t7[4], vf32 t8[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t6[u] = v1[u]);
    EACH(4, t7[u] = in_x[u]);
    LET(4, vf32, v2, in_grad[u] * in_gain[u]);
    EACH(4, t8[u] = v2[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step0_state){v1[0], v2[0], v3[0]};
}
#define step0_append step0_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], char *const x2_at[4], int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    if (!counted) EACH(4, HOLD(x1[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    if (!counted) EACH(4, HOLD(x2[u]));
    vf32 s0[4];
    vf32 s1[4];
    vf32 s2[4];
    STEP(body)(x0, x1, x2, s0, s1, s2);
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
    char *const s0_at = operands[3].data, *const s1_at = operands[4].data, *const s2_at = operands[5].data;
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
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2_at, 4, 0));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + 2048)));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + 2048)));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + 2048)));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, 4, is_new));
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
    char *const s0_at = operands[3].data, *const s1_at = operands[4].data, *const s2_at = operands[5].data;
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
        LET(4, char *, x1_row, x1_tile.data + (r + u) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            }
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            }
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4), load_f32(s2_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
    store_f32(s2_at + (tile.n - LANES) * 4, overlapping.s2);
}

static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[3].data;
    char *s1_at = operands[1].data, *s1_later = operands[4].data;
    char *s2_at = operands[2].data, *s2_later = operands[5].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4), load_f32(s1_later + j * 4), load_f32(s2_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
        store_f32(s1_at + j * 4, total.s1);
        store_f32(s2_at + j * 4, total.s2);
    }
}
void shared_step0_along(const nf_operand *operands, const nf_tile *tile) { step0_along(operands, tile); }
void shared_step0_across(const nf_operand *operands, const nf_tile *tile) { step0_across(operands, tile); }
void shared_step0_merge(const nf_operand *operands, const nf_tile *tile) { step0_merge(operands, tile); }
#endif
nf_kernel shared_step0_along, shared_step0_across, shared_step0_merge;

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 2
INLINE void step1_body(const vf32 t6[1], const vf32 t7[1], const vf32 length2[1], vbool t9[1]) {
    LET(1, vf32, v1, splat_f32(0.5f) * t6[u]);
    LET(1, vf32, v2, t7[u] / length2[u]);
    LET(1, vf32, v3, v2[u] * t7[u]);
    LET(1, vbool, v4, CONVERT(v1[u] < v3[u], vbool));
    EACH(1, t9[u] = v4[u]);
}

#include "../loops/shared_step1_run.986c54e0.h"
/* Step 2: computes one value for each slice, if t9 */
#undef STEP
#define STEP(part) step2_##part

#if NF_HALF != 2
INLINE void step2_body(const vbool t9[1], const vf32 t7[1], const vf32 length0[1], vf32 t10[1]) {
    LET(1, vf32, v1, t7[u] / length0[u]);
    LET(1, vf32, v2, select_f32(t9[u], v1[u], splat_f32(0.0f)));
    EACH(1, t10[u] = v2[u]);
}

#include "../loops/shared_step2_run.66c53819.h"
/* Step 3: reduces each slice, if t9 */
#undef STEP
#define STEP(part) step3_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t10[4], vf32 t11[4], vf32 t12[4]) {
    LET(4, vf32, v1, in_x[u] - t10[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t11[u] = v2[u]);
    EACH(4, t12[u] = v1[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step3_state){v1[0], v2[0]};
}
#define step3_append step3_combine

#include "../loops/shared_step3_merge.85b348c5.h"
/* Step 4: computes one value for each slice */
#undef STEP
#define STEP(part) step4_##part

#if NF_HALF != 1
INLINE void step4_body(const vbool t9[1], const vf32 t11[1], const vf32 t6[1], const vf32 t12[1], const vf32 t7[1], const vf32 length14[1], vbool t13[1]) {
    LET(1, vf32, v1, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v1[u] = select_f32(t9[u], t11[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vbool, v5, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v6, v4[u] | v5[u]);
    LET(1, vf32, v7, splat_f32(0.5f) * v1[u]);
    LET(1, vf32, v8, t7[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v8[u] = select_f32(t9[u], t12[u], v8[u]));
    }
    LET(1, vf32, v9, v8[u] / length14[u]);
    LET(1, vf32, v10, v9[u] * v8[u]);
    LET(1, vbool, v11, CONVERT(v7[u] < v10[u], vbool));
    LET(1, vbool, v12, v6[u] | v11[u]);
    EACH(1, t13[u] = v12[u]);
}

#include "../loops/shared_step4_run.1462796c.h"
/* Step 5: computes one value for each slice, if t13 */
#undef STEP
#define STEP(part) step5_##part

#if NF_HALF != 1
INLINE void step5_body(const vbool t9[1], const vf32 t11[1], const vf32 t6[1], const vf32 t7[1], const vf32 length12[1], vf32 t14[1], vf32 t15[1]) {
    LET(1, vf32, v1, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v1[u] = select_f32(t9[u], t11[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, select_f32(v4[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t14[u] = v5[u]);
    LET(1, vf32, v6, t7[u] / length12[u]);
    LET(1, vf32, v7, select_f32(t9[u], v6[u], splat_f32(0.0f)));
    LET(1, vf32, v8, select_f32(v4[u], splat_f32(0.0f), v7[u]));
    LET(1, vf32, v9, -v8[u]);
    EACH(1, t15[u] = v9[u]);
}

#include "../loops/shared_step5_run.354573d9.h"
/* Step 6: reduces each slice, if t13 */
#undef STEP
#define STEP(part) step6_##part

#if NF_HALF != 1
typedef struct { vf32 s0; } step6_state;
#undef EMPTY
#define EMPTY (step6_state){splat_f32(0.0f)}

INLINE void step6_body(const vf32 in_x[4], const vf32 t14[4], const vf32 t15[4], vf32 t16[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t14[u], t15[u]));
    EACH(4, t16[u] = v1[u]);
}

INLINE step6_state step6_combine(step6_state a, step6_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step6_state){v1[0]};
}
#define step6_append step6_combine

#include "../loops/across.b20b658f.h"
#include "../loops/shared_step6_merge.a2dd4111.h"
/* Step 7: computes one value for each slice, if t13 */
#undef STEP
#define STEP(part) step7_##part

#if NF_HALF != 2
INLINE void step7_body(const vbool t9[1], const vf32 t11[1], const vf32 t6[1], const vf32 t7[1], const vf32 t16[1], const vf32 length9[1], const vf32 length14[1], vf32 t17[1], vf32 t18[1]) {
    LET(1, vf32, v1, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v1[u] = select_f32(t9[u], t11[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, t7[u] / length9[u]);
    LET(1, vf32, v6, select_f32(t9[u], v5[u], splat_f32(0.0f)));
    LET(1, vf32, v7, select_f32(v4[u], splat_f32(0.0f), v6[u]));
    LET(1, vf32, v8, t16[u] / length14[u]);
    LET(1, vf32, v9, v7[u] + v8[u]);
    LET(1, vf32, v10, -v9[u]);
    EACH(1, t17[u] = v10[u]);
    LET(1, vbool, v11, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v12, select_f32(v11[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t18[u] = v12[u]);
}

#include "../loops/shared_step7_run.293dd236.h"
/* Step 8: reduces each slice, if t13 */
#undef STEP
#define STEP(part) step8_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step8_state;
#undef EMPTY
#define EMPTY (step8_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step8_body(const vf32 in_x[4], const vf32 t14[4], const vf32 t17[4], const vf32 t18[4], vf32 t19[4], vf32 t20[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t14[u], t17[u]));
    LET(4, vf32, v2, v1[u] * t18[u]);
    EACH(4, t19[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t20[u] = v3[u]);
}

INLINE step8_state step8_combine(step8_state a, step8_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step8_state){v1[0], v2[0]};
}
#define step8_append step8_combine

#include "../loops/across.776edd8e.h"
#include "../loops/shared_step8_merge.f9bfd363.h"
/* Step 9: computes one value for each slice */
#undef STEP
#define STEP(part) step9_##part

#if NF_HALF != 2
INLINE void step9_body(const vbool t9[1], const vf32 t11[1], const vf32 t6[1], const vbool t13[1], const vf32 t7[1], const vf32 t16[1], const vf32 t19[1], const vf32 t12[1], const vf32 t20[1], const vf32 in_epsilon[1], const vf32 length13[1], const vf32 length18[1], const vf32 length53[1], vf32 t21[1], vf32 t22[1], vf32 t23[1], vf32 t24[1]) {
    LET(1, vf32, v1, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v1[u] = select_f32(t9[u], t11[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, select_f32(v4[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vf32, v6, t7[u] / length13[u]);
    LET(1, vf32, v7, select_f32(t9[u], v6[u], splat_f32(0.0f)));
    LET(1, vf32, v8, v7[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        LET(1, vf32, v9, select_f32(v4[u], splat_f32(0.0f), v7[u]));
        LET(1, vf32, v10, t16[u] / length18[u]);
        LET(1, vf32, v11, v9[u] + v10[u]);
        EACH(1, v8[u] = select_f32(t13[u], v11[u], v8[u]));
    }
    LET(1, vu32, v12, (vu32)v8[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v14, t7[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v14[u] = select_f32(t9[u], t12[u], v14[u]));
    }
    LET(1, vf32, v15, v14[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        EACH(1, v15[u] = select_f32(t13[u], t19[u], v15[u]));
    }
    LET(1, vf32, v16, v15[u] / length18[u]);
    LET(1, vf32, v17, select_f32(v13[u], v16[u], splat_f32(0.0f)));
    LET(1, vf32, v18, -v17[u]);
    LET(1, vf32, v19, v1[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        EACH(1, v19[u] = select_f32(t13[u], t20[u], v19[u]));
    }
    LET(1, vf32, v20, fma_f32(v18[u], v15[u], v19[u]));
    LET(1, vf32, v21, larger_f32(splat_f32(0.0f), v20[u]));
    LET(1, vbool, v22, CONVERT(v21[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v23, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v24, select_f32(v23[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v25, select_f32(v22[u], splat_f32(1.0f), v24[u]));
    LET(1, vf32, v26, v5[u] * v25[u]);
    EACH(1, t21[u] = v26[u]);
    LET(1, vf32, v27, -v8[u]);
    LET(1, vf32, v28, v27[u] * v25[u]);
    EACH(1, t22[u] = v28[u]);
    LET(1, vf32, v29, sqrt_f32(in_epsilon[u]));
    LET(1, vf32, v30, v5[u] * v24[u]);
    LET(1, vf32, v31, v29[u] * v30[u]);
    LET(1, vf32, v32, v21[u] / length53[u]);
    LET(1, vf32, v33, sqrt_f32(v32[u]));
    LET(1, vf32, v34, larger_f32(v31[u], v33[u]));
    LET(1, vbool, v35, CONVERT(v34[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v36, smaller_f32(v31[u], v33[u]));
    LET(1, vf32, v37, v36[u] / v34[u]);
    LET(1, vf32, v38, fma_f32(v37[u], v37[u], splat_f32(1.0f)));
    LET(1, vf32, v39, sqrt_f32(v38[u]));
    LET(1, vf32, v40, v34[u] * v39[u]);
    LET(1, vf32, v41, splat_f32(1.0f) / v40[u]);
    LET(1, vf32, v42, select_f32(v35[u], splat_f32(0.0f), v41[u]));
    LET(1, vf32, v43, select_f32(v22[u], splat_f32(0.0f), v42[u]));
    EACH(1, t23[u] = v43[u]);
    LET(1, vf32, v44, -v17[u]);
    LET(1, vf32, v45, v44[u] * v43[u]);
    EACH(1, t24[u] = v45[u]);
}

#include "../loops/shared_step9_run.adf838f1.h"
/* Step 10: reduces each slice */
#undef STEP
#define STEP(part) step10_##part

#if NF_HALF != 2
typedef struct { vf32 s0; } step10_state;
#undef EMPTY
#define EMPTY (step10_state){splat_f32(0.0f)}

INLINE void step10_body(const vf32 in_grad[4], const vf32 in_gain[4], const vf32 in_x[4], const vf32 t21[4], const vf32 t22[4], const vf32 t23[4], const vf32 t24[4], vf32 t25[4]) {
    LET(4, vf32, v1, in_grad[u] * in_gain[u]);
    LET(4, vf32, v2, fma_f32(in_x[u], t21[u], t22[u]));
    LET(4, vf32, v3, fma_f32(v2[u], t23[u], t24[u]));
    LET(4, vf32, v4, v1[u] * v3[u]);
    EACH(4, t25[u] = v4[u]);
}

INLINE step10_state step10_combine(step10_state a, step10_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step10_state){v1[0]};
}
#define step10_append step10_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], char *const x2_at[4], vf32 x3_value, vf32 x4_value, vf32 x5_value, vf32 x6_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    LET(4, vf32, x2, load_f32(x2_at[u]));
    LET(4, vf32, x3, x3_value);
    LET(4, vf32, x4, x4_value);
    LET(4, vf32, x5, x5_value);
    LET(4, vf32, x6, x6_value);
    vf32 s0[4];
    STEP(body)(x0, x1, x2, x3, x4, x5, x6, s0);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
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
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[7].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x3 = load_one_f32(x3_tile.data + r * x3_tile.row);
        const vf32 x4 = load_one_f32(x4_tile.data + r * x4_tile.row);
        const vf32 x5 = load_one_f32(x5_tile.data + r * x5_tile.row);
        const vf32 x6 = load_one_f32(x6_tile.data + r * x6_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2_at, x3, x4, x5, x6, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x2_at, x2_tile.data + (r) * x2_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, x4, x5, x6, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    const uintptr_t x2_ahead = tile.ahead ? (uintptr_t)tile.ahead[2].data - (uintptr_t)x2_tile.data : 0;
    char *const s0_at = operands[7].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (r + u) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (r + u) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            const vf32 x5 = load_f32(x5_tile.data + column * 4);
            const vf32 x6 = load_f32(x6_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, x4, x5, x6, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x2_row, x2_tile.data + (last[u]) * x2_tile.row);
        EACH(4, __asm__("" : "+r"(x2_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            const vf32 x5 = load_f32(x5_tile.data + column * 4);
            const vf32 x6 = load_f32(x6_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            LET(4, char *, x2_at, x2_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2_at, x3, x4, x5, x6, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x2_at[u] + x2_ahead), 0, 2));
}
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
}

static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}
void shared_step10_along(const nf_operand *operands, const nf_tile *tile) { step10_along(operands, tile); }
void shared_step10_across(const nf_operand *operands, const nf_tile *tile) { step10_across(operands, tile); }
void shared_step10_merge(const nf_operand *operands, const nf_tile *tile) { step10_merge(operands, tile); }
#endif
nf_kernel shared_step10_along, shared_step10_across, shared_step10_merge;

/* Step 11: computes one value for each slice */
#undef STEP
#define STEP(part) step11_##part

#if NF_HALF != 2
INLINE void step11_body(const vf32 t25[1], const vf32 t8[1], const vf32 in_epsilon[1], const vbool t9[1], const vf32 t11[1], const vf32 t6[1], const vbool t13[1], const vf32 t7[1], const vf32 t16[1], const vf32 t19[1], const vf32 t12[1], const vf32 t20[1], const vf32 length0[1], const vf32 length25[1], const vf32 length30[1], const vf32 length49[1], vf32 t26[1], vf32 t27[1], vf32 t28[1]) {
    LET(1, vf32, v1, t25[u] / length0[u]);
    LET(1, vf32, v2, -v1[u]);
    EACH(1, t26[u] = v2[u]);
    LET(1, vf32, v3, t8[u] / length0[u]);
    EACH(1, t27[u] = v3[u]);
    LET(1, vf32, v4, sqrt_f32(in_epsilon[u]));
    LET(1, vf32, v5, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v5[u] = select_f32(t9[u], t11[u], v5[u]));
    }
    LET(1, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v7, CONVERT((vf32)v6[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v8, ~v7[u]);
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v10, CONVERT(v5[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v11, select_f32(v10[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v12, v9[u] * v11[u]);
    LET(1, vf32, v13, v4[u] * v12[u]);
    LET(1, vf32, v14, t7[u] / length25[u]);
    LET(1, vf32, v15, select_f32(t9[u], v14[u], splat_f32(0.0f)));
    LET(1, vf32, v16, v15[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        LET(1, vf32, v17, select_f32(v8[u], splat_f32(0.0f), v15[u]));
        LET(1, vf32, v18, t16[u] / length30[u]);
        LET(1, vf32, v19, v17[u] + v18[u]);
        EACH(1, v16[u] = select_f32(t13[u], v19[u], v16[u]));
    }
    LET(1, vu32, v20, (vu32)v16[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v21, CONVERT((vf32)v20[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v22, t7[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v22[u] = select_f32(t9[u], t12[u], v22[u]));
    }
    LET(1, vf32, v23, v22[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        EACH(1, v23[u] = select_f32(t13[u], t19[u], v23[u]));
    }
    LET(1, vf32, v24, v23[u] / length30[u]);
    LET(1, vf32, v25, select_f32(v21[u], v24[u], splat_f32(0.0f)));
    LET(1, vf32, v26, -v25[u]);
    LET(1, vf32, v27, v5[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        EACH(1, v27[u] = select_f32(t13[u], t20[u], v27[u]));
    }
    LET(1, vf32, v28, fma_f32(v26[u], v23[u], v27[u]));
    LET(1, vf32, v29, larger_f32(splat_f32(0.0f), v28[u]));
    LET(1, vf32, v30, v29[u] / length49[u]);
    LET(1, vf32, v31, sqrt_f32(v30[u]));
    LET(1, vf32, v32, larger_f32(v13[u], v31[u]));
    LET(1, vbool, v33, CONVERT(v32[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v34, smaller_f32(v13[u], v31[u]));
    LET(1, vf32, v35, v34[u] / v32[u]);
    LET(1, vf32, v36, fma_f32(v35[u], v35[u], splat_f32(1.0f)));
    LET(1, vf32, v37, sqrt_f32(v36[u]));
    LET(1, vf32, v38, v32[u] * v37[u]);
    LET(1, vf32, v39, splat_f32(1.0f) / v38[u]);
    LET(1, vf32, v40, select_f32(v33[u], splat_f32(0.0f), v39[u]));
    LET(1, vf32, v41, v9[u] * v11[u]);
    LET(1, vf32, v42, v40[u] * v41[u]);
    EACH(1, t28[u] = v42[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand x6_tile = operands[6];
    const nf_operand x7_tile = operands[7];
    const nf_operand x8_tile = operands[8];
    const nf_operand x9_tile = operands[9];
    const nf_operand x10_tile = operands[10];
    const nf_operand x11_tile = operands[11];
    const nf_operand z0_tile = operands[12];
    const nf_operand z1_tile = operands[13];
    const nf_operand z2_tile = operands[14];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    const vf32 length2 = splat_f32(tile->length);
    const vf32 length3 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vbool x3 = LOAD_OR_SPLAT(bool, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vbool x6 = LOAD_OR_SPLAT(bool, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        const vf32 x8 = LOAD_OR_SPLAT(f32, x8_tile, at);
        const vf32 x9 = LOAD_OR_SPLAT(f32, x9_tile, at);
        const vf32 x10 = LOAD_OR_SPLAT(f32, x10_tile, at);
        const vf32 x11 = LOAD_OR_SPLAT(f32, x11_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &x8, &x9, &x10, &x11, &length0, &length1, &length2, &length3, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}
void shared_step11_run(const nf_operand *operands, const nf_tile *tile) { step11_run(operands, tile); }
#endif
nf_kernel shared_step11_run;

/* Step 12: maps each element */
#undef STEP
#define STEP(part) step12_##part

#if NF_HALF != 1
INLINE void step12_body(const vf32 in_x[4], const vf32 t21[4], const vf32 t22[4], const vf32 t23[4], const vf32 t24[4], const vf32 t26[4], const vf32 in_grad[4], const vf32 in_gain[4], const vf32 t27[4], const vf32 t28[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t21[u], t22[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t23[u], t24[u]));
    LET(4, vf32, v3, in_grad[u] * in_gain[u]);
    LET(4, vf32, v4, v3[u] - t27[u]);
    LET(4, vf32, v5, fma_f32(v2[u], t26[u], v4[u]));
    LET(4, vf32, v6, v5[u] * t28[u]);
    EACH(4, out0[u] = v6[u]);
    LET(4, vf32, v7, in_grad[u] * v2[u]);
    EACH(4, out1[u] = v7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand z0_tile = operands[10];
    nf_operand z1_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x8, load_one_f32(x8_at));
        LET(4, vf32, x9, load_one_f32(x9_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        vu32 x7_splat[4];
        if (!x7_tile.step) {
            EACH(4, x7_splat[u] = load_one_u32(x7_at));
            x7_at = (char *)x7_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                const char *x7_next = x7_at + i * x7_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    LET(4, vf32, x7, load_f32(x7_next + u * LANES * 4));
                    x7_next += group * x7_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + i * x7_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand z0_tile = operands[10];
    nf_operand z1_tile = operands[11];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu32 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
        }
        vu32 x5_splat[4];
        if (!x5_tile.step) {
            EACH(4, x5_splat[u] = load_one_u32(x5_at));
            x5_at = (char *)x5_splat;
        }
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        vu32 x7_splat[4];
        if (!x7_tile.step) {
            EACH(4, x7_splat[u] = load_one_u32(x7_at));
            x7_at = (char *)x7_splat;
        }
        vu32 x8_splat[4];
        if (!x8_tile.step) {
            EACH(4, x8_splat[u] = load_one_u32(x8_at));
            x8_at = (char *)x8_splat;
        }
        vu32 x9_splat[4];
        if (!x9_tile.step) {
            EACH(4, x9_splat[u] = load_one_u32(x9_at));
            x9_at = (char *)x9_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + u % 2 * (tile.n - LANES) * x8_tile.step));
            LET(4, vf32, x9, load_f32(x9_at + u % 2 * (tile.n - LANES) * x9_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                const char *x5_next = x5_at + i * x5_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                const char *x7_next = x7_at + i * x7_tile.step;
                const char *x8_next = x8_at + i * x8_tile.step;
                const char *x9_next = x9_at + i * x9_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    LET(4, vf32, x5, load_f32(x5_next + u * LANES * 4));
                    x5_next += group * x5_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    LET(4, vf32, x7, load_f32(x7_next + u * LANES * 4));
                    x7_next += group * x7_tile.step;
                    LET(4, vf32, x8, load_f32(x8_next + u * LANES * 4));
                    x8_next += group * x8_tile.step;
                    LET(4, vf32, x9, load_f32(x9_next + u * LANES * 4));
                    x9_next += group * x9_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + i * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + i * x8_tile.step));
            LET(4, vf32, x9, load_f32(x9_at + i * x9_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}
void shared_step12_run(const nf_operand *operands, const nf_tile *tile) { step12_run(operands, tile); }
void shared_step12_across(const nf_operand *operands, const nf_tile *tile) { step12_across(operands, tile); }
#endif
nf_kernel shared_step12_run, shared_step12_across;

#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 43,
    .array_count = 6, .temporary_count = 23, .step_count = 13,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 3, (const int[]){0, 1, 2, 6, 7, 8}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){6, 7, 9}, shared_step1_run},
        {NF_MAP_SLICES, 9, 2, 1, 0, (const int[]){9, 7, 10}, shared_step2_run},
        {NF_REDUCE, 9, 2, 0, 2, (const int[]){0, 10, 11, 12}, shared_step3_along, shared_step3_across, shared_step3_merge},
        {NF_MAP_SLICES, -1, 5, 1, 0, (const int[]){9, 11, 6, 12, 7, 13}, shared_step4_run},
        {NF_MAP_SLICES, 13, 4, 2, 0, (const int[]){9, 11, 6, 7, 14, 15}, shared_step5_run},
        {NF_REDUCE, 13, 3, 0, 1, (const int[]){0, 14, 15, 16}, shared_step6_along, shared_step6_across, shared_step6_merge},
        {NF_MAP_SLICES, 13, 5, 2, 0, (const int[]){9, 11, 6, 7, 16, 17, 18}, shared_step7_run},
        {NF_REDUCE, 13, 4, 0, 2, (const int[]){0, 14, 17, 18, 19, 20}, shared_step8_along, shared_step8_across, shared_step8_merge},
        {NF_MAP_SLICES, -1, 10, 4, 0, (const int[]){9, 11, 6, 13, 7, 16, 19, 12, 20, 3, 21, 22, 23, 24}, shared_step9_run},
        {NF_REDUCE, -1, 7, 0, 1, (const int[]){1, 2, 0, 21, 22, 23, 24, 25}, shared_step10_along, shared_step10_across, shared_step10_merge},
        {NF_MAP_SLICES, -1, 12, 3, 0, (const int[]){25, 8, 3, 9, 11, 6, 13, 7, 16, 19, 12, 20, 26, 27, 28}, shared_step11_run},
        {NF_MAP_ELEMENTS, -1, 10, 2, 0, (const int[]){0, 21, 22, 23, 24, 26, 1, 2, 27, 28, 4, 5}, shared_step12_run, shared_step12_across},
    },
};
#endif

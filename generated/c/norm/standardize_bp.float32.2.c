/* standardize_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice, from a sample */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_x[u]);
    EACH(4, t5[u] = splat_f32(1.0f));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/shared_step0_merge.bc02cdff.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 1
INLINE void step1_body(const vf32 t4[1], const vf32 t5[1], vf32 t6[1]) {
    LET(1, vf32, v1, t4[u] / t5[u]);
    EACH(1, t6[u] = v1[u]);
}

#include "../loops/shared_step1_run.9f3c5caa.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], const vf32 t6[4], const vf32 in_grad[4], vf32 t7[4], vf32 t8[4], vf32 t9[4]) {
    LET(4, vf32, v1, in_x[u] - t6[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t7[u] = v2[u]);
    EACH(4, t8[u] = v1[u]);
    EACH(4, t9[u] = in_grad[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step2_state){v1[0], v2[0], v3[0]};
}
#define step2_append step2_combine

#include "../loops/across.6c078791.h"
#include "../loops/shared_step2_merge.a83c4ff6.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

#if NF_HALF != 2
INLINE void step3_body(const vf32 t7[1], const vf32 t8[1], const vf32 length12[1], vbool t10[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vbool, v4, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v5, v3[u] | v4[u]);
    LET(1, vf32, v6, splat_f32(0.5f) * t7[u]);
    LET(1, vf32, v7, t8[u] / length12[u]);
    LET(1, vf32, v8, v7[u] * t8[u]);
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vbool, v10, v5[u] | v9[u]);
    EACH(1, t10[u] = v10[u]);
}

#include "../loops/shared_step3_run.9c5b4c83.h"
/* Step 4: computes one value for each slice, if t10 */
#undef STEP
#define STEP(part) step4_##part

#if NF_HALF != 2
INLINE void step4_body(const vf32 t7[1], const vf32 t6[1], vf32 t11[1], vf32 t12[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t11[u] = v4[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v6, -v5[u]);
    EACH(1, t12[u] = v6[u]);
}

#include "../loops/shared_step4_run.3b3ca795.h"
/* Step 5: reduces each slice, if t10 */
#undef STEP
#define STEP(part) step5_##part

#if NF_HALF != 1
typedef struct { vf32 s0; } step5_state;
#undef EMPTY
#define EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t11[4], const vf32 t12[4], vf32 t13[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t11[u], t12[u]));
    EACH(4, t13[u] = v1[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

#include "../loops/across.b20b658f.h"
#include "../loops/shared_step5_merge.723e83b3.h"
/* Step 6: computes one value for each slice, if t10 */
#undef STEP
#define STEP(part) step6_##part

#if NF_HALF != 1
INLINE void step6_body(const vf32 t7[1], const vf32 t6[1], const vf32 t13[1], const vf32 length9[1], vf32 t14[1], vf32 t15[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v5, t13[u] / length9[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vf32, v7, -v6[u]);
    EACH(1, t14[u] = v7[u]);
    LET(1, vbool, v8, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t15[u] = v9[u]);
}

#include "../loops/shared_step6_run.41d1a7f1.h"
/* Step 7: reduces each slice, if t10 */
#undef STEP
#define STEP(part) step7_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step7_state;
#undef EMPTY
#define EMPTY (step7_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step7_body(const vf32 in_x[4], const vf32 t11[4], const vf32 t14[4], const vf32 t15[4], vf32 t16[4], vf32 t17[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t11[u], t14[u]));
    LET(4, vf32, v2, v1[u] * t15[u]);
    EACH(4, t16[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t17[u] = v3[u]);
}

INLINE step7_state step7_combine(step7_state a, step7_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step7_state){v1[0], v2[0]};
}
#define step7_append step7_combine

#include "../loops/across.776edd8e.h"
#include "../loops/shared_step7_merge.490a807f.h"
/* Step 8: computes one value for each slice */
#undef STEP
#define STEP(part) step8_##part

#if NF_HALF != 2
INLINE void step8_body(const vf32 t7[1], const vbool t10[1], const vf32 t6[1], const vf32 t13[1], const vf32 t16[1], const vf32 t8[1], const vf32 t17[1], const vf32 in_epsilon[1], const vf32 length13[1], const vf32 length47[1], vf32 t18[1], vf32 t19[1], vf32 t20[1], vf32 t21[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vf32, v5, t6[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        LET(1, vf32, v6, select_f32(v3[u], splat_f32(0.0f), t6[u]));
        LET(1, vf32, v7, t13[u] / length13[u]);
        LET(1, vf32, v8, v6[u] + v7[u]);
        EACH(1, v5[u] = select_f32(t10[u], v8[u], v5[u]));
    }
    LET(1, vu32, v9, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v11, t8[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        EACH(1, v11[u] = select_f32(t10[u], t16[u], v11[u]));
    }
    LET(1, vf32, v12, v11[u] / length13[u]);
    LET(1, vf32, v13, select_f32(v10[u], v12[u], splat_f32(0.0f)));
    LET(1, vf32, v14, -v13[u]);
    LET(1, vf32, v15, t7[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        EACH(1, v15[u] = select_f32(t10[u], t17[u], v15[u]));
    }
    LET(1, vf32, v16, fma_f32(v14[u], v11[u], v15[u]));
    LET(1, vf32, v17, larger_f32(splat_f32(0.0f), v16[u]));
    LET(1, vbool, v18, CONVERT(v17[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v19, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v20, select_f32(v19[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v21, select_f32(v18[u], splat_f32(1.0f), v20[u]));
    LET(1, vf32, v22, v4[u] * v21[u]);
    EACH(1, t18[u] = v22[u]);
    LET(1, vf32, v23, -v5[u]);
    LET(1, vf32, v24, v23[u] * v21[u]);
    EACH(1, t19[u] = v24[u]);
    LET(1, vf32, v25, sqrt_f32(in_epsilon[u]));
    LET(1, vf32, v26, v4[u] * v20[u]);
    LET(1, vf32, v27, v25[u] * v26[u]);
    LET(1, vf32, v28, v17[u] / length47[u]);
    LET(1, vf32, v29, sqrt_f32(v28[u]));
    LET(1, vf32, v30, larger_f32(v27[u], v29[u]));
    LET(1, vbool, v31, CONVERT(v30[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v32, smaller_f32(v27[u], v29[u]));
    LET(1, vf32, v33, v32[u] / v30[u]);
    LET(1, vf32, v34, fma_f32(v33[u], v33[u], splat_f32(1.0f)));
    LET(1, vf32, v35, sqrt_f32(v34[u]));
    LET(1, vf32, v36, v30[u] * v35[u]);
    LET(1, vf32, v37, splat_f32(1.0f) / v36[u]);
    LET(1, vf32, v38, select_f32(v31[u], splat_f32(0.0f), v37[u]));
    LET(1, vf32, v39, select_f32(v18[u], splat_f32(0.0f), v38[u]));
    EACH(1, t20[u] = v39[u]);
    LET(1, vf32, v40, -v13[u]);
    LET(1, vf32, v41, v40[u] * v39[u]);
    EACH(1, t21[u] = v41[u]);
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
    const nf_operand z0_tile = operands[8];
    const nf_operand z1_tile = operands[9];
    const nf_operand z2_tile = operands[10];
    const nf_operand z3_tile = operands[11];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vbool x1 = LOAD_OR_SPLAT(bool, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vf32 x6 = LOAD_OR_SPLAT(f32, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &length0, &length1, &z0, &z1, &z2, &z3);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
    }
}
void shared_step8_run(const nf_operand *operands, const nf_tile *tile) { step8_run(operands, tile); }
#endif
nf_kernel shared_step8_run;

/* Step 9: reduces each slice */
#undef STEP
#define STEP(part) step9_##part

#if NF_HALF != 2
typedef struct { vf32 s0; } step9_state;
#undef EMPTY
#define EMPTY (step9_state){splat_f32(0.0f)}

INLINE void step9_body(const vf32 in_grad[4], const vf32 in_x[4], const vf32 t18[4], const vf32 t19[4], const vf32 t20[4], const vf32 t21[4], vf32 t22[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t18[u], t19[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t20[u], t21[u]));
    LET(4, vf32, v3, in_grad[u] * v2[u]);
    EACH(4, t22[u] = v3[u]);
}

INLINE step9_state step9_combine(step9_state a, step9_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step9_state){v1[0]};
}
#define step9_append step9_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], vf32 x2_value, vf32 x3_value, vf32 x4_value, vf32 x5_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    LET(4, vf32, x2, x2_value);
    LET(4, vf32, x3, x3_value);
    LET(4, vf32, x4, x4_value);
    LET(4, vf32, x5, x5_value);
    vf32 s0[4];
    STEP(body)(x0, x1, x2, x3, x4, x5, s0);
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
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    char *const s0_at = operands[6].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x2 = load_one_f32(x2_tile.data + r * x2_tile.row);
        const vf32 x3 = load_one_f32(x3_tile.data + r * x3_tile.row);
        const vf32 x4 = load_one_f32(x4_tile.data + r * x4_tile.row);
        const vf32 x5 = load_one_f32(x5_tile.data + r * x5_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2, x3, x4, x5, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, x4, x5, 4, is_new));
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
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    char *const s0_at = operands[6].data;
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
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x2 = load_f32(x2_tile.data + column * 4);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            const vf32 x5 = load_f32(x5_tile.data + column * 4);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, x4, x5, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
}
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        LET(4, char *, x1_row, x1_tile.data + (last[u]) * x1_tile.row);
        EACH(4, __asm__("" : "+r"(x1_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            const vf32 x2 = load_f32(x2_tile.data + column * 4);
            const vf32 x3 = load_f32(x3_tile.data + column * 4);
            const vf32 x4 = load_f32(x4_tile.data + column * 4);
            const vf32 x5 = load_f32(x5_tile.data + column * 4);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, x4, x5, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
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
void shared_step9_along(const nf_operand *operands, const nf_tile *tile) { step9_along(operands, tile); }
void shared_step9_across(const nf_operand *operands, const nf_tile *tile) { step9_across(operands, tile); }
void shared_step9_merge(const nf_operand *operands, const nf_tile *tile) { step9_merge(operands, tile); }
#endif
nf_kernel shared_step9_along, shared_step9_across, shared_step9_merge;

/* Step 10: computes one value for each slice */
#undef STEP
#define STEP(part) step10_##part

#if NF_HALF != 2
INLINE void step10_body(const vf32 t22[1], const vf32 t9[1], const vf32 in_epsilon[1], const vf32 t7[1], const vbool t10[1], const vf32 t6[1], const vf32 t13[1], const vf32 t16[1], const vf32 t8[1], const vf32 t17[1], const vf32 length0[1], const vf32 length25[1], const vf32 length43[1], vf32 t23[1], vf32 t24[1], vf32 t25[1]) {
    LET(1, vf32, v1, t22[u] / length0[u]);
    LET(1, vf32, v2, -v1[u]);
    EACH(1, t23[u] = v2[u]);
    LET(1, vf32, v3, t9[u] / length0[u]);
    EACH(1, t24[u] = v3[u]);
    LET(1, vf32, v4, sqrt_f32(in_epsilon[u]));
    LET(1, vu32, v5, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, select_f32(v7[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v9, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v10, select_f32(v9[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v11, v8[u] * v10[u]);
    LET(1, vf32, v12, v4[u] * v11[u]);
    LET(1, vf32, v13, t6[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        LET(1, vf32, v14, select_f32(v7[u], splat_f32(0.0f), t6[u]));
        LET(1, vf32, v15, t13[u] / length25[u]);
        LET(1, vf32, v16, v14[u] + v15[u]);
        EACH(1, v13[u] = select_f32(t10[u], v16[u], v13[u]));
    }
    LET(1, vu32, v17, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v18, CONVERT((vf32)v17[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v19, t8[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        EACH(1, v19[u] = select_f32(t10[u], t16[u], v19[u]));
    }
    LET(1, vf32, v20, v19[u] / length25[u]);
    LET(1, vf32, v21, select_f32(v18[u], v20[u], splat_f32(0.0f)));
    LET(1, vf32, v22, -v21[u]);
    LET(1, vf32, v23, t7[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        EACH(1, v23[u] = select_f32(t10[u], t17[u], v23[u]));
    }
    LET(1, vf32, v24, fma_f32(v22[u], v19[u], v23[u]));
    LET(1, vf32, v25, larger_f32(splat_f32(0.0f), v24[u]));
    LET(1, vf32, v26, v25[u] / length43[u]);
    LET(1, vf32, v27, sqrt_f32(v26[u]));
    LET(1, vf32, v28, larger_f32(v12[u], v27[u]));
    LET(1, vbool, v29, CONVERT(v28[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v30, smaller_f32(v12[u], v27[u]));
    LET(1, vf32, v31, v30[u] / v28[u]);
    LET(1, vf32, v32, fma_f32(v31[u], v31[u], splat_f32(1.0f)));
    LET(1, vf32, v33, sqrt_f32(v32[u]));
    LET(1, vf32, v34, v28[u] * v33[u]);
    LET(1, vf32, v35, splat_f32(1.0f) / v34[u]);
    LET(1, vf32, v36, select_f32(v29[u], splat_f32(0.0f), v35[u]));
    LET(1, vf32, v37, v8[u] * v10[u]);
    LET(1, vf32, v38, v36[u] * v37[u]);
    EACH(1, t25[u] = v38[u]);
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
    const nf_operand z0_tile = operands[10];
    const nf_operand z1_tile = operands[11];
    const nf_operand z2_tile = operands[12];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    const vf32 length2 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vbool x4 = LOAD_OR_SPLAT(bool, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        const vf32 x6 = LOAD_OR_SPLAT(f32, x6_tile, at);
        const vf32 x7 = LOAD_OR_SPLAT(f32, x7_tile, at);
        const vf32 x8 = LOAD_OR_SPLAT(f32, x8_tile, at);
        const vf32 x9 = LOAD_OR_SPLAT(f32, x9_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &x8, &x9, &length0, &length1, &length2, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}
void shared_step10_run(const nf_operand *operands, const nf_tile *tile) { step10_run(operands, tile); }
#endif
nf_kernel shared_step10_run;

/* Step 11: maps each element */
#undef STEP
#define STEP(part) step11_##part

#if NF_HALF != 1
INLINE void step11_body(const vf32 in_x[4], const vf32 t18[4], const vf32 t19[4], const vf32 t20[4], const vf32 t21[4], const vf32 t23[4], const vf32 in_grad[4], const vf32 t24[4], const vf32 t25[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t18[u], t19[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t20[u], t21[u]));
    LET(4, vf32, v3, in_grad[u] - t24[u]);
    LET(4, vf32, v4, fma_f32(v2[u], t23[u], v3[u]));
    LET(4, vf32, v5, v4[u] * t25[u]);
    EACH(4, out0[u] = v5[u]);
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
    nf_operand z0_tile = operands[9];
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
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x7, load_one_f32(x7_at));
        LET(4, vf32, x8, load_one_f32(x8_at));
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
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
    nf_operand z0_tile = operands[9];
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
        char *z0_at = z0_tile.data + r * z0_tile.row;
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0_edges);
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
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
void shared_step11_run(const nf_operand *operands, const nf_tile *tile) { step11_run(operands, tile); }
void shared_step11_across(const nf_operand *operands, const nf_tile *tile) { step11_across(operands, tile); }
#endif
nf_kernel shared_step11_run, shared_step11_across;

#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 44,
    .array_count = 4, .temporary_count = 22, .step_count = 12,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 4, 5}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){4, 5, 6}, shared_step1_run},
        {NF_REDUCE, -1, 3, 0, 3, (const int[]){0, 6, 1, 7, 8, 9}, shared_step2_along, shared_step2_across, shared_step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){7, 8, 10}, shared_step3_run},
        {NF_MAP_SLICES, 10, 2, 2, 0, (const int[]){7, 6, 11, 12}, shared_step4_run},
        {NF_REDUCE, 10, 3, 0, 1, (const int[]){0, 11, 12, 13}, shared_step5_along, shared_step5_across, shared_step5_merge},
        {NF_MAP_SLICES, 10, 3, 2, 0, (const int[]){7, 6, 13, 14, 15}, shared_step6_run},
        {NF_REDUCE, 10, 4, 0, 2, (const int[]){0, 11, 14, 15, 16, 17}, shared_step7_along, shared_step7_across, shared_step7_merge},
        {NF_MAP_SLICES, -1, 8, 4, 0, (const int[]){7, 10, 6, 13, 16, 8, 17, 2, 18, 19, 20, 21}, shared_step8_run},
        {NF_REDUCE, -1, 6, 0, 1, (const int[]){1, 0, 18, 19, 20, 21, 22}, shared_step9_along, shared_step9_across, shared_step9_merge},
        {NF_MAP_SLICES, -1, 10, 3, 0, (const int[]){22, 9, 2, 7, 10, 6, 13, 16, 8, 17, 23, 24, 25}, shared_step10_run},
        {NF_MAP_ELEMENTS, -1, 9, 1, 0, (const int[]){0, 18, 19, 20, 21, 23, 1, 24, 25, 3}, shared_step11_run, shared_step11_across},
    },
};
#endif

/* gradients_of_slice(softmax_cross_entropy_loss_grad, float32, float32, float32, float32, 1, float32, None) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x6[1], const vf32 length2[1], vf32 t7[1], vf32 t8[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) - in_x6[u]);
    EACH(1, t7[u] = v1[u]);
    LET(1, vf32, v2, in_x6[u] / length2[u]);
    EACH(1, t8[u] = v2[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    const nf_operand z1_tile = operands[2];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        vf32 z1;
        STEP(body)(&x0, &length0, &z0, &z1);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x3[4], const vf32 in_x4[4], const vf32 t7[4], const vf32 t8[4], vf32 t9[4], vf32 t10[4]) {
    EACH(4, t9[u] = in_x3[u]);
    LET(4, vf32, v1, fma_f32(in_x4[u], t7[u], t8[u]));
    EACH(4, t10[u] = v1[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], vf32 x2_value, vf32 x3_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    if (!counted) EACH(4, HOLD(x1[u]));
    LET(4, vf32, x2, x2_value);
    LET(4, vf32, x3, x3_value);
    vf32 s0[4];
    vf32 s1[4];
    STEP(body)(x0, x1, x2, x3, s0, s1);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    if (counted) EACH(4, s1[u] = select_f32(counted[u], s1[u], EMPTY.s1));
    LET(4, STEP(state), terms, (STEP(state)){s0[u], s1[u]});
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
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    char *const s0_at = operands[4].data, *const s1_at = operands[5].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        const vf32 x2 = load_one_f32(x2_tile.data + r * x2_tile.row);
        const vf32 x3 = load_one_f32(x3_tile.data + r * x3_tile.row);
        STEP(state) total = EMPTY;
        for (int64_t i = 0; i < whole;) {
            STEP(state) run = EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (i + u * LANES) * 4);
                LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (i + u * LANES) * 4);
                run = STEP(append)(run, STEP(group)(x0_at, x1_at, x2, x3, 4, 0));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
                if (__builtin_expect(!!tile.ahead, 0)) EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            LET(4, char *, x1_at, x1_tile.data + (r) * x1_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance), swap_f32(total.s1, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
        store_one_f32(s1_at + r * 4, total.s1);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const uintptr_t x0_ahead = tile.ahead ? (uintptr_t)tile.ahead[0].data - (uintptr_t)x0_tile.data : 0;
    const uintptr_t x1_ahead = tile.ahead ? (uintptr_t)tile.ahead[1].data - (uintptr_t)x1_tile.data : 0;
    char *const s0_at = operands[4].data, *const s1_at = operands[5].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
        store_f32(s1_at + j * 4, EMPTY.s1);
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
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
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
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            LET(4, char *, x1_at, x1_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, x1_at, x2, x3, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + x0_ahead), 0, 2));
            if (__builtin_expect(!!tile.ahead, 0)) EACH(4, __builtin_prefetch((const void *)((uintptr_t)x1_at[u] + x1_ahead), 0, 2));
}
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
}

#include "../loops/merge.81063567.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x3[4], const vf32 t9[4], vf32 out0[4], vf32 t11[4], vf32 t12[4]) {
    LET(4, vf32, v1, in_x3[u] - t9[u]);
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
    EACH(4, t11[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_x3[u] < t9[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t12[u] = v16[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

#include "../loops/across.80d95d6e.h"
#include "../loops/merge.81063567.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step3_body(const vf32 in_divisor[1], const vf32 t11[1], const vf32 t12[1], const vf32 in_weight[1], const vf32 in_x6[1], vbool t13[1], vf32 t14[1], vf32 t15[1], vf32 t16[1], vbool t17[1], vf32 t18[1], vf32 t19[1]) {
    LET(1, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    EACH(1, t13[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(t11[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v3, t11[u] - splat_f32(1.0f));
    LET(1, vf32, v4, select_f32(v2[u], t12[u], v3[u]));
    LET(1, vf32, v5, splat_f32(1.0f) + v4[u]);
    LET(1, vf32, v6, splat_f32(1.0f) / v5[u]);
    EACH(1, t14[u] = v6[u]);
    LET(1, vf32, v7, v4[u] * v6[u]);
    EACH(1, t15[u] = v7[u]);
    LET(1, vf32, v8, in_weight[u] / in_divisor[u]);
    EACH(1, t16[u] = v8[u]);
    LET(1, vbool, v9, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    EACH(1, t17[u] = v9[u]);
    LET(1, vbool, v10, CONVERT(splat_f32(-1.0f) < v4[u], vbool));
    LET(1, vbool, v11, CONVERT(v4[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v12, v10[u] & v11[u]);
    LET(1, vbool, v13, ~v12[u]);
    LET(1, vf32, v14, splat_f32(1.0f) + v4[u]);
    LET(1, vu32, v15, (vu32)v14[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v16, (vi32)v15[u] >> 23);
    LET(1, vf32, v17, CONVERT(v16[u], vf32));
    LET(1, vu32, v18, (vu32)v16[u] << 23);
    LET(1, vu32, v19, (vu32)v14[u] - v18[u]);
    LET(1, vu32, v20, (vu32)(vf32)v19[u] - (vu32)v14[u]);
    LET(1, vu32, v21, v20[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v22, (vf32)v21[u] - splat_f32(1.0f));
    LET(1, vf32, v23, fma_f32(v4[u], (vf32)v21[u], v22[u]));
    LET(1, vf32, v24, v23[u] + splat_f32(2.0f));
    LET(1, vf32, v25, v23[u] / v24[u]);
    LET(1, vf32, v26, v25[u] * v25[u]);
    LET(1, vf32, v27, fma_f32(splat_f32(0.29870918f), v26[u], splat_f32(0.3997758f)));
    LET(1, vf32, v28, fma_f32(v27[u], v26[u], splat_f32(0.66666776f)));
    LET(1, vf32, v29, -v23[u]);
    LET(1, vf32, v30, fma_f32(v26[u], v28[u], v29[u]));
    LET(1, vf32, v31, fma_f32(v25[u], v30[u], v23[u]));
    LET(1, vf32, v32, fma_f32(v17[u], splat_f32(0.6931472f), v31[u]));
    LET(1, vu32, v33, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v34, (vu32)v4[u] ^ (vu32)(vf32)v33[u]);
    LET(1, vu32, v35, (vu32)v32[u] | v34[u]);
    LET(1, vf32, v36, (vf32)v35[u]);
    if (__builtin_expect(any(v13[0]), 0)) {
        LET(1, vf32, v37, splat_f32(1.0f) + v4[u]);
        LET(1, vu32, v38, (vu32)v37[u] + splat_u32(0x800000));
        LET(1, vbool, v39, CONVERT((vi32)v38[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v40, (vu32)v37[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v41, (vi32)v40[u] >> 23);
        LET(1, vf32, v42, CONVERT(v41[u], vf32));
        LET(1, vu32, v43, (vu32)v41[u] << 23);
        LET(1, vu32, v44, (vu32)v37[u] - v43[u]);
        LET(1, vf32, v45, (vf32)v44[u] - splat_f32(1.0f));
        LET(1, vf32, v46, v45[u] + splat_f32(2.0f));
        LET(1, vf32, v47, v45[u] / v46[u]);
        LET(1, vf32, v48, v47[u] * v47[u]);
        LET(1, vf32, v49, fma_f32(splat_f32(0.29870918f), v48[u], splat_f32(0.3997758f)));
        LET(1, vf32, v50, fma_f32(v49[u], v48[u], splat_f32(0.66666776f)));
        LET(1, vf32, v51, -v45[u]);
        LET(1, vf32, v52, fma_f32(v48[u], v50[u], v51[u]));
        LET(1, vf32, v53, fma_f32(v47[u], v52[u], v45[u]));
        LET(1, vf32, v54, fma_f32(v42[u], splat_f32(0.6931472f), v53[u]));
        LET(1, vf32, v55, v54[u]);
        if (__builtin_expect(any(v39[0]), 0)) {
            EACH(1, v55[u] = select_f32(v39[u], rare_ccb6f595f1cb(v37[u]), v55[u]));
        }
        EACH(1, v36[u] = select_f32(v13[u], v55[u], v36[u]));
    }
    EACH(1, t18[u] = v36[u]);
    LET(1, vf32, v56, splat_f32(1.0f) - in_x6[u]);
    EACH(1, t19[u] = v56[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand z0_tile = operands[5];
    const nf_operand z1_tile = operands[6];
    const nf_operand z2_tile = operands[7];
    const nf_operand z3_tile = operands[8];
    const nf_operand z4_tile = operands[9];
    const nf_operand z5_tile = operands[10];
    const nf_operand z6_tile = operands[11];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        vbool z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        vbool z4;
        vf32 z5;
        vf32 z6;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &z0, &z1, &z2, &z3, &z4, &z5, &z6);
        store_bool(z0_tile.data + at * 1, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
        store_bool(z4_tile.data + at * 1, z4);
        store_f32(z5_tile.data + at * 4, z5);
        store_f32(z6_tile.data + at * 4, z6);
    }
}

/* Step 4: maps each element */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vbool t13[4], const vf32 kept0[4], const vf32 t10[4], const vf32 in_x4[4], const vf32 t7[4], const vf32 t8[4], const vf32 t14[4], const vf32 t15[4], const vf32 t16[4], const vbool t17[4], const vf32 t9[4], const vf32 in_x3[4], const vf32 t18[4], const vf32 t19[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, fma_f32(in_x4[u], t7[u], t8[u]));
    LET(4, vf32, v2, -v1[u]);
    LET(4, vf32, v3, fma_f32(kept0[u], t10[u], v2[u]));
    LET(4, vf32, v4, v3[u] * t14[u]);
    LET(4, vf32, v5, v1[u] * t15[u]);
    LET(4, vf32, v6, v4[u] - v5[u]);
    LET(4, vf32, v7, v6[u] * t16[u]);
    LET(4, vf32, v8, select_f32(t13[u], splat_f32(0.0f), v7[u]));
    EACH(4, out0[u] = v8[u]);
    LET(4, vf32, v9, t9[u] - in_x3[u]);
    LET(4, vf32, v10, v9[u] + t18[u]);
    LET(4, vf32, v11, v10[u] * t19[u]);
    LET(4, vf32, v12, v11[u] * t16[u]);
    LET(4, vf32, v13, select_f32(t17[u], splat_f32(0.0f), v12[u]));
    EACH(4, out1[u] = v13[u]);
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
    nf_operand x10_tile = operands[10];
    nf_operand x11_tile = operands[11];
    nf_operand x12_tile = operands[12];
    nf_operand x13_tile = operands[13];
    nf_operand z0_tile = operands[14];
    nf_operand z1_tile = operands[15];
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
        char *x10_at = x10_tile.data + r * x10_tile.row;
        char *x11_at = x11_tile.data + r * x11_tile.row;
        char *x12_at = x12_tile.data + r * x12_tile.row;
        char *x13_at = x13_tile.data + r * x13_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        LET(4, vbool, x0, load_one_bool(x0_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x6, load_one_f32(x6_at));
        LET(4, vf32, x7, load_one_f32(x7_at));
        LET(4, vf32, x8, load_one_f32(x8_at));
        LET(4, vbool, x9, load_one_bool(x9_at));
        LET(4, vf32, x10, load_one_f32(x10_at));
        LET(4, vf32, x12, load_one_f32(x12_at));
        LET(4, vf32, x13, load_one_f32(x13_at));
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu32 x11_splat[4];
        if (!x11_tile.step) {
            EACH(4, x11_splat[u] = load_one_u32(x11_at));
            x11_at = (char *)x11_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x11, load_f32(x11_at + u % 2 * (tile.n - LANES) * x11_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x11_next = x11_at + i * x11_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x11, load_f32(x11_next + u * LANES * 4));
                    x11_next += group * x11_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x11, load_f32(x11_at + i * x11_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0, z1);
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
    nf_operand x10_tile = operands[10];
    nf_operand x11_tile = operands[11];
    nf_operand x12_tile = operands[12];
    nf_operand x13_tile = operands[13];
    nf_operand z0_tile = operands[14];
    nf_operand z1_tile = operands[15];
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
        char *x10_at = x10_tile.data + r * x10_tile.row;
        char *x11_at = x11_tile.data + r * x11_tile.row;
        char *x12_at = x12_tile.data + r * x12_tile.row;
        char *x13_at = x13_tile.data + r * x13_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        vu8 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u8(x0_at));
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
        vu8 x9_splat[4];
        if (!x9_tile.step) {
            EACH(4, x9_splat[u] = load_one_u8(x9_at));
            x9_at = (char *)x9_splat;
        }
        vu32 x10_splat[4];
        if (!x10_tile.step) {
            EACH(4, x10_splat[u] = load_one_u32(x10_at));
            x10_at = (char *)x10_splat;
        }
        vu32 x11_splat[4];
        if (!x11_tile.step) {
            EACH(4, x11_splat[u] = load_one_u32(x11_at));
            x11_at = (char *)x11_splat;
        }
        vu32 x12_splat[4];
        if (!x12_tile.step) {
            EACH(4, x12_splat[u] = load_one_u32(x12_at));
            x12_at = (char *)x12_splat;
        }
        vu32 x13_splat[4];
        if (!x13_tile.step) {
            EACH(4, x13_splat[u] = load_one_u32(x13_at));
            x13_at = (char *)x13_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vbool, x0, load_bool(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + u % 2 * (tile.n - LANES) * x8_tile.step));
            LET(4, vbool, x9, load_bool(x9_at + u % 2 * (tile.n - LANES) * x9_tile.step));
            LET(4, vf32, x10, load_f32(x10_at + u % 2 * (tile.n - LANES) * x10_tile.step));
            LET(4, vf32, x11, load_f32(x11_at + u % 2 * (tile.n - LANES) * x11_tile.step));
            LET(4, vf32, x12, load_f32(x12_at + u % 2 * (tile.n - LANES) * x12_tile.step));
            LET(4, vf32, x13, load_f32(x13_at + u % 2 * (tile.n - LANES) * x13_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0_edges, z1_edges);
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
                const char *x10_next = x10_at + i * x10_tile.step;
                const char *x11_next = x11_at + i * x11_tile.step;
                const char *x12_next = x12_at + i * x12_tile.step;
                const char *x13_next = x13_at + i * x13_tile.step;
                for (; i < end; i += group) {
                    LET(4, vbool, x0, load_bool(x0_next + u * LANES * 1));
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
                    LET(4, vbool, x9, load_bool(x9_next + u * LANES * 1));
                    x9_next += group * x9_tile.step;
                    LET(4, vf32, x10, load_f32(x10_next + u * LANES * 4));
                    x10_next += group * x10_tile.step;
                    LET(4, vf32, x11, load_f32(x11_next + u * LANES * 4));
                    x11_next += group * x11_tile.step;
                    LET(4, vf32, x12, load_f32(x12_next + u * LANES * 4));
                    x12_next += group * x12_tile.step;
                    LET(4, vf32, x13, load_f32(x13_next + u * LANES * 4));
                    x13_next += group * x13_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vbool, x0, load_bool(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + i * x7_tile.step));
            LET(4, vf32, x8, load_f32(x8_at + i * x8_tile.step));
            LET(4, vbool, x9, load_bool(x9_at + i * x9_tile.step));
            LET(4, vf32, x10, load_f32(x10_at + i * x10_tile.step));
            LET(4, vf32, x11, load_f32(x11_at + i * x11_tile.step));
            LET(4, vf32, x12, load_f32(x12_at + i * x12_tile.step));
            LET(4, vf32, x13, load_f32(x13_at + i * x13_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 72,
    .array_count = 7, .temporary_count = 13, .step_count = 5,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 2, 0, (const int[]){4, 7, 8}, step0_run},
        {NF_REDUCE, -1, 4, 0, 2, (const int[]){2, 3, 7, 8, 9, 10}, step1_along, step1_across, step1_merge},
        {NF_REDUCE, -1, 2, 1, 2, (const int[]){2, 9, 5, 11, 12}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 5, 7, 0, (const int[]){1, 11, 12, 0, 4, 13, 14, 15, 16, 17, 18, 19}, step3_run},
        {NF_MAP_ELEMENTS, -1, 14, 2, 0, (const int[]){13, 5, 10, 3, 7, 8, 14, 15, 16, 17, 9, 2, 18, 19, 5, 6}, step4_run, step4_across},
    },
};

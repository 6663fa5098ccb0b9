/* reduce_prod_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(1.0f), splat_f32(__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = splat_f32(__builtin_inf()));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 * b.s0);
    LET(1, vf32, v2, smaller_f32(a.s1, b.s1));
    LET(1, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v4, smaller_f32(v2[u], (vf32)v3[u]));
    return (step0_state){v1[0], v4[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/shared_step0_merge.bc02cdff.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 2
INLINE void step1_body(const vf32 t4[1], const vf32 t3[1], const vf32 in_grad[1], const vf32 length25[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= t4[u], vbool));
    LET(1, vu32, v2, (vu32)t3[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, v1[u] & v3[u]);
    LET(1, vf32, v5, in_grad[u] * t3[u]);
    LET(1, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v7, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v6[u], vbool));
    LET(1, vu32, v8, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v10, v7[u] & v9[u]);
    LET(1, vbool, v11, v4[u] & v10[u]);
    LET(1, vbool, v12, CONVERT(splat_f32(1.0f) < length25[u], vbool));
    LET(1, vbool, v13, v11[u] & v12[u]);
    LET(1, vbool, v14, ~v13[u]);
    EACH(1, t5[u] = v14[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vbool z0;
        STEP(body)(&x0, &x1, &x2, &length0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}
void shared_step1_run(const nf_operand *operands, const nf_tile *tile) { step1_run(operands, tile); }
#endif
nf_kernel shared_step1_run;

/* Step 2: reduces each slice, if t5 */
#undef STEP
#define STEP(part) step2_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(__builtin_inf())}

INLINE void step2_body(const vf32 in_x[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)(vf32)v1[u] >> 8);
    LET(4, vu32, v3, v2[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v4, fma_f32((vf32)v3[u], splat_f32(3.0517578e-05f), splat_f32(-383.0f)));
    EACH(4, t6[u] = v4[u]);
    EACH(4, t7[u] = v4[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, smaller_f32(a.s1, b.s1));
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

#include "../loops/group.6ae25123.h"
#include "../loops/across.83e4073b.h"
#include "../loops/shared_step2_merge.92afccbd.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

#if NF_HALF != 2
INLINE void step3_body(const vbool t5[1], const vf32 in_grad[1], const vf32 t3[1], const vf32 t6[1], const vf32 t7[1], const vf32 t4[1], const vf32 length3[1], const vf32 length48[1], vbool t8[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= t4[u], vbool));
    LET(1, vu32, v2, (vu32)t3[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, v1[u] & v3[u]);
    LET(1, vf32, v5, in_grad[u] * t3[u]);
    LET(1, vu32, v6, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v7, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v6[u], vbool));
    LET(1, vu32, v8, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v10, v7[u] & v9[u]);
    LET(1, vbool, v11, v4[u] & v10[u]);
    LET(1, vbool, v12, CONVERT(splat_f32(1.0f) < length48[u], vbool));
    LET(1, vbool, v13, v11[u] & v12[u]);
    LET(1, vbool, v14, v13[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        LET(1, vbool, v15, CONVERT(v5[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v16, t6[u] - t7[u]);
        LET(1, vu32, v17, (vu32)in_grad[u] & splat_u32(0x7fffffff));
        LET(1, vu32, v18, (vu32)(vf32)v17[u] >> 8);
        LET(1, vu32, v19, v18[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v20, fma_f32((vf32)v19[u], splat_f32(3.0517578e-05f), splat_f32(-383.0f)));
        LET(1, vf32, v21, v16[u] + v20[u]);
        LET(1, vf32, v22, fma_f32(length3[u], splat_f32(0.1f), v21[u]));
        LET(1, vbool, v23, CONVERT(v22[u] < splat_f32(-151.0f), vbool));
        LET(1, vbool, v24, v15[u] & v23[u]);
        EACH(1, v14[u] = select_bool(t5[u], v24[u], v14[u]));
    }
    LET(1, vbool, v25, ~v14[u]);
    EACH(1, t8[u] = v25[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand z0_tile = operands[6];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        vbool z0;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &length0, &length1, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}
void shared_step3_run(const nf_operand *operands, const nf_tile *tile) { step3_run(operands, tile); }
#endif
nf_kernel shared_step3_run;

/* Step 4: reduces each slice, if t8 */
#undef STEP
#define STEP(part) step4_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; vf32 s3; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(1.0f), splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_x[4], vf32 t9[4], vf32 t10[4], vf32 t11[4], vf32 t12[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vf32, v3, select_f32(v2[u], splat_f32(0.0f), splat_f32(1.0f)));
    EACH(4, t9[u] = v3[u]);
    LET(4, vu32, v4, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v5, CONVERT(splat_f32(0.0f) < (vf32)v4[u], vbool));
    LET(4, vf32, v6, select_f32(v5[u], splat_f32(0.0f), splat_f32(1.0f)));
    EACH(4, t10[u] = v6[u]);
    LET(4, vf32, v7, v6[u] + v3[u]);
    LET(4, vbool, v8, CONVERT(splat_f32(0.0f) < v7[u], vbool));
    LET(4, vbool, v9, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v10, -splat_f32(1.0f));
    LET(4, vf32, v11, select_f32(v9[u], v10[u], splat_f32(1.0f)));
    LET(4, vu32, v12, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(1.1754944e-38f), vbool));
    LET(4, vf32, v14, in_x[u] * splat_f32(1.6777216e+07f));
    LET(4, vf32, v15, select_f32(v13[u], v14[u], in_x[u]));
    LET(4, vu32, v16, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v17, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v16[u], vbool));
    LET(4, vu32, v18, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v19, CONVERT((vf32)v18[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v20, v17[u] & v19[u]);
    LET(4, vu32, v21, (vu32)v15[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v22, (vu32)(vf32)v21[u] - (vu32)splat_f32(1.0f));
    LET(4, vi32, v23, (vi32)v22[u] >> 23);
    LET(4, vu32, v24, (vu32)v23[u] << 23);
    LET(4, vu32, v25, (vu32)(vf32)v21[u] - v24[u]);
    LET(4, vu32, v26, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v27, (vu32)in_x[u] ^ (vu32)(vf32)v26[u]);
    LET(4, vu32, v28, (vu32)(vf32)v25[u] | v27[u]);
    LET(4, vf32, v29, select_f32(v20[u], (vf32)v28[u], in_x[u]));
    LET(4, vf32, v30, select_f32(v8[u], v11[u], v29[u]));
    EACH(4, t11[u] = v30[u]);
    LET(4, vf32, v31, CONVERT(v23[u], vf32));
    LET(4, vf32, v32, v31[u] - splat_f32(24.0f));
    LET(4, vf32, v33, select_f32(v13[u], v32[u], v31[u]));
    LET(4, vf32, v34, select_f32(v20[u], v33[u], splat_f32(0.0f)));
    EACH(4, t12[u] = v34[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 * b.s2);
    LET(1, vu32, v4, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v5, CONVERT(splat_f32(2.0f) <= (vf32)v4[u], vbool));
    LET(1, vf32, v6, v3[u] * splat_f32(0.5f));
    LET(1, vf32, v7, select_f32(v5[u], v6[u], v3[u]));
    LET(1, vf32, v8, a.s3 + b.s3);
    LET(1, vf32, v9, v8[u] + splat_f32(1.0f));
    LET(1, vf32, v10, select_f32(v5[u], v9[u], v8[u]));
    return (step4_state){v1[0], v2[0], v7[0], v10[0]};
}
#define step4_append step4_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
OUTLINE STEP(state) STEP(group)(char *const x0_at[4], int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    if (!counted) EACH(4, HOLD(x0[u]));
    vf32 s0[4];
    vf32 s1[4];
    vf32 s2[4];
    vf32 s3[4];
    STEP(body)(x0, s0, s1, s2, s3);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    if (counted) EACH(4, s1[u] = select_f32(counted[u], s1[u], EMPTY.s1));
    if (counted) EACH(4, s2[u] = select_f32(counted[u], s2[u], EMPTY.s2));
    if (counted) EACH(4, s3[u] = select_f32(counted[u], s3[u], EMPTY.s3));
    LET(4, STEP(state), terms, (STEP(state)){s0[u], s1[u], s2[u], s3[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

static void STEP(along)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    char *const s0_at = operands[1].data, *const s1_at = operands[2].data, *const s2_at = operands[3].data, *const s3_at = operands[4].data;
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
                run = STEP(append)(run, STEP(group)(x0_at, 4, 0));
                EACH(4, if (u * LANES * 4 % 64 == 0) __builtin_prefetch((const void *)((uintptr_t)x0_at[u] + 2048)));
}
            total = STEP(append)(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, x0_at, x0_tile.data + (r) * x0_tile.row + (0 + last[u]) * 4);
            total = STEP(append)(total, STEP(group)(x0_at, 4, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = STEP(combine)(total, (STEP(state)){swap_f32(total.s0, distance), swap_f32(total.s1, distance), swap_f32(total.s2, distance), swap_f32(total.s3, distance)});
        store_one_f32(s0_at + r * 4, total.s0);
        store_one_f32(s1_at + r * 4, total.s1);
        store_one_f32(s2_at + r * 4, total.s2);
        store_one_f32(s3_at + r * 4, total.s3);
    }
}

static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand x0_tile = operands[0];
    char *const s0_at = operands[1].data, *const s1_at = operands[2].data, *const s2_at = operands[3].data, *const s3_at = operands[4].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = (tile.n - 1) & -LANES;
    for (int64_t j = 0; j <= waiting && (whole || !tile.rows); j += LANES) {
        store_f32(s0_at + j * 4, EMPTY.s0);
        store_f32(s1_at + j * 4, EMPTY.s1);
        store_f32(s2_at + j * 4, EMPTY.s2);
        store_f32(s3_at + j * 4, EMPTY.s3);
    }
    for (int64_t r = 0; r < whole; r += 4) {
        LET(4, char *, x0_row, x0_tile.data + (r + u) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4), load_f32(s3_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, 4, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            store_f32(s3_at + j * 4, total.s3);
            }
    }
    if (tile.rows & 3) {
        LET(4, char *, x0_row, x0_tile.data + (last[u]) * x0_tile.row);
        EACH(4, __asm__("" : "+r"(x0_row[u]))); /* GCC would add up each address anew. */
        for (int64_t j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            STEP(state) total = !whole ? EMPTY : (STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4), load_f32(s3_at + j * 4)};
            LET(4, char *, x0_at, x0_row[u] + column * 4);
            total = STEP(append)(total, STEP(group)(x0_at, tile.rows & 3, 0));
            store_f32(s0_at + j * 4, total.s0);
            store_f32(s1_at + j * 4, total.s1);
            store_f32(s2_at + j * 4, total.s2);
            store_f32(s3_at + j * 4, total.s3);
            }
    }
    const STEP(state) overlapping = (STEP(state)){load_f32(s0_at + waiting * 4), load_f32(s1_at + waiting * 4), load_f32(s2_at + waiting * 4), load_f32(s3_at + waiting * 4)};
    store_f32(s0_at + (tile.n - LANES) * 4, overlapping.s0);
    store_f32(s1_at + (tile.n - LANES) * 4, overlapping.s1);
    store_f32(s2_at + (tile.n - LANES) * 4, overlapping.s2);
    store_f32(s3_at + (tile.n - LANES) * 4, overlapping.s3);
}

static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[4].data;
    char *s1_at = operands[1].data, *s1_later = operands[5].data;
    char *s2_at = operands[2].data, *s2_later = operands[6].data;
    char *s3_at = operands[3].data, *s3_later = operands[7].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4), load_f32(s1_at + j * 4), load_f32(s2_at + j * 4), load_f32(s3_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4), load_f32(s1_later + j * 4), load_f32(s2_later + j * 4), load_f32(s3_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
        store_f32(s1_at + j * 4, total.s1);
        store_f32(s2_at + j * 4, total.s2);
        store_f32(s3_at + j * 4, total.s3);
    }
}
void shared_step4_along(const nf_operand *operands, const nf_tile *tile) { step4_along(operands, tile); }
void shared_step4_across(const nf_operand *operands, const nf_tile *tile) { step4_across(operands, tile); }
void shared_step4_merge(const nf_operand *operands, const nf_tile *tile) { step4_merge(operands, tile); }
#endif
nf_kernel shared_step4_along, shared_step4_across, shared_step4_merge;

/* Step 5: computes one value for each slice */
#undef STEP
#define STEP(part) step5_##part

#if NF_HALF != 1
INLINE void step5_body(const vf32 in_grad[1], const vf32 t12[1], const vf32 t3[1], vf32 t13[1], vf32 t14[1], vf32 t15[1]) {
    LET(1, vu32, v1, (vu32)in_grad[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v3, in_grad[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v4, select_f32(v2[u], v3[u], in_grad[u]));
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v5[u], vbool));
    LET(1, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v11, (vu32)(vf32)v10[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v12, (vi32)v11[u] >> 23);
    LET(1, vu32, v13, (vu32)v12[u] << 23);
    LET(1, vu32, v14, (vu32)(vf32)v10[u] - v13[u]);
    LET(1, vu32, v15, (vu32)in_grad[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v16, (vu32)in_grad[u] ^ (vu32)(vf32)v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], (vf32)v17[u], in_grad[u]));
    EACH(1, t13[u] = v18[u]);
    LET(1, vf32, v19, CONVERT(v12[u], vf32));
    LET(1, vf32, v20, v19[u] - splat_f32(24.0f));
    LET(1, vf32, v21, select_f32(v2[u], v20[u], v19[u]));
    LET(1, vf32, v22, select_f32(v9[u], v21[u], splat_f32(0.0f)));
    LET(1, vf32, v23, t12[u] + v22[u]);
    EACH(1, t14[u] = v23[u]);
    LET(1, vf32, v24, in_grad[u] * t3[u]);
    EACH(1, t15[u] = v24[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    const nf_operand z2_tile = operands[5];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}
void shared_step5_run(const nf_operand *operands, const nf_tile *tile) { step5_run(operands, tile); }
#endif
nf_kernel shared_step5_run;

/* Step 6: maps each element */
#undef STEP
#define STEP(part) step6_##part

#if NF_HALF != 1
#ifndef rare_61a4b0464d3e
#define rare_61a4b0464d3e rare_61a4b0464d3e
OUTLINE vf32 rare_61a4b0464d3e(vf32 x0, vf32 x1, vf32 x2, vf32 x3, vf32 x4, vf32 x5) {
    LET(1, vu32, v1, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v3, select_f32(v2[u], splat_f32(0.0f), splat_f32(1.0f)));
    LET(1, vbool, v4, CONVERT(v3[u] < x1, vbool));
    LET(1, vu32, v5, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT(splat_f32(0.0f) < (vf32)v5[u], vbool));
    LET(1, vf32, v7, select_f32(v6[u], splat_f32(0.0f), splat_f32(1.0f)));
    LET(1, vbool, v8, CONVERT(v7[u] < x2, vbool));
    LET(1, vf32, v9, v7[u] + v3[u]);
    LET(1, vbool, v10, CONVERT(splat_f32(0.0f) < v9[u], vbool));
    LET(1, vbool, v11, CONVERT(x0 < splat_f32(0.0f), vbool));
    LET(1, vf32, v12, -splat_f32(1.0f));
    LET(1, vf32, v13, select_f32(v11[u], v12[u], splat_f32(1.0f)));
    LET(1, vu32, v14, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v15, CONVERT((vf32)v14[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v16, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v17, select_f32(v15[u], v16[u], x0));
    LET(1, vu32, v18, (vu32)v17[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v19, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v18[u], vbool));
    LET(1, vu32, v20, (vu32)v17[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v21, CONVERT((vf32)v20[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v22, v19[u] & v21[u]);
    LET(1, vu32, v23, (vu32)v17[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v24, (vu32)(vf32)v23[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v25, (vi32)v24[u] >> 23);
    LET(1, vu32, v26, (vu32)v25[u] << 23);
    LET(1, vu32, v27, (vu32)(vf32)v23[u] - v26[u]);
    LET(1, vu32, v28, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vu32, v29, (vu32)x0 ^ (vu32)(vf32)v28[u]);
    LET(1, vu32, v30, (vu32)(vf32)v27[u] | v29[u]);
    LET(1, vf32, v31, select_f32(v22[u], (vf32)v30[u], x0));
    LET(1, vf32, v32, select_f32(v10[u], v13[u], v31[u]));
    LET(1, vf32, v33, x3 / v32[u]);
    LET(1, vf32, v34, v33[u] * splat_f32(0.0f));
    LET(1, vf32, v35, select_f32(v8[u], v34[u], v33[u]));
    LET(1, vf32, v36, v35[u] * splat_f32(__builtin_inf()));
    LET(1, vf32, v37, select_f32(v4[u], v36[u], v35[u]));
    LET(1, vf32, v38, v37[u] * x4);
    LET(1, vf32, v39, CONVERT(v25[u], vf32));
    LET(1, vf32, v40, v39[u] - splat_f32(24.0f));
    LET(1, vf32, v41, select_f32(v15[u], v40[u], v39[u]));
    LET(1, vf32, v42, select_f32(v22[u], v41[u], splat_f32(0.0f)));
    LET(1, vf32, v43, x5 - v42[u]);
    LET(1, vf32, v44, larger_f32(v43[u], splat_f32(-252.0f)));
    LET(1, vf32, v45, smaller_f32(v44[u], splat_f32(252.0f)));
    LET(1, vf32, v46, fma_f32(v45[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v47, v46[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v48, v47[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v49, (vu32)v48[u] << 23);
    LET(1, vf32, v50, v38[u] * (vf32)v49[u]);
    LET(1, vf32, v51, v45[u] - v47[u]);
    LET(1, vf32, v52, v51[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v53, (vu32)v52[u] << 23);
    LET(1, vf32, v54, v50[u] * (vf32)v53[u]);
    return v54[0];
}
#endif

INLINE void step6_body(const vbool t8[4], const vf32 in_x[4], const vf32 t9[4], const vf32 t10[4], const vf32 t11[4], const vf32 t13[4], const vf32 t14[4], const vf32 t15[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] == splat_f32(0.0f), vbool));
    LET(4, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v3, (vu32)in_x[u] ^ (vu32)(vf32)v2[u]);
    LET(4, vu32, v4, (vu32)splat_f32(1.0f) | v3[u]);
    LET(4, vf32, v5, select_f32(v1[u], (vf32)v4[u], in_x[u]));
    LET(4, vf32, v6, t15[u] / v5[u]);
    LET(4, vf32, v7, v6[u]);
    if (__builtin_expect(any(t8[0] | t8[1] | t8[2] | t8[3]), 0)) {
        EACH(4, v7[u] = select_f32(t8[u], rare_61a4b0464d3e(in_x[u], t9[u], t10[u], t11[u], t13[u], t14[u]), v7[u]));
    }
    EACH(4, out0[u] = v7[u]);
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
    nf_operand z0_tile = operands[8];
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
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vbool, x0, load_one_bool(x0_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x6, load_one_f32(x6_at));
        LET(4, vf32, x7, load_one_f32(x7_at));
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0);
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
    nf_operand z0_tile = operands[8];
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
        char *z0_at = z0_tile.data + r * z0_tile.row;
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0_edges);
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
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
void shared_step6_run(const nf_operand *operands, const nf_tile *tile) { step6_run(operands, tile); }
void shared_step6_across(const nf_operand *operands, const nf_tile *tile) { step6_across(operands, tile); }
#endif
nf_kernel shared_step6_run, shared_step6_across;

#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 18,
    .array_count = 3, .temporary_count = 13, .step_count = 7,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 3, 4}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){4, 3, 1, 5}, shared_step1_run},
        {NF_REDUCE, 5, 1, 0, 2, (const int[]){0, 6, 7}, shared_step2_along, shared_step2_across, shared_step2_merge},
        {NF_MAP_SLICES, -1, 6, 1, 0, (const int[]){5, 1, 3, 6, 7, 4, 8}, shared_step3_run},
        {NF_REDUCE, 8, 1, 0, 4, (const int[]){0, 9, 10, 11, 12}, shared_step4_along, shared_step4_across, shared_step4_merge},
        {NF_MAP_SLICES, -1, 3, 3, 0, (const int[]){1, 12, 3, 13, 14, 15}, shared_step5_run},
        {NF_MAP_ELEMENTS, -1, 8, 1, 0, (const int[]){8, 0, 9, 10, 11, 13, 14, 15, 2}, shared_step6_run, shared_step6_across},
    },
};
#endif

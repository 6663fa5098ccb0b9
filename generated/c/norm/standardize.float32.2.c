/* standardize(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice, from a sample */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = splat_f32(1.0f));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/merge.81063567.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t3[1], const vf32 t4[1], vf32 t5[1]) {
    LET(1, vf32, v1, t3[u] / t4[u]);
    EACH(1, t5[u] = v1[u]);
}

#include "../loops/run.65c2342d.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], const vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] - t5[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
    EACH(4, t7[u] = v1[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

#include "../loops/across.0be92bf8.h"
#include "../loops/merge.81063567.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 t6[1], const vf32 t7[1], const vf32 length12[1], vbool t8[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vbool, v4, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v5, v3[u] | v4[u]);
    LET(1, vf32, v6, splat_f32(0.5f) * t6[u]);
    LET(1, vf32, v7, t7[u] / length12[u]);
    LET(1, vf32, v8, v7[u] * t7[u]);
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vbool, v10, v5[u] | v9[u]);
    EACH(1, t8[u] = v10[u]);
}

#include "../loops/run.dd503f17.h"
/* Step 4: computes one value for each slice, if t8 */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vf32 t6[1], const vf32 t5[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t9[u] = v4[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), t5[u]));
    LET(1, vf32, v6, -v5[u]);
    EACH(1, t10[u] = v6[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 5: reduces each slice, if t8 */
#undef STEP
#define STEP(part) step5_##part

typedef struct { vf32 s0; } step5_state;
#undef EMPTY
#define EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t9[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t9[u], t10[u]));
    EACH(4, t11[u] = v1[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

#include "../loops/across.b20b658f.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 6: computes one value for each slice, if t8 */
#undef STEP
#define STEP(part) step6_##part

INLINE void step6_body(const vf32 t6[1], const vf32 t5[1], const vf32 t11[1], const vf32 length9[1], vf32 t12[1], vf32 t13[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(0.0f), t5[u]));
    LET(1, vf32, v5, t11[u] / length9[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vf32, v7, -v6[u]);
    EACH(1, t12[u] = v7[u]);
    LET(1, vbool, v8, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t13[u] = v9[u]);
}

#include "../loops/run.2a571d2d.h"
/* Step 7: reduces each slice, if t8 */
#undef STEP
#define STEP(part) step7_##part

typedef struct { vf32 s0; vf32 s1; } step7_state;
#undef EMPTY
#define EMPTY (step7_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step7_body(const vf32 in_x[4], const vf32 t9[4], const vf32 t12[4], const vf32 t13[4], vf32 t14[4], vf32 t15[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t9[u], t12[u]));
    LET(4, vf32, v2, v1[u] * t13[u]);
    EACH(4, t14[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t15[u] = v3[u]);
}

INLINE step7_state step7_combine(step7_state a, step7_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step7_state){v1[0], v2[0]};
}
#define step7_append step7_combine

#include "../loops/across.776edd8e.h"
#include "../loops/merge.81063567.h"
/* Step 8: computes one value for each slice */
#undef STEP
#define STEP(part) step8_##part

INLINE void step8_body(const vf32 t6[1], const vbool t8[1], const vf32 t5[1], const vf32 t11[1], const vf32 t14[1], const vf32 t7[1], const vf32 t15[1], const vf32 in_epsilon[1], const vf32 length13[1], const vf32 length47[1], vf32 t16[1], vf32 t17[1], vf32 t18[1], vf32 t19[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vf32, v5, t5[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vf32, v6, select_f32(v3[u], splat_f32(0.0f), t5[u]));
        LET(1, vf32, v7, t11[u] / length13[u]);
        LET(1, vf32, v8, v6[u] + v7[u]);
        EACH(1, v5[u] = select_f32(t8[u], v8[u], v5[u]));
    }
    LET(1, vu32, v9, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v11, t7[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v11[u] = select_f32(t8[u], t14[u], v11[u]));
    }
    LET(1, vf32, v12, v11[u] / length13[u]);
    LET(1, vf32, v13, select_f32(v10[u], v12[u], splat_f32(0.0f)));
    LET(1, vf32, v14, -v13[u]);
    LET(1, vf32, v15, t6[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v15[u] = select_f32(t8[u], t15[u], v15[u]));
    }
    LET(1, vf32, v16, fma_f32(v14[u], v11[u], v15[u]));
    LET(1, vf32, v17, larger_f32(splat_f32(0.0f), v16[u]));
    LET(1, vbool, v18, CONVERT(v17[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v19, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v20, select_f32(v19[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v21, select_f32(v18[u], splat_f32(1.0f), v20[u]));
    LET(1, vf32, v22, v4[u] * v21[u]);
    EACH(1, t16[u] = v22[u]);
    LET(1, vf32, v23, -v5[u]);
    LET(1, vf32, v24, v23[u] * v21[u]);
    EACH(1, t17[u] = v24[u]);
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
    EACH(1, t18[u] = v39[u]);
    LET(1, vf32, v40, -v13[u]);
    LET(1, vf32, v41, v40[u] * v39[u]);
    EACH(1, t19[u] = v41[u]);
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

/* Step 9: maps each element */
#undef STEP
#define STEP(part) step9_##part

INLINE void step9_body(const vf32 in_x[4], const vf32 t16[4], const vf32 t17[4], const vf32 t18[4], const vf32 t19[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t16[u], t17[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t18[u], t19[u]));
    EACH(4, out0[u] = v2[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand z0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0);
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
    nf_operand z0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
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
            STEP(body)(x0, x1, x2, x3, x4, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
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
                    STEP(body)(x0, x1, x2, x3, x4, z0);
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
            STEP(body)(x0, x1, x2, x3, x4, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 21,
    .array_count = 3, .temporary_count = 17, .step_count = 10,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 5}, step1_run},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 5, 6, 7}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){6, 7, 8}, step3_run},
        {NF_MAP_SLICES, 8, 2, 2, 0, (const int[]){6, 5, 9, 10}, step4_run},
        {NF_REDUCE, 8, 3, 0, 1, (const int[]){0, 9, 10, 11}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, 8, 3, 2, 0, (const int[]){6, 5, 11, 12, 13}, step6_run},
        {NF_REDUCE, 8, 4, 0, 2, (const int[]){0, 9, 12, 13, 14, 15}, step7_along, step7_across, step7_merge},
        {NF_MAP_SLICES, -1, 8, 4, 0, (const int[]){6, 8, 5, 11, 14, 7, 15, 1, 16, 17, 18, 19}, step8_run},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){0, 16, 17, 18, 19, 2}, step9_run, step9_across},
    },
};

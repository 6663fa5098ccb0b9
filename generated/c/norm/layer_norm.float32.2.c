/* normalised(float32, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t5[u] = v1[u]);
    EACH(4, t6[u] = in_x[u]);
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

#if NF_HALF != 2
INLINE void step1_body(const vf32 t5[1], const vf32 t6[1], const vf32 length2[1], vbool t7[1]) {
    LET(1, vf32, v1, splat_f32(0.5f) * t5[u]);
    LET(1, vf32, v2, t6[u] / length2[u]);
    LET(1, vf32, v3, v2[u] * t6[u]);
    LET(1, vbool, v4, CONVERT(v1[u] < v3[u], vbool));
    EACH(1, t7[u] = v4[u]);
}

#include "../loops/shared_step1_run.986c54e0.h"
/* Step 2: computes one value for each slice, if t7 */
#undef STEP
#define STEP(part) step2_##part

#if NF_HALF != 1
INLINE void step2_body(const vbool t7[1], const vf32 t6[1], const vf32 length0[1], vf32 t8[1]) {
    LET(1, vf32, v1, t6[u] / length0[u]);
    LET(1, vf32, v2, select_f32(t7[u], v1[u], splat_f32(0.0f)));
    EACH(1, t8[u] = v2[u]);
}

#include "../loops/shared_step2_run.66c53819.h"
/* Step 3: reduces each slice, if t7 */
#undef STEP
#define STEP(part) step3_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t8[4], vf32 t9[4], vf32 t10[4]) {
    LET(4, vf32, v1, in_x[u] - t8[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t9[u] = v2[u]);
    EACH(4, t10[u] = v1[u]);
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
INLINE void step4_body(const vbool t7[1], const vf32 t9[1], const vf32 t5[1], const vf32 t10[1], const vf32 t6[1], const vf32 length14[1], vbool t11[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v1[u] = select_f32(t7[u], t9[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vbool, v5, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v6, v4[u] | v5[u]);
    LET(1, vf32, v7, splat_f32(0.5f) * v1[u]);
    LET(1, vf32, v8, t6[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v8[u] = select_f32(t7[u], t10[u], v8[u]));
    }
    LET(1, vf32, v9, v8[u] / length14[u]);
    LET(1, vf32, v10, v9[u] * v8[u]);
    LET(1, vbool, v11, CONVERT(v7[u] < v10[u], vbool));
    LET(1, vbool, v12, v6[u] | v11[u]);
    EACH(1, t11[u] = v12[u]);
}

#include "../loops/shared_step4_run.1462796c.h"
/* Step 5: computes one value for each slice, if t11 */
#undef STEP
#define STEP(part) step5_##part

#if NF_HALF != 1
INLINE void step5_body(const vbool t7[1], const vf32 t9[1], const vf32 t5[1], const vf32 t6[1], const vf32 length12[1], vf32 t12[1], vf32 t13[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v1[u] = select_f32(t7[u], t9[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, select_f32(v4[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t12[u] = v5[u]);
    LET(1, vf32, v6, t6[u] / length12[u]);
    LET(1, vf32, v7, select_f32(t7[u], v6[u], splat_f32(0.0f)));
    LET(1, vf32, v8, select_f32(v4[u], splat_f32(0.0f), v7[u]));
    LET(1, vf32, v9, -v8[u]);
    EACH(1, t13[u] = v9[u]);
}

#include "../loops/shared_step5_run.354573d9.h"
/* Step 6: reduces each slice, if t11 */
#undef STEP
#define STEP(part) step6_##part

#if NF_HALF != 2
typedef struct { vf32 s0; } step6_state;
#undef EMPTY
#define EMPTY (step6_state){splat_f32(0.0f)}

INLINE void step6_body(const vf32 in_x[4], const vf32 t12[4], const vf32 t13[4], vf32 t14[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t12[u], t13[u]));
    EACH(4, t14[u] = v1[u]);
}

INLINE step6_state step6_combine(step6_state a, step6_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step6_state){v1[0]};
}
#define step6_append step6_combine

#include "../loops/across.b20b658f.h"
#include "../loops/shared_step6_merge.a2dd4111.h"
/* Step 7: computes one value for each slice, if t11 */
#undef STEP
#define STEP(part) step7_##part

#if NF_HALF != 2
INLINE void step7_body(const vbool t7[1], const vf32 t9[1], const vf32 t5[1], const vf32 t6[1], const vf32 t14[1], const vf32 length9[1], const vf32 length14[1], vf32 t15[1], vf32 t16[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v1[u] = select_f32(t7[u], t9[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, t6[u] / length9[u]);
    LET(1, vf32, v6, select_f32(t7[u], v5[u], splat_f32(0.0f)));
    LET(1, vf32, v7, select_f32(v4[u], splat_f32(0.0f), v6[u]));
    LET(1, vf32, v8, t14[u] / length14[u]);
    LET(1, vf32, v9, v7[u] + v8[u]);
    LET(1, vf32, v10, -v9[u]);
    EACH(1, t15[u] = v10[u]);
    LET(1, vbool, v11, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v12, select_f32(v11[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t16[u] = v12[u]);
}

#include "../loops/shared_step7_run.293dd236.h"
/* Step 8: reduces each slice, if t11 */
#undef STEP
#define STEP(part) step8_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; } step8_state;
#undef EMPTY
#define EMPTY (step8_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step8_body(const vf32 in_x[4], const vf32 t12[4], const vf32 t15[4], const vf32 t16[4], vf32 t17[4], vf32 t18[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t12[u], t15[u]));
    LET(4, vf32, v2, v1[u] * t16[u]);
    EACH(4, t17[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t18[u] = v3[u]);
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
INLINE void step9_body(const vbool t7[1], const vf32 t9[1], const vf32 t5[1], const vbool t11[1], const vf32 t6[1], const vf32 t14[1], const vf32 t17[1], const vf32 t10[1], const vf32 t18[1], const vf32 in_epsilon[1], const vf32 length13[1], const vf32 length18[1], const vf32 length53[1], vf32 t19[1], vf32 t20[1], vf32 t21[1], vf32 t22[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v1[u] = select_f32(t7[u], t9[u], v1[u]));
    }
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, ~v3[u]);
    LET(1, vf32, v5, select_f32(v4[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vf32, v6, t6[u] / length13[u]);
    LET(1, vf32, v7, select_f32(t7[u], v6[u], splat_f32(0.0f)));
    LET(1, vf32, v8, v7[u]);
    if (__builtin_expect(any(t11[0]), 0)) {
        LET(1, vf32, v9, select_f32(v4[u], splat_f32(0.0f), v7[u]));
        LET(1, vf32, v10, t14[u] / length18[u]);
        LET(1, vf32, v11, v9[u] + v10[u]);
        EACH(1, v8[u] = select_f32(t11[u], v11[u], v8[u]));
    }
    LET(1, vu32, v12, (vu32)v8[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v14, t6[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        EACH(1, v14[u] = select_f32(t7[u], t10[u], v14[u]));
    }
    LET(1, vf32, v15, v14[u]);
    if (__builtin_expect(any(t11[0]), 0)) {
        EACH(1, v15[u] = select_f32(t11[u], t17[u], v15[u]));
    }
    LET(1, vf32, v16, v15[u] / length18[u]);
    LET(1, vf32, v17, select_f32(v13[u], v16[u], splat_f32(0.0f)));
    LET(1, vf32, v18, -v17[u]);
    LET(1, vf32, v19, v1[u]);
    if (__builtin_expect(any(t11[0]), 0)) {
        EACH(1, v19[u] = select_f32(t11[u], t18[u], v19[u]));
    }
    LET(1, vf32, v20, fma_f32(v18[u], v15[u], v19[u]));
    LET(1, vf32, v21, larger_f32(splat_f32(0.0f), v20[u]));
    LET(1, vbool, v22, CONVERT(v21[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v23, CONVERT(v1[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v24, select_f32(v23[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v25, select_f32(v22[u], splat_f32(1.0f), v24[u]));
    LET(1, vf32, v26, v5[u] * v25[u]);
    EACH(1, t19[u] = v26[u]);
    LET(1, vf32, v27, -v8[u]);
    LET(1, vf32, v28, v27[u] * v25[u]);
    EACH(1, t20[u] = v28[u]);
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
    EACH(1, t21[u] = v43[u]);
    LET(1, vf32, v44, -v17[u]);
    LET(1, vf32, v45, v44[u] * v43[u]);
    EACH(1, t22[u] = v45[u]);
}

#include "../loops/shared_step9_run.adf838f1.h"
/* Step 10: maps each element */
#undef STEP
#define STEP(part) step10_##part

#if NF_HALF != 1
INLINE void step10_body(const vf32 in_x[4], const vf32 t19[4], const vf32 t20[4], const vf32 t21[4], const vf32 t22[4], const vf32 in_gain[4], const vf32 in_bias[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t19[u], t20[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t21[u], t22[u]));
    LET(4, vf32, v3, fma_f32(v2[u], in_gain[u], in_bias[u]));
    EACH(4, out0[u] = v3[u]);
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
    nf_operand z0_tile = operands[7];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x5_next = x5_at + i * x5_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x5, load_f32(x5_next + u * LANES * 4));
                    x5_next += group * x5_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0);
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
    nf_operand z0_tile = operands[7];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0_edges);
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
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0);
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
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
void shared_step10_run(const nf_operand *operands, const nf_tile *tile) { step10_run(operands, tile); }
void shared_step10_across(const nf_operand *operands, const nf_tile *tile) { step10_across(operands, tile); }
#endif
nf_kernel shared_step10_run, shared_step10_across;

#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 15,
    .array_count = 5, .temporary_count = 18, .step_count = 11,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 5, 6}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){5, 6, 7}, shared_step1_run},
        {NF_MAP_SLICES, 7, 2, 1, 0, (const int[]){7, 6, 8}, shared_step2_run},
        {NF_REDUCE, 7, 2, 0, 2, (const int[]){0, 8, 9, 10}, shared_step3_along, shared_step3_across, shared_step3_merge},
        {NF_MAP_SLICES, -1, 5, 1, 0, (const int[]){7, 9, 5, 10, 6, 11}, shared_step4_run},
        {NF_MAP_SLICES, 11, 4, 2, 0, (const int[]){7, 9, 5, 6, 12, 13}, shared_step5_run},
        {NF_REDUCE, 11, 3, 0, 1, (const int[]){0, 12, 13, 14}, shared_step6_along, shared_step6_across, shared_step6_merge},
        {NF_MAP_SLICES, 11, 5, 2, 0, (const int[]){7, 9, 5, 6, 14, 15, 16}, shared_step7_run},
        {NF_REDUCE, 11, 4, 0, 2, (const int[]){0, 12, 15, 16, 17, 18}, shared_step8_along, shared_step8_across, shared_step8_merge},
        {NF_MAP_SLICES, -1, 10, 4, 0, (const int[]){7, 9, 5, 11, 6, 14, 17, 10, 18, 3, 19, 20, 21, 22}, shared_step9_run},
        {NF_MAP_ELEMENTS, -1, 7, 1, 0, (const int[]){0, 19, 20, 21, 22, 1, 2, 4}, shared_step10_run, shared_step10_across},
    },
};
#endif

/* cosine_similarity(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; vf32 s2; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 t3[4], vf32 t4[4], vf32 t5[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t3[u] = v1[u]);
    LET(4, vf32, v2, in_y[u] * in_y[u]);
    EACH(4, t4[u] = v2[u]);
    LET(4, vf32, v3, in_x[u] * in_y[u]);
    EACH(4, t5[u] = v3[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step0_state){v1[0], v2[0], v3[0]};
}
#define step0_append step0_combine

#include "../loops/across.46efbd90.h"
#include "../loops/merge.973822c6.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t3[1], const vf32 t4[1], vbool t6[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    LET(1, vbool, v6, CONVERT(v5[u] != splat_f32(1.0f), vbool));
    LET(1, vbool, v7, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v8, select_f32(v7[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v9, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v10, select_f32(v9[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v11, v8[u] * v10[u]);
    LET(1, vbool, v12, CONVERT(v11[u] != splat_f32(1.0f), vbool));
    LET(1, vbool, v13, v6[u] | v12[u]);
    EACH(1, t6[u] = v13[u]);
}

#include "../loops/run.fcccfb2b.h"
/* Step 2: computes one value for each slice, if t6 */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t3[1], const vf32 t4[1], vf32 t7[1], vf32 t8[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t7[u] = v5[u]);
    LET(1, vbool, v6, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v7, select_f32(v6[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v8, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v10, v7[u] * v9[u]);
    EACH(1, t8[u] = v10[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 3: reduces each slice, if t6 */
#undef STEP
#define STEP(part) step3_##part

typedef struct { vf32 s0; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t7[4], const vf32 in_y[4], const vf32 t8[4], vf32 t9[4]) {
    LET(4, vf32, v1, in_x[u] * t7[u]);
    LET(4, vf32, v2, in_y[u] * t8[u]);
    LET(4, vf32, v3, v1[u] * v2[u]);
    EACH(4, t9[u] = v3[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

#include "../loops/across.f2ae80c8.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 4: computes one value for each slice */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vf32 t3[1], vbool t10[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t10[u] = v3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 5: computes one value for each slice, if t10 */
#undef STEP
#define STEP(part) step5_##part

INLINE void step5_body(const vf32 t3[1], vf32 t11[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t11[u] = v5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

/* Step 6: reduces each slice, if t10 */
#undef STEP
#define STEP(part) step6_##part

typedef struct { vf32 s0; } step6_state;
#undef EMPTY
#define EMPTY (step6_state){splat_f32(0.0f)}

INLINE void step6_body(const vf32 in_x[4], const vf32 t11[4], vf32 t12[4]) {
    LET(4, vf32, v1, in_x[u] * t11[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t12[u] = v2[u]);
}

INLINE step6_state step6_combine(step6_state a, step6_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step6_state){v1[0]};
}
#define step6_append step6_combine

#include "../loops/across.357b3ff9.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 7: computes one value for each slice */
#undef STEP
#define STEP(part) step7_##part

INLINE void step7_body(const vf32 t4[1], vbool t13[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t13[u] = v3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 8: computes one value for each slice, if t13 */
#undef STEP
#define STEP(part) step8_##part

INLINE void step8_body(const vf32 t4[1], vf32 t14[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t14[u] = v5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

/* Step 9: reduces each slice, if t13 */
#undef STEP
#define STEP(part) step9_##part

typedef struct { vf32 s0; } step9_state;
#undef EMPTY
#define EMPTY (step9_state){splat_f32(0.0f)}

INLINE void step9_body(const vf32 in_y[4], const vf32 t14[4], vf32 t15[4]) {
    LET(4, vf32, v1, in_y[u] * t14[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t15[u] = v2[u]);
}

INLINE step9_state step9_combine(step9_state a, step9_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step9_state){v1[0]};
}
#define step9_append step9_combine

#include "../loops/across.357b3ff9.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 10: computes one value for each slice */
#undef STEP
#define STEP(part) step10_##part

INLINE void step10_body(const vbool t6[1], const vf32 t9[1], const vf32 t5[1], const vbool t10[1], const vf32 t12[1], const vf32 t3[1], const vbool t13[1], const vf32 t15[1], const vf32 t4[1], vf32 out0[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t6[0]), 0)) {
        EACH(1, v1[u] = select_f32(t6[u], t9[u], v1[u]));
    }
    LET(1, vf32, v2, t3[u]);
    if (__builtin_expect(any(t10[0]), 0)) {
        EACH(1, v2[u] = select_f32(t10[u], t12[u], v2[u]));
    }
    LET(1, vf32, v3, sqrt_f32(v2[u]));
    LET(1, vf32, v4, v1[u] / v3[u]);
    LET(1, vf32, v5, t4[u]);
    if (__builtin_expect(any(t13[0]), 0)) {
        EACH(1, v5[u] = select_f32(t13[u], t15[u], v5[u]));
    }
    LET(1, vf32, v6, sqrt_f32(v5[u]));
    LET(1, vf32, v7, v4[u] / v6[u]);
    LET(1, vf32, v8, smaller_f32(splat_f32(1.0f), v7[u]));
    LET(1, vf32, v9, larger_f32(splat_f32(-1.0f), v8[u]));
    EACH(1, out0[u] = v9[u]);
}

#include "../loops/run.b06d2f6d.h"

/* reduce_variance(float32, float32) -> float32 */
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

INLINE void step8_body(const vbool t8[1], const vf32 t6[1], const vf32 t5[1], const vf32 t11[1], const vf32 t14[1], const vf32 t7[1], const vf32 t15[1], const vf32 in_ddof[1], const vf32 length10[1], const vf32 length29[1], vf32 out0[1]) {
    LET(1, vf32, v1, t5[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vu32, v2, (vu32)t6[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v4, ~v3[u]);
        LET(1, vf32, v5, select_f32(v4[u], splat_f32(0.0f), t5[u]));
        LET(1, vf32, v6, t11[u] / length10[u]);
        LET(1, vf32, v7, v5[u] + v6[u]);
        EACH(1, v1[u] = select_f32(t8[u], v7[u], v1[u]));
    }
    LET(1, vu32, v8, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v10, t7[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v10[u] = select_f32(t8[u], t14[u], v10[u]));
    }
    LET(1, vf32, v11, v10[u] / length10[u]);
    LET(1, vf32, v12, select_f32(v9[u], v11[u], splat_f32(0.0f)));
    LET(1, vf32, v13, -v12[u]);
    LET(1, vf32, v14, t6[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        EACH(1, v14[u] = select_f32(t8[u], t15[u], v14[u]));
    }
    LET(1, vf32, v15, fma_f32(v13[u], v10[u], v14[u]));
    LET(1, vf32, v16, larger_f32(splat_f32(0.0f), v15[u]));
    LET(1, vf32, v17, length29[u] - in_ddof[u]);
    LET(1, vf32, v18, larger_f32(splat_f32(0.0f), v17[u]));
    LET(1, vf32, v19, v16[u] / v18[u]);
    LET(1, vu32, v20, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v21, CONVERT((vf32)v20[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v22, ~v21[u]);
    LET(1, vf32, v23, select_f32(v22[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v24, CONVERT(t6[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v25, select_f32(v24[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v26, v23[u] * v25[u]);
    LET(1, vf32, v27, v19[u] / v26[u]);
    LET(1, vf32, v28, v23[u] * v25[u]);
    LET(1, vf32, v29, v27[u] / v28[u]);
    EACH(1, out0[u] = v29[u]);
}

#include "../loops/run.6006f00f.h"

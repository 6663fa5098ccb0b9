/* clipbynorm_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t4[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t4[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.0bd24f6f.h"
#include "../loops/across.85b652ed.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t4[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t5[u] = v3[u]);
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

/* Step 2: computes one value for each slice, if t5 */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t4[1], vf32 t6[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t6[u] = v5[u]);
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

/* Step 3: reduces each slice, if t5 */
#undef STEP
#define STEP(part) step3_##part

typedef struct { vf32 s0; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] * t6[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t7[u] = v2[u]);
}

INLINE step3_state step3_combine(step3_state a, step3_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step3_state){v1[0]};
}
#define step3_append step3_combine

#include "../loops/across.357b3ff9.h"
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

INLINE void step4_body(const vf32 t4[1], const vbool t5[1], const vf32 t7[1], vf32 t8[1], vf32 t9[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t8[u] = v5[u]);
    LET(1, vf32, v6, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        EACH(1, v6[u] = select_f32(t5[u], t7[u], v6[u]));
    }
    LET(1, vf32, v7, sqrt_f32(v6[u]));
    LET(1, vf32, v8, splat_f32(1.0f) / v7[u]);
    EACH(1, t9[u] = v8[u]);
}

#include "../loops/run.ae7d2568.h"
typedef struct { vf32 s0; } step5_state;
#undef EMPTY
#define EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 in_grad[4], vf32 t10[4]) {
    LET(4, vf32, v1, in_x[u] * t8[u]);
    LET(4, vf32, v2, v1[u] * t9[u]);
    LET(4, vf32, v3, v2[u] * in_grad[u]);
    EACH(4, t10[u] = v3[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

#include "../loops/across.d6979f94.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 6: computes one value for each slice */
#undef STEP
#define STEP(part) step6_##part

INLINE void step6_body(const vf32 in_clip[1], const vf32 t8[1], const vbool t5[1], const vf32 t7[1], const vf32 t4[1], vbool t11[1], vbool t12[1], vbool t13[1], vf32 t14[1], vf32 t15[1], vf32 t16[1]) {
    LET(1, vf32, v1, in_clip[u] * t8[u]);
    LET(1, vf32, v2, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        EACH(1, v2[u] = select_f32(t5[u], t7[u], v2[u]));
    }
    LET(1, vf32, v3, sqrt_f32(v2[u]));
    LET(1, vbool, v4, CONVERT(v1[u] < v3[u], vbool));
    LET(1, vf32, v5, select_f32(v4[u], in_clip[u], splat_f32(1.0f)));
    LET(1, vf32, v6, select_f32(v4[u], v3[u], splat_f32(1.0f)));
    LET(1, vf32, v7, v5[u] / v6[u]);
    LET(1, vu32, v8, (vu32)v7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v9, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v8[u], vbool));
    LET(1, vu32, v10, (vu32)v7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v11, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v12, v9[u] & v11[u]);
    LET(1, vf32, v13, select_f32(v4[u], t8[u], splat_f32(1.0f)));
    LET(1, vf32, v14, v7[u] * v13[u]);
    LET(1, vu32, v15, (vu32)v14[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v16, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v15[u], vbool));
    LET(1, vu32, v17, (vu32)v14[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v18, CONVERT((vf32)v17[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v19, v16[u] & v18[u]);
    LET(1, vbool, v20, v12[u] & v19[u]);
    LET(1, vbool, v21, ~v20[u]);
    LET(1, vbool, v22, CONVERT(v5[u] != splat_f32(0.0f), vbool));
    LET(1, vbool, v23, v21[u] & v22[u]);
    EACH(1, t11[u] = v23[u]);
    EACH(1, t12[u] = v4[u]);
    LET(1, vbool, v24, CONVERT(splat_f32(0.0f) < in_clip[u], vbool));
    EACH(1, t13[u] = v24[u]);
    LET(1, vu32, v25, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v26, CONVERT((vf32)v25[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v27, v5[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v28, select_f32(v26[u], v27[u], v5[u]));
    LET(1, vu32, v29, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v30, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v29[u], vbool));
    LET(1, vu32, v31, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v32, CONVERT((vf32)v31[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v33, v30[u] & v32[u]);
    LET(1, vu32, v34, (vu32)v28[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v35, (vu32)(vf32)v34[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v36, (vi32)v35[u] >> 23);
    LET(1, vu32, v37, (vu32)v36[u] << 23);
    LET(1, vu32, v38, (vu32)(vf32)v34[u] - v37[u]);
    LET(1, vu32, v39, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v40, (vu32)v5[u] ^ (vu32)(vf32)v39[u]);
    LET(1, vu32, v41, (vu32)(vf32)v38[u] | v40[u]);
    LET(1, vf32, v42, select_f32(v33[u], (vf32)v41[u], v5[u]));
    LET(1, vu32, v43, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v44, CONVERT((vf32)v43[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v45, v6[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v46, select_f32(v44[u], v45[u], v6[u]));
    LET(1, vu32, v47, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v48, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v47[u], vbool));
    LET(1, vu32, v49, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v50, CONVERT((vf32)v49[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v51, v48[u] & v50[u]);
    LET(1, vu32, v52, (vu32)v46[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v53, (vu32)(vf32)v52[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v54, (vi32)v53[u] >> 23);
    LET(1, vu32, v55, (vu32)v54[u] << 23);
    LET(1, vu32, v56, (vu32)(vf32)v52[u] - v55[u]);
    LET(1, vu32, v57, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v58, (vu32)v6[u] ^ (vu32)(vf32)v57[u]);
    LET(1, vu32, v59, (vu32)(vf32)v56[u] | v58[u]);
    LET(1, vf32, v60, select_f32(v51[u], (vf32)v59[u], v6[u]));
    LET(1, vf32, v61, v42[u] / v60[u]);
    EACH(1, t14[u] = v61[u]);
    LET(1, vf32, v62, CONVERT(v36[u], vf32));
    LET(1, vf32, v63, v62[u] - splat_f32(24.0f));
    LET(1, vf32, v64, select_f32(v26[u], v63[u], v62[u]));
    LET(1, vf32, v65, select_f32(v33[u], v64[u], splat_f32(0.0f)));
    LET(1, vf32, v66, CONVERT(v54[u], vf32));
    LET(1, vf32, v67, v66[u] - splat_f32(24.0f));
    LET(1, vf32, v68, select_f32(v44[u], v67[u], v66[u]));
    LET(1, vf32, v69, select_f32(v51[u], v68[u], splat_f32(0.0f)));
    LET(1, vf32, v70, v65[u] - v69[u]);
    LET(1, vu32, v71, (vu32)v13[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v72, (vi32)v71[u] >> 23);
    LET(1, vf32, v73, CONVERT(v72[u], vf32));
    LET(1, vf32, v74, v70[u] + v73[u]);
    EACH(1, t15[u] = v74[u]);
    EACH(1, t16[u] = v14[u]);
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
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vbool x2 = LOAD_OR_SPLAT(bool, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        vbool z0;
        vbool z1;
        vbool z2;
        vf32 z3;
        vf32 z4;
        vf32 z5;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &z0, &z1, &z2, &z3, &z4, &z5);
        store_bool(z0_tile.data + at * 1, z0);
        store_bool(z1_tile.data + at * 1, z1);
        store_bool(z2_tile.data + at * 1, z2);
        store_f32(z3_tile.data + at * 4, z3);
        store_f32(z4_tile.data + at * 4, z4);
        store_f32(z5_tile.data + at * 4, z5);
    }
}

/* Step 7: maps each element */
#undef STEP
#define STEP(part) step7_##part

#include "../loops/rare_1100f0715d9c.68d173df.h"
INLINE void step7_body(const vbool t11[4], const vbool t12[4], const vf32 in_grad[4], const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 t10[4], const vbool t13[4], const vf32 t14[4], const vf32 t15[4], const vf32 t16[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t8[u]);
    LET(4, vf32, v2, v1[u] * t9[u]);
    LET(4, vf32, v3, v2[u] * t10[u]);
    LET(4, vf32, v4, in_grad[u] - v3[u]);
    LET(4, vf32, v5, select_f32(t13[u], in_grad[u], splat_f32(0.0f)));
    LET(4, vf32, v6, select_f32(t12[u], v4[u], v5[u]));
    LET(4, vf32, v7, v6[u] * t16[u]);
    LET(4, vf32, v8, v7[u]);
    if (__builtin_expect(any(t11[0] | t11[1] | t11[2] | t11[3]), 0)) {
        EACH(4, v8[u] = select_f32(t11[u], rare_1100f0715d9c(v6[u], t14[u], t15[u]), v8[u]));
    }
    EACH(4, out0[u] = v8[u]);
}

#include "../loops/across.424eeeb6.h"

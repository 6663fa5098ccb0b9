/* clipbyavgnorm(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4]) {
    LET(4, vf32, v1, in_x[u] * in_x[u]);
    EACH(4, t3[u] = v1[u]);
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

INLINE void step1_body(const vf32 t3[1], vbool t4[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t4[u] = v3[u]);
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

/* Step 2: computes one value for each slice, if t4 */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t3[1], vf32 t5[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    EACH(1, t5[u] = v5[u]);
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

/* Step 3: reduces each slice, if t4 */
#undef STEP
#define STEP(part) step3_##part

typedef struct { vf32 s0; } step3_state;
#undef EMPTY
#define EMPTY (step3_state){splat_f32(0.0f)}

INLINE void step3_body(const vf32 in_x[4], const vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] * t5[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t6[u] = v2[u]);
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

INLINE void step4_body(const vf32 in_clip[1], const vf32 t3[1], const vbool t4[1], const vf32 t6[1], const vf32 length15[1], vbool t7[1], vf32 t8[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v2, select_f32(v1[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(t3[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    LET(1, vf32, v5, v2[u] * v4[u]);
    LET(1, vf32, v6, in_clip[u] * v5[u]);
    LET(1, vf32, v7, t3[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        EACH(1, v7[u] = select_f32(t4[u], t6[u], v7[u]));
    }
    LET(1, vf32, v8, sqrt_f32(v7[u]));
    LET(1, vf32, v9, v8[u] / length15[u]);
    LET(1, vbool, v10, CONVERT(v6[u] < v9[u], vbool));
    LET(1, vf32, v11, select_f32(v10[u], in_clip[u], splat_f32(1.0f)));
    LET(1, vf32, v12, select_f32(v10[u], v9[u], splat_f32(1.0f)));
    LET(1, vf32, v13, v11[u] / v12[u]);
    LET(1, vu32, v14, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v15, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v14[u], vbool));
    LET(1, vu32, v16, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v17, CONVERT((vf32)v16[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v18, v15[u] & v17[u]);
    LET(1, vf32, v19, select_f32(v10[u], v5[u], splat_f32(1.0f)));
    LET(1, vf32, v20, v13[u] * v19[u]);
    LET(1, vu32, v21, (vu32)v20[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v22, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v21[u], vbool));
    LET(1, vu32, v23, (vu32)v20[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v24, CONVERT((vf32)v23[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v25, v22[u] & v24[u]);
    LET(1, vbool, v26, v18[u] & v25[u]);
    LET(1, vbool, v27, ~v26[u]);
    LET(1, vbool, v28, CONVERT(v11[u] != splat_f32(0.0f), vbool));
    LET(1, vbool, v29, v27[u] & v28[u]);
    EACH(1, t7[u] = v29[u]);
    LET(1, vu32, v30, (vu32)v11[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v31, CONVERT((vf32)v30[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v32, v11[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v33, select_f32(v31[u], v32[u], v11[u]));
    LET(1, vu32, v34, (vu32)v33[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v35, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v34[u], vbool));
    LET(1, vu32, v36, (vu32)v33[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v37, CONVERT((vf32)v36[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v38, v35[u] & v37[u]);
    LET(1, vu32, v39, (vu32)v33[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v40, (vu32)(vf32)v39[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v41, (vi32)v40[u] >> 23);
    LET(1, vu32, v42, (vu32)v41[u] << 23);
    LET(1, vu32, v43, (vu32)(vf32)v39[u] - v42[u]);
    LET(1, vu32, v44, (vu32)v11[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v45, (vu32)v11[u] ^ (vu32)(vf32)v44[u]);
    LET(1, vu32, v46, (vu32)(vf32)v43[u] | v45[u]);
    LET(1, vf32, v47, select_f32(v38[u], (vf32)v46[u], v11[u]));
    LET(1, vu32, v48, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v49, CONVERT((vf32)v48[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v50, v12[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v51, select_f32(v49[u], v50[u], v12[u]));
    LET(1, vu32, v52, (vu32)v51[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v53, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v52[u], vbool));
    LET(1, vu32, v54, (vu32)v51[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v55, CONVERT((vf32)v54[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v56, v53[u] & v55[u]);
    LET(1, vu32, v57, (vu32)v51[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v58, (vu32)(vf32)v57[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v59, (vi32)v58[u] >> 23);
    LET(1, vu32, v60, (vu32)v59[u] << 23);
    LET(1, vu32, v61, (vu32)(vf32)v57[u] - v60[u]);
    LET(1, vu32, v62, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v63, (vu32)v12[u] ^ (vu32)(vf32)v62[u]);
    LET(1, vu32, v64, (vu32)(vf32)v61[u] | v63[u]);
    LET(1, vf32, v65, select_f32(v56[u], (vf32)v64[u], v12[u]));
    LET(1, vf32, v66, v47[u] / v65[u]);
    EACH(1, t8[u] = v66[u]);
    LET(1, vf32, v67, CONVERT(v41[u], vf32));
    LET(1, vf32, v68, v67[u] - splat_f32(24.0f));
    LET(1, vf32, v69, select_f32(v31[u], v68[u], v67[u]));
    LET(1, vf32, v70, select_f32(v38[u], v69[u], splat_f32(0.0f)));
    LET(1, vf32, v71, CONVERT(v59[u], vf32));
    LET(1, vf32, v72, v71[u] - splat_f32(24.0f));
    LET(1, vf32, v73, select_f32(v49[u], v72[u], v71[u]));
    LET(1, vf32, v74, select_f32(v56[u], v73[u], splat_f32(0.0f)));
    LET(1, vf32, v75, v70[u] - v74[u]);
    LET(1, vu32, v76, (vu32)v19[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v77, (vi32)v76[u] >> 23);
    LET(1, vf32, v78, CONVERT(v77[u], vf32));
    LET(1, vf32, v79, v75[u] + v78[u]);
    EACH(1, t9[u] = v79[u]);
    EACH(1, t10[u] = v20[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand z0_tile = operands[4];
    const nf_operand z1_tile = operands[5];
    const nf_operand z2_tile = operands[6];
    const nf_operand z3_tile = operands[7];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vbool x2 = LOAD_OR_SPLAT(bool, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        vbool z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        STEP(body)(&x0, &x1, &x2, &x3, &length0, &z0, &z1, &z2, &z3);
        store_bool(z0_tile.data + at * 1, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
    }
}

/* Step 5: maps each element */
#undef STEP
#define STEP(part) step5_##part

#include "../loops/rare_1100f0715d9c.68d173df.h"
INLINE void step5_body(const vbool t7[4], const vf32 in_x[4], const vf32 t8[4], const vf32 t9[4], const vf32 t10[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t10[u]);
    LET(4, vf32, v2, v1[u]);
    if (__builtin_expect(any(t7[0] | t7[1] | t7[2] | t7[3]), 0)) {
        EACH(4, v2[u] = select_f32(t7[u], rare_1100f0715d9c(in_x[u], t8[u], t9[u]), v2[u]));
    }
    EACH(4, out0[u] = v2[u]);
}

#include "../loops/across.709db03b.h"
#include "../loops/shared.92187e28.h"

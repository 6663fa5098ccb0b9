/* softmax_cross_entropy_loss_with_logits(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 1
typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_labels[4], const vf32 in_logits[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_labels[u]);
    EACH(4, t4[u] = in_logits[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, larger_f32(a.s1, b.s1));
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.41dfbb3c.h"
#include "../loops/shared_step0_merge.bc02cdff.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step1_body(const vf32 in_logits[4], const vf32 t4[4], const vf32 in_labels[4], vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_logits[u] - t4[u]);
    LET(4, vbool, v2, CONVERT(splat_f32(-86.643394f) < v1[u], vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, fma_f32(v1[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v1[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(4, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        EACH(4, v16[u] = select_f32(v3[u], rare_b1c959439e3a(v1[u]), v16[u]));
    }
    EACH(4, t5[u] = v16[u]);
    LET(4, vbool, v17, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v18, select_f32(v17[u], v16[u], splat_f32(0.0f)));
    EACH(4, t6[u] = v18[u]);
    LET(4, vf32, v19, in_logits[u] - t4[u]);
    LET(4, vf32, v20, in_labels[u] * v19[u]);
    EACH(4, t7[u] = v20[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step1_state){v1[0], v2[0], v3[0]};
}
#define step1_append step1_combine

#include "../loops/across.933b4a65.h"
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
void shared_step1_along(const nf_operand *operands, const nf_tile *tile) { step1_along(operands, tile); }
void shared_step1_across(const nf_operand *operands, const nf_tile *tile) { step1_across(operands, tile); }
void shared_step1_merge(const nf_operand *operands, const nf_tile *tile) { step1_merge(operands, tile); }
#endif
nf_kernel shared_step1_along, shared_step1_across, shared_step1_merge;

/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_14d942987384.af565e82.h"
INLINE void step2_body(const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vbool t8[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v10, (vu32)v8[u] + v9[u]);
    LET(1, vu32, v11, v10[u] >> 23);
    LET(1, vu32, v12, v11[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v14, v10[u] & splat_u32(0x7fffff));
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v16, (vu32)(vf32)v15[u] - (vu32)v8[u]);
    LET(1, vu32, v17, v16[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
    LET(1, vf32, v19, fma_f32(v3[u], (vf32)v17[u], v18[u]));
    LET(1, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(1, vf32, v21, v19[u] / v20[u]);
    LET(1, vf32, v22, v21[u] * v21[u]);
    LET(1, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(1, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(1, vf32, v25, -v19[u]);
    LET(1, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(1, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(1, vf32, v28, fma_f32(v13[u], splat_f32(0.6931472f), v27[u]));
    LET(1, vu32, v29, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v30, (vu32)v3[u] ^ (vu32)(vf32)v29[u]);
    LET(1, vu32, v31, (vu32)v28[u] | v30[u]);
    LET(1, vf32, v32, (vf32)v31[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v33, splat_f32(1.0f) + v3[u]);
        LET(1, vbool, v34, CONVERT(splat_f32(1.1754944e-38f) <= v33[u], vbool));
        LET(1, vbool, v35, CONVERT(v33[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v36, v34[u] & v35[u]);
        LET(1, vbool, v37, ~v36[u]);
        LET(1, vu32, v38, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v39, (vu32)v33[u] + v38[u]);
        LET(1, vu32, v40, v39[u] >> 23);
        LET(1, vu32, v41, v40[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v42, (vf32)v41[u] - splat_f32(8.388735e+06f));
        LET(1, vu32, v43, v39[u] & splat_u32(0x7fffff));
        LET(1, vu32, v44, v43[u] + (vu32)splat_f32(0.70710677f));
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
        if (__builtin_expect(any(v37[0]), 0)) {
            EACH(1, v55[u] = select_f32(v37[u], rare_14d942987384(v33[u]), v55[u]));
        }
        EACH(1, v32[u] = select_f32(v7[u], v55[u], v32[u]));
    }
    LET(1, vf32, v56, -t7[u]);
    LET(1, vf32, v57, fma_f32(t3[u], v32[u], v56[u]));
    LET(1, vu32, v58, (vu32)v57[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v59, CONVERT((vf32)v58[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v60, ~v59[u]);
    EACH(1, t8[u] = v60[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand z0_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        vbool z0;
        STEP(body)(&x0, &x1, &x2, &x3, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}
void shared_step2_run(const nf_operand *operands, const nf_tile *tile) { step2_run(operands, tile); }
#endif
nf_kernel shared_step2_run;

/* Step 3: computes one value for each slice, if t8 */
#undef STEP
#define STEP(part) step3_##part

#include "../loops/rare_14d942987384.c67399df.h"
INLINE void step3_body(const vf32 t4[1], const vf32 t5[1], const vf32 t6[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vf32, v1, t4[u] * splat_f32(0.5f));
    EACH(1, t9[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v3, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v4, select_f32(v2[u], t6[u], v3[u]));
    LET(1, vbool, v5, CONVERT(splat_f32(-1.0f) < v4[u], vbool));
    LET(1, vbool, v6, CONVERT(v4[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v7, v5[u] & v6[u]);
    LET(1, vbool, v8, ~v7[u]);
    LET(1, vf32, v9, splat_f32(1.0f) + v4[u]);
    LET(1, vu32, v10, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v11, (vu32)v9[u] + v10[u]);
    LET(1, vu32, v12, v11[u] >> 23);
    LET(1, vu32, v13, v12[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v14, (vf32)v13[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v15, v11[u] & splat_u32(0x7fffff));
    LET(1, vu32, v16, v15[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v17, (vu32)(vf32)v16[u] - (vu32)v9[u]);
    LET(1, vu32, v18, v17[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v19, (vf32)v18[u] - splat_f32(1.0f));
    LET(1, vf32, v20, fma_f32(v4[u], (vf32)v18[u], v19[u]));
    LET(1, vf32, v21, v20[u] + splat_f32(2.0f));
    LET(1, vf32, v22, v20[u] / v21[u]);
    LET(1, vf32, v23, v22[u] * v22[u]);
    LET(1, vf32, v24, fma_f32(splat_f32(0.29870918f), v23[u], splat_f32(0.3997758f)));
    LET(1, vf32, v25, fma_f32(v24[u], v23[u], splat_f32(0.66666776f)));
    LET(1, vf32, v26, -v20[u]);
    LET(1, vf32, v27, fma_f32(v23[u], v25[u], v26[u]));
    LET(1, vf32, v28, fma_f32(v22[u], v27[u], v20[u]));
    LET(1, vf32, v29, fma_f32(v14[u], splat_f32(0.6931472f), v28[u]));
    LET(1, vu32, v30, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v31, (vu32)v4[u] ^ (vu32)(vf32)v30[u]);
    LET(1, vu32, v32, (vu32)v29[u] | v31[u]);
    LET(1, vf32, v33, (vf32)v32[u]);
    if (__builtin_expect(any(v8[0]), 0)) {
        LET(1, vf32, v34, splat_f32(1.0f) + v4[u]);
        LET(1, vbool, v35, CONVERT(splat_f32(1.1754944e-38f) <= v34[u], vbool));
        LET(1, vbool, v36, CONVERT(v34[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v37, v35[u] & v36[u]);
        LET(1, vbool, v38, ~v37[u]);
        LET(1, vu32, v39, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v40, (vu32)v34[u] + v39[u]);
        LET(1, vu32, v41, v40[u] >> 23);
        LET(1, vu32, v42, v41[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v43, (vf32)v42[u] - splat_f32(8.388735e+06f));
        LET(1, vu32, v44, v40[u] & splat_u32(0x7fffff));
        LET(1, vu32, v45, v44[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v46, (vf32)v45[u] - splat_f32(1.0f));
        LET(1, vf32, v47, v46[u] + splat_f32(2.0f));
        LET(1, vf32, v48, v46[u] / v47[u]);
        LET(1, vf32, v49, v48[u] * v48[u]);
        LET(1, vf32, v50, fma_f32(splat_f32(0.29870918f), v49[u], splat_f32(0.3997758f)));
        LET(1, vf32, v51, fma_f32(v50[u], v49[u], splat_f32(0.66666776f)));
        LET(1, vf32, v52, -v46[u]);
        LET(1, vf32, v53, fma_f32(v49[u], v51[u], v52[u]));
        LET(1, vf32, v54, fma_f32(v48[u], v53[u], v46[u]));
        LET(1, vf32, v55, fma_f32(v43[u], splat_f32(0.6931472f), v54[u]));
        LET(1, vf32, v56, v55[u]);
        if (__builtin_expect(any(v38[0]), 0)) {
            EACH(1, v56[u] = select_f32(v38[u], rare_14d942987384(v34[u]), v56[u]));
        }
        EACH(1, v33[u] = select_f32(v8[u], v56[u], v33[u]));
    }
    LET(1, vf32, v57, v33[u] * splat_f32(0.5f));
    EACH(1, t10[u] = v57[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vf32 z0;
        vf32 z1;
        STEP(body)(&x0, &x1, &x2, &z0, &z1);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
    }
}
void shared_step3_run(const nf_operand *operands, const nf_tile *tile) { step3_run(operands, tile); }
#endif
nf_kernel shared_step3_run;

/* Step 4: reduces each slice, if t8 */
#undef STEP
#define STEP(part) step4_##part

#if NF_HALF != 1
typedef struct { vf32 s0; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_labels[4], const vf32 t9[4], const vf32 in_logits[4], const vf32 t10[4], vf32 t11[4]) {
    LET(4, vbool, v1, CONVERT(in_labels[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_logits[u] * splat_f32(0.5f));
    LET(4, vf32, v3, t9[u] - v2[u]);
    LET(4, vf32, v4, v3[u] + t10[u]);
    LET(4, vbool, v5, CONVERT(v4[u] == splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v6, v1[u] & v5[u]);
    LET(4, vf32, v7, in_labels[u] * v4[u]);
    LET(4, vf32, v8, select_f32(v6[u], splat_f32(0.0f), v7[u]));
    EACH(4, t11[u] = v8[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

#include "../loops/across.ad0e3d42.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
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

#include "../loops/rare_14d942987384.af565e82.h"
INLINE void step5_body(const vbool t8[1], const vf32 t11[1], const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v10, (vu32)v8[u] + v9[u]);
    LET(1, vu32, v11, v10[u] >> 23);
    LET(1, vu32, v12, v11[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v14, v10[u] & splat_u32(0x7fffff));
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v16, (vu32)(vf32)v15[u] - (vu32)v8[u]);
    LET(1, vu32, v17, v16[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
    LET(1, vf32, v19, fma_f32(v3[u], (vf32)v17[u], v18[u]));
    LET(1, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(1, vf32, v21, v19[u] / v20[u]);
    LET(1, vf32, v22, v21[u] * v21[u]);
    LET(1, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(1, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(1, vf32, v25, -v19[u]);
    LET(1, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(1, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(1, vf32, v28, fma_f32(v13[u], splat_f32(0.6931472f), v27[u]));
    LET(1, vu32, v29, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v30, (vu32)v3[u] ^ (vu32)(vf32)v29[u]);
    LET(1, vu32, v31, (vu32)v28[u] | v30[u]);
    LET(1, vf32, v32, (vf32)v31[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v33, splat_f32(1.0f) + v3[u]);
        LET(1, vbool, v34, CONVERT(splat_f32(1.1754944e-38f) <= v33[u], vbool));
        LET(1, vbool, v35, CONVERT(v33[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v36, v34[u] & v35[u]);
        LET(1, vbool, v37, ~v36[u]);
        LET(1, vu32, v38, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v39, (vu32)v33[u] + v38[u]);
        LET(1, vu32, v40, v39[u] >> 23);
        LET(1, vu32, v41, v40[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v42, (vf32)v41[u] - splat_f32(8.388735e+06f));
        LET(1, vu32, v43, v39[u] & splat_u32(0x7fffff));
        LET(1, vu32, v44, v43[u] + (vu32)splat_f32(0.70710677f));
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
        if (__builtin_expect(any(v37[0]), 0)) {
            EACH(1, v55[u] = select_f32(v37[u], rare_14d942987384(v33[u]), v55[u]));
        }
        EACH(1, v32[u] = select_f32(v7[u], v55[u], v32[u]));
    }
    LET(1, vf32, v56, -t7[u]);
    LET(1, vf32, v57, fma_f32(t3[u], v32[u], v56[u]));
    LET(1, vf32, v58, v57[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vf32, v59, t11[u] * splat_f32(2.0f));
        EACH(1, v58[u] = select_f32(t8[u], v59[u], v58[u]));
    }
    EACH(1, out0[u] = v58[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand x5_tile = operands[5];
    const nf_operand z0_tile = operands[6];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        const vf32 x5 = LOAD_OR_SPLAT(f32, x5_tile, at);
        vf32 z0;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}
void shared_step5_run(const nf_operand *operands, const nf_tile *tile) { step5_run(operands, tile); }
#endif
nf_kernel shared_step5_run;

#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 30,
    .array_count = 3, .temporary_count = 9, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){1, 0, 3, 4}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_REDUCE, -1, 3, 0, 3, (const int[]){0, 4, 1, 5, 6, 7}, shared_step1_along, shared_step1_across, shared_step1_merge},
        {NF_MAP_SLICES, -1, 4, 1, 0, (const int[]){3, 5, 6, 7, 8}, shared_step2_run},
        {NF_MAP_SLICES, 8, 3, 2, 0, (const int[]){4, 5, 6, 9, 10}, shared_step3_run},
        {NF_REDUCE, 8, 4, 0, 1, (const int[]){1, 9, 0, 10, 11}, shared_step4_along, shared_step4_across, shared_step4_merge},
        {NF_MAP_SLICES, -1, 6, 1, 0, (const int[]){8, 11, 3, 5, 6, 7, 2}, shared_step5_run},
    },
};
#endif

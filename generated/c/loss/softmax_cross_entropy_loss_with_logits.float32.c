/* softmax_cross_entropy_loss_with_logits(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 2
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

#include "../loops/across.4a38e708.h"
#include "../loops/shared_step0_merge.bc02cdff.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vf32 t4[4], const vf32 in_labels[4], vf32 t5[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_logits[u] - t4[u]);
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
    EACH(4, t5[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t6[u] = v16[u]);
    LET(4, vf32, v17, in_logits[u] - t4[u]);
    LET(4, vf32, v18, in_labels[u] * v17[u]);
    EACH(4, t7[u] = v18[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step1_state){v1[0], v2[0], v3[0]};
}
#define step1_append step1_combine

#include "../loops/across.6c078791.h"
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

#include "../loops/rare_ccb6f595f1cb.d87cccf2.h"
INLINE void step2_body(const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vbool t8[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v10, (vi32)v9[u] >> 23);
    LET(1, vf32, v11, CONVERT(v10[u], vf32));
    LET(1, vu32, v12, (vu32)v10[u] << 23);
    LET(1, vu32, v13, (vu32)v8[u] - v12[u]);
    LET(1, vu32, v14, (vu32)(vf32)v13[u] - (vu32)v8[u]);
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, fma_f32(v3[u], (vf32)v15[u], v16[u]));
    LET(1, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v11[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vu32, v27, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v28, (vu32)v3[u] ^ (vu32)(vf32)v27[u]);
    LET(1, vu32, v29, (vu32)v26[u] | v28[u]);
    LET(1, vf32, v30, (vf32)v29[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v31, splat_f32(1.0f) + v3[u]);
        LET(1, vu32, v32, (vu32)v31[u] + splat_u32(0x800000));
        LET(1, vbool, v33, CONVERT((vi32)v32[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v34, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v35, (vi32)v34[u] >> 23);
        LET(1, vf32, v36, CONVERT(v35[u], vf32));
        LET(1, vu32, v37, (vu32)v35[u] << 23);
        LET(1, vu32, v38, (vu32)v31[u] - v37[u]);
        LET(1, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
        LET(1, vf32, v40, v39[u] + splat_f32(2.0f));
        LET(1, vf32, v41, v39[u] / v40[u]);
        LET(1, vf32, v42, v41[u] * v41[u]);
        LET(1, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
        LET(1, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
        LET(1, vf32, v45, -v39[u]);
        LET(1, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
        LET(1, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
        LET(1, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
        LET(1, vf32, v49, v48[u]);
        if (__builtin_expect(any(v33[0]), 0)) {
            EACH(1, v49[u] = select_f32(v33[u], rare_ccb6f595f1cb(v31[u]), v49[u]));
        }
        EACH(1, v30[u] = select_f32(v7[u], v49[u], v30[u]));
    }
    LET(1, vf32, v50, -t7[u]);
    LET(1, vf32, v51, fma_f32(t3[u], v30[u], v50[u]));
    LET(1, vu32, v52, (vu32)v51[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v53, CONVERT((vf32)v52[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v54, ~v53[u]);
    EACH(1, t8[u] = v54[u]);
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

#include "../loops/rare_ccb6f595f1cb.761b1427.h"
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
    LET(1, vu32, v10, (vu32)v9[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v11, (vi32)v10[u] >> 23);
    LET(1, vf32, v12, CONVERT(v11[u], vf32));
    LET(1, vu32, v13, (vu32)v11[u] << 23);
    LET(1, vu32, v14, (vu32)v9[u] - v13[u]);
    LET(1, vu32, v15, (vu32)(vf32)v14[u] - (vu32)v9[u]);
    LET(1, vu32, v16, v15[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v17, (vf32)v16[u] - splat_f32(1.0f));
    LET(1, vf32, v18, fma_f32(v4[u], (vf32)v16[u], v17[u]));
    LET(1, vf32, v19, v18[u] + splat_f32(2.0f));
    LET(1, vf32, v20, v18[u] / v19[u]);
    LET(1, vf32, v21, v20[u] * v20[u]);
    LET(1, vf32, v22, fma_f32(splat_f32(0.29870918f), v21[u], splat_f32(0.3997758f)));
    LET(1, vf32, v23, fma_f32(v22[u], v21[u], splat_f32(0.66666776f)));
    LET(1, vf32, v24, -v18[u]);
    LET(1, vf32, v25, fma_f32(v21[u], v23[u], v24[u]));
    LET(1, vf32, v26, fma_f32(v20[u], v25[u], v18[u]));
    LET(1, vf32, v27, fma_f32(v12[u], splat_f32(0.6931472f), v26[u]));
    LET(1, vu32, v28, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v29, (vu32)v4[u] ^ (vu32)(vf32)v28[u]);
    LET(1, vu32, v30, (vu32)v27[u] | v29[u]);
    LET(1, vf32, v31, (vf32)v30[u]);
    if (__builtin_expect(any(v8[0]), 0)) {
        LET(1, vf32, v32, splat_f32(1.0f) + v4[u]);
        LET(1, vu32, v33, (vu32)v32[u] + splat_u32(0x800000));
        LET(1, vbool, v34, CONVERT((vi32)v33[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v35, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v36, (vi32)v35[u] >> 23);
        LET(1, vf32, v37, CONVERT(v36[u], vf32));
        LET(1, vu32, v38, (vu32)v36[u] << 23);
        LET(1, vu32, v39, (vu32)v32[u] - v38[u]);
        LET(1, vf32, v40, (vf32)v39[u] - splat_f32(1.0f));
        LET(1, vf32, v41, v40[u] + splat_f32(2.0f));
        LET(1, vf32, v42, v40[u] / v41[u]);
        LET(1, vf32, v43, v42[u] * v42[u]);
        LET(1, vf32, v44, fma_f32(splat_f32(0.29870918f), v43[u], splat_f32(0.3997758f)));
        LET(1, vf32, v45, fma_f32(v44[u], v43[u], splat_f32(0.66666776f)));
        LET(1, vf32, v46, -v40[u]);
        LET(1, vf32, v47, fma_f32(v43[u], v45[u], v46[u]));
        LET(1, vf32, v48, fma_f32(v42[u], v47[u], v40[u]));
        LET(1, vf32, v49, fma_f32(v37[u], splat_f32(0.6931472f), v48[u]));
        LET(1, vf32, v50, v49[u]);
        if (__builtin_expect(any(v34[0]), 0)) {
            EACH(1, v50[u] = select_f32(v34[u], rare_ccb6f595f1cb(v32[u]), v50[u]));
        }
        EACH(1, v31[u] = select_f32(v8[u], v50[u], v31[u]));
    }
    LET(1, vf32, v51, v31[u] * splat_f32(0.5f));
    EACH(1, t10[u] = v51[u]);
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

#include "../loops/across.f2ae80c8.h"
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

#include "../loops/rare_ccb6f595f1cb.d87cccf2.h"
INLINE void step5_body(const vbool t8[1], const vf32 t11[1], const vf32 t3[1], const vf32 t5[1], const vf32 t6[1], const vf32 t7[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v10, (vi32)v9[u] >> 23);
    LET(1, vf32, v11, CONVERT(v10[u], vf32));
    LET(1, vu32, v12, (vu32)v10[u] << 23);
    LET(1, vu32, v13, (vu32)v8[u] - v12[u]);
    LET(1, vu32, v14, (vu32)(vf32)v13[u] - (vu32)v8[u]);
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, fma_f32(v3[u], (vf32)v15[u], v16[u]));
    LET(1, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v11[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vu32, v27, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v28, (vu32)v3[u] ^ (vu32)(vf32)v27[u]);
    LET(1, vu32, v29, (vu32)v26[u] | v28[u]);
    LET(1, vf32, v30, (vf32)v29[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v31, splat_f32(1.0f) + v3[u]);
        LET(1, vu32, v32, (vu32)v31[u] + splat_u32(0x800000));
        LET(1, vbool, v33, CONVERT((vi32)v32[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v34, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v35, (vi32)v34[u] >> 23);
        LET(1, vf32, v36, CONVERT(v35[u], vf32));
        LET(1, vu32, v37, (vu32)v35[u] << 23);
        LET(1, vu32, v38, (vu32)v31[u] - v37[u]);
        LET(1, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
        LET(1, vf32, v40, v39[u] + splat_f32(2.0f));
        LET(1, vf32, v41, v39[u] / v40[u]);
        LET(1, vf32, v42, v41[u] * v41[u]);
        LET(1, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
        LET(1, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
        LET(1, vf32, v45, -v39[u]);
        LET(1, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
        LET(1, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
        LET(1, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
        LET(1, vf32, v49, v48[u]);
        if (__builtin_expect(any(v33[0]), 0)) {
            EACH(1, v49[u] = select_f32(v33[u], rare_ccb6f595f1cb(v31[u]), v49[u]));
        }
        EACH(1, v30[u] = select_f32(v7[u], v49[u], v30[u]));
    }
    LET(1, vf32, v50, -t7[u]);
    LET(1, vf32, v51, fma_f32(t3[u], v30[u], v50[u]));
    LET(1, vf32, v52, v51[u]);
    if (__builtin_expect(any(t8[0]), 0)) {
        LET(1, vf32, v53, t11[u] * splat_f32(2.0f));
        EACH(1, v52[u] = select_f32(t8[u], v53[u], v52[u]));
    }
    EACH(1, out0[u] = v52[u]);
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
    .lanes = LANES, .cost = 28,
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

/* evaluated(softmax_cross_entropy_loss, float32, float32, 1, float32, None) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 1
INLINE void step0_body(const vf32 in_x4[1], const vf32 length2[1], vf32 t4[1], vf32 t5[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) - in_x4[u]);
    EACH(1, t4[u] = v1[u]);
    LET(1, vf32, v2, in_x4[u] / length2[u]);
    EACH(1, t5[u] = v2[u]);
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
void shared_step0_run(const nf_operand *operands, const nf_tile *tile) { step0_run(operands, tile); }
#endif
nf_kernel shared_step0_run;

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(-__builtin_inf())}

INLINE void step1_body(const vf32 in_x2[4], const vf32 t4[4], const vf32 t5[4], const vf32 in_x1[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, fma_f32(in_x2[u], t4[u], t5[u]));
    EACH(4, t6[u] = v1[u]);
    EACH(4, t7[u] = in_x1[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, larger_f32(a.s1, b.s1));
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/shared_step1_merge.74e11f66.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

#if NF_HALF != 2
typedef struct { vf32 s0; vf32 s1; vf32 s2; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x1[4], const vf32 t7[4], const vf32 in_x2[4], const vf32 t4[4], const vf32 t5[4], vf32 t8[4], vf32 t9[4], vf32 t10[4]) {
    LET(4, vf32, v1, in_x1[u] - t7[u]);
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
    EACH(4, t8[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_x1[u] < t7[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t9[u] = v16[u]);
    LET(4, vf32, v17, fma_f32(in_x2[u], t4[u], t5[u]));
    LET(4, vf32, v18, in_x1[u] - t7[u]);
    LET(4, vf32, v19, v17[u] * v18[u]);
    EACH(4, t10[u] = v19[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    LET(1, vf32, v3, a.s2 + b.s2);
    return (step2_state){v1[0], v2[0], v3[0]};
}
#define step2_append step2_combine

#include "../loops/across.eecb5041.h"
#include "../loops/shared_step2_merge.a83c4ff6.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

#include "../loops/rare_ccb6f595f1cb.d87cccf2.h"
INLINE void step3_body(const vf32 t6[1], const vf32 t8[1], const vf32 t9[1], const vf32 t10[1], vbool t11[1]) {
    LET(1, vbool, v1, CONVERT(t8[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t8[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t9[u], v2[u]));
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
    LET(1, vf32, v50, -t10[u]);
    LET(1, vf32, v51, fma_f32(t6[u], v30[u], v50[u]));
    LET(1, vu32, v52, (vu32)v51[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v53, CONVERT((vf32)v52[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v54, ~v53[u]);
    EACH(1, t11[u] = v54[u]);
}

#include "../loops/shared_step3_run.31d0775c.h"
/* Step 4: computes one value for each slice, if t11 */
#undef STEP
#define STEP(part) step4_##part

#include "../loops/rare_ccb6f595f1cb.761b1427.h"
INLINE void step4_body(const vf32 t7[1], const vf32 t8[1], const vf32 t9[1], vf32 t12[1], vf32 t13[1]) {
    LET(1, vf32, v1, t7[u] * splat_f32(0.5f));
    EACH(1, t12[u] = v1[u]);
    LET(1, vbool, v2, CONVERT(t8[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v3, t8[u] - splat_f32(1.0f));
    LET(1, vf32, v4, select_f32(v2[u], t9[u], v3[u]));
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
    EACH(1, t13[u] = v51[u]);
}

#include "../loops/shared_step4_run.567063d1.h"
/* Step 5: reduces each slice, if t11 */
#undef STEP
#define STEP(part) step5_##part

#if NF_HALF != 1
typedef struct { vf32 s0; } step5_state;
#undef EMPTY
#define EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x2[4], const vf32 t4[4], const vf32 t5[4], const vf32 t12[4], const vf32 in_x1[4], const vf32 t13[4], vf32 t14[4]) {
    LET(4, vf32, v1, fma_f32(in_x2[u], t4[u], t5[u]));
    LET(4, vbool, v2, CONVERT(v1[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v3, in_x1[u] * splat_f32(0.5f));
    LET(4, vf32, v4, t12[u] - v3[u]);
    LET(4, vf32, v5, v4[u] + t13[u]);
    LET(4, vbool, v6, CONVERT(v5[u] == splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v7, v2[u] & v6[u]);
    LET(4, vf32, v8, v1[u] * v5[u]);
    LET(4, vf32, v9, select_f32(v7[u], splat_f32(0.0f), v8[u]));
    EACH(4, t14[u] = v9[u]);
}

INLINE step5_state step5_combine(step5_state a, step5_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step5_state){v1[0]};
}
#define step5_append step5_combine

#include "../loops/across.83aaf3d2.h"
#include "../loops/shared_step5_merge.723e83b3.h"
/* Step 6: computes one value for each slice */
#undef STEP
#define STEP(part) step6_##part

#include "../loops/rare_ccb6f595f1cb.d87cccf2.h"
INLINE void step6_body(const vbool t11[1], const vf32 t14[1], const vf32 t6[1], const vf32 t8[1], const vf32 t9[1], const vf32 t10[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(t8[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t8[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t9[u], v2[u]));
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
    LET(1, vf32, v50, -t10[u]);
    LET(1, vf32, v51, fma_f32(t6[u], v30[u], v50[u]));
    LET(1, vf32, v52, v51[u]);
    if (__builtin_expect(any(t11[0]), 0)) {
        LET(1, vf32, v53, t14[u] * splat_f32(2.0f));
        EACH(1, v52[u] = select_f32(t11[u], v53[u], v52[u]));
    }
    EACH(1, out0[u] = v52[u]);
}

#include "../loops/shared_step6_run.8cce3e48.h"
#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 42,
    .array_count = 4, .temporary_count = 11, .step_count = 7,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 2, 0, (const int[]){2, 4, 5}, shared_step0_run},
        {NF_REDUCE, -1, 4, 0, 2, (const int[]){1, 4, 5, 0, 6, 7}, shared_step1_along, shared_step1_across, shared_step1_merge},
        {NF_REDUCE, -1, 5, 0, 3, (const int[]){0, 7, 1, 4, 5, 8, 9, 10}, shared_step2_along, shared_step2_across, shared_step2_merge},
        {NF_MAP_SLICES, -1, 4, 1, 0, (const int[]){6, 8, 9, 10, 11}, shared_step3_run},
        {NF_MAP_SLICES, 11, 3, 2, 0, (const int[]){7, 8, 9, 12, 13}, shared_step4_run},
        {NF_REDUCE, 11, 6, 0, 1, (const int[]){1, 4, 5, 12, 0, 13, 14}, shared_step5_along, shared_step5_across, shared_step5_merge},
        {NF_MAP_SLICES, -1, 6, 1, 0, (const int[]){11, 14, 6, 8, 9, 10, 3}, shared_step6_run},
    },
};
#endif

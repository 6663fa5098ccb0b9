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

#include "../loops/reduce.a5c2988d.h"

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t4[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(t4[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v2, CONVERT(t4[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    EACH(1, t5[u] = v3[u]);
}

#include "../loops/slices.40bdb273.h"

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

#include "../loops/slices.097973d8.h"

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

#include "../loops/reduce.ab6d91a8.h"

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

#include "../loops/slices.a89c19e0.h"

/* Step 5: reduces each slice */
#undef STEP
#define STEP(part) step5_##part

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

#include "../loops/reduce.a529b121.h"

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
    LET(1, vu32, v35, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v36, (vu32)(vf32)v34[u] + v35[u]);
    LET(1, vu32, v37, v36[u] & splat_u32(0x7fffff));
    LET(1, vu32, v38, v37[u] + (vu32)splat_f32(1.0f));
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
    LET(1, vu32, v53, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v54, (vu32)(vf32)v52[u] + v53[u]);
    LET(1, vu32, v55, v54[u] & splat_u32(0x7fffff));
    LET(1, vu32, v56, v55[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v57, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v58, (vu32)v6[u] ^ (vu32)(vf32)v57[u]);
    LET(1, vu32, v59, (vu32)(vf32)v56[u] | v58[u]);
    LET(1, vf32, v60, select_f32(v51[u], (vf32)v59[u], v6[u]));
    LET(1, vf32, v61, v42[u] / v60[u]);
    EACH(1, t14[u] = v61[u]);
    LET(1, vu32, v62, v36[u] >> 23);
    LET(1, vu32, v63, v62[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v64, (vf32)v63[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v65, v64[u] - splat_f32(24.0f));
    LET(1, vf32, v66, select_f32(v26[u], v65[u], v64[u]));
    LET(1, vf32, v67, select_f32(v33[u], v66[u], splat_f32(0.0f)));
    LET(1, vu32, v68, v54[u] >> 23);
    LET(1, vu32, v69, v68[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v70, (vf32)v69[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v71, v70[u] - splat_f32(24.0f));
    LET(1, vf32, v72, select_f32(v44[u], v71[u], v70[u]));
    LET(1, vf32, v73, select_f32(v51[u], v72[u], splat_f32(0.0f)));
    LET(1, vf32, v74, v67[u] - v73[u]);
    LET(1, vu32, v75, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v76, (vu32)v13[u] + v75[u]);
    LET(1, vu32, v77, v76[u] >> 23);
    LET(1, vu32, v78, v77[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v79, (vf32)v78[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v80, v74[u] + v79[u]);
    EACH(1, t15[u] = v80[u]);
    EACH(1, t16[u] = v14[u]);
}

/* Loops: slices */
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
/* End of loops */

/* Step 7: maps each element */
#undef STEP
#define STEP(part) step7_##part

#ifndef rare_bfe4b2371c18
#define rare_bfe4b2371c18 rare_bfe4b2371c18
OUTLINE vf32 rare_bfe4b2371c18(vf32 x0, vf32 x1, vf32 x2) {
    LET(1, vu32, v1, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v3, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v4, select_f32(v2[u], v3[u], x0));
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v5[u], vbool));
    LET(1, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v12, (vu32)(vf32)v10[u] + v11[u]);
    LET(1, vu32, v13, v12[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v15, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vu32, v16, (vu32)x0 ^ (vu32)(vf32)v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], (vf32)v17[u], x0));
    LET(1, vf32, v19, v18[u] * x1);
    LET(1, vu32, v20, v12[u] >> 23);
    LET(1, vu32, v21, v20[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v22, (vf32)v21[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v23, v22[u] - splat_f32(24.0f));
    LET(1, vf32, v24, select_f32(v2[u], v23[u], v22[u]));
    LET(1, vf32, v25, select_f32(v9[u], v24[u], splat_f32(0.0f)));
    LET(1, vf32, v26, v25[u] + x2);
    LET(1, vf32, v27, larger_f32(v26[u], splat_f32(-252.0f)));
    LET(1, vf32, v28, smaller_f32(v27[u], splat_f32(252.0f)));
    LET(1, vf32, v29, fma_f32(v28[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v30, v29[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v31, v30[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v32, (vu32)v31[u] << 23);
    LET(1, vf32, v33, v19[u] * (vf32)v32[u]);
    LET(1, vf32, v34, v28[u] - v30[u]);
    LET(1, vf32, v35, v34[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v36, (vu32)v35[u] << 23);
    LET(1, vf32, v37, v33[u] * (vf32)v36[u]);
    return v37[0];
}
#endif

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
        EACH(4, v8[u] = select_f32(t11[u], rare_bfe4b2371c18(v6[u], t14[u], t15[u]), v8[u]));
    }
    EACH(4, out0[u] = v8[u]);
}

#include "../loops/map.c92d1eb8.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 29,
    .array_count = 4, .temporary_count = 13, .step_count = 8,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {1, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 5}, step1_run},
        {NF_MAP_SLICES, 5, 1, 1, 0, (const int[]){4, 6}, step2_run},
        {NF_REDUCE, 5, 2, 0, 1, (const int[]){0, 6, 7}, step3_along, step3_across, step3_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){4, 5, 7, 8, 9}, step4_run},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){0, 8, 9, 1, 10}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, -1, 5, 6, 0, (const int[]){2, 8, 5, 7, 4, 11, 12, 13, 14, 15, 16}, step6_run},
        {NF_MAP_ELEMENTS, -1, 11, 1, 0, (const int[]){11, 12, 1, 0, 8, 9, 10, 13, 14, 15, 16, 3}, step7_run, step7_across},
    },
};

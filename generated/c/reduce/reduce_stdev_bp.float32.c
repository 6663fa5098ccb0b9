/* reduce_stdev_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice, from a sample */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_x[u]);
    EACH(4, t5[u] = splat_f32(1.0f));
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

INLINE void step1_body(const vf32 t4[1], const vf32 t5[1], vf32 t6[1]) {
    LET(1, vf32, v1, t4[u] / t5[u]);
    EACH(1, t6[u] = v1[u]);
}

#include "../loops/run.65c2342d.h"
/* Step 2: reduces each slice */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step2_body(const vf32 in_x[4], const vf32 t6[4], vf32 t7[4], vf32 t8[4]) {
    LET(4, vf32, v1, in_x[u] - t6[u]);
    LET(4, vf32, v2, v1[u] * v1[u]);
    EACH(4, t7[u] = v2[u]);
    EACH(4, t8[u] = v1[u]);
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

INLINE void step3_body(const vf32 t7[1], const vf32 t8[1], const vf32 length12[1], vbool t9[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vbool, v4, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vbool, v5, v3[u] | v4[u]);
    LET(1, vf32, v6, splat_f32(0.5f) * t7[u]);
    LET(1, vf32, v7, t8[u] / length12[u]);
    LET(1, vf32, v8, v7[u] * t8[u]);
    LET(1, vbool, v9, CONVERT(v6[u] < v8[u], vbool));
    LET(1, vbool, v10, v5[u] | v9[u]);
    EACH(1, t9[u] = v10[u]);
}

#include "../loops/run.dd503f17.h"
/* Step 4: computes one value for each slice, if t9 */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vf32 t7[1], const vf32 t6[1], vf32 t10[1], vf32 t11[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t10[u] = v4[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v6, -v5[u]);
    EACH(1, t11[u] = v6[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 5: reduces each slice, if t9 */
#undef STEP
#define STEP(part) step5_##part

typedef struct { vf32 s0; } step5_state;
#undef EMPTY
#define EMPTY (step5_state){splat_f32(0.0f)}

INLINE void step5_body(const vf32 in_x[4], const vf32 t10[4], const vf32 t11[4], vf32 t12[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t10[u], t11[u]));
    EACH(4, t12[u] = v1[u]);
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

/* Step 6: computes one value for each slice, if t9 */
#undef STEP
#define STEP(part) step6_##part

INLINE void step6_body(const vf32 t7[1], const vf32 t6[1], const vf32 t12[1], const vf32 length9[1], vf32 t13[1], vf32 t14[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(0.0f), t6[u]));
    LET(1, vf32, v5, t12[u] / length9[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vf32, v7, -v6[u]);
    EACH(1, t13[u] = v7[u]);
    LET(1, vbool, v8, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t14[u] = v9[u]);
}

#include "../loops/run.2a571d2d.h"
/* Step 7: reduces each slice, if t9 */
#undef STEP
#define STEP(part) step7_##part

typedef struct { vf32 s0; vf32 s1; } step7_state;
#undef EMPTY
#define EMPTY (step7_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step7_body(const vf32 in_x[4], const vf32 t10[4], const vf32 t13[4], const vf32 t14[4], vf32 t15[4], vf32 t16[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t10[u], t13[u]));
    LET(4, vf32, v2, v1[u] * t14[u]);
    EACH(4, t15[u] = v2[u]);
    LET(4, vf32, v3, v2[u] * v2[u]);
    EACH(4, t16[u] = v3[u]);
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

INLINE void step8_body(const vf32 t7[1], const vbool t9[1], const vf32 t6[1], const vf32 t12[1], const vf32 t15[1], const vf32 t8[1], const vf32 t16[1], const vf32 in_ddof[1], const vf32 in_grad[1], const vf32 length12[1], const vf32 length39[1], vf32 t17[1], vf32 t18[1], vf32 t19[1], vf32 t20[1], vf32 t21[1], vf32 t22[1]) {
    LET(1, vu32, v1, (vu32)t7[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], splat_f32(8.271806e-25f), splat_f32(1.0f)));
    EACH(1, t17[u] = v4[u]);
    LET(1, vf32, v5, t6[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        LET(1, vf32, v6, select_f32(v3[u], splat_f32(0.0f), t6[u]));
        LET(1, vf32, v7, t12[u] / length12[u]);
        LET(1, vf32, v8, v6[u] + v7[u]);
        EACH(1, v5[u] = select_f32(t9[u], v8[u], v5[u]));
    }
    LET(1, vf32, v9, -v5[u]);
    EACH(1, t18[u] = v9[u]);
    LET(1, vbool, v10, CONVERT(t7[u] < splat_f32(8.271806e-25f), vbool));
    LET(1, vf32, v11, select_f32(v10[u], splat_f32(7.9228163e+28f), splat_f32(1.0f)));
    EACH(1, t19[u] = v11[u]);
    LET(1, vu32, v12, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v14, t8[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v14[u] = select_f32(t9[u], t15[u], v14[u]));
    }
    LET(1, vf32, v15, v14[u] / length12[u]);
    LET(1, vf32, v16, select_f32(v13[u], v15[u], splat_f32(0.0f)));
    LET(1, vf32, v17, -v16[u]);
    EACH(1, t20[u] = v17[u]);
    LET(1, vf32, v18, -v16[u]);
    LET(1, vf32, v19, t7[u]);
    if (__builtin_expect(any(t9[0]), 0)) {
        EACH(1, v19[u] = select_f32(t9[u], t16[u], v19[u]));
    }
    LET(1, vf32, v20, fma_f32(v18[u], v14[u], v19[u]));
    LET(1, vf32, v21, larger_f32(splat_f32(0.0f), v20[u]));
    LET(1, vf32, v22, length39[u] - in_ddof[u]);
    LET(1, vf32, v23, larger_f32(splat_f32(0.0f), v22[u]));
    LET(1, vf32, v24, v21[u] / v23[u]);
    LET(1, vf32, v25, sqrt_f32(v24[u]));
    LET(1, vbool, v26, CONVERT(v25[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v27, v23[u] * v25[u]);
    LET(1, vf32, v28, splat_f32(1.0f) / v27[u]);
    LET(1, vf32, v29, select_f32(v26[u], splat_f32(0.0f), v28[u]));
    EACH(1, t21[u] = v29[u]);
    EACH(1, t22[u] = in_grad[u]);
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
    const nf_operand x8_tile = operands[8];
    const nf_operand z0_tile = operands[9];
    const nf_operand z1_tile = operands[10];
    const nf_operand z2_tile = operands[11];
    const nf_operand z3_tile = operands[12];
    const nf_operand z4_tile = operands[13];
    const nf_operand z5_tile = operands[14];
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
        const vf32 x8 = LOAD_OR_SPLAT(f32, x8_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        vf32 z4;
        vf32 z5;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &x5, &x6, &x7, &x8, &length0, &length1, &z0, &z1, &z2, &z3, &z4, &z5);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
        store_f32(z4_tile.data + at * 4, z4);
        store_f32(z5_tile.data + at * 4, z5);
    }
}

/* Step 9: maps each element */
#undef STEP
#define STEP(part) step9_##part

INLINE void step9_body(const vf32 in_x[4], const vf32 t17[4], const vf32 t18[4], const vf32 t19[4], const vf32 t20[4], const vf32 t21[4], const vf32 t22[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(in_x[u], t17[u], t18[u]));
    LET(4, vf32, v2, fma_f32(v1[u], t19[u], t20[u]));
    LET(4, vf32, v3, v2[u] * t21[u]);
    LET(4, vf32, v4, v3[u] * t22[u]);
    EACH(4, out0[u] = v4[u]);
}

#include "../loops/across.c665d25e.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 25,
    .array_count = 4, .temporary_count = 19, .step_count = 10,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_SAMPLE, -1, 1, 0, 2, (const int[]){0, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){4, 5, 6}, step1_run},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 6, 7, 8}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){7, 8, 9}, step3_run},
        {NF_MAP_SLICES, 9, 2, 2, 0, (const int[]){7, 6, 10, 11}, step4_run},
        {NF_REDUCE, 9, 3, 0, 1, (const int[]){0, 10, 11, 12}, step5_along, step5_across, step5_merge},
        {NF_MAP_SLICES, 9, 3, 2, 0, (const int[]){7, 6, 12, 13, 14}, step6_run},
        {NF_REDUCE, 9, 4, 0, 2, (const int[]){0, 10, 13, 14, 15, 16}, step7_along, step7_across, step7_merge},
        {NF_MAP_SLICES, -1, 9, 6, 0, (const int[]){7, 9, 6, 12, 15, 8, 16, 2, 1, 17, 18, 19, 20, 21, 22}, step8_run},
        {NF_MAP_ELEMENTS, -1, 7, 1, 0, (const int[]){0, 17, 18, 19, 20, 21, 22, 3}, step9_run, step9_across},
    },
};

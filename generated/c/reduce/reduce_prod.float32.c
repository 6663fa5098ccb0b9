/* reduce_prod(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(1.0f), splat_f32(__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4], vf32 t3[4]) {
    EACH(4, t2[u] = in_x[u]);
    EACH(4, t3[u] = splat_f32(__builtin_inf()));
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 * b.s0);
    LET(1, vf32, v2, smaller_f32(a.s1, b.s1));
    LET(1, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v4, smaller_f32(v2[u], (vf32)v3[u]));
    return (step0_state){v1[0], v4[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/merge.81063567.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t3[1], const vf32 t2[1], vbool t4[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= t3[u], vbool));
    LET(1, vu32, v2, (vu32)t2[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, v1[u] & v3[u]);
    LET(1, vbool, v5, ~v4[u]);
    EACH(1, t4[u] = v5[u]);
}

#include "../loops/run.fcccfb2b.h"
/* Step 2: reduces each slice, if t4 */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; vf32 s1; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(0.0f), splat_f32(__builtin_inf())}

INLINE void step2_body(const vf32 in_x[4], vf32 t5[4], vf32 t6[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)(vf32)v1[u] >> 8);
    LET(4, vu32, v3, v2[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v4, fma_f32((vf32)v3[u], splat_f32(3.0517578e-05f), splat_f32(-383.0f)));
    EACH(4, t5[u] = v4[u]);
    LET(4, vu32, v5, (vu32)in_x[u] & splat_u32(0x7fffffff));
    EACH(4, t6[u] = (vf32)v5[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, smaller_f32(a.s1, b.s1));
    return (step2_state){v1[0], v2[0]};
}
#define step2_append step2_combine

#include "../loops/group.6ae25123.h"
#include "../loops/across.83e4073b.h"
#include "../loops/merge.81063567.h"
/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vbool t4[1], const vf32 t2[1], const vf32 t5[1], const vf32 t6[1], const vf32 t3[1], const vf32 length2[1], vbool t7[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= t3[u], vbool));
    LET(1, vu32, v2, (vu32)t2[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT((vf32)v2[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v4, v1[u] & v3[u]);
    LET(1, vbool, v5, v4[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        LET(1, vbool, v6, CONVERT(t2[u] == splat_f32(0.0f), vbool));
        LET(1, vf32, v7, fma_f32(length2[u], splat_f32(0.1f), t5[u]));
        LET(1, vbool, v8, CONVERT(v7[u] < splat_f32(-151.0f), vbool));
        LET(1, vbool, v9, CONVERT(t6[u] == splat_f32(0.0f), vbool));
        LET(1, vbool, v10, v8[u] | v9[u]);
        LET(1, vbool, v11, v6[u] & v10[u]);
        EACH(1, v5[u] = select_bool(t4[u], v11[u], v5[u]));
    }
    LET(1, vbool, v12, ~v5[u]);
    EACH(1, t7[u] = v12[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand x4_tile = operands[4];
    const nf_operand z0_tile = operands[5];
    const vf32 length0 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        const vf32 x4 = LOAD_OR_SPLAT(f32, x4_tile, at);
        vbool z0;
        STEP(body)(&x0, &x1, &x2, &x3, &x4, &length0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 4: reduces each slice, if t7 */
#undef STEP
#define STEP(part) step4_##part

typedef struct { vf32 s0; vf32 s1; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(1.0f), splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_x[4], vf32 t8[4], vf32 t9[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(1.1754944e-38f), vbool));
    LET(4, vf32, v3, in_x[u] * splat_f32(1.6777216e+07f));
    LET(4, vf32, v4, select_f32(v2[u], v3[u], in_x[u]));
    LET(4, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v5[u], vbool));
    LET(4, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v9, v6[u] & v8[u]);
    LET(4, vu32, v10, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v11, (vu32)(vf32)v10[u] - (vu32)splat_f32(1.0f));
    LET(4, vi32, v12, (vi32)v11[u] >> 23);
    LET(4, vu32, v13, (vu32)v12[u] << 23);
    LET(4, vu32, v14, (vu32)(vf32)v10[u] - v13[u]);
    LET(4, vu32, v15, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v16, (vu32)in_x[u] ^ (vu32)(vf32)v15[u]);
    LET(4, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(4, vf32, v18, select_f32(v9[u], (vf32)v17[u], in_x[u]));
    EACH(4, t8[u] = v18[u]);
    LET(4, vf32, v19, CONVERT(v12[u], vf32));
    LET(4, vf32, v20, v19[u] - splat_f32(24.0f));
    LET(4, vf32, v21, select_f32(v2[u], v20[u], v19[u]));
    LET(4, vf32, v22, select_f32(v9[u], v21[u], splat_f32(0.0f)));
    EACH(4, t9[u] = v22[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 * b.s0);
    LET(1, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v3, CONVERT(splat_f32(2.0f) <= (vf32)v2[u], vbool));
    LET(1, vf32, v4, v1[u] * splat_f32(0.5f));
    LET(1, vf32, v5, select_f32(v3[u], v4[u], v1[u]));
    LET(1, vf32, v6, a.s1 + b.s1);
    LET(1, vf32, v7, v6[u] + splat_f32(1.0f));
    LET(1, vf32, v8, select_f32(v3[u], v7[u], v6[u]));
    return (step4_state){v5[0], v8[0]};
}
#define step4_append step4_combine

#include "../loops/group.6ae25123.h"
#include "../loops/across.83e4073b.h"
#include "../loops/merge.81063567.h"
/* Step 5: computes one value for each slice */
#undef STEP
#define STEP(part) step5_##part

INLINE void step5_body(const vbool t7[1], const vf32 t8[1], const vf32 t9[1], const vf32 t2[1], vf32 out0[1]) {
    LET(1, vf32, v1, t2[u]);
    if (__builtin_expect(any(t7[0]), 0)) {
        LET(1, vf32, v2, larger_f32(t9[u], splat_f32(-252.0f)));
        LET(1, vf32, v3, smaller_f32(v2[u], splat_f32(252.0f)));
        LET(1, vf32, v4, fma_f32(v3[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v6, v5[u] + splat_f32(1.2583039e+07f));
        LET(1, vu32, v7, (vu32)v6[u] << 23);
        LET(1, vf32, v8, t8[u] * (vf32)v7[u]);
        LET(1, vf32, v9, v3[u] - v5[u]);
        LET(1, vf32, v10, v9[u] + splat_f32(1.2583039e+07f));
        LET(1, vu32, v11, (vu32)v10[u] << 23);
        LET(1, vf32, v12, v8[u] * (vf32)v11[u]);
        EACH(1, v1[u] = select_f32(t7[u], v12[u], v1[u]));
    }
    EACH(1, out0[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand x3_tile = operands[3];
    const nf_operand z0_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vbool x0 = LOAD_OR_SPLAT(bool, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        const vf32 x3 = LOAD_OR_SPLAT(f32, x3_tile, at);
        vf32 z0;
        STEP(body)(&x0, &x1, &x2, &x3, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 3,
    .array_count = 2, .temporary_count = 8, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 2, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 2, 4}, step1_run},
        {NF_REDUCE, 4, 1, 0, 2, (const int[]){0, 5, 6}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 5, 1, 0, (const int[]){4, 2, 5, 6, 3, 7}, step3_run},
        {NF_REDUCE, 7, 1, 0, 2, (const int[]){0, 8, 9}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 4, 1, 0, (const int[]){7, 8, 9, 2, 1}, step5_run},
    },
};

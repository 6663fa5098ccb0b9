/* log_softmax_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x[4], const vf32 in_grad[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = in_grad[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.4a38e708.h"
#include "../loops/merge.81063567.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x[4], const vf32 t3[4], vf32 out0[4], vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x[u] - t3[u]);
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
    EACH(4, out0[u] = v14[u]);
    EACH(4, t5[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_x[u] < t3[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t6[u] = v16[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.80d95d6e.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 t5[1], const vf32 t6[1], vf32 t7[1], vf32 t8[1]) {
    LET(1, vbool, v1, CONVERT(t5[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t5[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t6[u], v2[u]));
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vf32, v5, splat_f32(1.0f) / v4[u]);
    EACH(1, t7[u] = v5[u]);
    LET(1, vf32, v6, v3[u] * v5[u]);
    EACH(1, t8[u] = v6[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 3: maps each element */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 kept0[4], const vf32 t4[4], const vf32 in_grad[4], const vf32 t7[4], const vf32 t8[4], vf32 out0[4]) {
    LET(4, vf32, v1, -in_grad[u]);
    LET(4, vf32, v2, fma_f32(kept0[u], t4[u], v1[u]));
    LET(4, vf32, v3, v2[u] * t7[u]);
    LET(4, vf32, v4, in_grad[u] * t8[u]);
    LET(4, vf32, v5, v3[u] - v4[u]);
    LET(4, vf32, v6, -v5[u]);
    EACH(4, out0[u] = v6[u]);
}

#include "../loops/across.6b6613ab.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 40,
    .array_count = 3, .temporary_count = 6, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 1, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 1, 2, (const int[]){0, 3, 2, 5, 6}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 2, 0, (const int[]){5, 6, 7, 8}, step2_run},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){2, 4, 1, 7, 8, 2}, step3_run, step3_across},
    },
};

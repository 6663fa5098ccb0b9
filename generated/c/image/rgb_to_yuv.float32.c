/* mixed(float32, float32, float32, ((0.299, 0.587, 0.114), (-0.14714119, -0.28886916, 0.43601035), (0.61497538, -0.51496512, -0.10001026))) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_third[4], const vf32 in_second[4], const vf32 in_first[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, in_first[u] * splat_f32(0.299f));
    LET(4, vf32, v2, fma_f32(in_second[u], splat_f32(0.587f), v1[u]));
    LET(4, vf32, v3, fma_f32(in_third[u], splat_f32(0.114f), v2[u]));
    EACH(4, out0[u] = v3[u]);
    LET(4, vf32, v4, in_first[u] * splat_f32(-0.14714119f));
    LET(4, vf32, v5, fma_f32(in_second[u], splat_f32(-0.28886917f), v4[u]));
    LET(4, vf32, v6, fma_f32(in_third[u], splat_f32(0.43601036f), v5[u]));
    EACH(4, out1[u] = v6[u]);
    LET(4, vf32, v7, in_first[u] * splat_f32(0.6149754f));
    LET(4, vf32, v8, fma_f32(in_second[u], splat_f32(-0.5149651f), v7[u]));
    LET(4, vf32, v9, fma_f32(in_third[u], splat_f32(-0.10001026f), v8[u]));
    EACH(4, out2[u] = v9[u]);
}

#include "../loops/run.b1a22925.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 15,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 3, 0, (const int[]){2, 1, 0, 3, 4, 5}, step0_run},
    },
};

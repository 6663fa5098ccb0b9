/* grid(float32, float32, float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_high[4], const vf32 in_low[4], const vf32 in_last[4], const vf32 in_first[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, in_high[u] - in_low[u]);
    LET(4, vf32, v2, in_last[u] - in_first[u]);
    LET(4, vf32, v3, v1[u] / v2[u]);
    EACH(4, out0[u] = v3[u]);
    LET(4, vf32, v4, in_low[u] / v3[u]);
    LET(4, vf32, v5, in_first[u] - v4[u]);
    LET(4, vf32, v6, larger_f32(in_first[u], v5[u]));
    LET(4, vf32, v7, smaller_f32(in_last[u], v6[u]));
    LET(4, vu32, v8, (vu32)v7[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v9, (vu32)v7[u] ^ (vu32)(vf32)v8[u]);
    LET(4, vu32, v10, (vu32)splat_f32(0.49999997f) | v9[u]);
    LET(4, vf32, v11, v7[u] + (vf32)v10[u]);
    LET(4, vf32, v12, trunc_f32(v11[u]));
    LET(4, vf32, v13, in_first[u] - v12[u]);
    EACH(4, out1[u] = v13[u]);
}

#include "../loops/run.b72032c0.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 27,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 2, 0, (const int[]){1, 0, 3, 2, 4, 5}, step0_run},
    },
};

/* sign(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(0.0f) < (vf32)v1[u], vbool));
    LET(4, vu32, v3, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v4, (vu32)in_x[u] ^ (vu32)(vf32)v3[u]);
    LET(4, vu32, v5, (vu32)splat_f32(1.0f) | v4[u]);
    LET(4, vf32, v6, select_f32(v2[u], (vf32)v5[u], in_x[u]));
    EACH(4, out0[u] = v6[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 8,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

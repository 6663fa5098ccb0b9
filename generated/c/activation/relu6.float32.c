/* relu6(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_cutoff[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vf32, v1, larger_f32(in_cutoff[u], in_x[u]));
    LET(4, vbool, v2, CONVERT(in_cutoff[u] != in_cutoff[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, smaller_f32(splat_f32(6.0f), (vf32)v4[u]));
    EACH(4, out0[u] = v5[u]);
}

#include "../loops/run.57d0ff4c.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 8,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

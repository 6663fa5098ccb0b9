/* clipbyvalue(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_high[4], const vf32 in_low[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vf32, v1, larger_f32(in_low[u], in_x[u]));
    LET(4, vbool, v2, CONVERT(in_low[u] != in_low[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, smaller_f32(in_high[u], (vf32)v4[u]));
    LET(4, vbool, v6, CONVERT(in_high[u] != in_high[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    EACH(4, out0[u] = (vf32)v8[u]);
}

#include "../loops/run.de538efc.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

/* barnes_gains(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_step[4], const vf32 in_gains[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_grad[u], vbool));
    LET(4, vbool, v2, CONVERT(splat_f32(0.0f) < in_step[u], vbool));
    LET(4, vbool, v3, v1[u] ^ v2[u]);
    LET(4, vbool, v4, CONVERT(in_grad[u] < splat_f32(0.0f), vbool));
    LET(4, vbool, v5, CONVERT(in_step[u] < splat_f32(0.0f), vbool));
    LET(4, vbool, v6, v4[u] ^ v5[u]);
    LET(4, vbool, v7, v3[u] | v6[u]);
    LET(4, vf32, v8, in_gains[u] + splat_f32(0.2f));
    LET(4, vf32, v9, in_gains[u] * splat_f32(0.8f));
    LET(4, vf32, v10, select_f32(v7[u], v8[u], v9[u]));
    LET(4, vf32, v11, larger_f32(splat_f32(0.01f), v10[u]));
    EACH(4, out0[u] = v11[u]);
}

#include "../loops/run.de538efc.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 15,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){1, 2, 0, 3}, step0_run},
    },
};

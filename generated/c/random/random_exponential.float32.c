/* are_not_positive(float32, float32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vbool out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, CONVERT(splat_f32(0.0f) < in_y[u], vbool));
    LET(4, vbool, v5, v3[u] & v4[u]);
    LET(4, vbool, v6, CONVERT(in_y[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v7, v5[u] & v6[u]);
    LET(4, vbool, v8, ~v7[u]);
    EACH(4, out0[u] = v8[u]);
}

#include "../loops/run.d8b79b8a.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 11,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

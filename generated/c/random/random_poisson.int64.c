/* is_no_mean(float64) -> bool */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf64 in_lam[4], vbool out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f64(0.0) <= in_lam[u], vbool));
    LET(4, vbool, v2, CONVERT(in_lam[u] <= splat_f64(9e+18), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    EACH(4, out0[u] = v4[u]);
}

#include "../loops/run.e76d3dda.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 12,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

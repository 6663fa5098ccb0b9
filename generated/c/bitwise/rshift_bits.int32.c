/* rshift_bits(int32, int32) -> int32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vi32 in_x[4], const vi32 in_count[4], vi32 out0[4]) {
    LET(4, vu32, v1, smaller_u32((vu32)in_count[u], splat_u32(31)));
    LET(4, vi32, v2, in_x[u] >> (vi32)v1[u]);
    EACH(4, out0[u] = v2[u]);
}

#include "../loops/run.0a85710f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 5,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

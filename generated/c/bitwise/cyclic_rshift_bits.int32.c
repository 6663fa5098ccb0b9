/* cyclic_rshift_bits(int32, int32) -> int32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vi32 in_x[4], const vi32 in_count[4], vi32 out0[4]) {
    LET(4, vi32, v1, -in_count[u]);
    LET(4, vu32, v2, (vu32)v1[u] & splat_u32(31));
    LET(4, vu32, v3, (vu32)in_x[u] << v2[u]);
    LET(4, vi32, v4, -v1[u]);
    LET(4, vu32, v5, (vu32)v4[u] & splat_u32(31));
    LET(4, vu32, v6, (vu32)in_x[u] >> v5[u]);
    LET(4, vu32, v7, v3[u] | v6[u]);
    EACH(4, out0[u] = (vi32)v7[u]);
}

#include "../loops/run.0a85710f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 10,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

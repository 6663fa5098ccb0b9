/* filled_with(1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(vf32 out0[4]) {
    EACH(4, out0[u] = splat_f32(1.0f));
}

#include "../loops/map.7bca63b1.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 1,
    .array_count = 1, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 0, 1, 0, (const int[]){0}, step0_run},
    },
};

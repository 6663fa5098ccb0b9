/* filled_with(1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(vf32 out0[4]) {
    EACH(4, out0[u] = splat_f32(1.0f));
}

#include "../loops/run.a8f706d7.h"

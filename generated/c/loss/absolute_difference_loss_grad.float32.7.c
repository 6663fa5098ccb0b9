/* weight_gradient(absolute_difference_loss, float32, float32, float32, float32, 1) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_divisor[4], const vf32 in_x3[4], const vf32 in_x4[4], const vf32 in_level[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, in_x3[u] - in_x4[u]);
    LET(4, vu32, v3, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v4, (vf32)v3[u] - in_level[u]);
    LET(4, vf32, v5, v4[u] / in_divisor[u]);
    LET(4, vf32, v6, select_f32(v1[u], splat_f32(0.0f), v5[u]));
    EACH(4, out0[u] = v6[u]);
}

#include "../loops/run.64cf241b.h"

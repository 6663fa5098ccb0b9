/* exp(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(86.643394f), vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, fma_f32(in_x[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), in_x[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(4, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        EACH(4, v16[u] = select_f32(v3[u], rare_b1c959439e3a(in_x[u]), v16[u]));
    }
    EACH(4, out0[u] = v16[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 18,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* cosh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_705d71e40d4b.39d2be62.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(85.643394f) < (vf32)v1[u], vbool));
    LET(4, vf32, v3, fma_f32((vf32)v1[u], splat_f32(1.442695f), splat_f32(1.2583038e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583038e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), (vf32)v1[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, v6[u] * v6[u]);
    LET(4, vu32, v8, (vu32)v3[u] << 23);
    LET(4, vu32, v9, (vu32)splat_f32(0.5f) * splat_u32(2));
    LET(4, vu32, v10, v9[u] - v8[u]);
    LET(4, vf32, v11, (vf32)v8[u] - (vf32)v10[u]);
    LET(4, vf32, v12, v11[u] * v6[u]);
    LET(4, vf32, v13, fma_f32(splat_f32(0.008366259f), v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v14, (vf32)v8[u] + (vf32)v10[u]);
    LET(4, vf32, v15, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v16, fma_f32(v15[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v17, v14[u] * v16[u]);
    LET(4, vf32, v18, fma_f32(v12[u], v13[u], v17[u]));
    LET(4, vf32, v19, fma_f32(v11[u], v6[u], v14[u]));
    LET(4, vf32, v20, fma_f32(v7[u], v18[u], v19[u]));
    LET(4, vf32, v21, v20[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        EACH(4, v21[u] = select_f32(v2[u], rare_705d71e40d4b((vf32)v1[u]), v21[u]));
    }
    EACH(4, out0[u] = v21[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 23,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

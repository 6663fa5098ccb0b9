/* selu_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
    LET(4, vf32, v2, smaller_f32(splat_f32(0.0f), in_x[u]));
    LET(4, vbool, v3, CONVERT(splat_f32(-86.643394f) < v2[u], vbool));
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v6, v5[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(4, vf32, v9, fma_f32(splat_f32(0.0013870646f), v8[u], splat_f32(0.008366259f)));
    LET(4, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(0.041667435f)));
    LET(4, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(0.16666546f)));
    LET(4, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(0.49999997f)));
    LET(4, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(1.0f)));
    LET(4, vf32, v14, fma_f32(v13[u], v8[u], splat_f32(1.0f)));
    LET(4, vu32, v15, (vu32)v5[u] << 23);
    LET(4, vu32, v16, (vu32)v14[u] + v15[u]);
    LET(4, vf32, v17, (vf32)v16[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        EACH(4, v17[u] = select_f32(v4[u], rare_b1c959439e3a(v2[u]), v17[u]));
    }
    LET(4, vf32, v18, splat_f32(1.7580993f) * v17[u]);
    LET(4, vf32, v19, select_f32(v1[u], splat_f32(1.050701f), v18[u]));
    LET(4, vf32, v20, in_grad[u] * v19[u]);
    EACH(4, out0[u] = v20[u]);
}

#include "../loops/run.615cfa59.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 23,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

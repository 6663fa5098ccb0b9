/* expm1(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(86.643394f) < in_x[u], vbool));
    LET(4, vf32, v2, larger_f32(splat_f32(-18.714973f), in_x[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583039e+07f)));
    LET(4, vu32, v4, (vu32)v3[u] << 23);
    LET(4, vf32, v5, v3[u] - splat_f32(1.2583039e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, v7[u] * v7[u]);
    LET(4, vf32, v9, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v13, fma_f32(v8[u], v12[u], v7[u]));
    LET(4, vf32, v14, (vf32)v4[u] - splat_f32(1.0f));
    LET(4, vf32, v15, fma_f32((vf32)v4[u], v13[u], v14[u]));
    LET(4, vu32, v16, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v17, (vu32)in_x[u] ^ (vu32)(vf32)v16[u]);
    LET(4, vu32, v18, (vu32)v15[u] | v17[u]);
    LET(4, vf32, v19, (vf32)v18[u]);
    if (__builtin_expect(any(v1[0] | v1[1] | v1[2] | v1[3]), 0)) {
        LET(4, vu32, v20, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v21, CONVERT((vf32)v20[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v22, ~v21[u]);
        LET(4, vf32, v23, fma_f32(in_x[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v24, v23[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v25, fma_f32(v24[u], splat_f32(-0.69314575f), in_x[u]));
        LET(4, vf32, v26, fma_f32(v24[u], splat_f32(-1.4286068e-06f), v25[u]));
        LET(4, vf32, v27, fma_f32(splat_f32(0.0013870646f), v26[u], splat_f32(0.008366259f)));
        LET(4, vf32, v28, fma_f32(v27[u], v26[u], splat_f32(0.041667435f)));
        LET(4, vf32, v29, fma_f32(v28[u], v26[u], splat_f32(0.16666546f)));
        LET(4, vf32, v30, fma_f32(v29[u], v26[u], splat_f32(0.49999997f)));
        LET(4, vf32, v31, fma_f32(v30[u], v26[u], splat_f32(1.0f)));
        LET(4, vf32, v32, fma_f32(v31[u], v26[u], splat_f32(1.0f)));
        LET(4, vu32, v33, (vu32)v23[u] << 23);
        LET(4, vu32, v34, (vu32)v32[u] + v33[u]);
        LET(4, vf32, v35, (vf32)v34[u]);
        if (__builtin_expect(any(v22[0] | v22[1] | v22[2] | v22[3]), 0)) {
            EACH(4, v35[u] = select_f32(v22[u], rare_b1c959439e3a(in_x[u]), v35[u]));
        }
        EACH(4, v19[u] = select_f32(v1[u], v35[u], v19[u]));
    }
    EACH(4, out0[u] = v19[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 21,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

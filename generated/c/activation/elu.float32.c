/* elu(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_x[4], const vf32 in_alpha[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v2, smaller_f32(splat_f32(0.0f), in_x[u]));
    LET(4, vbool, v3, CONVERT(splat_f32(86.643394f) < v2[u], vbool));
    LET(4, vf32, v4, larger_f32(splat_f32(-18.714973f), v2[u]));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(1.442695f), splat_f32(1.2583039e+07f)));
    LET(4, vu32, v6, (vu32)v5[u] << 23);
    LET(4, vf32, v7, v5[u] - splat_f32(1.2583039e+07f));
    LET(4, vf32, v8, fma_f32(v7[u], splat_f32(-0.69314575f), v4[u]));
    LET(4, vf32, v9, fma_f32(v7[u], splat_f32(-1.4286068e-06f), v8[u]));
    LET(4, vf32, v10, v9[u] * v9[u]);
    LET(4, vf32, v11, fma_f32(splat_f32(0.0013870646f), v9[u], splat_f32(0.008366259f)));
    LET(4, vf32, v12, fma_f32(v11[u], v9[u], splat_f32(0.041667435f)));
    LET(4, vf32, v13, fma_f32(v12[u], v9[u], splat_f32(0.16666546f)));
    LET(4, vf32, v14, fma_f32(v13[u], v9[u], splat_f32(0.49999997f)));
    LET(4, vf32, v15, fma_f32(v10[u], v14[u], v9[u]));
    LET(4, vf32, v16, (vf32)v6[u] - splat_f32(1.0f));
    LET(4, vf32, v17, fma_f32((vf32)v6[u], v15[u], v16[u]));
    LET(4, vu32, v18, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v19, (vu32)v2[u] ^ (vu32)(vf32)v18[u]);
    LET(4, vu32, v20, (vu32)v17[u] | v19[u]);
    LET(4, vf32, v21, (vf32)v20[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        LET(4, vu32, v22, (vu32)v2[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v23, CONVERT((vf32)v22[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v24, ~v23[u]);
        LET(4, vf32, v25, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v26, v25[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v27, fma_f32(v26[u], splat_f32(-0.69314575f), v2[u]));
        LET(4, vf32, v28, fma_f32(v26[u], splat_f32(-1.4286068e-06f), v27[u]));
        LET(4, vf32, v29, fma_f32(splat_f32(0.0013870646f), v28[u], splat_f32(0.008366259f)));
        LET(4, vf32, v30, fma_f32(v29[u], v28[u], splat_f32(0.041667435f)));
        LET(4, vf32, v31, fma_f32(v30[u], v28[u], splat_f32(0.16666546f)));
        LET(4, vf32, v32, fma_f32(v31[u], v28[u], splat_f32(0.49999997f)));
        LET(4, vf32, v33, fma_f32(v32[u], v28[u], splat_f32(1.0f)));
        LET(4, vf32, v34, fma_f32(v33[u], v28[u], splat_f32(1.0f)));
        LET(4, vu32, v35, (vu32)v25[u] << 23);
        LET(4, vu32, v36, (vu32)v34[u] + v35[u]);
        LET(4, vf32, v37, (vf32)v36[u]);
        if (__builtin_expect(any(v24[0] | v24[1] | v24[2] | v24[3]), 0)) {
            EACH(4, v37[u] = select_f32(v24[u], rare_b1c959439e3a(v2[u]), v37[u]));
        }
        EACH(4, v21[u] = select_f32(v3[u], v37[u], v21[u]));
    }
    LET(4, vf32, v38, in_alpha[u] * v21[u]);
    LET(4, vf32, v39, select_f32(v1[u], v38[u], in_x[u]));
    EACH(4, out0[u] = v39[u]);
}

#include "../loops/run.cfab98e8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 26,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

/* softplus(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf32, v1, larger_f32(splat_f32(0.0f), in_x[u]));
    LET(2, vu32, v2, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v3, -(vf32)v2[u]);
    LET(2, vbool, v4, CONVERT(splat_f32(-86.643394f) < v3[u], vbool));
    LET(2, vbool, v5, ~v4[u]);
    LET(2, vf32, v6, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v7, v6[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v8, fma_f32(v7[u], splat_f32(-0.69314575f), v3[u]));
    LET(2, vf32, v9, fma_f32(v7[u], splat_f32(-1.4286068e-06f), v8[u]));
    LET(2, vf32, v10, fma_f32(splat_f32(0.0013870646f), v9[u], splat_f32(0.008366259f)));
    LET(2, vf32, v11, fma_f32(v10[u], v9[u], splat_f32(0.041667435f)));
    LET(2, vf32, v12, fma_f32(v11[u], v9[u], splat_f32(0.16666546f)));
    LET(2, vf32, v13, fma_f32(v12[u], v9[u], splat_f32(0.49999997f)));
    LET(2, vf32, v14, fma_f32(v13[u], v9[u], splat_f32(1.0f)));
    LET(2, vf32, v15, fma_f32(v14[u], v9[u], splat_f32(1.0f)));
    LET(2, vu32, v16, (vu32)v6[u] << 23);
    LET(2, vu32, v17, (vu32)v15[u] + v16[u]);
    LET(2, vf32, v18, (vf32)v17[u]);
    if (__builtin_expect(any(v5[0] | v5[1]), 0)) {
        EACH(2, v18[u] = select_f32(v5[u], rare_b1c959439e3a(v3[u]), v18[u]));
    }
    LET(2, vf32, v19, splat_f32(1.0f) + v18[u]);
    LET(2, vu32, v20, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v21, (vu32)v19[u] + v20[u]);
    LET(2, vu32, v22, v21[u] >> 23);
    LET(2, vu32, v23, v22[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v24, (vf32)v23[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v25, v21[u] & splat_u32(0x7fffff));
    LET(2, vu32, v26, v25[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v27, (vu32)(vf32)v26[u] - (vu32)v19[u]);
    LET(2, vu32, v28, v27[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v29, (vf32)v28[u] - splat_f32(1.0f));
    LET(2, vf32, v30, fma_f32(v18[u], (vf32)v28[u], v29[u]));
    LET(2, vf32, v31, v30[u] + splat_f32(2.0f));
    LET(2, vf32, v32, v30[u] / v31[u]);
    LET(2, vf32, v33, v32[u] * v32[u]);
    LET(2, vf32, v34, fma_f32(splat_f32(0.29870918f), v33[u], splat_f32(0.3997758f)));
    LET(2, vf32, v35, fma_f32(v34[u], v33[u], splat_f32(0.66666776f)));
    LET(2, vf32, v36, -v30[u]);
    LET(2, vf32, v37, fma_f32(v33[u], v35[u], v36[u]));
    LET(2, vf32, v38, fma_f32(v32[u], v37[u], v30[u]));
    LET(2, vf32, v39, fma_f32(v24[u], splat_f32(0.6931472f), v38[u]));
    LET(2, vf32, v40, v1[u] + v39[u]);
    EACH(2, out0[u] = v40[u]);
}

#include "../loops/run.2a06f6e1.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 42,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* log_sigmoid(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf32, v1, -in_x[u]);
    LET(2, vf32, v2, larger_f32(splat_f32(0.0f), v1[u]));
    LET(2, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, -(vf32)v3[u]);
    LET(2, vbool, v5, CONVERT(splat_f32(-86.643394f) < v4[u], vbool));
    LET(2, vbool, v6, ~v5[u]);
    LET(2, vf32, v7, fma_f32(v4[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v8, v7[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v9, fma_f32(v8[u], splat_f32(-0.69314575f), v4[u]));
    LET(2, vf32, v10, fma_f32(v8[u], splat_f32(-1.4286068e-06f), v9[u]));
    LET(2, vf32, v11, fma_f32(splat_f32(0.0013870646f), v10[u], splat_f32(0.008366259f)));
    LET(2, vf32, v12, fma_f32(v11[u], v10[u], splat_f32(0.041667435f)));
    LET(2, vf32, v13, fma_f32(v12[u], v10[u], splat_f32(0.16666546f)));
    LET(2, vf32, v14, fma_f32(v13[u], v10[u], splat_f32(0.49999997f)));
    LET(2, vf32, v15, fma_f32(v14[u], v10[u], splat_f32(1.0f)));
    LET(2, vf32, v16, fma_f32(v15[u], v10[u], splat_f32(1.0f)));
    LET(2, vu32, v17, (vu32)v7[u] << 23);
    LET(2, vu32, v18, (vu32)v16[u] + v17[u]);
    LET(2, vf32, v19, (vf32)v18[u]);
    if (__builtin_expect(any(v6[0] | v6[1]), 0)) {
        EACH(2, v19[u] = select_f32(v6[u], rare_b1c959439e3a(v4[u]), v19[u]));
    }
    LET(2, vf32, v20, splat_f32(1.0f) + v19[u]);
    LET(2, vu32, v21, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v22, (vu32)v20[u] + v21[u]);
    LET(2, vu32, v23, v22[u] >> 23);
    LET(2, vu32, v24, v23[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v25, (vf32)v24[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v26, v22[u] & splat_u32(0x7fffff));
    LET(2, vu32, v27, v26[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v28, (vu32)(vf32)v27[u] - (vu32)v20[u]);
    LET(2, vu32, v29, v28[u] + (vu32)splat_f32(1.0f));
    LET(2, vf32, v30, (vf32)v29[u] - splat_f32(1.0f));
    LET(2, vf32, v31, fma_f32(v19[u], (vf32)v29[u], v30[u]));
    LET(2, vf32, v32, v31[u] + splat_f32(2.0f));
    LET(2, vf32, v33, v31[u] / v32[u]);
    LET(2, vf32, v34, v33[u] * v33[u]);
    LET(2, vf32, v35, fma_f32(splat_f32(0.29870918f), v34[u], splat_f32(0.3997758f)));
    LET(2, vf32, v36, fma_f32(v35[u], v34[u], splat_f32(0.66666776f)));
    LET(2, vf32, v37, -v31[u]);
    LET(2, vf32, v38, fma_f32(v34[u], v36[u], v37[u]));
    LET(2, vf32, v39, fma_f32(v33[u], v38[u], v31[u]));
    LET(2, vf32, v40, fma_f32(v25[u], splat_f32(0.6931472f), v39[u]));
    LET(2, vf32, v41, v2[u] + v40[u]);
    LET(2, vf32, v42, -v41[u]);
    EACH(2, out0[u] = v42[u]);
}

#include "../loops/run.2a06f6e1.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 44,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* saturated(float32, float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_red[4], const vf32 in_green[4], const vf32 in_blue[4], const vf32 in_factor[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, larger_f32(in_green[u], in_blue[u]));
    LET(4, vbool, v2, CONVERT(in_green[u] != in_green[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, larger_f32(in_red[u], (vf32)v4[u]));
    LET(4, vbool, v6, CONVERT(in_red[u] != in_red[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(4, vbool, v9, CONVERT((vf32)v8[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v10, larger_f32(splat_f32(0.0f), (vf32)v8[u]));
    LET(4, vf32, v11, smaller_f32(splat_f32(0.0f), (vf32)v8[u]));
    LET(4, vf32, v12, smaller_f32(in_green[u], in_blue[u]));
    LET(4, vf32, v13, smaller_f32(in_red[u], v12[u]));
    LET(4, vf32, v14, (vf32)v8[u] - v13[u]);
    LET(4, vf32, v15, v14[u] * in_factor[u]);
    LET(4, vf32, v16, larger_f32(v11[u], v15[u]));
    LET(4, vf32, v17, smaller_f32(v10[u], v16[u]));
    LET(4, vf32, v18, -v17[u]);
    LET(4, vf32, v19, select_f32(v9[u], splat_f32(0.0f), v18[u]));
    LET(4, vf32, v20, (vf32)v8[u] - in_red[u]);
    LET(4, vbool, v21, CONVERT(v14[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v22, select_f32(v21[u], splat_f32(1.0f), v14[u]));
    LET(4, vf32, v23, v20[u] / v22[u]);
    LET(4, vf32, v24, fma_f32(v19[u], v23[u], (vf32)v8[u]));
    EACH(4, out0[u] = v24[u]);
    LET(4, vf32, v25, (vf32)v8[u] - in_green[u]);
    LET(4, vf32, v26, v25[u] / v22[u]);
    LET(4, vf32, v27, fma_f32(v19[u], v26[u], (vf32)v8[u]));
    EACH(4, out1[u] = v27[u]);
    LET(4, vf32, v28, (vf32)v8[u] - in_blue[u]);
    LET(4, vf32, v29, v28[u] / v22[u]);
    LET(4, vf32, v30, fma_f32(v19[u], v29[u], (vf32)v8[u]));
    EACH(4, out2[u] = v30[u]);
}

#include "../loops/run.f9bd0ca0.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 49,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){0, 1, 2, 3, 4, 5, 6}, step0_run},
    },
};

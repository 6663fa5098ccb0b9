/* as_hsv(float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_red[4], const vf32 in_green[4], const vf32 in_blue[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, larger_f32(in_green[u], in_blue[u]));
    LET(4, vbool, v2, CONVERT(in_green[u] != in_green[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, larger_f32(in_red[u], (vf32)v4[u]));
    LET(4, vbool, v6, CONVERT(in_red[u] != in_red[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(4, vbool, v9, CONVERT((vf32)v8[u] == in_red[u], vbool));
    LET(4, vbool, v10, CONVERT((vf32)v8[u] == in_green[u], vbool));
    LET(4, vf32, v11, select_f32(v10[u], splat_f32(2.0f), splat_f32(4.0f)));
    LET(4, vf32, v12, select_f32(v9[u], splat_f32(0.0f), v11[u]));
    LET(4, vf32, v13, smaller_f32(in_green[u], in_blue[u]));
    LET(4, vf32, v14, smaller_f32(in_red[u], v13[u]));
    LET(4, vf32, v15, (vf32)v8[u] - v14[u]);
    LET(4, vbool, v16, CONVERT(v15[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v17, in_green[u] - in_blue[u]);
    LET(4, vf32, v18, in_blue[u] - in_red[u]);
    LET(4, vf32, v19, in_red[u] - in_green[u]);
    LET(4, vf32, v20, select_f32(v10[u], v18[u], v19[u]));
    LET(4, vf32, v21, select_f32(v9[u], v17[u], v20[u]));
    LET(4, vf32, v22, v21[u] / v15[u]);
    LET(4, vf32, v23, select_f32(v16[u], splat_f32(0.0f), v22[u]));
    LET(4, vf32, v24, v12[u] + v23[u]);
    LET(4, vf32, v25, v24[u] * splat_f32(0.16666667f));
    LET(4, vbool, v26, CONVERT(v25[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v27, v25[u] + splat_f32(1.0f));
    LET(4, vf32, v28, select_f32(v26[u], v27[u], v25[u]));
    EACH(4, out0[u] = v28[u]);
    LET(4, vbool, v29, CONVERT((vf32)v8[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v30, v15[u] / (vf32)v8[u]);
    LET(4, vf32, v31, select_f32(v29[u], splat_f32(0.0f), v30[u]));
    EACH(4, out1[u] = v31[u]);
    EACH(4, out2[u] = (vf32)v8[u]);
}

#include "../loops/run.b1a22925.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 45,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 3, 0, (const int[]){0, 1, 2, 3, 4, 5}, step0_run},
    },
};

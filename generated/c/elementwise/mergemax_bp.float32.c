/* hand_out_all(float32, float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x1[4], const vf32 in_x2[4], const vf32 in_x3[4], const vf32 in_grad[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, larger_f32(in_x1[u], in_x2[u]));
    LET(4, vbool, v2, CONVERT(in_x1[u] != in_x1[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, larger_f32((vf32)v4[u], in_x3[u]));
    LET(4, vbool, v6, CONVERT((vf32)v4[u] != (vf32)v4[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(4, vbool, v9, CONVERT(in_x1[u] == (vf32)v8[u], vbool));
    LET(4, vbool, v10, CONVERT(in_x1[u] != in_x1[u], vbool));
    LET(4, vbool, v11, v9[u] | v10[u]);
    LET(4, vf32, v12, select_f32(v11[u], in_grad[u], splat_f32(0.0f)));
    EACH(4, out0[u] = v12[u]);
    LET(4, vbool, v13, CONVERT(in_x2[u] == (vf32)v8[u], vbool));
    LET(4, vbool, v14, CONVERT(in_x2[u] != in_x2[u], vbool));
    LET(4, vbool, v15, v13[u] | v14[u]);
    LET(4, vf32, v16, select_f32(v11[u], splat_f32(0.0f), in_grad[u]));
    LET(4, vf32, v17, select_f32(v15[u], v16[u], splat_f32(0.0f)));
    EACH(4, out1[u] = v17[u]);
    LET(4, vf32, v18, select_f32(v15[u], splat_f32(0.0f), v16[u]));
    EACH(4, out2[u] = v18[u]);
}

#include "../loops/run.f9bd0ca0.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 25,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){1, 2, 3, 0, 4, 5, 6}, step0_run},
    },
};

/* tf_atan2(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)in_y[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v3, CONVERT((vf32)v1[u] < (vf32)v2[u], vbool));
    LET(4, vf32, v4, smaller_f32((vf32)v1[u], (vf32)v2[u]));
    LET(4, vf32, v5, larger_f32((vf32)v2[u], (vf32)v1[u]));
    LET(4, vf32, v6, v4[u] / v5[u]);
    LET(4, vbool, v7, CONVERT(v6[u] != v6[u], vbool));
    LET(4, vf32, v8, v6[u]);
    if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
        LET(4, vbool, v9, CONVERT((vf32)v2[u] == (vf32)v1[u], vbool));
        LET(4, vbool, v10, CONVERT(splat_f32(0.0f) < (vf32)v2[u], vbool));
        LET(4, vf32, v11, select_f32(v10[u], splat_f32(1.0f), (vf32)v2[u]));
        LET(4, vf32, v12, select_f32(v9[u], v11[u], v6[u]));
        EACH(4, v8[u] = select_f32(v7[u], v12[u], v8[u]));
    }
    LET(4, vf32, v13, v8[u] * v8[u]);
    LET(4, vf32, v14, v8[u] * v13[u]);
    LET(4, vf32, v15, v13[u] * v13[u]);
    LET(4, vf32, v16, fma_f32(splat_f32(0.0029203598f), v15[u], splat_f32(0.043209426f)));
    LET(4, vf32, v17, fma_f32(v16[u], v15[u], splat_f32(0.10665893f)));
    LET(4, vf32, v18, fma_f32(splat_f32(-0.01636652f), v15[u], splat_f32(-0.075519934f)));
    LET(4, vf32, v19, fma_f32(v18[u], v15[u], splat_f32(-0.14211024f)));
    LET(4, vf32, v20, fma_f32(v17[u], v13[u], v19[u]));
    LET(4, vf32, v21, fma_f32(v20[u], v13[u], splat_f32(0.19993769f)));
    LET(4, vf32, v22, fma_f32(v21[u], v13[u], splat_f32(-0.33333153f)));
    LET(4, vf32, v23, fma_f32(v14[u], v22[u], v8[u]));
    LET(4, vu32, v24, (vu32)in_x[u] & splat_u32(0x80000000));
    LET(4, vu32, v25, (vu32)v23[u] ^ v24[u]);
    LET(4, vf32, v26, splat_f32(1.5707964f) - (vf32)v25[u]);
    LET(4, vbool, v27, CONVERT((vi32)in_x[u] < splat_i32(0), vbool));
    LET(4, vf32, v28, select_f32(v27[u], splat_f32(3.1415927f), splat_f32(0.0f)));
    LET(4, vf32, v29, v28[u] + (vf32)v25[u]);
    LET(4, vf32, v30, select_f32(v3[u], v26[u], v29[u]));
    LET(4, vu32, v31, (vu32)in_y[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v32, (vu32)in_y[u] ^ (vu32)(vf32)v31[u]);
    LET(4, vu32, v33, (vu32)v30[u] | v32[u]);
    EACH(4, out0[u] = (vf32)v33[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 36,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

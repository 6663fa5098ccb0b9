/* truncatediv(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)in_y[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, (vf32)v1[u] / (vf32)v2[u]);
    LET(4, vf32, v4, floor_f32(v3[u]));
    LET(4, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v6, CONVERT((vf32)v5[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vu32, v7, (vu32)(vf32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v9, v6[u] & v8[u]);
    LET(4, vbool, v10, ~v9[u]);
    LET(4, vf32, v11, -v4[u]);
    LET(4, vf32, v12, fma_f32(v11[u], (vf32)v2[u], (vf32)v1[u]));
    LET(4, vu32, v13, (vu32)v12[u] ^ (vu32)(vf32)v2[u]);
    LET(4, vbool, v14, CONVERT((vi32)v13[u] < splat_i32(0), vbool));
    LET(4, vbool, v15, CONVERT(v12[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v16, v14[u] & v15[u]);
    LET(4, vf32, v17, v4[u] - splat_f32(1.0f));
    LET(4, vf32, v18, select_f32(v16[u], v17[u], v4[u]));
    LET(4, vf32, v19, v18[u]);
    if (__builtin_expect(any(v10[0] | v10[1] | v10[2] | v10[3]), 0)) {
        LET(4, vu32, v20, (vu32)v12[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v21, CONVERT((vf32)v20[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vu32, v22, (vu32)v4[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v23, CONVERT((vf32)v22[u] < splat_f32(8.388608e+06f), vbool));
        LET(4, vf32, v24, v12[u] / (vf32)v2[u]);
        LET(4, vf32, v25, floor_f32(v24[u]));
        LET(4, vf32, v26, v4[u] + v25[u]);
        LET(4, vf32, v27, select_f32(v23[u], v18[u], v26[u]));
        LET(4, vf32, v28, select_f32(v21[u], v27[u], v4[u]));
        EACH(4, v19[u] = select_f32(v10[u], v28[u], v19[u]));
    }
    LET(4, vu32, v29, (vu32)in_x[u] ^ (vu32)in_y[u]);
    LET(4, vu32, v30, (vu32)(vf32)v29[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v31, (vu32)(vf32)v29[u] ^ (vu32)(vf32)v30[u]);
    LET(4, vu32, v32, (vu32)v19[u] | v31[u]);
    EACH(4, out0[u] = (vf32)v32[u]);
}

#include "../loops/run.615cfa59.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 26,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

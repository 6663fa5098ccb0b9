/* fmod(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v2, (vu32)in_y[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, (vf32)v1[u] / (vf32)v2[u]);
    LET(4, vf32, v4, trunc_f32(v3[u]));
    LET(4, vf32, v5, -v4[u]);
    LET(4, vf32, v6, fma_f32(v5[u], (vf32)v2[u], (vf32)v1[u]));
    LET(4, vu32, v7, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v8, CONVERT((vf32)v7[u] < (vf32)v2[u], vbool));
    LET(4, vbool, v9, ~v8[u]);
    LET(4, vf32, v10, v6[u]);
    if (__builtin_expect(any(v9[0] | v9[1] | v9[2] | v9[3]), 0)) {
        LET(4, vf32, v11, v6[u] / (vf32)v2[u]);
        LET(4, vf32, v12, trunc_f32(v11[u]));
        LET(4, vf32, v13, -v12[u]);
        LET(4, vf32, v14, fma_f32(v13[u], (vf32)v2[u], v6[u]));
        LET(4, vu32, v15, (vu32)v14[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v16, CONVERT((vf32)v15[u] < (vf32)v2[u], vbool));
        LET(4, vbool, v17, ~v16[u]);
        LET(4, vf32, v18, v14[u]);
        if (__builtin_expect(any(v17[0] | v17[1] | v17[2] | v17[3]), 0)) {
            LET(4, vf32, v19, fmod_f32((vf32)v1[u], (vf32)v2[u]));
            EACH(4, v18[u] = select_f32(v17[u], v19[u], v18[u]));
        }
        EACH(4, v10[u] = select_f32(v9[u], v18[u], v10[u]));
    }
    LET(4, vbool, v20, CONVERT(v10[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v21, v10[u] + (vf32)v2[u]);
    LET(4, vf32, v22, select_f32(v20[u], v21[u], v10[u]));
    LET(4, vu32, v23, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v24, (vu32)in_x[u] ^ (vu32)(vf32)v23[u]);
    LET(4, vu32, v25, (vu32)v22[u] | v24[u]);
    EACH(4, out0[u] = (vf32)v25[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 23,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

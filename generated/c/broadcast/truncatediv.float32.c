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
    LET(4, vbool, v5, CONVERT(splat_f32(8.388608e+06f) <= v4[u], vbool));
    LET(4, vf32, v6, -v4[u]);
    LET(4, vf32, v7, fma_f32(v6[u], (vf32)v2[u], (vf32)v1[u]));
    LET(4, vbool, v8, CONVERT(v7[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v9, select_f32(v8[u], splat_f32(1.0f), splat_f32(0.0f)));
    LET(4, vf32, v10, v4[u] - v9[u]);
    LET(4, vf32, v11, v10[u]);
    if (__builtin_expect(any(v5[0] | v5[1] | v5[2] | v5[3]), 0)) {
        LET(4, vu32, v12, (vu32)v7[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vf32, v14, v7[u] / (vf32)v2[u]);
        LET(4, vf32, v15, floor_f32(v14[u]));
        LET(4, vf32, v16, v4[u] + v15[u]);
        LET(4, vf32, v17, select_f32(v13[u], v16[u], v4[u]));
        EACH(4, v11[u] = select_f32(v5[u], v17[u], v11[u]));
    }
    LET(4, vu32, v18, (vu32)in_x[u] ^ (vu32)in_y[u]);
    LET(4, vu32, v19, (vu32)(vf32)v18[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v20, (vu32)(vf32)v18[u] ^ (vu32)(vf32)v19[u]);
    LET(4, vu32, v21, (vu32)v11[u] | v20[u]);
    EACH(4, out0[u] = (vf32)v21[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 22,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

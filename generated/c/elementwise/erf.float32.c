/* erf(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, smaller_f32(splat_f32(4.0f), (vf32)v1[u]));
    LET(4, vbool, v3, CONVERT(v2[u] < splat_f32(1.0f), vbool));
    LET(4, vf32, v4, v2[u] * v2[u]);
    LET(4, vf32, v5, fma_f32(splat_f32(7.806903e-05f), v4[u], splat_f32(-0.0007997853f)));
    LET(4, vf32, v6, fma_f32(v5[u], v4[u], splat_f32(0.005187162f)));
    LET(4, vf32, v7, fma_f32(v6[u], v4[u], splat_f32(-0.026853347f)));
    LET(4, vf32, v8, fma_f32(v7[u], v4[u], splat_f32(0.11283579f)));
    LET(4, vf32, v9, fma_f32(v8[u], v4[u], splat_f32(-0.37612626f)));
    LET(4, vf32, v10, fma_f32(v9[u], v4[u], splat_f32(0.12837917f)));
    LET(4, vf32, v11, fma_f32(v2[u], v10[u], v2[u]));
    LET(4, vf32, v12, v2[u] - splat_f32(1.0f));
    LET(4, vf32, v13, v12[u] * v12[u]);
    LET(4, vf32, v14, fma_f32(splat_f32(2.1640637e-05f), v13[u], splat_f32(-0.0054928246f)));
    LET(4, vf32, v15, fma_f32(v14[u], v13[u], splat_f32(0.050809838f)));
    LET(4, vf32, v16, fma_f32(splat_f32(-2.4982877e-05f), v13[u], splat_f32(0.0013286326f)));
    LET(4, vf32, v17, fma_f32(v16[u], v13[u], splat_f32(-0.0037283094f)));
    LET(4, vf32, v18, fma_f32(v17[u], v13[u], splat_f32(0.0043242304f)));
    LET(4, vf32, v19, fma_f32(v15[u], v12[u], v18[u]));
    LET(4, vf32, v20, fma_f32(v19[u], v12[u], splat_f32(-0.4154854f)));
    LET(4, vf32, v21, fma_f32(v20[u], v12[u], splat_f32(0.6297695f)));
    LET(4, vf32, v22, v21[u] * v21[u]);
    LET(4, vf32, v23, -v22[u]);
    LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(1.0f)));
    LET(4, vf32, v25, select_f32(v3[u], v11[u], v24[u]));
    LET(4, vu32, v26, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v27, (vu32)in_x[u] ^ (vu32)(vf32)v26[u]);
    LET(4, vu32, v28, (vu32)v25[u] | v27[u]);
    EACH(4, out0[u] = (vf32)v28[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 30,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

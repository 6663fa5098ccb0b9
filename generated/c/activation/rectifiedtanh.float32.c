/* rectifiedtanh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, smaller_f32(splat_f32(9.357487f), (vf32)v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583038e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(0.3465736f), v2[u]));
    LET(4, vf32, v6, v5[u] * v5[u]);
    LET(4, vf32, v7, fma_f32(splat_f32(0.044386066f), v5[u], splat_f32(0.13386014f)));
    LET(4, vf32, v8, fma_f32(v7[u], v5[u], splat_f32(0.33333948f)));
    LET(4, vf32, v9, fma_f32(v8[u], v5[u], splat_f32(0.66666186f)));
    LET(4, vf32, v10, fma_f32(v9[u], v5[u], splat_f32(0.99999994f)));
    LET(4, vf32, v11, fma_f32(v6[u], v10[u], v5[u]));
    LET(4, vu32, v12, (vu32)v3[u] << 23);
    LET(4, vf32, v13, splat_f32(0.5f) - (vf32)v12[u]);
    LET(4, vf32, v14, v11[u] + v13[u]);
    LET(4, vf32, v15, fma_f32((vf32)v12[u], splat_f32(2.0f), v14[u]));
    LET(4, vf32, v16, v14[u] / v15[u]);
    LET(4, vu32, v17, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v18, (vu32)in_x[u] ^ (vu32)(vf32)v17[u]);
    LET(4, vu32, v19, (vu32)v16[u] | v18[u]);
    LET(4, vf32, v20, larger_f32(splat_f32(0.0f), (vf32)v19[u]));
    EACH(4, out0[u] = v20[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 26,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

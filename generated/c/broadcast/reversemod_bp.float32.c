/* share(reversemod_bp, 0, float32, float32, float32, False) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_b9fa4f95b8e8
#define rare_b9fa4f95b8e8 rare_b9fa4f95b8e8
OUTLINE vf32 rare_b9fa4f95b8e8(vf32 x0, vf32 x1, vf32 x2, vf32 x3, vf32 x4) {
    LET(1, vu32, v1, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x1 != splat_f32(0.0f), vbool));
    LET(1, vbool, v4, v2[u] & v3[u]);
    LET(1, vu32, v5, (vu32)x1 & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v7, x0 * x1);
    LET(1, vbool, v8, CONVERT(v7[u] < splat_f32(0.0f), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)x2 & splat_u32(0x7fffffff));
    LET(1, vbool, v11, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vu32, v12, (vu32)x3 & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(8.388608e+06f), vbool));
    LET(1, vf32, v14, x2 / x1);
    LET(1, vf32, v15, floor_f32(v14[u]));
    LET(1, vf32, v16, x3 + v15[u]);
    LET(1, vf32, v17, select_f32(v13[u], x4, v16[u]));
    LET(1, vf32, v18, select_f32(v11[u], v17[u], x3));
    LET(1, vf32, v19, select_f32(v9[u], splat_f32(-1.0f), v18[u]));
    LET(1, vf32, v20, select_f32(v4[u], splat_f32(__builtin_nan("")), v19[u]));
    return v20[0];
}
#endif

INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x3[4], const vf32 in_x2[4], vf32 out0[4]) {
    LET(4, vf32, v1, -in_x4[u]);
    LET(4, vf32, v2, in_x3[u] / in_x2[u]);
    LET(4, vf32, v3, floor_f32(v2[u]));
    LET(4, vu32, v4, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v5, CONVERT((vf32)v4[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vu32, v6, (vu32)in_x2[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v7, CONVERT((vf32)v6[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v8, v5[u] & v7[u]);
    LET(4, vbool, v9, ~v8[u]);
    LET(4, vf32, v10, -v3[u]);
    LET(4, vf32, v11, fma_f32(v10[u], in_x2[u], in_x3[u]));
    LET(4, vu32, v12, (vu32)v11[u] ^ (vu32)in_x2[u]);
    LET(4, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0), vbool));
    LET(4, vbool, v14, CONVERT(v11[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v15, v13[u] & v14[u]);
    LET(4, vf32, v16, v3[u] - splat_f32(1.0f));
    LET(4, vf32, v17, select_f32(v15[u], v16[u], v3[u]));
    LET(4, vf32, v18, v17[u]);
    if (__builtin_expect(any(v9[0] | v9[1] | v9[2] | v9[3]), 0)) {
        EACH(4, v18[u] = select_f32(v9[u], rare_b9fa4f95b8e8(in_x3[u], in_x2[u], v11[u], v3[u], v17[u]), v18[u]));
    }
    LET(4, vf32, v19, v1[u] * v18[u]);
    EACH(4, out0[u] = v19[u]);
}

#include "../loops/map.d9d5f508.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 23,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

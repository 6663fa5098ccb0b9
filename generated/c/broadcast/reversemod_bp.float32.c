/* share(reversemod_bp, 0, float32, float32, float32, False) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b9fa4f95b8e8.23591ca9.h"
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

#include "../loops/run.de538efc.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 27,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

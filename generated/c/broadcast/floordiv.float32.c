/* floordiv(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b9fa4f95b8e8.23591ca9.h"
INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] / in_y[u]);
    LET(4, vf32, v2, floor_f32(v1[u]));
    LET(4, vu32, v3, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v4, CONVERT((vf32)v3[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vu32, v5, (vu32)in_y[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v6, CONVERT((vf32)v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v7, v4[u] & v6[u]);
    LET(4, vbool, v8, ~v7[u]);
    LET(4, vf32, v9, -v2[u]);
    LET(4, vf32, v10, fma_f32(v9[u], in_y[u], in_x[u]));
    LET(4, vu32, v11, (vu32)v10[u] ^ (vu32)in_y[u]);
    LET(4, vbool, v12, CONVERT((vi32)v11[u] < splat_i32(0), vbool));
    LET(4, vbool, v13, CONVERT(v10[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v14, v12[u] & v13[u]);
    LET(4, vf32, v15, v2[u] - splat_f32(1.0f));
    LET(4, vf32, v16, select_f32(v14[u], v15[u], v2[u]));
    LET(4, vf32, v17, v16[u]);
    if (__builtin_expect(any(v8[0] | v8[1] | v8[2] | v8[3]), 0)) {
        EACH(4, v17[u] = select_f32(v8[u], rare_b9fa4f95b8e8(in_x[u], in_y[u], v10[u], v2[u], v16[u]), v17[u]));
    }
    EACH(4, out0[u] = v17[u]);
}

#include "../loops/run.7e0549d8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 24,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

/* shortened(float32, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_root[1], const vf32 in_clip[1], const vf32 in_scale[1], vbool t5[1], vf32 t6[1], vf32 t7[1], vf32 t8[1]) {
    LET(1, vf32, v1, in_clip[u] * in_scale[u]);
    LET(1, vbool, v2, CONVERT(in_root[u] <= v1[u], vbool));
    LET(1, vbool, v3, ~v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], in_clip[u], splat_f32(1.0f)));
    LET(1, vf32, v5, select_f32(v3[u], in_root[u], splat_f32(1.0f)));
    LET(1, vf32, v6, v4[u] / v5[u]);
    LET(1, vu32, v7, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v7[u], vbool));
    LET(1, vu32, v9, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v10, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v11, v8[u] & v10[u]);
    LET(1, vf32, v12, select_f32(v3[u], in_scale[u], splat_f32(1.0f)));
    LET(1, vf32, v13, v6[u] * v12[u]);
    LET(1, vu32, v14, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v15, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v14[u], vbool));
    LET(1, vu32, v16, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v17, CONVERT((vf32)v16[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v18, v15[u] & v17[u]);
    LET(1, vbool, v19, v11[u] & v18[u]);
    LET(1, vbool, v20, ~v19[u]);
    LET(1, vbool, v21, CONVERT(v4[u] != splat_f32(0.0f), vbool));
    LET(1, vbool, v22, v20[u] & v21[u]);
    EACH(1, t5[u] = v22[u]);
    LET(1, vu32, v23, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v24, CONVERT((vf32)v23[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v25, v4[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v26, select_f32(v24[u], v25[u], v4[u]));
    LET(1, vu32, v27, (vu32)v26[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v28, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v27[u], vbool));
    LET(1, vu32, v29, (vu32)v26[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v30, CONVERT((vf32)v29[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v31, v28[u] & v30[u]);
    LET(1, vu32, v32, (vu32)v26[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v33, (vu32)(vf32)v32[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v34, (vi32)v33[u] >> 23);
    LET(1, vu32, v35, (vu32)v34[u] << 23);
    LET(1, vu32, v36, (vu32)(vf32)v32[u] - v35[u]);
    LET(1, vu32, v37, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v38, (vu32)v4[u] ^ (vu32)(vf32)v37[u]);
    LET(1, vu32, v39, (vu32)(vf32)v36[u] | v38[u]);
    LET(1, vf32, v40, select_f32(v31[u], (vf32)v39[u], v4[u]));
    LET(1, vu32, v41, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v42, CONVERT((vf32)v41[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v43, v5[u] * splat_f32(1.6777216e+07f));
    LET(1, vf32, v44, select_f32(v42[u], v43[u], v5[u]));
    LET(1, vu32, v45, (vu32)v44[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v46, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v45[u], vbool));
    LET(1, vu32, v47, (vu32)v44[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v48, CONVERT((vf32)v47[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v49, v46[u] & v48[u]);
    LET(1, vu32, v50, (vu32)v44[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v51, (vu32)(vf32)v50[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v52, (vi32)v51[u] >> 23);
    LET(1, vu32, v53, (vu32)v52[u] << 23);
    LET(1, vu32, v54, (vu32)(vf32)v50[u] - v53[u]);
    LET(1, vu32, v55, (vu32)v5[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v56, (vu32)v5[u] ^ (vu32)(vf32)v55[u]);
    LET(1, vu32, v57, (vu32)(vf32)v54[u] | v56[u]);
    LET(1, vf32, v58, select_f32(v49[u], (vf32)v57[u], v5[u]));
    LET(1, vf32, v59, v40[u] / v58[u]);
    EACH(1, t6[u] = v59[u]);
    LET(1, vf32, v60, CONVERT(v34[u], vf32));
    LET(1, vf32, v61, v60[u] - splat_f32(24.0f));
    LET(1, vf32, v62, select_f32(v24[u], v61[u], v60[u]));
    LET(1, vf32, v63, select_f32(v31[u], v62[u], splat_f32(0.0f)));
    LET(1, vf32, v64, CONVERT(v52[u], vf32));
    LET(1, vf32, v65, v64[u] - splat_f32(24.0f));
    LET(1, vf32, v66, select_f32(v42[u], v65[u], v64[u]));
    LET(1, vf32, v67, select_f32(v49[u], v66[u], splat_f32(0.0f)));
    LET(1, vf32, v68, v63[u] - v67[u]);
    LET(1, vu32, v69, (vu32)v12[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v70, (vi32)v69[u] >> 23);
    LET(1, vf32, v71, CONVERT(v70[u], vf32));
    LET(1, vf32, v72, v68[u] + v71[u]);
    EACH(1, t7[u] = v72[u]);
    EACH(1, t8[u] = v13[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    const nf_operand z2_tile = operands[5];
    const nf_operand z3_tile = operands[6];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vbool z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        STEP(body)(&x0, &x1, &x2, &z0, &z1, &z2, &z3);
        store_bool(z0_tile.data + at * 1, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
    }
}

/* Step 1: maps each element */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/rare_1100f0715d9c.68d173df.h"
INLINE void step1_body(const vbool t5[4], const vf32 in_x[4], const vf32 t6[4], const vf32 t7[4], const vf32 t8[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t8[u]);
    LET(4, vf32, v2, v1[u]);
    if (__builtin_expect(any(t5[0] | t5[1] | t5[2] | t5[3]), 0)) {
        EACH(4, v2[u] = select_f32(t5[u], rare_1100f0715d9c(in_x[u], t6[u], t7[u]), v2[u]));
    }
    EACH(4, out0[u] = v2[u]);
}

#include "../loops/across.709db03b.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 5, .temporary_count = 4, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, false}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 3, 4, 0, (const int[]){1, 3, 2, 5, 6, 7, 8}, step0_run},
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){5, 0, 6, 7, 8, 4}, step1_run, step1_across},
    },
};

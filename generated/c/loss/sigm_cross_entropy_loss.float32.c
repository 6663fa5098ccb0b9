/* reduced_loss(sigm_cross_entropy_loss, float32, float32, None, float32, float32, 1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x7[1], vf32 t6[1], vf32 t7[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) - in_x7[u]);
    EACH(1, t6[u] = v1[u]);
    LET(1, vf32, v2, in_x7[u] * splat_f32(0.5f));
    EACH(1, t7[u] = v2[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    const nf_operand z1_tile = operands[2];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        vf32 z1;
        STEP(body)(&x0, &z0, &z1);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f)}

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step1_body(const vf32 in_x4[4], const vf32 in_x5[4], const vf32 t6[4], const vf32 t7[4], vf32 t8[4]) {
    LET(4, vu32, v1, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, -(vf32)v1[u]);
    LET(4, vbool, v3, CONVERT(splat_f32(-86.643394f) < v2[u], vbool));
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v6, v5[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(4, vf32, v9, fma_f32(splat_f32(0.0013870646f), v8[u], splat_f32(0.008366259f)));
    LET(4, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(0.041667435f)));
    LET(4, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(0.16666546f)));
    LET(4, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(0.49999997f)));
    LET(4, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(1.0f)));
    LET(4, vf32, v14, fma_f32(v13[u], v8[u], splat_f32(1.0f)));
    LET(4, vu32, v15, (vu32)v5[u] << 23);
    LET(4, vu32, v16, (vu32)v14[u] + v15[u]);
    LET(4, vf32, v17, (vf32)v16[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        EACH(4, v17[u] = select_f32(v4[u], rare_b1c959439e3a(v2[u]), v17[u]));
    }
    LET(4, vf32, v18, splat_f32(1.0f) + v17[u]);
    LET(4, vu32, v19, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v20, (vu32)v18[u] + v19[u]);
    LET(4, vu32, v21, v20[u] >> 23);
    LET(4, vu32, v22, v21[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v23, (vf32)v22[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v24, v20[u] & splat_u32(0x7fffff));
    LET(4, vu32, v25, v24[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v26, (vu32)(vf32)v25[u] - (vu32)v18[u]);
    LET(4, vu32, v27, v26[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v28, (vf32)v27[u] - splat_f32(1.0f));
    LET(4, vf32, v29, fma_f32(v17[u], (vf32)v27[u], v28[u]));
    LET(4, vf32, v30, v29[u] + splat_f32(2.0f));
    LET(4, vf32, v31, v29[u] / v30[u]);
    LET(4, vf32, v32, v31[u] * v31[u]);
    LET(4, vf32, v33, fma_f32(splat_f32(0.29870918f), v32[u], splat_f32(0.3997758f)));
    LET(4, vf32, v34, fma_f32(v33[u], v32[u], splat_f32(0.66666776f)));
    LET(4, vf32, v35, -v29[u]);
    LET(4, vf32, v36, fma_f32(v32[u], v34[u], v35[u]));
    LET(4, vf32, v37, fma_f32(v31[u], v36[u], v29[u]));
    LET(4, vf32, v38, fma_f32(v23[u], splat_f32(0.6931472f), v37[u]));
    LET(4, vbool, v39, CONVERT(splat_f32(0.0f) < in_x4[u], vbool));
    LET(4, vf32, v40, fma_f32(in_x5[u], t6[u], t7[u]));
    LET(4, vf32, v41, splat_f32(1.0f) - v40[u]);
    LET(4, vf32, v42, select_f32(v39[u], v41[u], v40[u]));
    LET(4, vbool, v43, CONVERT(v42[u] == splat_f32(0.0f), vbool));
    LET(4, vu32, v44, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v45, v42[u] * (vf32)v44[u]);
    LET(4, vf32, v46, select_f32(v43[u], splat_f32(0.0f), v45[u]));
    LET(4, vf32, v47, v38[u] + v46[u]);
    EACH(4, t8[u] = v47[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

#include "../loops/across.276c1689.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 in_is_mean[1], const vf32 t8[1], const vf32 length2[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_is_mean[u] != splat_f32(0.0f), vbool));
    LET(1, vf32, v2, select_f32(v1[u], length2[u], splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v4, t8[u] / v2[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), v4[u]));
    EACH(1, out0[u] = v5[u]);
}

#include "../loops/run.8e1f9ac7.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 52,
    .array_count = 6, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {0, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 2, 0, (const int[]){4, 6, 7}, step0_run},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){2, 3, 6, 7, 8}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){0, 8, 5}, step2_run},
    },
};

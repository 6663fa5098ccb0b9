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

INLINE void step1_body(const vf32 in_x4[4], const vf32 in_x5[4], const vf32 t6[4], const vf32 t7[4], vf32 t8[4]) {
    LET(4, vu32, v1, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, -(vf32)v1[u]);
    LET(4, vf32, v3, larger_f32(splat_f32(-108.824104f), v2[u]));
    LET(4, vf32, v4, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v3[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(1.2918046e-12f), v7[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vf32, v15, v13[u] * (vf32)v14[u]);
    LET(4, vf32, v16, splat_f32(1.0f) + v15[u]);
    LET(4, vu32, v17, (vu32)v16[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v18, (vi32)v17[u] >> 23);
    LET(4, vf32, v19, CONVERT(v18[u], vf32));
    LET(4, vu32, v20, (vu32)v18[u] << 23);
    LET(4, vu32, v21, (vu32)v16[u] - v20[u]);
    LET(4, vu32, v22, (vu32)(vf32)v21[u] - (vu32)v16[u]);
    LET(4, vu32, v23, v22[u] + (vu32)splat_f32(1.0f));
    LET(4, vf32, v24, (vf32)v23[u] - splat_f32(1.0f));
    LET(4, vf32, v25, fma_f32(v15[u], (vf32)v23[u], v24[u]));
    LET(4, vf32, v26, v25[u] + splat_f32(2.0f));
    LET(4, vf32, v27, v25[u] / v26[u]);
    LET(4, vf32, v28, v27[u] * v27[u]);
    LET(4, vf32, v29, fma_f32(splat_f32(0.29870918f), v28[u], splat_f32(0.3997758f)));
    LET(4, vf32, v30, fma_f32(v29[u], v28[u], splat_f32(0.66666776f)));
    LET(4, vf32, v31, -v25[u]);
    LET(4, vf32, v32, fma_f32(v28[u], v30[u], v31[u]));
    LET(4, vf32, v33, fma_f32(v27[u], v32[u], v25[u]));
    LET(4, vf32, v34, fma_f32(v19[u], splat_f32(0.6931472f), v33[u]));
    LET(4, vbool, v35, CONVERT(splat_f32(0.0f) < in_x4[u], vbool));
    LET(4, vf32, v36, fma_f32(in_x5[u], t6[u], t7[u]));
    LET(4, vf32, v37, splat_f32(1.0f) - v36[u]);
    LET(4, vf32, v38, select_f32(v35[u], v37[u], v36[u]));
    LET(4, vbool, v39, CONVERT(v38[u] == splat_f32(0.0f), vbool));
    LET(4, vu32, v40, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v41, v38[u] * (vf32)v40[u]);
    LET(4, vf32, v42, select_f32(v39[u], splat_f32(0.0f), v41[u]));
    LET(4, vf32, v43, v34[u] + v42[u]);
    EACH(4, t8[u] = v43[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

/* Folds the first `count` of four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], char *const x1_at[4], vf32 x2_value, vf32 x3_value, int count, const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    LET(4, vf32, x1, load_f32(x1_at[u]));
    LET(4, vf32, x2, x2_value);
    LET(4, vf32, x3, x3_value);
    vf32 s0[4];
    STEP(body)(x0, x1, x2, x3, s0);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    if (count == 1) return terms[0];
    const STEP(state) pair = STEP(append)(terms[0], terms[1]);
    return count == 2 ? pair : STEP(append)(pair, count == 3 ? terms[2] : STEP(append)(terms[2], terms[3]));
}

#include "../loops/across.cc7a0a18.h"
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

/* total_under_weight(log_loss, float32, float32, float32, 1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_x5[1], const vf32 in_weight[1], vf32 t5[1], vf32 t6[1]) {
    EACH(1, t5[u] = in_x5[u]);
    EACH(1, t6[u] = in_weight[u]);
}

#include "../loops/run.4902ce1a.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f)}

#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step1_body(const vf32 in_x3[4], const vf32 in_x2[4], const vf32 t5[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x3[u] - splat_f32(1.0f));
    LET(4, vbool, v2, CONVERT(v1[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v3, splat_f32(1.0f) - in_x2[u]);
    LET(4, vf32, v4, v3[u] + t5[u]);
    LET(4, vbool, v5, CONVERT(v4[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v6, v2[u] & v5[u]);
    LET(4, vf32, v7, select_f32(v6[u], splat_f32(1.0f), v4[u]));
    LET(4, vbool, v8, CONVERT(splat_f32(1.1754944e-38f) <= v7[u], vbool));
    LET(4, vbool, v9, CONVERT(v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v10, v8[u] & v9[u]);
    LET(4, vbool, v11, ~v10[u]);
    LET(4, vu32, v12, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v13, (vu32)v7[u] + v12[u]);
    LET(4, vu32, v14, v13[u] >> 23);
    LET(4, vu32, v15, v14[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v16, (vf32)v15[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v17, v13[u] & splat_u32(0x7fffff));
    LET(4, vu32, v18, v17[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v19, (vf32)v18[u] - splat_f32(1.0f));
    LET(4, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(4, vf32, v21, v19[u] / v20[u]);
    LET(4, vf32, v22, v21[u] * v21[u]);
    LET(4, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(4, vf32, v25, -v19[u]);
    LET(4, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(4, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(4, vf32, v28, fma_f32(v16[u], splat_f32(0.6931472f), v27[u]));
    LET(4, vf32, v29, v28[u]);
    if (__builtin_expect(any(v11[0] | v11[1] | v11[2] | v11[3]), 0)) {
        EACH(4, v29[u] = select_f32(v11[u], rare_14d942987384(v7[u]), v29[u]));
    }
    LET(4, vf32, v30, v1[u] * v29[u]);
    LET(4, vbool, v31, CONVERT(in_x3[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v32, in_x2[u] + t5[u]);
    LET(4, vbool, v33, CONVERT(v32[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v34, v31[u] & v33[u]);
    LET(4, vf32, v35, select_f32(v34[u], splat_f32(1.0f), v32[u]));
    LET(4, vbool, v36, CONVERT(splat_f32(1.1754944e-38f) <= v35[u], vbool));
    LET(4, vbool, v37, CONVERT(v35[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v38, v36[u] & v37[u]);
    LET(4, vbool, v39, ~v38[u]);
    LET(4, vu32, v40, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v41, (vu32)v35[u] + v40[u]);
    LET(4, vu32, v42, v41[u] >> 23);
    LET(4, vu32, v43, v42[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v44, (vf32)v43[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v45, v41[u] & splat_u32(0x7fffff));
    LET(4, vu32, v46, v45[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v47, (vf32)v46[u] - splat_f32(1.0f));
    LET(4, vf32, v48, v47[u] + splat_f32(2.0f));
    LET(4, vf32, v49, v47[u] / v48[u]);
    LET(4, vf32, v50, v49[u] * v49[u]);
    LET(4, vf32, v51, fma_f32(splat_f32(0.29870918f), v50[u], splat_f32(0.3997758f)));
    LET(4, vf32, v52, fma_f32(v51[u], v50[u], splat_f32(0.66666776f)));
    LET(4, vf32, v53, -v47[u]);
    LET(4, vf32, v54, fma_f32(v50[u], v52[u], v53[u]));
    LET(4, vf32, v55, fma_f32(v49[u], v54[u], v47[u]));
    LET(4, vf32, v56, fma_f32(v44[u], splat_f32(0.6931472f), v55[u]));
    LET(4, vf32, v57, v56[u]);
    if (__builtin_expect(any(v39[0] | v39[1] | v39[2] | v39[3]), 0)) {
        EACH(4, v57[u] = select_f32(v39[u], rare_14d942987384(v35[u]), v57[u]));
    }
    LET(4, vf32, v58, in_x3[u] * v57[u]);
    LET(4, vf32, v59, v30[u] - v58[u]);
    LET(4, vf32, v60, v59[u] * t6[u]);
    EACH(4, t7[u] = v60[u]);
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

INLINE void step2_body(const vf32 t7[1], vf32 out0[1]) {
    EACH(1, out0[u] = t7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vf32 z0;
        STEP(body)(&x0, &z0);
        store_f32(z0_tile.data + at * 4, z0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 65,
    .array_count = 5, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 2, 2, 0, (const int[]){3, 0, 5, 6}, step0_run},
        {NF_REDUCE, -1, 4, 0, 1, (const int[]){2, 1, 5, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){7, 4}, step2_run},
    },
};

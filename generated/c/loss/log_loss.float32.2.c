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

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step1_body(const vf32 in_x3[4], const vf32 in_x2[4], const vf32 t5[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x3[u] - splat_f32(1.0f));
    LET(4, vbool, v2, CONVERT(v1[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v3, splat_f32(1.0f) - in_x2[u]);
    LET(4, vf32, v4, v3[u] + t5[u]);
    LET(4, vbool, v5, CONVERT(v4[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v6, v2[u] & v5[u]);
    LET(4, vf32, v7, select_f32(v6[u], splat_f32(1.0f), v4[u]));
    LET(4, vu32, v8, (vu32)v7[u] + splat_u32(0x800000));
    LET(4, vbool, v9, CONVERT((vi32)v8[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v10, (vu32)v7[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v11, (vi32)v10[u] >> 23);
    LET(4, vf32, v12, CONVERT(v11[u], vf32));
    LET(4, vu32, v13, (vu32)v11[u] << 23);
    LET(4, vu32, v14, (vu32)v7[u] - v13[u]);
    LET(4, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(4, vf32, v16, v15[u] + splat_f32(2.0f));
    LET(4, vf32, v17, v15[u] / v16[u]);
    LET(4, vf32, v18, v17[u] * v17[u]);
    LET(4, vf32, v19, fma_f32(splat_f32(0.29870918f), v18[u], splat_f32(0.3997758f)));
    LET(4, vf32, v20, fma_f32(v19[u], v18[u], splat_f32(0.66666776f)));
    LET(4, vf32, v21, -v15[u]);
    LET(4, vf32, v22, fma_f32(v18[u], v20[u], v21[u]));
    LET(4, vf32, v23, fma_f32(v17[u], v22[u], v15[u]));
    LET(4, vf32, v24, fma_f32(v12[u], splat_f32(0.6931472f), v23[u]));
    LET(4, vf32, v25, v24[u]);
    if (__builtin_expect(any(v9[0] | v9[1] | v9[2] | v9[3]), 0)) {
        EACH(4, v25[u] = select_f32(v9[u], rare_ccb6f595f1cb(v7[u]), v25[u]));
    }
    LET(4, vf32, v26, v1[u] * v25[u]);
    LET(4, vbool, v27, CONVERT(in_x3[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v28, in_x2[u] + t5[u]);
    LET(4, vbool, v29, CONVERT(v28[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v30, v27[u] & v29[u]);
    LET(4, vf32, v31, select_f32(v30[u], splat_f32(1.0f), v28[u]));
    LET(4, vu32, v32, (vu32)v31[u] + splat_u32(0x800000));
    LET(4, vbool, v33, CONVERT((vi32)v32[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v34, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v35, (vi32)v34[u] >> 23);
    LET(4, vf32, v36, CONVERT(v35[u], vf32));
    LET(4, vu32, v37, (vu32)v35[u] << 23);
    LET(4, vu32, v38, (vu32)v31[u] - v37[u]);
    LET(4, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
    LET(4, vf32, v40, v39[u] + splat_f32(2.0f));
    LET(4, vf32, v41, v39[u] / v40[u]);
    LET(4, vf32, v42, v41[u] * v41[u]);
    LET(4, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
    LET(4, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
    LET(4, vf32, v45, -v39[u]);
    LET(4, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
    LET(4, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
    LET(4, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
    LET(4, vf32, v49, v48[u]);
    if (__builtin_expect(any(v33[0] | v33[1] | v33[2] | v33[3]), 0)) {
        EACH(4, v49[u] = select_f32(v33[u], rare_ccb6f595f1cb(v31[u]), v49[u]));
    }
    LET(4, vf32, v50, in_x3[u] * v49[u]);
    LET(4, vf32, v51, v26[u] - v50[u]);
    LET(4, vf32, v52, v51[u] * t6[u]);
    EACH(4, t7[u] = v52[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

#include "../loops/group.8f641d6f.h"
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

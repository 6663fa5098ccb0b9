/* normalisers(float32, False) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_logits[4], vf32 t3[4]) {
    EACH(4, t3[u] = in_logits[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.0bd24f6f.h"
#include "../loops/across.85b652ed.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vf32 t3[4], vf32 t4[4], vf32 t5[4]) {
    LET(4, vf32, v1, in_logits[u] - t3[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, fma_f32(splat_f32(1.2918046e-12f), v6[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v13, (vu32)v3[u] << 23);
    LET(4, vf32, v14, v12[u] * (vf32)v13[u]);
    EACH(4, t4[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_logits[u] < t3[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t5[u] = v16[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.0be92bf8.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step2_body(const vf32 t3[1], const vf32 t4[1], const vf32 t5[1], vf32 out0[1], vf32 out1[1]) {
    EACH(1, out0[u] = t3[u]);
    LET(1, vbool, v1, CONVERT(t4[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t4[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t5[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v10, (vi32)v9[u] >> 23);
    LET(1, vf32, v11, CONVERT(v10[u], vf32));
    LET(1, vu32, v12, (vu32)v10[u] << 23);
    LET(1, vu32, v13, (vu32)v8[u] - v12[u]);
    LET(1, vu32, v14, (vu32)(vf32)v13[u] - (vu32)v8[u]);
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, fma_f32(v3[u], (vf32)v15[u], v16[u]));
    LET(1, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v11[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vu32, v27, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v28, (vu32)v3[u] ^ (vu32)(vf32)v27[u]);
    LET(1, vu32, v29, (vu32)v26[u] | v28[u]);
    LET(1, vf32, v30, (vf32)v29[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v31, splat_f32(1.0f) + v3[u]);
        LET(1, vu32, v32, (vu32)v31[u] + splat_u32(0x800000));
        LET(1, vbool, v33, CONVERT((vi32)v32[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v34, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v35, (vi32)v34[u] >> 23);
        LET(1, vf32, v36, CONVERT(v35[u], vf32));
        LET(1, vu32, v37, (vu32)v35[u] << 23);
        LET(1, vu32, v38, (vu32)v31[u] - v37[u]);
        LET(1, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
        LET(1, vf32, v40, v39[u] + splat_f32(2.0f));
        LET(1, vf32, v41, v39[u] / v40[u]);
        LET(1, vf32, v42, v41[u] * v41[u]);
        LET(1, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
        LET(1, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
        LET(1, vf32, v45, -v39[u]);
        LET(1, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
        LET(1, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
        LET(1, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
        LET(1, vf32, v49, v48[u]);
        if (__builtin_expect(any(v33[0]), 0)) {
            EACH(1, v49[u] = select_f32(v33[u], rare_ccb6f595f1cb(v31[u]), v49[u]));
        }
        EACH(1, v30[u] = select_f32(v7[u], v49[u], v30[u]));
    }
    EACH(1, out1[u] = v30[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vf32 z0;
        vf32 z1;
        STEP(body)(&x0, &x1, &x2, &z0, &z1);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 22,
    .array_count = 3, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 3, 4, 5}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){3, 4, 5, 1, 2}, step2_run},
    },
};

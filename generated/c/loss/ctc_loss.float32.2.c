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

/* Folds four vectors of elements, without the lanes that are not `counted`. */
INLINE STEP(state) STEP(group)(char *const x0_at[4], const vbool *counted) {
    LET(4, vf32, x0, load_f32(x0_at[u]));
    vf32 s0[4];
    STEP(body)(x0, s0);
    if (counted) EACH(4, s0[u] = select_f32(counted[u], s0[u], EMPTY.s0));
    LET(4, STEP(state), terms, (STEP(state)){s0[u]});
    return STEP(append)(STEP(append)(terms[0], terms[1]), STEP(append)(terms[2], terms[3]));
}

#include "../loops/across.a4c0f353.h"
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

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void step1_body(const vf32 in_logits[4], const vf32 t3[4], vf32 t4[4], vf32 t5[4]) {
    LET(4, vf32, v1, in_logits[u] - t3[u]);
    LET(4, vbool, v2, CONVERT(splat_f32(-86.643394f) < v1[u], vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, fma_f32(v1[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v1[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(4, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        EACH(4, v16[u] = select_f32(v3[u], rare_b1c959439e3a(v1[u]), v16[u]));
    }
    EACH(4, t4[u] = v16[u]);
    LET(4, vbool, v17, CONVERT(in_logits[u] < t3[u], vbool));
    LET(4, vf32, v18, select_f32(v17[u], v16[u], splat_f32(0.0f)));
    EACH(4, t5[u] = v18[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/group.bd00422f.h"
#include "../loops/across.a577a8e5.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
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
    LET(1, vu32, v9, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v10, (vu32)v8[u] + v9[u]);
    LET(1, vu32, v11, v10[u] >> 23);
    LET(1, vu32, v12, v11[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(8.388735e+06f));
    LET(1, vu32, v14, v10[u] & splat_u32(0x7fffff));
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v16, (vu32)(vf32)v15[u] - (vu32)v8[u]);
    LET(1, vu32, v17, v16[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
    LET(1, vf32, v19, fma_f32(v3[u], (vf32)v17[u], v18[u]));
    LET(1, vf32, v20, v19[u] + splat_f32(2.0f));
    LET(1, vf32, v21, v19[u] / v20[u]);
    LET(1, vf32, v22, v21[u] * v21[u]);
    LET(1, vf32, v23, fma_f32(splat_f32(0.29870918f), v22[u], splat_f32(0.3997758f)));
    LET(1, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.66666776f)));
    LET(1, vf32, v25, -v19[u]);
    LET(1, vf32, v26, fma_f32(v22[u], v24[u], v25[u]));
    LET(1, vf32, v27, fma_f32(v21[u], v26[u], v19[u]));
    LET(1, vf32, v28, fma_f32(v13[u], splat_f32(0.6931472f), v27[u]));
    LET(1, vu32, v29, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v30, (vu32)v3[u] ^ (vu32)(vf32)v29[u]);
    LET(1, vu32, v31, (vu32)v28[u] | v30[u]);
    LET(1, vf32, v32, (vf32)v31[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v33, splat_f32(1.0f) + v3[u]);
        LET(1, vbool, v34, CONVERT(splat_f32(1.1754944e-38f) <= v33[u], vbool));
        LET(1, vbool, v35, CONVERT(v33[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v36, v34[u] & v35[u]);
        LET(1, vbool, v37, ~v36[u]);
        LET(1, vu32, v38, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v39, (vu32)v33[u] + v38[u]);
        LET(1, vu32, v40, v39[u] >> 23);
        LET(1, vu32, v41, v40[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v42, (vf32)v41[u] - splat_f32(8.388735e+06f));
        LET(1, vu32, v43, v39[u] & splat_u32(0x7fffff));
        LET(1, vu32, v44, v43[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v45, (vf32)v44[u] - splat_f32(1.0f));
        LET(1, vf32, v46, v45[u] + splat_f32(2.0f));
        LET(1, vf32, v47, v45[u] / v46[u]);
        LET(1, vf32, v48, v47[u] * v47[u]);
        LET(1, vf32, v49, fma_f32(splat_f32(0.29870918f), v48[u], splat_f32(0.3997758f)));
        LET(1, vf32, v50, fma_f32(v49[u], v48[u], splat_f32(0.66666776f)));
        LET(1, vf32, v51, -v45[u]);
        LET(1, vf32, v52, fma_f32(v48[u], v50[u], v51[u]));
        LET(1, vf32, v53, fma_f32(v47[u], v52[u], v45[u]));
        LET(1, vf32, v54, fma_f32(v42[u], splat_f32(0.6931472f), v53[u]));
        LET(1, vf32, v55, v54[u]);
        if (__builtin_expect(any(v37[0]), 0)) {
            EACH(1, v55[u] = select_f32(v37[u], rare_14d942987384(v33[u]), v55[u]));
        }
        EACH(1, v32[u] = select_f32(v7[u], v55[u], v32[u]));
    }
    EACH(1, out1[u] = v32[u]);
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
    .lanes = LANES, .cost = 24,
    .array_count = 3, .temporary_count = 3, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 3, 4, 5}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 2, 0, (const int[]){3, 4, 5, 1, 2}, step2_run},
    },
};

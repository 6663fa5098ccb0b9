/* reduce_logsumexp(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4], vf32 t3[4]) {
    EACH(4, t2[u] = in_x[u]);
    EACH(4, t3[u] = in_x[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, larger_f32(a.s1, b.s1));
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/merge.81063567.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t2[1], vbool t4[1]) {
    LET(1, vbool, v1, CONVERT(t2[u] != t2[u], vbool));
    EACH(1, t4[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand z0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        vbool z0;
        STEP(body)(&x0, &z0);
        store_bool(z0_tile.data + at * 1, z0);
    }
}

/* Step 2: reduces each slice, if t4 */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vf32 s0; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_f32(-__builtin_inf())}

INLINE void step2_body(const vf32 in_x[4], vf32 t5[4]) {
    EACH(4, t5[u] = in_x[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vbool, v2, CONVERT(a.s0 != a.s0, vbool));
    LET(1, vu32, v3, CONVERT(v2[u], vu32));
    LET(1, vu32, v4, (vu32)v1[u] | v3[u]);
    return (step2_state){(vf32)v4[0]};
}
#define step2_append step2_combine

#include "../loops/group.16fec471.h"
#include "../loops/across.85b652ed.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vbool t4[1], const vf32 t5[1], const vf32 t3[1], vf32 t6[1]) {
    LET(1, vf32, v1, t3[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        EACH(1, v1[u] = select_f32(t4[u], t5[u], v1[u]));
    }
    EACH(1, t6[u] = v1[u]);
}

#include "../loops/run.fe2b20e1.h"
/* Step 4: reduces each slice */
#undef STEP
#define STEP(part) step4_##part

typedef struct { vf32 s0; } step4_state;
#undef EMPTY
#define EMPTY (step4_state){splat_f32(0.0f)}

INLINE void step4_body(const vf32 in_x[4], const vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_x[u] - t6[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.6931472f), v2[u]));
    LET(4, vf32, v6, fma_f32(splat_f32(0.0013870646f), v5[u], splat_f32(0.008366259f)));
    LET(4, vf32, v7, fma_f32(v6[u], v5[u], splat_f32(0.041667435f)));
    LET(4, vf32, v8, fma_f32(v7[u], v5[u], splat_f32(0.16666546f)));
    LET(4, vf32, v9, fma_f32(v8[u], v5[u], splat_f32(0.49999997f)));
    LET(4, vf32, v10, fma_f32(v9[u], v5[u], splat_f32(1.0f)));
    LET(4, vf32, v11, fma_f32(v10[u], v5[u], splat_f32(1.0f)));
    LET(4, vu32, v12, (vu32)v3[u] << 23);
    LET(4, vf32, v13, v11[u] * (vf32)v12[u]);
    EACH(4, t7[u] = v13[u]);
}

INLINE step4_state step4_combine(step4_state a, step4_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step4_state){v1[0]};
}
#define step4_append step4_combine

#include "../loops/across.376d7562.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 5: computes one value for each slice */
#undef STEP
#define STEP(part) step5_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step5_body(const vf32 t6[1], const vf32 t7[1], vf32 out0[1]) {
    LET(1, vu32, v1, (vu32)t6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v3, larger_f32(splat_f32(-108.824104f), splat_f32(0.0f)));
    LET(1, vf32, v4, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(1, vf32, v5, v4[u] - splat_f32(1.2583069e+07f));
    LET(1, vf32, v6, fma_f32(v5[u], splat_f32(-0.6931472f), v3[u]));
    LET(1, vf32, v7, fma_f32(splat_f32(0.0013870646f), v6[u], splat_f32(0.008366259f)));
    LET(1, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(0.041667435f)));
    LET(1, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(0.16666546f)));
    LET(1, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(0.49999997f)));
    LET(1, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(1.0f)));
    LET(1, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(1.0f)));
    LET(1, vu32, v13, (vu32)v4[u] << 23);
    LET(1, vf32, v14, v12[u] * (vf32)v13[u]);
    LET(1, vf32, v15, t7[u] / v14[u]);
    LET(1, vu32, v16, (vu32)v15[u] + splat_u32(0x800000));
    LET(1, vbool, v17, CONVERT((vi32)v16[u] < splat_i32(0x1000000), vbool));
    LET(1, vu32, v18, (vu32)v15[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v19, (vi32)v18[u] >> 23);
    LET(1, vf32, v20, CONVERT(v19[u], vf32));
    LET(1, vu32, v21, (vu32)v19[u] << 23);
    LET(1, vu32, v22, (vu32)v15[u] - v21[u]);
    LET(1, vf32, v23, (vf32)v22[u] - splat_f32(1.0f));
    LET(1, vf32, v24, v23[u] + splat_f32(2.0f));
    LET(1, vf32, v25, v23[u] / v24[u]);
    LET(1, vf32, v26, v25[u] * v25[u]);
    LET(1, vf32, v27, fma_f32(splat_f32(0.29870918f), v26[u], splat_f32(0.3997758f)));
    LET(1, vf32, v28, fma_f32(v27[u], v26[u], splat_f32(0.66666776f)));
    LET(1, vf32, v29, -v23[u]);
    LET(1, vf32, v30, fma_f32(v26[u], v28[u], v29[u]));
    LET(1, vf32, v31, fma_f32(v25[u], v30[u], v23[u]));
    LET(1, vf32, v32, fma_f32(v20[u], splat_f32(0.6931472f), v31[u]));
    LET(1, vf32, v33, v32[u]);
    if (__builtin_expect(any(v17[0]), 0)) {
        EACH(1, v33[u] = select_f32(v17[u], rare_ccb6f595f1cb(v15[u]), v33[u]));
    }
    LET(1, vf32, v34, t6[u] + v33[u]);
    LET(1, vf32, v35, select_f32(v2[u], v34[u], t6[u]));
    EACH(1, out0[u] = v35[u]);
}

#include "../loops/run.65c2342d.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 19,
    .array_count = 2, .temporary_count = 6, .step_count = 6,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 2, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 4}, step1_run},
        {NF_REDUCE, 4, 1, 0, 1, (const int[]){0, 5}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){4, 5, 3, 6}, step3_run},
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 6, 7}, step4_along, step4_across, step4_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){6, 7, 1}, step5_run},
    },
};

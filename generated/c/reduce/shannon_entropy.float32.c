/* shannon_entropy(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x[4], vf32 t2[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] == splat_f32(0.0f), vbool));
    LET(4, vf32, v2, select_f32(v1[u], splat_f32(1.0f), in_x[u]));
    LET(4, vu32, v3, (vu32)v2[u] + splat_u32(0x800000));
    LET(4, vbool, v4, CONVERT((vi32)v3[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v5, (vu32)v2[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v6, (vi32)v5[u] >> 23);
    LET(4, vf32, v7, CONVERT(v6[u], vf32));
    LET(4, vu32, v8, (vu32)v6[u] << 23);
    LET(4, vu32, v9, (vu32)v2[u] - v8[u]);
    LET(4, vf32, v10, (vf32)v9[u] - splat_f32(1.0f));
    LET(4, vf32, v11, v10[u] + splat_f32(2.0f));
    LET(4, vf32, v12, v10[u] / v11[u]);
    LET(4, vf32, v13, v12[u] * v12[u]);
    LET(4, vf32, v14, fma_f32(splat_f32(0.29870918f), v13[u], splat_f32(0.3997758f)));
    LET(4, vf32, v15, fma_f32(v14[u], v13[u], splat_f32(0.66666776f)));
    LET(4, vf32, v16, -v10[u]);
    LET(4, vf32, v17, fma_f32(v13[u], v15[u], v16[u]));
    LET(4, vf32, v18, fma_f32(v12[u], v17[u], v10[u]));
    LET(4, vf32, v19, fma_f32(v7[u], splat_f32(0.6931472f), v18[u]));
    LET(4, vf32, v20, v19[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        EACH(4, v20[u] = select_f32(v4[u], rare_ccb6f595f1cb(v2[u]), v20[u]));
    }
    LET(4, vf32, v21, in_x[u] * v20[u]);
    EACH(4, t2[u] = v21[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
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

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t2[1], vf32 out0[1]) {
    LET(1, vf32, v1, splat_f32(0.0f) - t2[u]);
    LET(1, vf32, v2, v1[u] / splat_f32(0.6931472f));
    EACH(1, out0[u] = v2[u]);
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
    .lanes = LANES, .cost = 27,
    .array_count = 2, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 1}, step1_run},
    },
};

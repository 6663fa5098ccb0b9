/* reduced_loss(mean_sqerr_loss, float32, float32, float32, float32, float32, 1) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_counts[1], vf32 t6[1]) {
    EACH(1, t6[u] = in_counts[u]);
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

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_weight[4], const vf32 t6[4], const vf32 in_x4[4], const vf32 in_x5[4], vf32 t7[4], vf32 t8[4]) {
    LET(4, vbool, v1, CONVERT(in_weight[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(t6[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vf32, v4, select_f32(v3[u], splat_f32(1.0f), in_weight[u]));
    EACH(4, t7[u] = v4[u]);
    LET(4, vf32, v5, in_x4[u] - in_x5[u]);
    LET(4, vf32, v6, v5[u] * v5[u]);
    LET(4, vf32, v7, v6[u] * in_weight[u]);
    EACH(4, t8[u] = v7[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.256b99c9.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vf32 in_is_mean[1], const vf32 t7[1], const vf32 t8[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_is_mean[u] != splat_f32(0.0f), vbool));
    LET(1, vf32, v2, select_f32(v1[u], t7[u], splat_f32(1.0f)));
    LET(1, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v4, t8[u] / v2[u]);
    LET(1, vf32, v5, select_f32(v3[u], splat_f32(0.0f), v4[u]));
    EACH(1, out0[u] = v5[u]);
}

#include "../loops/run.84a8f979.h"
#include "../loops/shared.0aa9ab6c.h"

/* total_weight_gradient(weight_gradient, absolute_difference_loss, float32, float32, float32, float32, 1) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_level[1], vf32 t5[1]) {
    EACH(1, t5[u] = in_level[u]);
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

typedef struct { vf32 s0; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x4[4], const vf32 in_x5[4], const vf32 t5[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x4[u] - in_x5[u]);
    LET(4, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v3, (vf32)v2[u] - t5[u]);
    EACH(4, t6[u] = v3[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step1_state){v1[0]};
}
#define step1_append step1_combine

#include "../loops/across.c45edd72.h"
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

INLINE void step2_body(const vf32 in_divisor[1], const vf32 t6[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v2, t6[u] / in_divisor[u]);
    LET(1, vf32, v3, select_f32(v1[u], splat_f32(0.0f), v2[u]));
    EACH(1, out0[u] = v3[u]);
}

#include "../loops/run.65c2342d.h"
#include "../loops/shared.3be3e5ac.h"

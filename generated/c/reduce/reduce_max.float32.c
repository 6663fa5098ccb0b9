/* reduce_max(float32) -> float32 */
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

INLINE void step3_body(const vbool t4[1], const vf32 t5[1], const vf32 t3[1], vf32 out0[1]) {
    LET(1, vf32, v1, t3[u]);
    if (__builtin_expect(any(t4[0]), 0)) {
        EACH(1, v1[u] = select_f32(t4[u], t5[u], v1[u]));
    }
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/run.fe2b20e1.h"
#include "../loops/shared.a1e6096a.h"

/* best_position(argmin, float32, int32) -> int32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; vi32 s2; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf()), splat_i32(0)}

INLINE void step0_body(const vf32 in_x[4], const vi32 position1[4], vf32 t2[4], vf32 t3[4], vi32 t4[4]) {
    LET(4, vf32, v1, -in_x[u]);
    EACH(4, t2[u] = v1[u]);
    EACH(4, t3[u] = v1[u]);
    EACH(4, t4[u] = position1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, larger_f32(b.s1, a.s1));
    LET(1, vbool, v3, CONVERT(a.s1 < b.s1, vbool));
    LET(1, vbool, v4, CONVERT(b.s1 == a.s1, vbool));
    LET(1, vbool, v5, CONVERT(b.s2 < a.s2, vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, v3[u] | v6[u]);
    LET(1, vi32, v8, select_i32(v7[u], b.s2, a.s2));
    return (step0_state){v1[0], v2[0], v8[0]};
}

INLINE step0_state step0_append(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, larger_f32(b.s1, a.s1));
    LET(1, vbool, v3, CONVERT(a.s1 < b.s1, vbool));
    LET(1, vi32, v4, select_i32(v3[u], b.s2, a.s2));
    return (step0_state){v1[0], v2[0], v4[0]};
}

#include "../loops/merge.0c7e8753.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t2[1], vbool t5[1]) {
    LET(1, vbool, v1, CONVERT(t2[u] != t2[u], vbool));
    EACH(1, t5[u] = v1[u]);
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

/* Step 2: reduces each slice, if t5 */
#undef STEP
#define STEP(part) step2_##part

typedef struct { vi32 s0; } step2_state;
#undef EMPTY
#define EMPTY (step2_state){splat_i32(0x7fffffff)}

INLINE void step2_body(const vf32 in_x[4], const vi32 position2[4], vi32 t6[4]) {
    LET(4, vf32, v1, -in_x[u]);
    LET(4, vbool, v2, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vi32, v3, select_i32(v2[u], position2[u], splat_i32(0x7fffffff)));
    EACH(4, t6[u] = v3[u]);
}

INLINE step2_state step2_combine(step2_state a, step2_state b) {
    LET(1, vi32, v1, smaller_i32(a.s0, b.s0));
    return (step2_state){v1[0]};
}
#define step2_append step2_combine

#include "../loops/across.894a4cd4.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_i32(s0_at + j * 4)}, (STEP(state)){load_i32(s0_later + j * 4)});
        store_i32(s0_at + j * 4, total.s0);
    }
}

/* Step 3: computes one value for each slice */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vbool t5[1], const vi32 t6[1], const vi32 t4[1], vi32 out0[1]) {
    LET(1, vi32, v1, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        LET(1, vbool, v2, CONVERT(t6[u] < splat_i32(0x7fffffff), vbool));
        LET(1, vi32, v3, select_i32(v2[u], t6[u], t4[u]));
        EACH(1, v1[u] = select_i32(t5[u], v3[u], v1[u]));
    }
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/run.7a7fa013.h"
#include "../loops/shared.d5083457.h"

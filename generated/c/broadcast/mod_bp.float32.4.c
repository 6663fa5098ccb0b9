/* total_of(share, mod_bp, 1, float32, float32, float32, False) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

#include "../loops/rare_b9fa4f95b8e8.23591ca9.h"
INLINE void step0_body(const vf32 in_x5[4], const vf32 in_x3[4], const vf32 in_x4[4], vf32 t4[4]) {
    LET(4, vf32, v1, -in_x5[u]);
    LET(4, vf32, v2, in_x3[u] / in_x4[u]);
    LET(4, vf32, v3, floor_f32(v2[u]));
    LET(4, vu32, v4, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v5, CONVERT((vf32)v4[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vu32, v6, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v7, CONVERT((vf32)v6[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v8, v5[u] & v7[u]);
    LET(4, vbool, v9, ~v8[u]);
    LET(4, vf32, v10, -v3[u]);
    LET(4, vf32, v11, fma_f32(v10[u], in_x4[u], in_x3[u]));
    LET(4, vu32, v12, (vu32)v11[u] ^ (vu32)in_x4[u]);
    LET(4, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0), vbool));
    LET(4, vbool, v14, CONVERT(v11[u] != splat_f32(0.0f), vbool));
    LET(4, vbool, v15, v13[u] & v14[u]);
    LET(4, vf32, v16, v3[u] - splat_f32(1.0f));
    LET(4, vf32, v17, select_f32(v15[u], v16[u], v3[u]));
    LET(4, vf32, v18, v17[u]);
    if (__builtin_expect(any(v9[0] | v9[1] | v9[2] | v9[3]), 0)) {
        EACH(4, v18[u] = select_f32(v9[u], rare_b9fa4f95b8e8(in_x3[u], in_x4[u], v11[u], v3[u], v17[u]), v18[u]));
    }
    LET(4, vf32, v19, v1[u] * v18[u]);
    EACH(4, t4[u] = v19[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.d0ffed63.h"
#include "../loops/across.6b528bb3.h"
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

INLINE void step1_body(const vf32 t4[1], vf32 out0[1]) {
    EACH(1, out0[u] = t4[u]);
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

#include "../loops/shared.2ee54963.h"

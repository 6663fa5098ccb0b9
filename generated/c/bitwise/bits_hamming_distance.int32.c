/* differing_bits(int32, int32) -> int64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vu64 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_u64(0)}

INLINE void step0_body(const vi32 in_x[4], const vi32 in_y[4], vu64 t3[4]) {
    LET(4, vi32, v1, in_x[u] ^ in_y[u]);
    LET(4, vu32, v2, (vu32)v1[u] >> 1);
    LET(4, vu32, v3, v2[u] & splat_u32(0x55555555));
    LET(4, vu32, v4, (vu32)v1[u] - v3[u]);
    LET(4, vu32, v5, v4[u] & splat_u32(0x33333333));
    LET(4, vu32, v6, v4[u] >> 2);
    LET(4, vu32, v7, v6[u] & splat_u32(0x33333333));
    LET(4, vu32, v8, v5[u] + v7[u]);
    LET(4, vu32, v9, v8[u] >> 4);
    LET(4, vu32, v10, v8[u] + v9[u]);
    LET(4, vu32, v11, v10[u] & splat_u32(0xf0f0f0f));
    LET(4, vu32, v12, v11[u] >> 8);
    LET(4, vu32, v13, v11[u] + v12[u]);
    LET(4, vu32, v14, v13[u] >> 16);
    LET(4, vu32, v15, v13[u] + v14[u]);
    LET(4, vu32, v16, v15[u] & splat_u32(127));
    LET(4, vu64, v17, u64_from_u32(v16[u]));
    EACH(4, t3[u] = v17[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vu64, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/across.498c51e2.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_u64(s0_at + j * 8)}, (STEP(state)){load_u64(s0_later + j * 8)});
        store_u64(s0_at + j * 8, total.s0);
    }
}

/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/run.e03ee45e.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 40,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {8, true}, {8, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){0, 1, 3}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){3, 2}, step1_run},
    },
};

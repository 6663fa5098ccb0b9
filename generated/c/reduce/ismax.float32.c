/* is_first_largest(float32, int32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; vi32 s2; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f), splat_f32(-__builtin_inf()), splat_i32(0)}

INLINE void step0_body(const vf32 in_x[4], const vi32 position0[4], vf32 t2[4], vf32 t3[4], vi32 t4[4]) {
    EACH(4, t2[u] = in_x[u]);
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = position0[u]);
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

INLINE void step2_body(const vf32 in_x[4], const vi32 position1[4], vi32 t6[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] != in_x[u], vbool));
    LET(4, vi32, v2, select_i32(v1[u], position1[u], splat_i32(0x7fffffff)));
    EACH(4, t6[u] = v2[u]);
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

INLINE void step3_body(const vbool t5[1], const vi32 t6[1], const vi32 t4[1], vi32 t7[1]) {
    LET(1, vi32, v1, t4[u]);
    if (__builtin_expect(any(t5[0]), 0)) {
        LET(1, vbool, v2, CONVERT(t6[u] < splat_i32(0x7fffffff), vbool));
        LET(1, vi32, v3, select_i32(v2[u], t6[u], t4[u]));
        EACH(1, v1[u] = select_i32(t5[u], v3[u], v1[u]));
    }
    EACH(1, t7[u] = v1[u]);
}

#include "../loops/run.7a7fa013.h"
/* Step 4: maps each element */
#undef STEP
#define STEP(part) step4_##part

INLINE void step4_body(const vi32 t7[4], const vi32 position0[4], vbool out0[4]) {
    LET(4, vbool, v1, CONVERT(position0[u] == t7[u], vbool));
    EACH(4, out0[u] = v1[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vi32, x0, load_one_i32(x0_at));
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 1, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 1, 1);
        vbool z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : u % 2 * (tile.n - LANES)) * tile.position_step));
            STEP(body)(x0, position0, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                for (; i < end; i += group) {
                    LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
                    STEP(body)(x0, position0, z0);
                    write_four_bools(z0_at + i, z0, streams);
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i) * tile.position_step));
            STEP(body)(x0, position0, z0);
            store_bool(z0_at + i * 1, z0[0]);
        }
        if (start) store_bool(z0_at, z0_edges[0]);
        if (i < tile.n) store_bool(z0_at + (tile.n - LANES) * 1, z0_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand z0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 1, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 1, 1);
        vbool z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vi32, x0, load_i32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : u % 2 * (tile.n - LANES)) * tile.position_step));
            STEP(body)(x0, position0, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    LET(4, vi32, x0, load_i32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
                    STEP(body)(x0, position0, z0);
                    write_four_bools(z0_at + i, z0, streams);
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vi32, x0, load_i32(x0_at + i * x0_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i) * tile.position_step));
            STEP(body)(x0, position0, z0);
            store_bool(z0_at + i * 1, z0[0]);
        }
        if (start) store_bool(z0_at, z0_edges[0]);
        if (i < tile.n) store_bool(z0_at + (tile.n - LANES) * 1, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 9,
    .array_count = 2, .temporary_count = 6, .step_count = 5,
    .is_map = false, .counts_positions = true, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {1, false}, {4, true}, {4, true}, {4, true}, {1, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 3, (const int[]){0, 2, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){2, 5}, step1_run},
        {NF_REDUCE, 5, 1, 0, 1, (const int[]){0, 6}, step2_along, step2_across, step2_merge},
        {NF_MAP_SLICES, -1, 3, 1, 0, (const int[]){5, 6, 4, 7}, step3_run},
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){7, 1}, step4_run, step4_across},
    },
};

/* softmax_less_label(float32, int32) -> float32 */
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

#include "../loops/group.0bd24f6f.h"
#include "../loops/across.85b652ed.h"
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

INLINE void step1_body(const vf32 in_logits[4], const vf32 t3[4], vf32 out0[4], vf32 t4[4], vf32 t5[4]) {
    LET(4, vf32, v1, in_logits[u] - t3[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, fma_f32(splat_f32(1.2918046e-12f), v6[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v13, (vu32)v3[u] << 23);
    LET(4, vf32, v14, v12[u] * (vf32)v13[u]);
    EACH(4, out0[u] = v14[u]);
    EACH(4, t4[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_logits[u] < t3[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t5[u] = v16[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.80d95d6e.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vi32 in_label[1], const vf32 t4[1], const vf32 t5[1], vi32 t6[1], vf32 t7[1], vf32 t8[1]) {
    EACH(1, t6[u] = in_label[u]);
    LET(1, vbool, v1, CONVERT(t4[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t4[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t5[u], v2[u]));
    EACH(1, t7[u] = v3[u]);
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vf32, v5, splat_f32(1.0f) / v4[u]);
    EACH(1, t8[u] = v5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    const nf_operand z2_tile = operands[5];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vi32 x0 = LOAD_OR_SPLAT(i32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vi32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &x2, &z0, &z1, &z2);
        store_i32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}

/* Step 3: maps each element */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vi32 t6[4], const vf32 kept0[4], const vf32 t7[4], const vf32 t8[4], const vi32 position0[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(position0[u] == t6[u], vbool));
    LET(4, vf32, v2, kept0[u] - splat_f32(1.0f));
    LET(4, vf32, v3, v2[u] - t7[u]);
    LET(4, vf32, v4, select_f32(v1[u], v3[u], kept0[u]));
    LET(4, vf32, v5, v4[u] * t8[u]);
    EACH(4, out0[u] = v5[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vi32, x0, load_one_i32(x0_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : u % 2 * (tile.n - LANES)) * tile.position_step));
            STEP(body)(x0, x1, x2, x3, position0, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
                    STEP(body)(x0, x1, x2, x3, position0, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i) * tile.position_step));
            STEP(body)(x0, x1, x2, x3, position0, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vi32, x0, load_i32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : u % 2 * (tile.n - LANES)) * tile.position_step));
            STEP(body)(x0, x1, x2, x3, position0, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                for (; i < end; i += group) {
                    LET(4, vi32, x0, load_i32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i + u * LANES) * tile.position_step));
                    STEP(body)(x0, x1, x2, x3, position0, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vi32, x0, load_i32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vi32, position0, CONVERT(lane_numbers(), vi32) * (i32)(tile.is_across ? 0 : tile.position_step) + (i32)(tile.position + (tile.is_across ? r : i) * tile.position_step));
            STEP(body)(x0, x1, x2, x3, position0, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 37,
    .array_count = 3, .temporary_count = 6, .step_count = 4,
    .is_map = false, .counts_positions = true, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 3}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 1, 2, (const int[]){0, 3, 2, 4, 5}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 3, 3, 0, (const int[]){1, 4, 5, 6, 7, 8}, step2_run},
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){6, 2, 7, 8, 2}, step3_run, step3_across},
    },
};

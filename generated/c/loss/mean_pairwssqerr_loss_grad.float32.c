/* gradients_of_slice(mean_pairwssqerr_loss_grad, float32, float32, float32, float32, 1) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x3[4], const vf32 in_x4[4], vf32 t6[4]) {
    LET(4, vf32, v1, in_x3[u] - in_x4[u]);
    EACH(4, t6[u] = v1[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/across.b55da446.h"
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

INLINE void step1_body(const vf32 in_divisor[1], const vf32 t6[1], const vf32 in_weight[1], const vf32 length2[1], const vf32 length5[1], vbool t7[1], vf32 t8[1], vf32 t9[1], vf32 t10[1], vbool t11[1]) {
    LET(1, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    EACH(1, t7[u] = v1[u]);
    LET(1, vf32, v2, t6[u] / length2[u]);
    EACH(1, t8[u] = v2[u]);
    LET(1, vf32, v3, length5[u] - splat_f32(1.0f));
    LET(1, vf32, v4, larger_f32(v3[u], splat_f32(1.0f)));
    LET(1, vf32, v5, splat_f32(8.0f) / v4[u]);
    EACH(1, t9[u] = v5[u]);
    LET(1, vf32, v6, in_weight[u] / in_divisor[u]);
    EACH(1, t10[u] = v6[u]);
    LET(1, vbool, v7, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    EACH(1, t11[u] = v7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    const nf_operand z2_tile = operands[5];
    const nf_operand z3_tile = operands[6];
    const nf_operand z4_tile = operands[7];
    const vf32 length0 = splat_f32(tile->length);
    const vf32 length1 = splat_f32(tile->length);
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf32 x2 = LOAD_OR_SPLAT(f32, x2_tile, at);
        vbool z0;
        vf32 z1;
        vf32 z2;
        vf32 z3;
        vbool z4;
        STEP(body)(&x0, &x1, &x2, &length0, &length1, &z0, &z1, &z2, &z3, &z4);
        store_bool(z0_tile.data + at * 1, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
        store_f32(z3_tile.data + at * 4, z3);
        store_bool(z4_tile.data + at * 1, z4);
    }
}

/* Step 2: maps each element */
#undef STEP
#define STEP(part) step2_##part

INLINE void step2_body(const vbool t7[4], const vf32 in_x3[4], const vf32 in_x4[4], const vf32 t8[4], const vf32 t9[4], const vf32 t10[4], const vbool t11[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, in_x3[u] - in_x4[u]);
    LET(4, vf32, v2, v1[u] - t8[u]);
    LET(4, vf32, v3, v2[u] * t9[u]);
    LET(4, vf32, v4, v3[u] * t10[u]);
    LET(4, vf32, v5, select_f32(t7[u], splat_f32(0.0f), v4[u]));
    EACH(4, out0[u] = v5[u]);
    LET(4, vf32, v6, -v3[u]);
    LET(4, vf32, v7, v6[u] * t10[u]);
    LET(4, vf32, v8, select_f32(t11[u], splat_f32(0.0f), v7[u]));
    EACH(4, out1[u] = v8[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand z0_tile = operands[7];
    nf_operand z1_tile = operands[8];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        LET(4, vbool, x0, load_one_bool(x0_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vbool, x6, load_one_bool(x6_at));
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand z0_tile = operands[7];
    nf_operand z1_tile = operands[8];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        vu8 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u8(x0_at));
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
        vu32 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
        }
        vu32 x5_splat[4];
        if (!x5_tile.step) {
            EACH(4, x5_splat[u] = load_one_u32(x5_at));
            x5_at = (char *)x5_splat;
        }
        vu8 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u8(x6_at));
            x6_at = (char *)x6_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vbool, x0, load_bool(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vbool, x6, load_bool(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                const char *x5_next = x5_at + i * x5_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                for (; i < end; i += group) {
                    LET(4, vbool, x0, load_bool(x0_next + u * LANES * 1));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    LET(4, vf32, x5, load_f32(x5_next + u * LANES * 4));
                    x5_next += group * x5_tile.step;
                    LET(4, vbool, x6, load_bool(x6_next + u * LANES * 1));
                    x6_next += group * x6_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vbool, x0, load_bool(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vbool, x6, load_bool(x6_at + i * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 6, .temporary_count = 6, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, false}, {4, false}, {4, true}, {1, true}, {4, true}, {4, true}, {4, true}, {1, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 1, (const int[]){2, 3, 6}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 3, 5, 0, (const int[]){1, 6, 0, 7, 8, 9, 10, 11}, step1_run},
        {NF_MAP_ELEMENTS, -1, 7, 2, 0, (const int[]){7, 2, 3, 8, 9, 10, 11, 4, 5}, step2_run, step2_across},
    },
};

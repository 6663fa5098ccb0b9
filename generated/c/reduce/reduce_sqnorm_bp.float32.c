/* reduce_sqnorm_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: computes one value for each slice */

INLINE void step0_body(const vf32 in_grad[1], vf32 t3[1]) {
    EACH(1, t3[u] = in_grad[u]);
}

static void step0(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand in_grad_tile = operands[0];
    const nf_operand t3_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 in_grad = LOAD_OR_SPLAT(f32, in_grad_tile, at);
        vf32 t3;
        step0_body(&in_grad, &t3);
        store_f32(t3_tile.data + at * 4, t3);
    }
}

/* Step 1: maps each element */

INLINE void step1_body(const vf32 in_x[4], const vf32 t3[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] * t3[u]);
    LET(4, vf32, v2, v1[u] * splat_f32(2.0f));
    EACH(4, out0[u] = v2[u]);
}

static void step1(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand t3_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t3_at = t3_tile.data + r * t3_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        LET(4, vf32, t3, load_one_f32(t3_at));
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step1_body(in_x, t3, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step1_body(in_x, t3, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

static void step1_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand t3_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *t3_at = t3_tile.data + r * t3_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 t3_splat[4];
        if (!t3_tile.step) {
            EACH(4, t3_splat[u] = load_one_u32(t3_at));
            t3_at = (char *)t3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, t3, load_f32(t3_at + MIN(edge * end + u * LANES, tile.n - LANES) * t3_tile.step));
            step1_body(in_x, t3, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        t3_at += start * t3_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, t3, load_f32(t3_at + u * LANES * 4));
            t3_at += group * t3_tile.step;
            step1_body(in_x, t3, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 5,
    .array_count = 3, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, true}},
    .steps = (const nf_step[]){
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){1, 3}, step0},
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 3, 2}, step1, step1_across},
    },
};

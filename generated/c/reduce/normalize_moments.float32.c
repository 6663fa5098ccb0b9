/* normalize_moments(float32, float32, float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_sum[4], const vf32 in_count[4], const vf32 in_shift[4], const vf32 in_sum_sq[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, in_sum[u] / in_count[u]);
    LET(4, vf32, v2, v1[u] + in_shift[u]);
    EACH(4, out0[u] = v2[u]);
    LET(4, vf32, v3, in_sum_sq[u] / in_count[u]);
    LET(4, vf32, v4, v1[u] * v1[u]);
    LET(4, vf32, v5, v3[u] - v4[u]);
    EACH(4, out1[u] = v5[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_sum_tile = operands[0];
    nf_operand in_count_tile = operands[1];
    nf_operand in_shift_tile = operands[2];
    nf_operand in_sum_sq_tile = operands[3];
    nf_operand out0_tile = operands[4];
    nf_operand out1_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_sum_at = in_sum_tile.data + r * in_sum_tile.row;
        char *in_count_at = in_count_tile.data + r * in_count_tile.row;
        char *in_shift_at = in_shift_tile.data + r * in_shift_tile.row;
        char *in_sum_sq_at = in_sum_sq_tile.data + r * in_sum_sq_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        LET(4, vf32, in_count, load_one_f32(in_count_at));
        LET(4, vf32, in_shift, load_one_f32(in_shift_at));
        vu32 in_sum_splat[4];
        if (!in_sum_tile.step) {
            EACH(4, in_sum_splat[u] = load_one_u32(in_sum_at));
            in_sum_at = (char *)in_sum_splat;
        }
        vu32 in_sum_sq_splat[4];
        if (!in_sum_sq_tile.step) {
            EACH(4, in_sum_sq_splat[u] = load_one_u32(in_sum_sq_at));
            in_sum_sq_at = (char *)in_sum_sq_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4) && is_aligned(out1_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
        vf32 out1[4], out1_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_sum, load_f32(in_sum_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_sum_tile.step));
            LET(4, vf32, in_sum_sq, load_f32(in_sum_sq_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_sum_sq_tile.step));
            step0_body(in_sum, in_count, in_shift, in_sum_sq, out0_edges[edge], out1_edges[edge]);
        }
        in_sum_at += start * in_sum_tile.step;
        in_sum_sq_at += start * in_sum_sq_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_sum, load_f32(in_sum_at + u * LANES * 4));
            in_sum_at += group * in_sum_tile.step;
            LET(4, vf32, in_sum_sq, load_f32(in_sum_sq_at + u * LANES * 4));
            in_sum_sq_at += group * in_sum_sq_tile.step;
            step0_body(in_sum, in_count, in_shift, in_sum_sq, out0, out1);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            if (streams) EACH(4, stream_f32(out1_at + (i + u * LANES) * 4, out1[u]));
            else EACH(4, store_f32(out1_at + (i + u * LANES) * 4, out1[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
            EACH(4, store_f32(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out1_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 11,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 2, 0, (const int[]){1, 0, 3, 2, 4, 5}, step0},
    },
};

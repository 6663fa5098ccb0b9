/* relu_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_cutoff[4], const vf32 in_x[4], const vf32 in_grad[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_cutoff[u] < in_x[u], vbool));
    LET(4, vf32, v2, select_f32(v1[u], in_grad[u], splat_f32(0.0f)));
    EACH(4, out0[u] = v2[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_cutoff_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand in_grad_tile = operands[2];
    nf_operand out0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_cutoff_at = in_cutoff_tile.data + r * in_cutoff_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_cutoff_splat[4];
        if (!in_cutoff_tile.step) {
            EACH(4, in_cutoff_splat[u] = load_one_u32(in_cutoff_at));
            in_cutoff_at = (char *)in_cutoff_splat;
        }
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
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
            LET(4, vf32, in_cutoff, load_f32(in_cutoff_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_cutoff_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            step0_body(in_cutoff, in_x, in_grad, out0_edges[edge]);
        }
        in_cutoff_at += start * in_cutoff_tile.step;
        in_x_at += start * in_x_tile.step;
        in_grad_at += start * in_grad_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_cutoff, load_f32(in_cutoff_at + u * LANES * 4));
            in_cutoff_at += group * in_cutoff_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            step0_body(in_cutoff, in_x, in_grad, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 0, 1, 3}, step0},
    },
};

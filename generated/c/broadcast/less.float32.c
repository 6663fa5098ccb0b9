/* less(float32, float32) -> bool */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x[4], const vf32 in_y[4], vbool out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] < in_y[u], vbool));
    EACH(4, out0[u] = v1[u]);
}

INLINE void step0_rows(const nf_operand *operands, const nf_tile *given, const int broadcast) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    if (broadcast == 0) in_x_tile.step = 0;
    nf_operand in_y_tile = operands[1];
    if (broadcast == 1) in_y_tile.step = 0;
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *in_y_at = in_y_tile.data + r * in_y_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u32(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        vu32 in_y_splat[4];
        if (!in_y_tile.step) {
            EACH(4, in_y_splat[u] = load_one_u32(in_y_at));
            in_y_at = (char *)in_y_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 1, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 1, 1);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vbool out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            LET(4, vf32, in_y, load_f32(in_y_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_y_tile.step));
            step0_body(in_x, in_y, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        in_y_at += start * in_y_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            LET(4, vf32, in_y, load_f32(in_y_at + u * LANES * 4));
            in_y_at += group * in_y_tile.step;
            step0_body(in_x, in_y, out0);
            if (streams) EACH(4, stream_bool(out0_at + (i + u * LANES) * 1, out0[u]));
            else EACH(4, store_bool(out0_at + (i + u * LANES) * 1, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_bool(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 1, out0_edges[edge][u]));
        }
    }
}

static void step0(const nf_operand *operands, const nf_tile *tile) {
    if (!operands[0].step) return step0_rows(operands, tile, 0);
    if (!operands[1].step) return step0_rows(operands, tile, 1);
    step0_rows(operands, tile, -1);
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 4,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0},
    },
};

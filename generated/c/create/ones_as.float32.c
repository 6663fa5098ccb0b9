/* copy(uint16) -> uint16 */
#define WIDEST 2
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vu16 in_x[4], vu16 out0[4]) {
    EACH(4, out0[u] = in_x[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand out0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu16 in_x_splat[4];
        if (!in_x_tile.step) {
            EACH(4, in_x_splat[u] = load_one_u16(in_x_at));
            in_x_at = (char *)in_x_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 2, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 2, 2);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vu16 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vu16, in_x, load_u16(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step0_body(in_x, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vu16, in_x, load_u16(in_x_at + u * LANES * 2));
            in_x_at += group * in_x_tile.step;
            step0_body(in_x, out0);
            if (streams) EACH(4, stream_u16(out0_at + (i + u * LANES) * 2, out0[u]));
            else EACH(4, store_u16(out0_at + (i + u * LANES) * 2, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_u16(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 2, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 1,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{2, false}, {2, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0},
    },
};

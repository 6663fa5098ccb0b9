/* share(subtract_bp, 0, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x2[4], vf32 out0[4]) {
    EACH(4, out0[u] = in_x2[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x2_tile = operands[0];
    nf_operand out0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x2_at = in_x2_tile.data + r * in_x2_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x2_splat[4];
        if (!in_x2_tile.step) {
            EACH(4, in_x2_splat[u] = load_one_u32(in_x2_at));
            in_x2_at = (char *)in_x2_splat;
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
            LET(4, vf32, in_x2, load_f32(in_x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x2_tile.step));
            step0_body(in_x2, out0_edges[edge]);
        }
        in_x2_at += start * in_x2_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x2, load_f32(in_x2_at + u * LANES * 4));
            in_x2_at += group * in_x2_tile.step;
            step0_body(in_x2, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 2,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0},
    },
};

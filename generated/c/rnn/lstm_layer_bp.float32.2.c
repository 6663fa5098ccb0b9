/* is_within(int64, int64) -> bool */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vi64 in_step[4], const vi64 in_length[4], vbool out0[4]) {
    LET(4, vbool, v1, CONVERT(in_step[u] < in_length[u], vbool));
    EACH(4, out0[u] = v1[u]);
}

INLINE void step0_rows(const nf_operand *operands, const nf_tile *given, const int broadcast) {
    const nf_tile tile = *given;
    nf_operand in_step_tile = operands[0];
    if (broadcast == 0) in_step_tile.step = 0;
    nf_operand in_length_tile = operands[1];
    if (broadcast == 1) in_length_tile.step = 0;
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_step_at = in_step_tile.data + r * in_step_tile.row;
        char *in_length_at = in_length_tile.data + r * in_length_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu64 in_step_splat[4];
        if (!in_step_tile.step) {
            EACH(4, in_step_splat[u] = load_one_u64(in_step_at));
            in_step_at = (char *)in_step_splat;
        }
        vu64 in_length_splat[4];
        if (!in_length_tile.step) {
            EACH(4, in_length_splat[u] = load_one_u64(in_length_at));
            in_length_at = (char *)in_length_splat;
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
            LET(4, vi64, in_step, load_i64(in_step_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_step_tile.step));
            LET(4, vi64, in_length, load_i64(in_length_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_length_tile.step));
            step0_body(in_step, in_length, out0_edges[edge]);
        }
        in_step_at += start * in_step_tile.step;
        in_length_at += start * in_length_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vi64, in_step, load_i64(in_step_at + u * LANES * 8));
            in_step_at += group * in_step_tile.step;
            LET(4, vi64, in_length, load_i64(in_length_at + u * LANES * 8));
            in_length_at += group * in_length_tile.step;
            step0_body(in_step, in_length, out0);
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
    .lanes = LANES, .cost = 8,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0},
    },
};

/* float_term(float64, float64, float64, float64) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf64 in_start[4], const vf64 in_row[4], const vf64 in_column[4], const vf64 in_step[4], vf32 out0[4]) {
    LET(4, vf64, v1, in_row[u] + in_column[u]);
    LET(4, vf64, v2, v1[u] * in_step[u]);
    LET(4, vf64, v3, in_start[u] + v2[u]);
    LET(4, vf32, v4, CONVERT(v3[u], vf32));
    EACH(4, out0[u] = v4[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_start_tile = operands[0];
    nf_operand in_row_tile = operands[1];
    nf_operand in_column_tile = operands[2];
    nf_operand in_step_tile = operands[3];
    nf_operand out0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_start_at = in_start_tile.data + r * in_start_tile.row;
        char *in_row_at = in_row_tile.data + r * in_row_tile.row;
        char *in_column_at = in_column_tile.data + r * in_column_tile.row;
        char *in_step_at = in_step_tile.data + r * in_step_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu64 in_start_splat[4];
        if (!in_start_tile.step) {
            EACH(4, in_start_splat[u] = load_one_u64(in_start_at));
            in_start_at = (char *)in_start_splat;
        }
        vu64 in_row_splat[4];
        if (!in_row_tile.step) {
            EACH(4, in_row_splat[u] = load_one_u64(in_row_at));
            in_row_at = (char *)in_row_splat;
        }
        vu64 in_column_splat[4];
        if (!in_column_tile.step) {
            EACH(4, in_column_splat[u] = load_one_u64(in_column_at));
            in_column_at = (char *)in_column_splat;
        }
        vu64 in_step_splat[4];
        if (!in_step_tile.step) {
            EACH(4, in_step_splat[u] = load_one_u64(in_step_at));
            in_step_at = (char *)in_step_splat;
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
            LET(4, vf64, in_start, load_f64(in_start_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_start_tile.step));
            LET(4, vf64, in_row, load_f64(in_row_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_row_tile.step));
            LET(4, vf64, in_column, load_f64(in_column_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_column_tile.step));
            LET(4, vf64, in_step, load_f64(in_step_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_step_tile.step));
            step0_body(in_start, in_row, in_column, in_step, out0_edges[edge]);
        }
        in_start_at += start * in_start_tile.step;
        in_row_at += start * in_row_tile.step;
        in_column_at += start * in_column_tile.step;
        in_step_at += start * in_step_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf64, in_start, load_f64(in_start_at + u * LANES * 8));
            in_start_at += group * in_start_tile.step;
            LET(4, vf64, in_row, load_f64(in_row_at + u * LANES * 8));
            in_row_at += group * in_row_tile.step;
            LET(4, vf64, in_column, load_f64(in_column_at + u * LANES * 8));
            in_column_at += group * in_column_tile.step;
            LET(4, vf64, in_step, load_f64(in_step_at + u * LANES * 8));
            in_step_at += group * in_step_tile.step;
            step0_body(in_start, in_row, in_column, in_step, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 18,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {8, false}, {8, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){2, 0, 1, 3, 4}, step0},
    },
};

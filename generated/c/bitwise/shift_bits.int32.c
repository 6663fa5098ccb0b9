/* shift_bits(int32, int32) -> int32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vi32 in_count[4], const vi32 in_x[4], vi32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_count[u] & splat_u32(31));
    LET(4, vbool, v2, CONVERT((vu32)in_count[u] == v1[u], vbool));
    LET(4, vu32, v3, (vu32)in_x[u] << v1[u]);
    LET(4, vu32, v4, select_u32(v2[u], v3[u], splat_u32(0)));
    EACH(4, out0[u] = (vi32)v4[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_count_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_count_at = in_count_tile.data + r * in_count_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_count_splat[4];
        if (!in_count_tile.step) {
            EACH(4, in_count_splat[u] = load_one_u32(in_count_at));
            in_count_at = (char *)in_count_splat;
        }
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
        vi32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vi32, in_count, load_i32(in_count_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_count_tile.step));
            LET(4, vi32, in_x, load_i32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step0_body(in_count, in_x, out0_edges[edge]);
        }
        in_count_at += start * in_count_tile.step;
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vi32, in_count, load_i32(in_count_at + u * LANES * 4));
            in_count_at += group * in_count_tile.step;
            LET(4, vi32, in_x, load_i32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step0_body(in_count, in_x, out0);
            if (streams) EACH(4, stream_i32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_i32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_i32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 7,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0},
    },
};

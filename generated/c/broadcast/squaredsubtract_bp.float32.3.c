/* share(squaredsubtract_bp, 1, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x3[4], const vf32 in_x2[4], const vf32 in_x4[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x3[u] - in_x2[u]);
    LET(4, vf32, v2, v1[u] * in_x4[u]);
    LET(4, vf32, v3, v2[u] * splat_f32(2.0f));
    EACH(4, out0[u] = v3[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x3_tile = operands[0];
    nf_operand in_x2_tile = operands[1];
    nf_operand in_x4_tile = operands[2];
    nf_operand out0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x3_at = in_x3_tile.data + r * in_x3_tile.row;
        char *in_x2_at = in_x2_tile.data + r * in_x2_tile.row;
        char *in_x4_at = in_x4_tile.data + r * in_x4_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x3_splat[4];
        if (!in_x3_tile.step) {
            EACH(4, in_x3_splat[u] = load_one_u32(in_x3_at));
            in_x3_at = (char *)in_x3_splat;
        }
        vu32 in_x2_splat[4];
        if (!in_x2_tile.step) {
            EACH(4, in_x2_splat[u] = load_one_u32(in_x2_at));
            in_x2_at = (char *)in_x2_splat;
        }
        vu32 in_x4_splat[4];
        if (!in_x4_tile.step) {
            EACH(4, in_x4_splat[u] = load_one_u32(in_x4_at));
            in_x4_at = (char *)in_x4_splat;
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
            LET(4, vf32, in_x3, load_f32(in_x3_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x3_tile.step));
            LET(4, vf32, in_x2, load_f32(in_x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x2_tile.step));
            LET(4, vf32, in_x4, load_f32(in_x4_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x4_tile.step));
            step0_body(in_x3, in_x2, in_x4, out0_edges[edge]);
        }
        in_x3_at += start * in_x3_tile.step;
        in_x2_at += start * in_x2_tile.step;
        in_x4_at += start * in_x4_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x3, load_f32(in_x3_at + u * LANES * 4));
            in_x3_at += group * in_x3_tile.step;
            LET(4, vf32, in_x2, load_f32(in_x2_at + u * LANES * 4));
            in_x2_at += group * in_x2_tile.step;
            LET(4, vf32, in_x4, load_f32(in_x4_at + u * LANES * 4));
            in_x4_at += group * in_x4_tile.step;
            step0_body(in_x3, in_x2, in_x4, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 7,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){1, 0, 2, 3}, step0},
    },
};

/* peak_of(float32, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x0[4], const vf32 in_x1[4], const vf32 in_x2[4], const vf32 in_x3[4], vf32 out0[4]) {
    LET(4, vf32, v1, larger_f32(in_x0[u], in_x1[u]));
    LET(4, vbool, v2, CONVERT(in_x0[u] != in_x0[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, larger_f32((vf32)v4[u], in_x2[u]));
    LET(4, vbool, v6, CONVERT((vf32)v4[u] != (vf32)v4[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(4, vf32, v9, larger_f32((vf32)v8[u], in_x3[u]));
    LET(4, vbool, v10, CONVERT((vf32)v8[u] != (vf32)v8[u], vbool));
    LET(4, vu32, v11, CONVERT(v10[u], vu32));
    LET(4, vu32, v12, (vu32)v9[u] | v11[u]);
    EACH(4, out0[u] = (vf32)v12[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x0_tile = operands[0];
    nf_operand in_x1_tile = operands[1];
    nf_operand in_x2_tile = operands[2];
    nf_operand in_x3_tile = operands[3];
    nf_operand out0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x0_at = in_x0_tile.data + r * in_x0_tile.row;
        char *in_x1_at = in_x1_tile.data + r * in_x1_tile.row;
        char *in_x2_at = in_x2_tile.data + r * in_x2_tile.row;
        char *in_x3_at = in_x3_tile.data + r * in_x3_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x0_splat[4];
        if (!in_x0_tile.step) {
            EACH(4, in_x0_splat[u] = load_one_u32(in_x0_at));
            in_x0_at = (char *)in_x0_splat;
        }
        vu32 in_x1_splat[4];
        if (!in_x1_tile.step) {
            EACH(4, in_x1_splat[u] = load_one_u32(in_x1_at));
            in_x1_at = (char *)in_x1_splat;
        }
        vu32 in_x2_splat[4];
        if (!in_x2_tile.step) {
            EACH(4, in_x2_splat[u] = load_one_u32(in_x2_at));
            in_x2_at = (char *)in_x2_splat;
        }
        vu32 in_x3_splat[4];
        if (!in_x3_tile.step) {
            EACH(4, in_x3_splat[u] = load_one_u32(in_x3_at));
            in_x3_at = (char *)in_x3_splat;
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
            LET(4, vf32, in_x0, load_f32(in_x0_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x0_tile.step));
            LET(4, vf32, in_x1, load_f32(in_x1_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x1_tile.step));
            LET(4, vf32, in_x2, load_f32(in_x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x2_tile.step));
            LET(4, vf32, in_x3, load_f32(in_x3_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x3_tile.step));
            step0_body(in_x0, in_x1, in_x2, in_x3, out0_edges[edge]);
        }
        in_x0_at += start * in_x0_tile.step;
        in_x1_at += start * in_x1_tile.step;
        in_x2_at += start * in_x2_tile.step;
        in_x3_at += start * in_x3_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x0, load_f32(in_x0_at + u * LANES * 4));
            in_x0_at += group * in_x0_tile.step;
            LET(4, vf32, in_x1, load_f32(in_x1_at + u * LANES * 4));
            in_x1_at += group * in_x1_tile.step;
            LET(4, vf32, in_x2, load_f32(in_x2_at + u * LANES * 4));
            in_x2_at += group * in_x2_tile.step;
            LET(4, vf32, in_x3, load_f32(in_x3_at + u * LANES * 4));
            in_x3_at += group * in_x3_tile.step;
            step0_body(in_x0, in_x1, in_x2, in_x3, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 17,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){0, 1, 2, 3, 4}, step0},
    },
};

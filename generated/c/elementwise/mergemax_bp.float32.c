/* hand_out_all(float32, float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x1[4], const vf32 in_x2[4], const vf32 in_x3[4], const vf32 in_grad[4], vf32 out0[4], vf32 out1[4], vf32 out2[4]) {
    LET(4, vf32, v1, larger_f32(in_x1[u], in_x2[u]));
    LET(4, vbool, v2, CONVERT(in_x1[u] != in_x1[u], vbool));
    LET(4, vu32, v3, CONVERT(v2[u], vu32));
    LET(4, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(4, vf32, v5, larger_f32((vf32)v4[u], in_x3[u]));
    LET(4, vbool, v6, CONVERT((vf32)v4[u] != (vf32)v4[u], vbool));
    LET(4, vu32, v7, CONVERT(v6[u], vu32));
    LET(4, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(4, vbool, v9, CONVERT(in_x1[u] == (vf32)v8[u], vbool));
    LET(4, vbool, v10, CONVERT(in_x1[u] != in_x1[u], vbool));
    LET(4, vbool, v11, v9[u] | v10[u]);
    LET(4, vf32, v12, select_f32(v11[u], in_grad[u], splat_f32(0.0f)));
    EACH(4, out0[u] = v12[u]);
    LET(4, vbool, v13, CONVERT(in_x2[u] == (vf32)v8[u], vbool));
    LET(4, vbool, v14, CONVERT(in_x2[u] != in_x2[u], vbool));
    LET(4, vbool, v15, v13[u] | v14[u]);
    LET(4, vf32, v16, select_f32(v11[u], splat_f32(0.0f), in_grad[u]));
    LET(4, vf32, v17, select_f32(v15[u], v16[u], splat_f32(0.0f)));
    EACH(4, out1[u] = v17[u]);
    LET(4, vf32, v18, select_f32(v15[u], splat_f32(0.0f), v16[u]));
    EACH(4, out2[u] = v18[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x1_tile = operands[0];
    nf_operand in_x2_tile = operands[1];
    nf_operand in_x3_tile = operands[2];
    nf_operand in_grad_tile = operands[3];
    nf_operand out0_tile = operands[4];
    nf_operand out1_tile = operands[5];
    nf_operand out2_tile = operands[6];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x1_at = in_x1_tile.data + r * in_x1_tile.row;
        char *in_x2_at = in_x2_tile.data + r * in_x2_tile.row;
        char *in_x3_at = in_x3_tile.data + r * in_x3_tile.row;
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        char *out2_at = out2_tile.data + r * out2_tile.row;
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
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4) && is_aligned(out1_at + start * 4, 4) && is_aligned(out2_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
        vf32 out1[4], out1_edges[2][4];
        vf32 out2[4], out2_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x1, load_f32(in_x1_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x1_tile.step));
            LET(4, vf32, in_x2, load_f32(in_x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x2_tile.step));
            LET(4, vf32, in_x3, load_f32(in_x3_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x3_tile.step));
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            step0_body(in_x1, in_x2, in_x3, in_grad, out0_edges[edge], out1_edges[edge], out2_edges[edge]);
        }
        in_x1_at += start * in_x1_tile.step;
        in_x2_at += start * in_x2_tile.step;
        in_x3_at += start * in_x3_tile.step;
        in_grad_at += start * in_grad_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x1, load_f32(in_x1_at + u * LANES * 4));
            in_x1_at += group * in_x1_tile.step;
            LET(4, vf32, in_x2, load_f32(in_x2_at + u * LANES * 4));
            in_x2_at += group * in_x2_tile.step;
            LET(4, vf32, in_x3, load_f32(in_x3_at + u * LANES * 4));
            in_x3_at += group * in_x3_tile.step;
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            step0_body(in_x1, in_x2, in_x3, in_grad, out0, out1, out2);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            if (streams) EACH(4, stream_f32(out1_at + (i + u * LANES) * 4, out1[u]));
            else EACH(4, store_f32(out1_at + (i + u * LANES) * 4, out1[u]));
            if (streams) EACH(4, stream_f32(out2_at + (i + u * LANES) * 4, out2[u]));
            else EACH(4, store_f32(out2_at + (i + u * LANES) * 4, out2[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
            EACH(4, store_f32(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out1_edges[edge][u]));
            EACH(4, store_f32(out2_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out2_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 25,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){1, 2, 3, 0, 4, 5, 6}, step0},
    },
};

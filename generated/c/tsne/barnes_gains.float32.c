/* barnes_gains(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_step[4], const vf32 in_gains[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(0.0f) < in_grad[u], vbool));
    LET(4, vbool, v2, CONVERT(splat_f32(0.0f) < in_step[u], vbool));
    LET(4, vbool, v3, v1[u] ^ v2[u]);
    LET(4, vbool, v4, CONVERT(in_grad[u] < splat_f32(0.0f), vbool));
    LET(4, vbool, v5, CONVERT(in_step[u] < splat_f32(0.0f), vbool));
    LET(4, vbool, v6, v4[u] ^ v5[u]);
    LET(4, vbool, v7, v3[u] | v6[u]);
    LET(4, vf32, v8, in_gains[u] + splat_f32(0.2f));
    LET(4, vf32, v9, in_gains[u] * splat_f32(0.8f));
    LET(4, vf32, v10, select_f32(v7[u], v8[u], v9[u]));
    LET(4, vf32, v11, larger_f32(splat_f32(0.01f), v10[u]));
    EACH(4, out0[u] = v11[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_grad_tile = operands[0];
    nf_operand in_step_tile = operands[1];
    nf_operand in_gains_tile = operands[2];
    nf_operand out0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *in_step_at = in_step_tile.data + r * in_step_tile.row;
        char *in_gains_at = in_gains_tile.data + r * in_gains_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
        }
        vu32 in_step_splat[4];
        if (!in_step_tile.step) {
            EACH(4, in_step_splat[u] = load_one_u32(in_step_at));
            in_step_at = (char *)in_step_splat;
        }
        vu32 in_gains_splat[4];
        if (!in_gains_tile.step) {
            EACH(4, in_gains_splat[u] = load_one_u32(in_gains_at));
            in_gains_at = (char *)in_gains_splat;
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
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            LET(4, vf32, in_step, load_f32(in_step_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_step_tile.step));
            LET(4, vf32, in_gains, load_f32(in_gains_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_gains_tile.step));
            step0_body(in_grad, in_step, in_gains, out0_edges[edge]);
        }
        in_grad_at += start * in_grad_tile.step;
        in_step_at += start * in_step_tile.step;
        in_gains_at += start * in_gains_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            LET(4, vf32, in_step, load_f32(in_step_at + u * LANES * 4));
            in_step_at += group * in_step_tile.step;
            LET(4, vf32, in_gains, load_f32(in_gains_at + u * LANES * 4));
            in_gains_at += group * in_gains_tile.step;
            step0_body(in_grad, in_step, in_gains, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 15,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){1, 2, 0, 3}, step0},
    },
};

/* tanh(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, smaller_f32(splat_f32(9.357487f), (vf32)v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583038e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(0.3465736f), v2[u]));
    LET(4, vf32, v6, v5[u] * v5[u]);
    LET(4, vf32, v7, fma_f32(splat_f32(0.044386066f), v5[u], splat_f32(0.13386014f)));
    LET(4, vf32, v8, fma_f32(v7[u], v5[u], splat_f32(0.33333948f)));
    LET(4, vf32, v9, fma_f32(v8[u], v5[u], splat_f32(0.66666186f)));
    LET(4, vf32, v10, fma_f32(v9[u], v5[u], splat_f32(0.99999994f)));
    LET(4, vf32, v11, fma_f32(v6[u], v10[u], v5[u]));
    LET(4, vu32, v12, (vu32)v3[u] << 23);
    LET(4, vf32, v13, splat_f32(0.5f) - (vf32)v12[u]);
    LET(4, vf32, v14, v11[u] + v13[u]);
    LET(4, vf32, v15, fma_f32((vf32)v12[u], splat_f32(2.0f), v14[u]));
    LET(4, vf32, v16, v14[u] / v15[u]);
    LET(4, vu32, v17, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v18, (vu32)in_x[u] ^ (vu32)(vf32)v17[u]);
    LET(4, vu32, v19, (vu32)v16[u] | v18[u]);
    EACH(4, out0[u] = (vf32)v19[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x_tile = operands[0];
    nf_operand out0_tile = operands[1];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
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
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step0_body(in_x, out0_edges[edge]);
        }
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step0_body(in_x, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 21,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0},
    },
};

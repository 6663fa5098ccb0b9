/* exp(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(86.643394f), vbool));
    LET(4, vbool, v3, ~v2[u]);
    LET(4, vf32, v4, fma_f32(in_x[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), in_x[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(4, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        LET(4, vf32, v17, larger_f32(splat_f32(-129.9651f), in_x[u]));
        LET(4, vf32, v18, smaller_f32(splat_f32(129.9651f), v17[u]));
        LET(4, vf32, v19, fma_f32(v18[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v20, v19[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v21, fma_f32(v20[u], splat_f32(-0.69314575f), v18[u]));
        LET(4, vf32, v22, fma_f32(v20[u], splat_f32(-1.4286068e-06f), v21[u]));
        LET(4, vf32, v23, fma_f32(splat_f32(0.0013870646f), v22[u], splat_f32(0.008366259f)));
        LET(4, vf32, v24, fma_f32(v23[u], v22[u], splat_f32(0.041667435f)));
        LET(4, vf32, v25, fma_f32(v24[u], v22[u], splat_f32(0.16666546f)));
        LET(4, vf32, v26, fma_f32(v25[u], v22[u], splat_f32(0.49999997f)));
        LET(4, vf32, v27, fma_f32(v26[u], v22[u], splat_f32(1.0f)));
        LET(4, vf32, v28, fma_f32(v27[u], v22[u], splat_f32(1.0f)));
        LET(4, vf32, v29, larger_f32(v20[u], splat_f32(-252.0f)));
        LET(4, vf32, v30, smaller_f32(v29[u], splat_f32(252.0f)));
        LET(4, vf32, v31, fma_f32(v30[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v32, v31[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v33, v32[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v34, (vu32)v33[u] << 23);
        LET(4, vf32, v35, v28[u] * (vf32)v34[u]);
        LET(4, vf32, v36, v30[u] - v32[u]);
        LET(4, vf32, v37, v36[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v38, (vu32)v37[u] << 23);
        LET(4, vf32, v39, v35[u] * (vf32)v38[u]);
        EACH(4, v16[u] = select_f32(v3[u], v39[u], v16[u]));
    }
    EACH(4, out0[u] = v16[u]);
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
    .lanes = LANES, .cost = 18,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0},
    },
};

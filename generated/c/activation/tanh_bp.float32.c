/* tanh_bp(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vf32, v2, -(vf32)v1[u]);
    LET(4, vbool, v3, CONVERT(splat_f32(-86.643394f) < v2[u], vbool));
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vf32, v5, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v6, v5[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(4, vf32, v9, fma_f32(splat_f32(0.0013870646f), v8[u], splat_f32(0.008366259f)));
    LET(4, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(0.041667435f)));
    LET(4, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(0.16666546f)));
    LET(4, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(0.49999997f)));
    LET(4, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(1.0f)));
    LET(4, vf32, v14, fma_f32(v13[u], v8[u], splat_f32(1.0f)));
    LET(4, vu32, v15, (vu32)v5[u] << 23);
    LET(4, vu32, v16, (vu32)v14[u] + v15[u]);
    LET(4, vf32, v17, (vf32)v16[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vf32, v18, larger_f32(splat_f32(-129.9651f), v2[u]));
        LET(4, vf32, v19, smaller_f32(splat_f32(129.9651f), v18[u]));
        LET(4, vf32, v20, fma_f32(v19[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v21, v20[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v22, fma_f32(v21[u], splat_f32(-0.69314575f), v19[u]));
        LET(4, vf32, v23, fma_f32(v21[u], splat_f32(-1.4286068e-06f), v22[u]));
        LET(4, vf32, v24, fma_f32(splat_f32(0.0013870646f), v23[u], splat_f32(0.008366259f)));
        LET(4, vf32, v25, fma_f32(v24[u], v23[u], splat_f32(0.041667435f)));
        LET(4, vf32, v26, fma_f32(v25[u], v23[u], splat_f32(0.16666546f)));
        LET(4, vf32, v27, fma_f32(v26[u], v23[u], splat_f32(0.49999997f)));
        LET(4, vf32, v28, fma_f32(v27[u], v23[u], splat_f32(1.0f)));
        LET(4, vf32, v29, fma_f32(v28[u], v23[u], splat_f32(1.0f)));
        LET(4, vf32, v30, larger_f32(v21[u], splat_f32(-252.0f)));
        LET(4, vf32, v31, smaller_f32(v30[u], splat_f32(252.0f)));
        LET(4, vf32, v32, fma_f32(v31[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v33, v32[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v34, v33[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v35, (vu32)v34[u] << 23);
        LET(4, vf32, v36, v29[u] * (vf32)v35[u]);
        LET(4, vf32, v37, v31[u] - v33[u]);
        LET(4, vf32, v38, v37[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v39, (vu32)v38[u] << 23);
        LET(4, vf32, v40, v36[u] * (vf32)v39[u]);
        EACH(4, v17[u] = select_f32(v4[u], v40[u], v17[u]));
    }
    LET(4, vf32, v41, fma_f32(v17[u], v17[u], splat_f32(1.0f)));
    LET(4, vf32, v42, v17[u] / v41[u]);
    LET(4, vf32, v43, v42[u] * splat_f32(2.0f));
    LET(4, vf32, v44, in_grad[u] * v43[u]);
    LET(4, vf32, v45, v44[u] * v43[u]);
    EACH(4, out0[u] = v45[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_grad_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_grad_at = in_grad_tile.data + r * in_grad_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_grad_splat[4];
        if (!in_grad_tile.step) {
            EACH(4, in_grad_splat[u] = load_one_u32(in_grad_at));
            in_grad_at = (char *)in_grad_splat;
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
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_grad, load_f32(in_grad_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_grad_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step0_body(in_grad, in_x, out0_edges[edge]);
        }
        in_grad_at += start * in_grad_tile.step;
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_grad, load_f32(in_grad_at + u * LANES * 4));
            in_grad_at += group * in_grad_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step0_body(in_grad, in_x, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 25,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0},
    },
};

/* log(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(splat_f32(1.1754944e-38f) <= in_x[u], vbool));
    LET(4, vbool, v2, CONVERT(in_x[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v3, v1[u] & v2[u]);
    LET(4, vbool, v4, ~v3[u]);
    LET(4, vu32, v5, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v6, (vu32)in_x[u] + v5[u]);
    LET(4, vu32, v7, v6[u] >> 23);
    LET(4, vu32, v8, v7[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v9, (vf32)v8[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v10, v6[u] & splat_u32(0x7fffff));
    LET(4, vu32, v11, v10[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v12, (vf32)v11[u] - splat_f32(1.0f));
    LET(4, vf32, v13, (vf32)v11[u] + splat_f32(1.0f));
    LET(4, vf32, v14, v12[u] / v13[u]);
    LET(4, vf32, v15, v14[u] * v14[u]);
    LET(4, vf32, v16, fma_f32(splat_f32(0.29870918f), v15[u], splat_f32(0.3997758f)));
    LET(4, vf32, v17, fma_f32(v16[u], v15[u], splat_f32(0.66666776f)));
    LET(4, vf32, v18, -v12[u]);
    LET(4, vf32, v19, fma_f32(v15[u], v17[u], v18[u]));
    LET(4, vf32, v20, fma_f32(v14[u], v19[u], v12[u]));
    LET(4, vf32, v21, fma_f32(v9[u], splat_f32(0.6931472f), v20[u]));
    LET(4, vf32, v22, v21[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vbool, v23, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
        LET(4, vbool, v24, CONVERT(in_x[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v25, CONVERT(in_x[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v26, in_x[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v27, select_f32(v25[u], v26[u], in_x[u]));
        LET(4, vu32, v28, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v29, (vu32)v27[u] + v28[u]);
        LET(4, vu32, v30, v29[u] >> 23);
        LET(4, vu32, v31, v30[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v32, (vf32)v31[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v33, v32[u] - splat_f32(24.0f));
        LET(4, vf32, v34, select_f32(v25[u], v33[u], v32[u]));
        LET(4, vu32, v35, v29[u] & splat_u32(0x7fffff));
        LET(4, vu32, v36, v35[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v37, (vf32)v36[u] - splat_f32(1.0f));
        LET(4, vf32, v38, (vf32)v36[u] + splat_f32(1.0f));
        LET(4, vf32, v39, v37[u] / v38[u]);
        LET(4, vf32, v40, v39[u] * v39[u]);
        LET(4, vf32, v41, fma_f32(splat_f32(0.29870918f), v40[u], splat_f32(0.3997758f)));
        LET(4, vf32, v42, fma_f32(v41[u], v40[u], splat_f32(0.66666776f)));
        LET(4, vf32, v43, -v37[u]);
        LET(4, vf32, v44, fma_f32(v40[u], v42[u], v43[u]));
        LET(4, vf32, v45, fma_f32(v39[u], v44[u], v37[u]));
        LET(4, vf32, v46, fma_f32(v34[u], splat_f32(0.6931472f), v45[u]));
        LET(4, vf32, v47, select_f32(v24[u], v46[u], in_x[u]));
        LET(4, vbool, v48, CONVERT(in_x[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v49, select_f32(v48[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v50, select_f32(v23[u], v47[u], v49[u]));
        EACH(4, v22[u] = select_f32(v4[u], v50[u], v22[u]));
    }
    EACH(4, out0[u] = v22[u]);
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
    .lanes = LANES, .cost = 24,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0},
    },
};

/* turned(bfloat16, bfloat16, bfloat16, float32) -> bfloat16, bfloat16, bfloat16 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_red[2], const vf32 in_green[2], const vf32 in_blue[2], const vf32 in_delta[2], vf32 out0[2], vf32 out1[2], vf32 out2[2]) {
    LET(2, vf32, v1, larger_f32(in_green[u], in_blue[u]));
    LET(2, vbool, v2, CONVERT(in_green[u] != in_green[u], vbool));
    LET(2, vu32, v3, CONVERT(v2[u], vu32));
    LET(2, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(2, vf32, v5, larger_f32(in_red[u], (vf32)v4[u]));
    LET(2, vbool, v6, CONVERT(in_red[u] != in_red[u], vbool));
    LET(2, vu32, v7, CONVERT(v6[u], vu32));
    LET(2, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(2, vf32, v9, smaller_f32(in_green[u], in_blue[u]));
    LET(2, vf32, v10, smaller_f32(in_red[u], v9[u]));
    LET(2, vf32, v11, (vf32)v8[u] - v10[u]);
    LET(2, vf32, v12, -v11[u]);
    LET(2, vbool, v13, CONVERT((vf32)v8[u] == in_red[u], vbool));
    LET(2, vbool, v14, CONVERT((vf32)v8[u] == in_green[u], vbool));
    LET(2, vf32, v15, select_f32(v14[u], splat_f32(2.0f), splat_f32(4.0f)));
    LET(2, vf32, v16, select_f32(v13[u], splat_f32(0.0f), v15[u]));
    LET(2, vbool, v17, CONVERT(v11[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v18, in_green[u] - in_blue[u]);
    LET(2, vf32, v19, in_blue[u] - in_red[u]);
    LET(2, vf32, v20, in_red[u] - in_green[u]);
    LET(2, vf32, v21, select_f32(v14[u], v19[u], v20[u]));
    LET(2, vf32, v22, select_f32(v13[u], v18[u], v21[u]));
    LET(2, vf32, v23, v22[u] / v11[u]);
    LET(2, vf32, v24, select_f32(v17[u], splat_f32(0.0f), v23[u]));
    LET(2, vf32, v25, v16[u] + v24[u]);
    LET(2, vf32, v26, fma_f32(in_delta[u], splat_f32(6.0f), v25[u]));
    LET(2, vf32, v27, fma_f32(v26[u], splat_f32(0.16666667f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v28, v27[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v29, fma_f32(v28[u], splat_f32(-6.0f), v26[u]));
    LET(2, vu32, v30, (vu32)v29[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v31, (vf32)v30[u] - splat_f32(1.0f));
    LET(2, vf32, v32, larger_f32(splat_f32(0.0f), v31[u]));
    LET(2, vf32, v33, smaller_f32(splat_f32(1.0f), v32[u]));
    LET(2, vf32, v34, fma_f32(v12[u], v33[u], (vf32)v8[u]));
    EACH(2, out0[u] = v34[u]);
    LET(2, vf32, v35, -v11[u]);
    LET(2, vf32, v36, v29[u] + splat_f32(1.0f));
    LET(2, vu32, v37, (vu32)v36[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v38, splat_f32(2.0f) - (vf32)v37[u]);
    LET(2, vf32, v39, larger_f32(splat_f32(0.0f), v38[u]));
    LET(2, vf32, v40, smaller_f32(splat_f32(1.0f), v39[u]));
    LET(2, vf32, v41, fma_f32(v35[u], v40[u], (vf32)v8[u]));
    EACH(2, out1[u] = v41[u]);
    LET(2, vf32, v42, -v11[u]);
    LET(2, vf32, v43, v29[u] - splat_f32(1.0f));
    LET(2, vu32, v44, (vu32)v43[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v45, splat_f32(2.0f) - (vf32)v44[u]);
    LET(2, vf32, v46, larger_f32(splat_f32(0.0f), v45[u]));
    LET(2, vf32, v47, smaller_f32(splat_f32(1.0f), v46[u]));
    LET(2, vf32, v48, fma_f32(v42[u], v47[u], (vf32)v8[u]));
    EACH(2, out2[u] = v48[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_red_tile = operands[0];
    nf_operand in_green_tile = operands[1];
    nf_operand in_blue_tile = operands[2];
    nf_operand in_delta_tile = operands[3];
    nf_operand out0_tile = operands[4];
    nf_operand out1_tile = operands[5];
    nf_operand out2_tile = operands[6];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_red_at = in_red_tile.data + r * in_red_tile.row;
        char *in_green_at = in_green_tile.data + r * in_green_tile.row;
        char *in_blue_at = in_blue_tile.data + r * in_blue_tile.row;
        char *in_delta_at = in_delta_tile.data + r * in_delta_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        char *out2_at = out2_tile.data + r * out2_tile.row;
        vu16 in_red_splat[2];
        if (!in_red_tile.step) {
            EACH(2, in_red_splat[u] = load_one_u16(in_red_at));
            in_red_at = (char *)in_red_splat;
        }
        vu16 in_green_splat[2];
        if (!in_green_tile.step) {
            EACH(2, in_green_splat[u] = load_one_u16(in_green_at));
            in_green_at = (char *)in_green_splat;
        }
        vu16 in_blue_splat[2];
        if (!in_blue_tile.step) {
            EACH(2, in_blue_splat[u] = load_one_u16(in_blue_at));
            in_blue_at = (char *)in_blue_splat;
        }
        vu32 in_delta_splat[2];
        if (!in_delta_tile.step) {
            EACH(2, in_delta_splat[u] = load_one_u32(in_delta_at));
            in_delta_at = (char *)in_delta_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 2, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 2, 2) && is_aligned(out1_at + start * 2, 2) && is_aligned(out2_at + start * 2, 2);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[2], out0_edges[2][2];
        vf32 out1[2], out1_edges[2][2];
        vf32 out2[2], out2_edges[2][2];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(2, vf32, in_red, load_bf16(in_red_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_red_tile.step));
            LET(2, vf32, in_green, load_bf16(in_green_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_green_tile.step));
            LET(2, vf32, in_blue, load_bf16(in_blue_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_blue_tile.step));
            LET(2, vf32, in_delta, load_f32(in_delta_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_delta_tile.step));
            step0_body(in_red, in_green, in_blue, in_delta, out0_edges[edge], out1_edges[edge], out2_edges[edge]);
        }
        in_red_at += start * in_red_tile.step;
        in_green_at += start * in_green_tile.step;
        in_blue_at += start * in_blue_tile.step;
        in_delta_at += start * in_delta_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(2, vf32, in_red, load_bf16(in_red_at + u * LANES * 2));
            in_red_at += group * in_red_tile.step;
            LET(2, vf32, in_green, load_bf16(in_green_at + u * LANES * 2));
            in_green_at += group * in_green_tile.step;
            LET(2, vf32, in_blue, load_bf16(in_blue_at + u * LANES * 2));
            in_blue_at += group * in_blue_tile.step;
            LET(2, vf32, in_delta, load_f32(in_delta_at + u * LANES * 4));
            in_delta_at += group * in_delta_tile.step;
            step0_body(in_red, in_green, in_blue, in_delta, out0, out1, out2);
            if (streams) EACH(2, stream_bf16(out0_at + (i + u * LANES) * 2, out0[u]));
            else EACH(2, store_bf16(out0_at + (i + u * LANES) * 2, out0[u]));
            if (streams) EACH(2, stream_bf16(out1_at + (i + u * LANES) * 2, out1[u]));
            else EACH(2, store_bf16(out1_at + (i + u * LANES) * 2, out1[u]));
            if (streams) EACH(2, stream_bf16(out2_at + (i + u * LANES) * 2, out2[u]));
            else EACH(2, store_bf16(out2_at + (i + u * LANES) * 2, out2[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(2, store_bf16(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 2, out0_edges[edge][u]));
            EACH(2, store_bf16(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 2, out1_edges[edge][u]));
            EACH(2, store_bf16(out2_at + MIN(edge * end + u * LANES, tile.n - LANES) * 2, out2_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 55,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{2, false}, {2, false}, {2, false}, {4, false}, {2, false}, {2, false}, {2, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){0, 1, 2, 3, 4, 5, 6}, step0},
    },
};

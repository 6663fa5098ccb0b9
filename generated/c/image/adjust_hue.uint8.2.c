/* in_whole_levels(float32, float32, float32, float32, turned) -> uint8, uint8, uint8 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_red[2], const vf32 in_green[2], const vf32 in_blue[2], const vf32 in_amount[2], vu8 out0[2], vu8 out1[2], vu8 out2[2]) {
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
    LET(2, vf32, v26, fma_f32(in_amount[u], splat_f32(6.0f), v25[u]));
    LET(2, vf32, v27, fma_f32(v26[u], splat_f32(0.16666667f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v28, v27[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v29, fma_f32(v28[u], splat_f32(-6.0f), v26[u]));
    LET(2, vu32, v30, (vu32)v29[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v31, (vf32)v30[u] - splat_f32(1.0f));
    LET(2, vf32, v32, larger_f32(splat_f32(0.0f), v31[u]));
    LET(2, vf32, v33, smaller_f32(splat_f32(1.0f), v32[u]));
    LET(2, vf32, v34, fma_f32(v12[u], v33[u], (vf32)v8[u]));
    LET(2, vf32, v35, v34[u] + splat_f32(0.5f));
    LET(2, vu32, v36, (vu32)v35[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v37, CONVERT((vf32)v36[u] < splat_f32(8.388608e+06f), vbool));
    LET(2, vf32, v38, (vf32)v36[u] + splat_f32(8.388608e+06f));
    LET(2, vf32, v39, v38[u] - splat_f32(8.388608e+06f));
    LET(2, vf32, v40, select_f32(v37[u], v39[u], (vf32)v36[u]));
    LET(2, vu32, v41, (vu32)v35[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v42, (vu32)v35[u] ^ (vu32)(vf32)v41[u]);
    LET(2, vu32, v43, (vu32)v40[u] | v42[u]);
    LET(2, vbool, v44, CONVERT(v35[u] < (vf32)v43[u], vbool));
    LET(2, vf32, v45, (vf32)v43[u] - splat_f32(1.0f));
    LET(2, vf32, v46, select_f32(v44[u], v45[u], (vf32)v43[u]));
    LET(2, vbool, v47, CONVERT(splat_f32(256.0f) <= v46[u], vbool));
    LET(2, vbool, v48, CONVERT(v46[u] < splat_f32(256.0f), vbool));
    LET(2, vf32, v49, larger_f32(v46[u], splat_f32(0.0f)));
    LET(2, vf32, v50, select_f32(v48[u], v49[u], splat_f32(0.0f)));
    LET(2, vi32, v51, CONVERT(v50[u], vi32));
    LET(2, vi32, v52, select_i32(v47[u], splat_i32(255), v51[u]));
    LET(2, vi8, v53, i8_from_i32(v52[u]));
    EACH(2, out0[u] = (vu8)v53[u]);
    LET(2, vf32, v54, -v11[u]);
    LET(2, vf32, v55, v29[u] + splat_f32(1.0f));
    LET(2, vu32, v56, (vu32)v55[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v57, splat_f32(2.0f) - (vf32)v56[u]);
    LET(2, vf32, v58, larger_f32(splat_f32(0.0f), v57[u]));
    LET(2, vf32, v59, smaller_f32(splat_f32(1.0f), v58[u]));
    LET(2, vf32, v60, fma_f32(v54[u], v59[u], (vf32)v8[u]));
    LET(2, vf32, v61, v60[u] + splat_f32(0.5f));
    LET(2, vu32, v62, (vu32)v61[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v63, CONVERT((vf32)v62[u] < splat_f32(8.388608e+06f), vbool));
    LET(2, vf32, v64, (vf32)v62[u] + splat_f32(8.388608e+06f));
    LET(2, vf32, v65, v64[u] - splat_f32(8.388608e+06f));
    LET(2, vf32, v66, select_f32(v63[u], v65[u], (vf32)v62[u]));
    LET(2, vu32, v67, (vu32)v61[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v68, (vu32)v61[u] ^ (vu32)(vf32)v67[u]);
    LET(2, vu32, v69, (vu32)v66[u] | v68[u]);
    LET(2, vbool, v70, CONVERT(v61[u] < (vf32)v69[u], vbool));
    LET(2, vf32, v71, (vf32)v69[u] - splat_f32(1.0f));
    LET(2, vf32, v72, select_f32(v70[u], v71[u], (vf32)v69[u]));
    LET(2, vbool, v73, CONVERT(splat_f32(256.0f) <= v72[u], vbool));
    LET(2, vbool, v74, CONVERT(v72[u] < splat_f32(256.0f), vbool));
    LET(2, vf32, v75, larger_f32(v72[u], splat_f32(0.0f)));
    LET(2, vf32, v76, select_f32(v74[u], v75[u], splat_f32(0.0f)));
    LET(2, vi32, v77, CONVERT(v76[u], vi32));
    LET(2, vi32, v78, select_i32(v73[u], splat_i32(255), v77[u]));
    LET(2, vi8, v79, i8_from_i32(v78[u]));
    EACH(2, out1[u] = (vu8)v79[u]);
    LET(2, vf32, v80, -v11[u]);
    LET(2, vf32, v81, v29[u] - splat_f32(1.0f));
    LET(2, vu32, v82, (vu32)v81[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v83, splat_f32(2.0f) - (vf32)v82[u]);
    LET(2, vf32, v84, larger_f32(splat_f32(0.0f), v83[u]));
    LET(2, vf32, v85, smaller_f32(splat_f32(1.0f), v84[u]));
    LET(2, vf32, v86, fma_f32(v80[u], v85[u], (vf32)v8[u]));
    LET(2, vf32, v87, v86[u] + splat_f32(0.5f));
    LET(2, vu32, v88, (vu32)v87[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v89, CONVERT((vf32)v88[u] < splat_f32(8.388608e+06f), vbool));
    LET(2, vf32, v90, (vf32)v88[u] + splat_f32(8.388608e+06f));
    LET(2, vf32, v91, v90[u] - splat_f32(8.388608e+06f));
    LET(2, vf32, v92, select_f32(v89[u], v91[u], (vf32)v88[u]));
    LET(2, vu32, v93, (vu32)v87[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v94, (vu32)v87[u] ^ (vu32)(vf32)v93[u]);
    LET(2, vu32, v95, (vu32)v92[u] | v94[u]);
    LET(2, vbool, v96, CONVERT(v87[u] < (vf32)v95[u], vbool));
    LET(2, vf32, v97, (vf32)v95[u] - splat_f32(1.0f));
    LET(2, vf32, v98, select_f32(v96[u], v97[u], (vf32)v95[u]));
    LET(2, vbool, v99, CONVERT(splat_f32(256.0f) <= v98[u], vbool));
    LET(2, vbool, v100, CONVERT(v98[u] < splat_f32(256.0f), vbool));
    LET(2, vf32, v101, larger_f32(v98[u], splat_f32(0.0f)));
    LET(2, vf32, v102, select_f32(v100[u], v101[u], splat_f32(0.0f)));
    LET(2, vi32, v103, CONVERT(v102[u], vi32));
    LET(2, vi32, v104, select_i32(v99[u], splat_i32(255), v103[u]));
    LET(2, vi8, v105, i8_from_i32(v104[u]));
    EACH(2, out2[u] = (vu8)v105[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_red_tile = operands[0];
    nf_operand in_green_tile = operands[1];
    nf_operand in_blue_tile = operands[2];
    nf_operand in_amount_tile = operands[3];
    nf_operand out0_tile = operands[4];
    nf_operand out1_tile = operands[5];
    nf_operand out2_tile = operands[6];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_red_at = in_red_tile.data + r * in_red_tile.row;
        char *in_green_at = in_green_tile.data + r * in_green_tile.row;
        char *in_blue_at = in_blue_tile.data + r * in_blue_tile.row;
        char *in_amount_at = in_amount_tile.data + r * in_amount_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        char *out1_at = out1_tile.data + r * out1_tile.row;
        char *out2_at = out2_tile.data + r * out2_tile.row;
        vu32 in_red_splat[2];
        if (!in_red_tile.step) {
            EACH(2, in_red_splat[u] = load_one_u32(in_red_at));
            in_red_at = (char *)in_red_splat;
        }
        vu32 in_green_splat[2];
        if (!in_green_tile.step) {
            EACH(2, in_green_splat[u] = load_one_u32(in_green_at));
            in_green_at = (char *)in_green_splat;
        }
        vu32 in_blue_splat[2];
        if (!in_blue_tile.step) {
            EACH(2, in_blue_splat[u] = load_one_u32(in_blue_at));
            in_blue_at = (char *)in_blue_splat;
        }
        vu32 in_amount_splat[2];
        if (!in_amount_tile.step) {
            EACH(2, in_amount_splat[u] = load_one_u32(in_amount_at));
            in_amount_at = (char *)in_amount_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 1, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 1, 1) && is_aligned(out1_at + start * 1, 1) && is_aligned(out2_at + start * 1, 1);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vu8 out0[2], out0_edges[2][2];
        vu8 out1[2], out1_edges[2][2];
        vu8 out2[2], out2_edges[2][2];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(2, vf32, in_red, load_f32(in_red_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_red_tile.step));
            LET(2, vf32, in_green, load_f32(in_green_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_green_tile.step));
            LET(2, vf32, in_blue, load_f32(in_blue_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_blue_tile.step));
            LET(2, vf32, in_amount, load_f32(in_amount_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_amount_tile.step));
            step0_body(in_red, in_green, in_blue, in_amount, out0_edges[edge], out1_edges[edge], out2_edges[edge]);
        }
        in_red_at += start * in_red_tile.step;
        in_green_at += start * in_green_tile.step;
        in_blue_at += start * in_blue_tile.step;
        in_amount_at += start * in_amount_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(2, vf32, in_red, load_f32(in_red_at + u * LANES * 4));
            in_red_at += group * in_red_tile.step;
            LET(2, vf32, in_green, load_f32(in_green_at + u * LANES * 4));
            in_green_at += group * in_green_tile.step;
            LET(2, vf32, in_blue, load_f32(in_blue_at + u * LANES * 4));
            in_blue_at += group * in_blue_tile.step;
            LET(2, vf32, in_amount, load_f32(in_amount_at + u * LANES * 4));
            in_amount_at += group * in_amount_tile.step;
            step0_body(in_red, in_green, in_blue, in_amount, out0, out1, out2);
            if (streams) EACH(2, stream_u8(out0_at + (i + u * LANES) * 1, out0[u]));
            else EACH(2, store_u8(out0_at + (i + u * LANES) * 1, out0[u]));
            if (streams) EACH(2, stream_u8(out1_at + (i + u * LANES) * 1, out1[u]));
            else EACH(2, store_u8(out1_at + (i + u * LANES) * 1, out1[u]));
            if (streams) EACH(2, stream_u8(out2_at + (i + u * LANES) * 1, out2[u]));
            else EACH(2, store_u8(out2_at + (i + u * LANES) * 1, out2[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(2, store_u8(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 1, out0_edges[edge][u]));
            EACH(2, store_u8(out1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 1, out1_edges[edge][u]));
            EACH(2, store_u8(out2_at + MIN(edge * end + u * LANES, tile.n - LANES) * 1, out2_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 112,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {1, false}, {1, false}, {1, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){0, 1, 2, 3, 4, 5, 6}, step0},
    },
};

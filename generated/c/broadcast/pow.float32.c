/* pow(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_y[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_y[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v2, in_x[u] * in_x[u]);
    LET(4, vf32, v3, v2[u]);
    if (__builtin_expect(any(v1[0] | v1[1] | v1[2] | v1[3]), 0)) {
        LET(4, vbool, v4, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
        LET(4, vbool, v5, ~v4[u]);
        LET(4, vu32, v6, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v7, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v6[u], vbool));
        LET(4, vbool, v8, CONVERT((vf32)v6[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v9, v7[u] & v8[u]);
        LET(4, vbool, v10, ~v9[u]);
        LET(4, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v12, (vu32)(vf32)v6[u] + v11[u]);
        LET(4, vu32, v13, v12[u] >> 23);
        LET(4, vu32, v14, v13[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v15, (vf32)v14[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v16, v15[u]);
        if (__builtin_expect(any(v10[0] | v10[1] | v10[2] | v10[3]), 0)) {
            LET(4, vbool, v17, CONVERT((vf32)v6[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v18, (vf32)v6[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v19, select_f32(v17[u], v18[u], (vf32)v6[u]));
            LET(4, vu32, v20, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v21, (vu32)v19[u] + v20[u]);
            LET(4, vu32, v22, v21[u] >> 23);
            LET(4, vu32, v23, v22[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v24, (vf32)v23[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v25, v24[u] - splat_f32(24.0f));
            LET(4, vf32, v26, select_f32(v17[u], v25[u], v24[u]));
            EACH(4, v16[u] = select_f32(v10[u], v26[u], v16[u]));
        }
        LET(4, vf32, v27, v16[u] * splat_f32(0.69314575f));
        LET(4, vu32, v28, v12[u] & splat_u32(0x7fffff));
        LET(4, vu32, v29, v28[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v30, (vf32)v29[u]);
        if (__builtin_expect(any(v10[0] | v10[1] | v10[2] | v10[3]), 0)) {
            LET(4, vbool, v31, CONVERT((vf32)v6[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v32, (vf32)v6[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v33, select_f32(v31[u], v32[u], (vf32)v6[u]));
            LET(4, vu32, v34, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v35, (vu32)v33[u] + v34[u]);
            LET(4, vu32, v36, v35[u] & splat_u32(0x7fffff));
            LET(4, vu32, v37, v36[u] + (vu32)splat_f32(0.70710677f));
            EACH(4, v30[u] = select_f32(v10[u], (vf32)v37[u], v30[u]));
        }
        LET(4, vf32, v38, v30[u] - splat_f32(1.0f));
        LET(4, vf32, v39, v30[u] + splat_f32(1.0f));
        LET(4, vf32, v40, splat_f32(1.0f) / v39[u]);
        LET(4, vf32, v41, v38[u] * v40[u]);
        LET(4, vf32, v42, v41[u] + v41[u]);
        LET(4, vf32, v43, v27[u] + v42[u]);
        LET(4, vf32, v44, v41[u] * v41[u]);
        LET(4, vf32, v45, v44[u] * v41[u]);
        LET(4, vf32, v46, v45[u] * splat_f32(0.6666667f));
        LET(4, vf32, v47, v43[u] + v46[u]);
        LET(4, vf32, v48, fma_f32(splat_f32(0.23419517f), v44[u], splat_f32(0.28547093f)));
        LET(4, vf32, v49, fma_f32(v48[u], v44[u], splat_f32(0.40000153f)));
        LET(4, vf32, v50, fma_f32(v49[u], v44[u], splat_f32(-1.9868216e-08f)));
        LET(4, vf32, v51, -v41[u]);
        LET(4, vf32, v52, fma_f32(v41[u], splat_f32(-2.0f), v38[u]));
        LET(4, vf32, v53, fma_f32(v51[u], v38[u], v52[u]));
        LET(4, vf32, v54, v53[u] * v40[u]);
        LET(4, vf32, v55, fma_f32(v44[u], v44[u], v44[u]));
        LET(4, vf32, v56, fma_f32(v54[u], v55[u], v54[u]));
        LET(4, vf32, v57, -v44[u]);
        LET(4, vf32, v58, fma_f32(v41[u], v41[u], v57[u]));
        LET(4, vf32, v59, -v45[u]);
        LET(4, vf32, v60, fma_f32(v44[u], v41[u], v59[u]));
        LET(4, vf32, v61, fma_f32(v58[u], v41[u], v60[u]));
        LET(4, vf32, v62, -v46[u]);
        LET(4, vf32, v63, fma_f32(v45[u], splat_f32(0.6666667f), v62[u]));
        LET(4, vf32, v64, fma_f32(v61[u], splat_f32(0.6666667f), v63[u]));
        LET(4, vf32, v65, fma_f32(v56[u], splat_f32(2.0f), v64[u]));
        LET(4, vf32, v66, fma_f32(v16[u], splat_f32(1.4286068e-06f), v65[u]));
        LET(4, vf32, v67, v43[u] - v27[u]);
        LET(4, vf32, v68, v42[u] - v67[u]);
        LET(4, vf32, v69, v47[u] - v43[u]);
        LET(4, vf32, v70, v46[u] - v69[u]);
        LET(4, vf32, v71, v68[u] + v70[u]);
        LET(4, vf32, v72, v66[u] + v71[u]);
        LET(4, vf32, v73, fma_f32(v45[u], v50[u], v72[u]));
        LET(4, vf32, v74, v47[u] + v73[u]);
        LET(4, vf32, v75, v74[u]);
        if (__builtin_expect(any(v10[0] | v10[1] | v10[2] | v10[3]), 0)) {
            LET(4, vbool, v76, CONVERT(splat_f32(0.0f) < (vf32)v6[u], vbool));
            LET(4, vbool, v77, CONVERT((vf32)v6[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vf32, v78, select_f32(v77[u], v74[u], (vf32)v6[u]));
            LET(4, vbool, v79, CONVERT((vf32)v6[u] == splat_f32(0.0f), vbool));
            LET(4, vf32, v80, select_f32(v79[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(4, vf32, v81, select_f32(v76[u], v78[u], v80[u]));
            EACH(4, v75[u] = select_f32(v10[u], v81[u], v75[u]));
        }
        LET(4, vf32, v82, v75[u] * in_y[u]);
        LET(4, vu32, v83, (vu32)v82[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v84, CONVERT((vf32)v83[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v85, ~v84[u]);
        LET(4, vf32, v86, fma_f32(v82[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v87, v86[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v88, fma_f32(v87[u], splat_f32(-0.69314575f), v82[u]));
        LET(4, vf32, v89, fma_f32(v87[u], splat_f32(-1.4286068e-06f), v88[u]));
        LET(4, vf32, v90, v74[u] - v47[u]);
        LET(4, vf32, v91, v73[u] - v90[u]);
        LET(4, vf32, v92, -v82[u]);
        LET(4, vf32, v93, fma_f32(v75[u], in_y[u], v92[u]));
        LET(4, vf32, v94, fma_f32(v91[u], in_y[u], v93[u]));
        LET(4, vf32, v95, v89[u] + v94[u]);
        LET(4, vf32, v96, fma_f32(splat_f32(0.0013870646f), v95[u], splat_f32(0.008366259f)));
        LET(4, vf32, v97, fma_f32(v96[u], v95[u], splat_f32(0.041667435f)));
        LET(4, vf32, v98, fma_f32(v97[u], v95[u], splat_f32(0.16666546f)));
        LET(4, vf32, v99, fma_f32(v98[u], v95[u], splat_f32(0.49999997f)));
        LET(4, vf32, v100, fma_f32(v99[u], v95[u], splat_f32(1.0f)));
        LET(4, vf32, v101, fma_f32(v100[u], v95[u], splat_f32(1.0f)));
        LET(4, vu32, v102, (vu32)v86[u] << 23);
        LET(4, vu32, v103, (vu32)v101[u] + v102[u]);
        LET(4, vf32, v104, (vf32)v103[u]);
        if (__builtin_expect(any(v85[0] | v85[1] | v85[2] | v85[3]), 0)) {
            LET(4, vf32, v105, larger_f32(splat_f32(-129.9651f), v82[u]));
            LET(4, vf32, v106, smaller_f32(splat_f32(129.9651f), v105[u]));
            LET(4, vf32, v107, fma_f32(v106[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v108, v107[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v109, fma_f32(v108[u], splat_f32(-0.69314575f), v106[u]));
            LET(4, vf32, v110, fma_f32(v108[u], splat_f32(-1.4286068e-06f), v109[u]));
            LET(4, vu32, v111, (vu32)v82[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v112, CONVERT((vf32)v111[u] < splat_f32(129.9651f), vbool));
            LET(4, vf32, v113, select_f32(v112[u], v94[u], splat_f32(0.0f)));
            LET(4, vf32, v114, v110[u] + v113[u]);
            LET(4, vf32, v115, fma_f32(splat_f32(0.0013870646f), v114[u], splat_f32(0.008366259f)));
            LET(4, vf32, v116, fma_f32(v115[u], v114[u], splat_f32(0.041667435f)));
            LET(4, vf32, v117, fma_f32(v116[u], v114[u], splat_f32(0.16666546f)));
            LET(4, vf32, v118, fma_f32(v117[u], v114[u], splat_f32(0.49999997f)));
            LET(4, vf32, v119, fma_f32(v118[u], v114[u], splat_f32(1.0f)));
            LET(4, vf32, v120, fma_f32(v119[u], v114[u], splat_f32(1.0f)));
            LET(4, vf32, v121, larger_f32(v108[u], splat_f32(-252.0f)));
            LET(4, vf32, v122, smaller_f32(v121[u], splat_f32(252.0f)));
            LET(4, vf32, v123, fma_f32(v122[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v124, v123[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v125, v124[u] + splat_f32(1.2583039e+07f));
            LET(4, vu32, v126, (vu32)v125[u] << 23);
            LET(4, vf32, v127, v120[u] * (vf32)v126[u]);
            LET(4, vf32, v128, v122[u] - v124[u]);
            LET(4, vf32, v129, v128[u] + splat_f32(1.2583039e+07f));
            LET(4, vu32, v130, (vu32)v129[u] << 23);
            LET(4, vf32, v131, v127[u] * (vf32)v130[u]);
            EACH(4, v104[u] = select_f32(v85[u], v131[u], v104[u]));
        }
        LET(4, vbool, v132, CONVERT(v104[u] != v104[u], vbool));
        LET(4, vbool, v133, v5[u] | v132[u]);
        LET(4, vf32, v134, v104[u]);
        if (__builtin_expect(any(v133[0] | v133[1] | v133[2] | v133[3]), 0)) {
            LET(4, vbool, v135, CONVERT(in_y[u] == splat_f32(0.0f), vbool));
            LET(4, vbool, v136, CONVERT(in_x[u] == splat_f32(1.0f), vbool));
            LET(4, vbool, v137, v135[u] | v136[u]);
            LET(4, vbool, v138, CONVERT(in_x[u] == splat_f32(-1.0f), vbool));
            LET(4, vu32, v139, (vu32)in_y[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v140, CONVERT((vf32)v139[u] == splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v141, v138[u] & v140[u]);
            LET(4, vbool, v142, v137[u] | v141[u]);
            LET(4, vbool, v143, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
            LET(4, vu32, v144, (vu32)in_x[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v145, CONVERT((vf32)v144[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v146, v143[u] & v145[u]);
            LET(4, vu32, v147, (vu32)in_y[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v148, CONVERT((vf32)v147[u] < splat_f32(8.388608e+06f), vbool));
            LET(4, vf32, v149, (vf32)v147[u] + splat_f32(8.388608e+06f));
            LET(4, vf32, v150, v149[u] - splat_f32(8.388608e+06f));
            LET(4, vf32, v151, select_f32(v148[u], v150[u], (vf32)v147[u]));
            LET(4, vu32, v152, (vu32)in_y[u] & splat_u32(0x7fffffff));
            LET(4, vu32, v153, (vu32)in_y[u] ^ (vu32)(vf32)v152[u]);
            LET(4, vu32, v154, (vu32)v151[u] | v153[u]);
            LET(4, vbool, v155, CONVERT((vf32)v154[u] == in_y[u], vbool));
            LET(4, vbool, v156, ~v155[u]);
            LET(4, vbool, v157, v146[u] & v156[u]);
            LET(4, vf32, v158, in_y[u] * splat_f32(0.5f));
            LET(4, vu32, v159, (vu32)v158[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v160, CONVERT((vf32)v159[u] < splat_f32(8.388608e+06f), vbool));
            LET(4, vf32, v161, (vf32)v159[u] + splat_f32(8.388608e+06f));
            LET(4, vf32, v162, v161[u] - splat_f32(8.388608e+06f));
            LET(4, vf32, v163, select_f32(v160[u], v162[u], (vf32)v159[u]));
            LET(4, vu32, v164, (vu32)v158[u] & splat_u32(0x7fffffff));
            LET(4, vu32, v165, (vu32)v158[u] ^ (vu32)(vf32)v164[u]);
            LET(4, vu32, v166, (vu32)v163[u] | v165[u]);
            LET(4, vf32, v167, in_y[u] * splat_f32(0.5f));
            LET(4, vbool, v168, CONVERT((vf32)v166[u] != v167[u], vbool));
            LET(4, vbool, v169, v155[u] & v168[u]);
            LET(4, vbool, v170, CONVERT((vi32)in_x[u] < splat_i32(0), vbool));
            LET(4, vbool, v171, v169[u] & v170[u]);
            LET(4, vf32, v172, -v104[u]);
            LET(4, vf32, v173, select_f32(v171[u], v172[u], v104[u]));
            LET(4, vf32, v174, select_f32(v157[u], splat_f32(__builtin_nan("")), v173[u]));
            LET(4, vf32, v175, select_f32(v142[u], splat_f32(1.0f), v174[u]));
            EACH(4, v134[u] = select_f32(v133[u], v175[u], v134[u]));
        }
        EACH(4, v3[u] = select_f32(v1[u], v134[u], v3[u]));
    }
    EACH(4, out0[u] = v3[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_y_tile = operands[0];
    nf_operand in_x_tile = operands[1];
    nf_operand out0_tile = operands[2];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_y_at = in_y_tile.data + r * in_y_tile.row;
        char *in_x_at = in_x_tile.data + r * in_x_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_y_splat[4];
        if (!in_y_tile.step) {
            EACH(4, in_y_splat[u] = load_one_u32(in_y_at));
            in_y_at = (char *)in_y_splat;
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
            LET(4, vf32, in_y, load_f32(in_y_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_y_tile.step));
            LET(4, vf32, in_x, load_f32(in_x_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x_tile.step));
            step0_body(in_y, in_x, out0_edges[edge]);
        }
        in_y_at += start * in_y_tile.step;
        in_x_at += start * in_x_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_y, load_f32(in_y_at + u * LANES * 4));
            in_y_at += group * in_y_tile.step;
            LET(4, vf32, in_x, load_f32(in_x_at + u * LANES * 4));
            in_x_at += group * in_x_tile.step;
            step0_body(in_y, in_x, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0},
    },
};

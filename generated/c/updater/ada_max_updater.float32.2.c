/* step_size(float32, float32, None, int64, float32) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_40fa82932a22.d24c7901.h"
INLINE void step0_body(const vf32 in_lr[4], const vi64 in_iteration[4], const vf32 in_beta1[4], const vf32 in_fallback[4], vf32 out0[4]) {
    LET(4, vf64, v1, widen_f32(in_lr[u]));
    LET(4, vf64, v2, CONVERT(in_iteration[u], vf64));
    LET(4, vf64, v3, v2[u] + splat_f64(1.0));
    LET(4, vbool, v4, CONVERT(v3[u] != splat_f64(2.0), vbool));
    LET(4, vf64, v5, widen_f32(in_beta1[u]));
    LET(4, vf64, v6, v5[u] * v5[u]);
    LET(4, vf64, v7, v6[u]);
    if (__builtin_expect(any(v4[0] | v4[1] | v4[2] | v4[3]), 0)) {
        LET(4, vbool, v8, CONVERT(v3[u] == splat_f64(3.0), vbool));
        LET(4, vbool, v9, CONVERT(v3[u] == splat_f64(0.5), vbool));
        LET(4, vbool, v10, v8[u] | v9[u]);
        LET(4, vbool, v11, CONVERT(splat_f64(0.0) < v5[u], vbool));
        LET(4, vbool, v12, ~v11[u]);
        LET(4, vu64, v13, (vu64)v5[u] & splat_u64(0x7fffffffffffffff));
        LET(4, vbool, v14, CONVERT(splat_f64(2.2250738585072014e-308) <= (vf64)v13[u], vbool));
        LET(4, vbool, v15, CONVERT((vf64)v13[u] < splat_f64(__builtin_inf()), vbool));
        LET(4, vbool, v16, v14[u] & v15[u]);
        LET(4, vbool, v17, ~v16[u]);
        LET(4, vu64, v18, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
        LET(4, vu64, v19, (vu64)(vf64)v13[u] + v18[u]);
        LET(4, vu64, v20, v19[u] >> 52);
        LET(4, vu64, v21, v20[u] | (vu64)splat_f64(4503599627370496.0));
        LET(4, vf64, v22, (vf64)v21[u] - splat_f64(4503599627371519.0));
        LET(4, vf64, v23, v22[u]);
        if (__builtin_expect(any(v17[0] | v17[1] | v17[2] | v17[3]), 0)) {
            LET(4, vbool, v24, CONVERT((vf64)v13[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(4, vf64, v25, (vf64)v13[u] * splat_f64(9007199254740992.0));
            LET(4, vf64, v26, select_f64(v24[u], v25[u], (vf64)v13[u]));
            LET(4, vu64, v27, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(4, vu64, v28, (vu64)v26[u] + v27[u]);
            LET(4, vu64, v29, v28[u] >> 52);
            LET(4, vu64, v30, v29[u] | (vu64)splat_f64(4503599627370496.0));
            LET(4, vf64, v31, (vf64)v30[u] - splat_f64(4503599627371519.0));
            LET(4, vf64, v32, v31[u] - splat_f64(53.0));
            LET(4, vf64, v33, select_f64(v24[u], v32[u], v31[u]));
            EACH(4, v23[u] = select_f64(v17[u], v33[u], v23[u]));
        }
        LET(4, vf64, v34, v23[u] * splat_f64(0.6931471805598903));
        LET(4, vu64, v35, v19[u] & splat_u64(0xfffffffffffff));
        LET(4, vu64, v36, v35[u] + (vu64)splat_f64(0.7071067811865476));
        LET(4, vf64, v37, (vf64)v36[u]);
        if (__builtin_expect(any(v17[0] | v17[1] | v17[2] | v17[3]), 0)) {
            LET(4, vbool, v38, CONVERT((vf64)v13[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(4, vf64, v39, (vf64)v13[u] * splat_f64(9007199254740992.0));
            LET(4, vf64, v40, select_f64(v38[u], v39[u], (vf64)v13[u]));
            LET(4, vu64, v41, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(4, vu64, v42, (vu64)v40[u] + v41[u]);
            LET(4, vu64, v43, v42[u] & splat_u64(0xfffffffffffff));
            LET(4, vu64, v44, v43[u] + (vu64)splat_f64(0.7071067811865476));
            EACH(4, v37[u] = select_f64(v17[u], (vf64)v44[u], v37[u]));
        }
        LET(4, vf64, v45, v37[u] - splat_f64(1.0));
        LET(4, vf64, v46, v37[u] + splat_f64(1.0));
        LET(4, vf64, v47, splat_f64(1.0) / v46[u]);
        LET(4, vf64, v48, v45[u] * v47[u]);
        LET(4, vf64, v49, v48[u] + v48[u]);
        LET(4, vf64, v50, v34[u] + v49[u]);
        LET(4, vf64, v51, v48[u] * v48[u]);
        LET(4, vf64, v52, v51[u] * v48[u]);
        LET(4, vf64, v53, v52[u] * splat_f64(0.6666666666666666));
        LET(4, vf64, v54, v50[u] + v53[u]);
        LET(4, vf64, v55, fma_f64(splat_f64(0.11981787055545837), v51[u], splat_f64(0.11675777245319977)));
        LET(4, vf64, v56, fma_f64(v55[u], v51[u], splat_f64(0.13336264638662962)));
        LET(4, vf64, v57, fma_f64(v56[u], v51[u], splat_f64(0.15384558425795655)));
        LET(4, vf64, v58, fma_f64(v57[u], v51[u], splat_f64(0.1818181884401913)));
        LET(4, vf64, v59, fma_f64(v58[u], v51[u], splat_f64(0.22222222217789642)));
        LET(4, vf64, v60, fma_f64(v59[u], v51[u], splat_f64(0.2857142857144384)));
        LET(4, vf64, v61, fma_f64(v60[u], v51[u], splat_f64(0.3999999999999998)));
        LET(4, vf64, v62, fma_f64(v61[u], v51[u], splat_f64(3.700743415417188e-17)));
        LET(4, vf64, v63, -v48[u]);
        LET(4, vf64, v64, fma_f64(v48[u], splat_f64(-2.0), v45[u]));
        LET(4, vf64, v65, fma_f64(v63[u], v45[u], v64[u]));
        LET(4, vf64, v66, v65[u] * v47[u]);
        LET(4, vf64, v67, fma_f64(v51[u], v51[u], v51[u]));
        LET(4, vf64, v68, fma_f64(v66[u], v67[u], v66[u]));
        LET(4, vf64, v69, -v51[u]);
        LET(4, vf64, v70, fma_f64(v48[u], v48[u], v69[u]));
        LET(4, vf64, v71, -v52[u]);
        LET(4, vf64, v72, fma_f64(v51[u], v48[u], v71[u]));
        LET(4, vf64, v73, fma_f64(v70[u], v48[u], v72[u]));
        LET(4, vf64, v74, -v53[u]);
        LET(4, vf64, v75, fma_f64(v52[u], splat_f64(0.6666666666666666), v74[u]));
        LET(4, vf64, v76, fma_f64(v73[u], splat_f64(0.6666666666666666), v75[u]));
        LET(4, vf64, v77, fma_f64(v68[u], splat_f64(2.0), v76[u]));
        LET(4, vf64, v78, fma_f64(v23[u], splat_f64(5.497923018708371e-14), v77[u]));
        LET(4, vf64, v79, v50[u] - v34[u]);
        LET(4, vf64, v80, v49[u] - v79[u]);
        LET(4, vf64, v81, v54[u] - v50[u]);
        LET(4, vf64, v82, v53[u] - v81[u]);
        LET(4, vf64, v83, v80[u] + v82[u]);
        LET(4, vf64, v84, v78[u] + v83[u]);
        LET(4, vf64, v85, fma_f64(v52[u], v62[u], v84[u]));
        LET(4, vf64, v86, v54[u] + v85[u]);
        LET(4, vf64, v87, v86[u]);
        if (__builtin_expect(any(v17[0] | v17[1] | v17[2] | v17[3]), 0)) {
            LET(4, vbool, v88, CONVERT(splat_f64(0.0) < (vf64)v13[u], vbool));
            LET(4, vbool, v89, CONVERT((vf64)v13[u] < splat_f64(__builtin_inf()), vbool));
            LET(4, vf64, v90, select_f64(v89[u], v86[u], (vf64)v13[u]));
            LET(4, vbool, v91, CONVERT((vf64)v13[u] == splat_f64(0.0), vbool));
            LET(4, vf64, v92, select_f64(v91[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
            LET(4, vf64, v93, select_f64(v88[u], v90[u], v92[u]));
            EACH(4, v87[u] = select_f64(v17[u], v93[u], v87[u]));
        }
        LET(4, vf64, v94, v87[u] * v3[u]);
        LET(4, vu64, v95, (vu64)v94[u] & splat_u64(0x7fffffffffffffff));
        LET(4, vbool, v96, CONVERT((vf64)v95[u] < splat_f64(707.7032713517042), vbool));
        LET(4, vbool, v97, ~v96[u]);
        LET(4, vf64, v98, fma_f64(v94[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(4, vf64, v99, v98[u] - splat_f64(6755399441055744.0));
        LET(4, vf64, v100, fma_f64(v99[u], splat_f64(-0.6931471805598903), v94[u]));
        LET(4, vf64, v101, fma_f64(v99[u], splat_f64(-5.497923018708371e-14), v100[u]));
        LET(4, vf64, v102, v86[u] - v54[u]);
        LET(4, vf64, v103, v85[u] - v102[u]);
        LET(4, vf64, v104, -v94[u]);
        LET(4, vf64, v105, fma_f64(v87[u], v3[u], v104[u]));
        LET(4, vf64, v106, fma_f64(v103[u], v3[u], v105[u]));
        LET(4, vf64, v107, v101[u] + v106[u]);
        LET(4, vf64, v108, fma_f64(splat_f64(2.5063253016614772e-08), v107[u], splat_f64(2.762592508191306e-07)));
        LET(4, vf64, v109, fma_f64(v108[u], v107[u], splat_f64(2.7557372217298412e-06)));
        LET(4, vf64, v110, fma_f64(v109[u], v107[u], splat_f64(2.480150552297443e-05)));
        LET(4, vf64, v111, fma_f64(v110[u], v107[u], splat_f64(0.00019841269766863987)));
        LET(4, vf64, v112, fma_f64(v111[u], v107[u], splat_f64(0.001388888893145565)));
        LET(4, vf64, v113, fma_f64(v112[u], v107[u], splat_f64(0.00833333333336186)));
        LET(4, vf64, v114, fma_f64(v113[u], v107[u], splat_f64(0.04166666666657612)));
        LET(4, vf64, v115, fma_f64(v114[u], v107[u], splat_f64(0.16666666666666646)));
        LET(4, vf64, v116, fma_f64(v115[u], v107[u], splat_f64(0.5000000000000006)));
        LET(4, vf64, v117, fma_f64(v116[u], v107[u], splat_f64(1.0)));
        LET(4, vf64, v118, fma_f64(v117[u], v107[u], splat_f64(1.0)));
        LET(4, vu64, v119, (vu64)v98[u] << 52);
        LET(4, vu64, v120, (vu64)v118[u] + v119[u]);
        LET(4, vf64, v121, (vf64)v120[u]);
        if (__builtin_expect(any(v97[0] | v97[1] | v97[2] | v97[3]), 0)) {
            EACH(4, v121[u] = select_f64(v97[u], rare_3a7b188ecc2a(v94[u], v106[u]), v121[u]));
        }
        LET(4, vbool, v122, CONVERT(v121[u] != v121[u], vbool));
        LET(4, vbool, v123, v12[u] | v122[u]);
        LET(4, vf64, v124, v121[u]);
        if (__builtin_expect(any(v123[0] | v123[1] | v123[2] | v123[3]), 0)) {
            EACH(4, v124[u] = select_f64(v123[u], rare_40fa82932a22(v3[u], v5[u], v121[u]), v124[u]));
        }
        LET(4, vf64, v125, v124[u]);
        if (__builtin_expect(any(v10[0] | v10[1] | v10[2] | v10[3]), 0)) {
            LET(4, vbool, v126, CONVERT(v3[u] == splat_f64(3.0), vbool));
            LET(4, vf64, v127, v6[u] * v5[u]);
            LET(4, vbool, v128, CONVERT(v5[u] == splat_f64(-__builtin_inf()), vbool));
            LET(4, vf64, v129, sqrt_f64(v5[u]));
            LET(4, vf64, v130, v129[u] + splat_f64(0.0));
            LET(4, vf64, v131, select_f64(v128[u], splat_f64(__builtin_inf()), v130[u]));
            LET(4, vf64, v132, select_f64(v126[u], v127[u], v131[u]));
            EACH(4, v125[u] = select_f64(v10[u], v132[u], v125[u]));
        }
        EACH(4, v7[u] = select_f64(v4[u], v125[u], v7[u]));
    }
    LET(4, vf64, v133, splat_f64(1.0) - v7[u]);
    LET(4, vf64, v134, v1[u] / v133[u]);
    LET(4, vf32, v135, CONVERT(v134[u], vf32));
    LET(4, vbool, v136, CONVERT(v135[u] != splat_f32(0.0f), vbool));
    LET(4, vu32, v137, (vu32)v135[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v138, CONVERT((vf32)v137[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v139, v136[u] & v138[u]);
    LET(4, vf32, v140, select_f32(v139[u], v135[u], in_fallback[u]));
    EACH(4, out0[u] = v140[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu64 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u64(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[4], z0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, x0, load_f32(x0_at + MIN(edge * end + u * LANES, tile.n - LANES) * x0_tile.step));
            LET(4, vi64, x1, load_i64(x1_at + MIN(edge * end + u * LANES, tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + MIN(edge * end + u * LANES, tile.n - LANES) * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0_edges[edge]);
        }
        x0_at += start * x0_tile.step;
        x1_at += start * x1_tile.step;
        x2_at += start * x2_tile.step;
        x3_at += start * x3_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
            x0_at += group * x0_tile.step;
            LET(4, vi64, x1, load_i64(x1_at + u * LANES * 8));
            x1_at += group * x1_tile.step;
            LET(4, vf32, x2, load_f32(x2_at + u * LANES * 4));
            x2_at += group * x2_tile.step;
            LET(4, vf32, x3, load_f32(x3_at + u * LANES * 4));
            x3_at += group * x3_tile.step;
            STEP(body)(x0, x1, x2, x3, z0);
            if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 40,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {8, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){0, 2, 1, 3, 4}, step0_run},
    },
};

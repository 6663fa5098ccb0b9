/* step_size(float32, float32, None, int64, None) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_40fa82932a22.d24c7901.h"
INLINE void step0_body(const vf32 in_lr[2], const vi64 in_iteration[2], const vf32 in_beta1[2], vf32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_lr[u]));
    LET(2, vf64, v2, CONVERT(in_iteration[u], vf64));
    LET(2, vf64, v3, v2[u] + splat_f64(1.0));
    LET(2, vbool, v4, CONVERT(v3[u] != splat_f64(2.0), vbool));
    LET(2, vf64, v5, widen_f32(in_beta1[u]));
    LET(2, vf64, v6, v5[u] * v5[u]);
    LET(2, vf64, v7, v6[u]);
    if (__builtin_expect(any(v4[0] | v4[1]), 0)) {
        LET(2, vbool, v8, CONVERT(v3[u] == splat_f64(3.0), vbool));
        LET(2, vbool, v9, CONVERT(v3[u] == splat_f64(0.5), vbool));
        LET(2, vbool, v10, v8[u] | v9[u]);
        LET(2, vbool, v11, CONVERT(splat_f64(0.0) < v5[u], vbool));
        LET(2, vbool, v12, ~v11[u]);
        LET(2, vu64, v13, (vu64)v5[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vu64, v14, (vu64)(vf64)v13[u] + splat_u64(0x10000000000000));
        LET(2, vbool, v15, CONVERT((vi64)v14[u] < splat_i64(0x20000000000000), vbool));
        LET(2, vu64, v16, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
        LET(2, vu64, v17, (vu64)(vf64)v13[u] + v16[u]);
        LET(2, vu64, v18, v17[u] >> 52);
        LET(2, vu64, v19, v18[u] | (vu64)splat_f64(4503599627370496.0));
        LET(2, vf64, v20, (vf64)v19[u] - splat_f64(4503599627371519.0));
        LET(2, vf64, v21, v20[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v22, CONVERT((vf64)v13[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(2, vf64, v23, (vf64)v13[u] * splat_f64(9007199254740992.0));
            LET(2, vf64, v24, select_f64(v22[u], v23[u], (vf64)v13[u]));
            LET(2, vu64, v25, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v26, (vu64)v24[u] + v25[u]);
            LET(2, vu64, v27, v26[u] >> 52);
            LET(2, vu64, v28, v27[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v29, (vf64)v28[u] - splat_f64(4503599627371519.0));
            LET(2, vf64, v30, v29[u] - splat_f64(53.0));
            LET(2, vf64, v31, select_f64(v22[u], v30[u], v29[u]));
            EACH(2, v21[u] = select_f64(v15[u], v31[u], v21[u]));
        }
        LET(2, vf64, v32, v21[u] * splat_f64(0.6931471805598903));
        LET(2, vu64, v33, v17[u] & splat_u64(0xfffffffffffff));
        LET(2, vu64, v34, v33[u] + (vu64)splat_f64(0.7071067811865476));
        LET(2, vf64, v35, (vf64)v34[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v36, CONVERT((vf64)v13[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(2, vf64, v37, (vf64)v13[u] * splat_f64(9007199254740992.0));
            LET(2, vf64, v38, select_f64(v36[u], v37[u], (vf64)v13[u]));
            LET(2, vu64, v39, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v40, (vu64)v38[u] + v39[u]);
            LET(2, vu64, v41, v40[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v42, v41[u] + (vu64)splat_f64(0.7071067811865476));
            EACH(2, v35[u] = select_f64(v15[u], (vf64)v42[u], v35[u]));
        }
        LET(2, vf64, v43, v35[u] - splat_f64(1.0));
        LET(2, vf64, v44, v35[u] + splat_f64(1.0));
        LET(2, vf64, v45, splat_f64(1.0) / v44[u]);
        LET(2, vf64, v46, v43[u] * v45[u]);
        LET(2, vf64, v47, v46[u] + v46[u]);
        LET(2, vf64, v48, v32[u] + v47[u]);
        LET(2, vf64, v49, v46[u] * v46[u]);
        LET(2, vf64, v50, v49[u] * v46[u]);
        LET(2, vf64, v51, v50[u] * splat_f64(0.6666666666666666));
        LET(2, vf64, v52, v48[u] + v51[u]);
        LET(2, vf64, v53, fma_f64(splat_f64(0.11981787055545837), v49[u], splat_f64(0.11675777245319977)));
        LET(2, vf64, v54, fma_f64(v53[u], v49[u], splat_f64(0.13336264638662962)));
        LET(2, vf64, v55, fma_f64(v54[u], v49[u], splat_f64(0.15384558425795655)));
        LET(2, vf64, v56, fma_f64(v55[u], v49[u], splat_f64(0.1818181884401913)));
        LET(2, vf64, v57, fma_f64(v56[u], v49[u], splat_f64(0.22222222217789642)));
        LET(2, vf64, v58, fma_f64(v57[u], v49[u], splat_f64(0.2857142857144384)));
        LET(2, vf64, v59, fma_f64(v58[u], v49[u], splat_f64(0.3999999999999998)));
        LET(2, vf64, v60, fma_f64(v59[u], v49[u], splat_f64(3.700743415417188e-17)));
        LET(2, vf64, v61, -v46[u]);
        LET(2, vf64, v62, fma_f64(v46[u], splat_f64(-2.0), v43[u]));
        LET(2, vf64, v63, fma_f64(v61[u], v43[u], v62[u]));
        LET(2, vf64, v64, v63[u] * v45[u]);
        LET(2, vf64, v65, fma_f64(v49[u], v49[u], v49[u]));
        LET(2, vf64, v66, fma_f64(v64[u], v65[u], v64[u]));
        LET(2, vf64, v67, -v49[u]);
        LET(2, vf64, v68, fma_f64(v46[u], v46[u], v67[u]));
        LET(2, vf64, v69, -v50[u]);
        LET(2, vf64, v70, fma_f64(v49[u], v46[u], v69[u]));
        LET(2, vf64, v71, fma_f64(v68[u], v46[u], v70[u]));
        LET(2, vf64, v72, -v51[u]);
        LET(2, vf64, v73, fma_f64(v50[u], splat_f64(0.6666666666666666), v72[u]));
        LET(2, vf64, v74, fma_f64(v71[u], splat_f64(0.6666666666666666), v73[u]));
        LET(2, vf64, v75, fma_f64(v66[u], splat_f64(2.0), v74[u]));
        LET(2, vf64, v76, fma_f64(v21[u], splat_f64(5.497923018708371e-14), v75[u]));
        LET(2, vf64, v77, v48[u] - v32[u]);
        LET(2, vf64, v78, v47[u] - v77[u]);
        LET(2, vf64, v79, v52[u] - v48[u]);
        LET(2, vf64, v80, v51[u] - v79[u]);
        LET(2, vf64, v81, v78[u] + v80[u]);
        LET(2, vf64, v82, v76[u] + v81[u]);
        LET(2, vf64, v83, fma_f64(v50[u], v60[u], v82[u]));
        LET(2, vf64, v84, v52[u] + v83[u]);
        LET(2, vf64, v85, v84[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v86, CONVERT(splat_f64(0.0) < (vf64)v13[u], vbool));
            LET(2, vbool, v87, CONVERT((vf64)v13[u] < splat_f64(__builtin_inf()), vbool));
            LET(2, vf64, v88, select_f64(v87[u], v84[u], (vf64)v13[u]));
            LET(2, vbool, v89, CONVERT((vf64)v13[u] == splat_f64(0.0), vbool));
            LET(2, vf64, v90, select_f64(v89[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
            LET(2, vf64, v91, select_f64(v86[u], v88[u], v90[u]));
            EACH(2, v85[u] = select_f64(v15[u], v91[u], v85[u]));
        }
        LET(2, vf64, v92, v85[u] * v3[u]);
        LET(2, vu64, v93, (vu64)v92[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v94, CONVERT((vf64)v93[u] < splat_f64(707.7032713517042), vbool));
        LET(2, vbool, v95, ~v94[u]);
        LET(2, vf64, v96, fma_f64(v92[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(2, vf64, v97, v96[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v98, fma_f64(v97[u], splat_f64(-0.6931471805598903), v92[u]));
        LET(2, vf64, v99, fma_f64(v97[u], splat_f64(-5.497923018708371e-14), v98[u]));
        LET(2, vf64, v100, v84[u] - v52[u]);
        LET(2, vf64, v101, v83[u] - v100[u]);
        LET(2, vf64, v102, -v92[u]);
        LET(2, vf64, v103, fma_f64(v85[u], v3[u], v102[u]));
        LET(2, vf64, v104, fma_f64(v101[u], v3[u], v103[u]));
        LET(2, vf64, v105, v99[u] + v104[u]);
        LET(2, vf64, v106, fma_f64(splat_f64(2.5063253016614772e-08), v105[u], splat_f64(2.762592508191306e-07)));
        LET(2, vf64, v107, fma_f64(v106[u], v105[u], splat_f64(2.7557372217298412e-06)));
        LET(2, vf64, v108, fma_f64(v107[u], v105[u], splat_f64(2.480150552297443e-05)));
        LET(2, vf64, v109, fma_f64(v108[u], v105[u], splat_f64(0.00019841269766863987)));
        LET(2, vf64, v110, fma_f64(v109[u], v105[u], splat_f64(0.001388888893145565)));
        LET(2, vf64, v111, fma_f64(v110[u], v105[u], splat_f64(0.00833333333336186)));
        LET(2, vf64, v112, fma_f64(v111[u], v105[u], splat_f64(0.04166666666657612)));
        LET(2, vf64, v113, fma_f64(v112[u], v105[u], splat_f64(0.16666666666666646)));
        LET(2, vf64, v114, fma_f64(v113[u], v105[u], splat_f64(0.5000000000000006)));
        LET(2, vf64, v115, fma_f64(v114[u], v105[u], splat_f64(1.0)));
        LET(2, vf64, v116, fma_f64(v115[u], v105[u], splat_f64(1.0)));
        LET(2, vu64, v117, (vu64)v96[u] << 52);
        LET(2, vu64, v118, (vu64)v116[u] + v117[u]);
        LET(2, vf64, v119, (vf64)v118[u]);
        if (__builtin_expect(any(v95[0] | v95[1]), 0)) {
            EACH(2, v119[u] = select_f64(v95[u], rare_3a7b188ecc2a(v92[u], v104[u]), v119[u]));
        }
        LET(2, vbool, v120, CONVERT(v119[u] != v119[u], vbool));
        LET(2, vbool, v121, v12[u] | v120[u]);
        LET(2, vf64, v122, v119[u]);
        if (__builtin_expect(any(v121[0] | v121[1]), 0)) {
            EACH(2, v122[u] = select_f64(v121[u], rare_40fa82932a22(v3[u], v5[u], v119[u]), v122[u]));
        }
        LET(2, vf64, v123, v122[u]);
        if (__builtin_expect(any(v10[0] | v10[1]), 0)) {
            LET(2, vbool, v124, CONVERT(v3[u] == splat_f64(3.0), vbool));
            LET(2, vf64, v125, v6[u] * v5[u]);
            LET(2, vbool, v126, CONVERT(v5[u] == splat_f64(-__builtin_inf()), vbool));
            LET(2, vf64, v127, sqrt_f64(v5[u]));
            LET(2, vf64, v128, v127[u] + splat_f64(0.0));
            LET(2, vf64, v129, select_f64(v126[u], splat_f64(__builtin_inf()), v128[u]));
            LET(2, vf64, v130, select_f64(v124[u], v125[u], v129[u]));
            EACH(2, v123[u] = select_f64(v10[u], v130[u], v123[u]));
        }
        EACH(2, v7[u] = select_f64(v4[u], v123[u], v7[u]));
    }
    LET(2, vf64, v131, splat_f64(1.0) - v7[u]);
    LET(2, vf64, v132, v1[u] / v131[u]);
    LET(2, vf32, v133, CONVERT(v132[u], vf32));
    EACH(2, out0[u] = v133[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand z0_tile = operands[3];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[2];
        if (!x0_tile.step) {
            EACH(2, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu64 x1_splat[2];
        if (!x1_tile.step) {
            EACH(2, x1_splat[u] = load_one_u64(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[2];
        if (!x2_tile.step) {
            EACH(2, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[2], z0_edges[2][2];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(2, vf32, x0, load_f32(x0_at + MIN(edge * end + u * LANES, tile.n - LANES) * x0_tile.step));
            LET(2, vi64, x1, load_i64(x1_at + MIN(edge * end + u * LANES, tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, z0_edges[edge]);
        }
        x0_at += start * x0_tile.step;
        x1_at += start * x1_tile.step;
        x2_at += start * x2_tile.step;
        for (int64_t i = start; i < end; i += group) {
            if (__builtin_expect(!!tile.ahead, 0))
                for (int k = 0; k < 3; k++) fetch_ahead(tile.ahead + k, r, i, group);
            LET(2, vf32, x0, load_f32(x0_at + u * LANES * 4));
            x0_at += group * x0_tile.step;
            LET(2, vi64, x1, load_i64(x1_at + u * LANES * 8));
            x1_at += group * x1_tile.step;
            LET(2, vf32, x2, load_f32(x2_at + u * LANES * 4));
            x2_at += group * x2_tile.step;
            STEP(body)(x0, x1, x2, z0);
            if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(2, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 230,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {8, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){0, 2, 1, 3}, step0_run},
    },
};

/* step_size(float32, float32, None, int64, None) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_55a903de4626.2d1189e7.h"
INLINE void step0_body(const vf32 in_lr[2], const vi64 in_iteration[2], const vf32 in_beta1[2], vf32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_lr[u]));
    LET(2, vf64, v2, CONVERT(in_iteration[u], vf64));
    LET(2, vf64, v3, v2[u] + splat_f64(1.0));
    LET(2, vbool, v4, CONVERT(v3[u] != splat_f64(2.0), vbool));
    LET(2, vf64, v5, widen_f32(in_beta1[u]));
    LET(2, vf64, v6, v5[u] * v5[u]);
    LET(2, vf64, v7, splat_f64(0.0));
    if (any(v4[0] | v4[1])) {
        LET(2, vbool, v8, CONVERT(v3[u] != splat_f64(3.0), vbool));
        LET(2, vf64, v9, v6[u] * v5[u]);
        LET(2, vf64, v10, splat_f64(0.0));
        if (any(v8[0] | v8[1])) {
            LET(2, vu64, v11, (vu64)v5[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vu64, v12, (vu64)(vf64)v11[u] + splat_u64(0x10000000000000));
            LET(2, vbool, v13, CONVERT((vi64)v12[u] < splat_i64(0x20000000000000), vbool));
            LET(2, vu64, v14, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v15, (vu64)(vf64)v11[u] + v14[u]);
            LET(2, vu64, v16, v15[u] >> 52);
            LET(2, vu64, v17, v16[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v18, (vf64)v17[u] - splat_f64(4503599627371519.0));
            LET(2, vf64, v19, v18[u] * splat_f64(0.6931471805598903));
            LET(2, vu64, v20, v15[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v21, v20[u] + (vu64)splat_f64(0.7071067811865476));
            LET(2, vf64, v22, (vf64)v21[u] - splat_f64(1.0));
            LET(2, vf64, v23, (vf64)v21[u] + splat_f64(1.0));
            LET(2, vf64, v24, splat_f64(1.0) / v23[u]);
            LET(2, vf64, v25, v22[u] * v24[u]);
            LET(2, vf64, v26, v25[u] + v25[u]);
            LET(2, vf64, v27, v19[u] + v26[u]);
            LET(2, vf64, v28, v25[u] * v25[u]);
            LET(2, vf64, v29, v28[u] * v25[u]);
            LET(2, vf64, v30, v29[u] * splat_f64(0.6666666666666666));
            LET(2, vf64, v31, v27[u] + v30[u]);
            LET(2, vf64, v32, fma_f64(splat_f64(0.11981787055545837), v28[u], splat_f64(0.11675777245319977)));
            LET(2, vf64, v33, fma_f64(v32[u], v28[u], splat_f64(0.13336264638662962)));
            LET(2, vf64, v34, fma_f64(v33[u], v28[u], splat_f64(0.15384558425795655)));
            LET(2, vf64, v35, fma_f64(v34[u], v28[u], splat_f64(0.1818181884401913)));
            LET(2, vf64, v36, fma_f64(v35[u], v28[u], splat_f64(0.22222222217789642)));
            LET(2, vf64, v37, fma_f64(v36[u], v28[u], splat_f64(0.2857142857144384)));
            LET(2, vf64, v38, fma_f64(v37[u], v28[u], splat_f64(0.3999999999999998)));
            LET(2, vf64, v39, fma_f64(v38[u], v28[u], splat_f64(3.700743415417188e-17)));
            LET(2, vf64, v40, -v25[u]);
            LET(2, vf64, v41, fma_f64(v25[u], splat_f64(-2.0), v22[u]));
            LET(2, vf64, v42, fma_f64(v40[u], v22[u], v41[u]));
            LET(2, vf64, v43, v42[u] * v24[u]);
            LET(2, vf64, v44, fma_f64(v28[u], v28[u], v28[u]));
            LET(2, vf64, v45, fma_f64(v43[u], v44[u], v43[u]));
            LET(2, vf64, v46, -v28[u]);
            LET(2, vf64, v47, fma_f64(v25[u], v25[u], v46[u]));
            LET(2, vf64, v48, -v29[u]);
            LET(2, vf64, v49, fma_f64(v28[u], v25[u], v48[u]));
            LET(2, vf64, v50, fma_f64(v47[u], v25[u], v49[u]));
            LET(2, vf64, v51, -v30[u]);
            LET(2, vf64, v52, fma_f64(v29[u], splat_f64(0.6666666666666666), v51[u]));
            LET(2, vf64, v53, fma_f64(v50[u], splat_f64(0.6666666666666666), v52[u]));
            LET(2, vf64, v54, fma_f64(v45[u], splat_f64(2.0), v53[u]));
            LET(2, vf64, v55, fma_f64(v18[u], splat_f64(5.497923018708371e-14), v54[u]));
            LET(2, vf64, v56, v27[u] - v19[u]);
            LET(2, vf64, v57, v26[u] - v56[u]);
            LET(2, vf64, v58, v31[u] - v27[u]);
            LET(2, vf64, v59, v30[u] - v58[u]);
            LET(2, vf64, v60, v57[u] + v59[u]);
            LET(2, vf64, v61, v55[u] + v60[u]);
            LET(2, vf64, v62, fma_f64(v29[u], v39[u], v61[u]));
            LET(2, vf64, v63, v31[u] + v62[u]);
            LET(2, vf64, v64, v63[u] * v3[u]);
            LET(2, vu64, v65, (vu64)v64[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vbool, v66, CONVERT((vf64)v65[u] < splat_f64(707.7032713517042), vbool));
            LET(2, vbool, v67, ~v66[u]);
            LET(2, vbool, v68, v13[u] | v67[u]);
            LET(2, vbool, v69, CONVERT(v5[u] < splat_f64(0.0), vbool));
            LET(2, vbool, v70, v68[u] | v69[u]);
            LET(2, vbool, v71, CONVERT(v3[u] == splat_f64(2.0), vbool));
            LET(2, vbool, v72, CONVERT(v3[u] == splat_f64(3.0), vbool));
            LET(2, vbool, v73, v71[u] | v72[u]);
            LET(2, vbool, v74, CONVERT(v3[u] == splat_f64(0.5), vbool));
            LET(2, vbool, v75, v73[u] | v74[u]);
            LET(2, vbool, v76, v70[u] | v75[u]);
            LET(2, vf64, v77, fma_f64(v64[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
            LET(2, vf64, v78, v77[u] - splat_f64(6755399441055744.0));
            LET(2, vf64, v79, fma_f64(v78[u], splat_f64(-0.6931471805598903), v64[u]));
            LET(2, vf64, v80, fma_f64(v78[u], splat_f64(-5.497923018708371e-14), v79[u]));
            LET(2, vf64, v81, v63[u] - v31[u]);
            LET(2, vf64, v82, v62[u] - v81[u]);
            LET(2, vf64, v83, -v64[u]);
            LET(2, vf64, v84, fma_f64(v63[u], v3[u], v83[u]));
            LET(2, vf64, v85, fma_f64(v82[u], v3[u], v84[u]));
            LET(2, vf64, v86, v80[u] + v85[u]);
            LET(2, vf64, v87, fma_f64(splat_f64(2.5063253016614772e-08), v86[u], splat_f64(2.762592508191306e-07)));
            LET(2, vf64, v88, fma_f64(v87[u], v86[u], splat_f64(2.7557372217298412e-06)));
            LET(2, vf64, v89, fma_f64(v88[u], v86[u], splat_f64(2.480150552297443e-05)));
            LET(2, vf64, v90, fma_f64(v89[u], v86[u], splat_f64(0.00019841269766863987)));
            LET(2, vf64, v91, fma_f64(v90[u], v86[u], splat_f64(0.001388888893145565)));
            LET(2, vf64, v92, fma_f64(v91[u], v86[u], splat_f64(0.00833333333336186)));
            LET(2, vf64, v93, fma_f64(v92[u], v86[u], splat_f64(0.04166666666657612)));
            LET(2, vf64, v94, fma_f64(v93[u], v86[u], splat_f64(0.16666666666666646)));
            LET(2, vf64, v95, fma_f64(v94[u], v86[u], splat_f64(0.5000000000000006)));
            LET(2, vf64, v96, fma_f64(v95[u], v86[u], splat_f64(1.0)));
            LET(2, vf64, v97, fma_f64(v96[u], v86[u], splat_f64(1.0)));
            LET(2, vu64, v98, (vu64)v77[u] << 52);
            LET(2, vu64, v99, (vu64)v97[u] + v98[u]);
            LET(2, vf64, v100, (vf64)v99[u]);
            if (__builtin_expect(any(v76[0] | v76[1]), 0)) {
                LET(2, vbool, v101, CONVERT(v3[u] == splat_f64(2.0), vbool));
                LET(2, vbool, v102, CONVERT(v3[u] == splat_f64(3.0), vbool));
                LET(2, vf64, v103, v6[u] * v5[u]);
                LET(2, vbool, v104, CONVERT(v5[u] == splat_f64(-__builtin_inf()), vbool));
                LET(2, vf64, v105, sqrt_f64(v5[u]));
                LET(2, vf64, v106, v105[u] + splat_f64(0.0));
                LET(2, vf64, v107, select_f64(v104[u], splat_f64(__builtin_inf()), v106[u]));
                LET(2, vf64, v108, select_f64(v102[u], v103[u], v107[u]));
                LET(2, vf64, v109, select_f64(v101[u], v6[u], v108[u]));
                LET(2, vf64, v110, v109[u]);
                if (__builtin_expect(any(v70[0] | v70[1]), 0)) {
                    LET(2, vbool, v111, CONVERT(v3[u] == splat_f64(0.0), vbool));
                    LET(2, vbool, v112, CONVERT(v5[u] == splat_f64(1.0), vbool));
                    LET(2, vbool, v113, v111[u] | v112[u]);
                    LET(2, vbool, v114, CONVERT(v5[u] == splat_f64(-1.0), vbool));
                    LET(2, vu64, v115, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v116, CONVERT((vf64)v115[u] == splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v117, v114[u] & v116[u]);
                    LET(2, vbool, v118, v113[u] | v117[u]);
                    LET(2, vbool, v119, CONVERT(v5[u] < splat_f64(0.0), vbool));
                    LET(2, vu64, v120, (vu64)v5[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v121, CONVERT((vf64)v120[u] < splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v122, v119[u] & v121[u]);
                    LET(2, vf64, v123, rint_f64(v3[u]));
                    LET(2, vbool, v124, CONVERT(v123[u] == v3[u], vbool));
                    LET(2, vbool, v125, ~v124[u]);
                    LET(2, vbool, v126, v122[u] & v125[u]);
                    LET(2, vf64, v127, v3[u] * splat_f64(0.5));
                    LET(2, vf64, v128, rint_f64(v127[u]));
                    LET(2, vf64, v129, v3[u] * splat_f64(0.5));
                    LET(2, vbool, v130, CONVERT(v128[u] != v129[u], vbool));
                    LET(2, vbool, v131, v124[u] & v130[u]);
                    LET(2, vbool, v132, CONVERT((vi64)v5[u] < splat_i64(0), vbool));
                    LET(2, vbool, v133, v131[u] & v132[u]);
                    LET(2, vf64, v134, (vf64)v99[u]);
                    if (__builtin_expect(any(v68[0] | v68[1]), 0)) {
                        LET(2, vbool, v135, CONVERT(splat_f64(0.0) < (vf64)v11[u], vbool));
                        LET(2, vbool, v136, CONVERT((vf64)v11[u] < splat_f64(2.2250738585072014e-308), vbool));
                        LET(2, vbool, v137, v135[u] & v136[u]);
                        LET(2, vbool, v138, CONVERT(splat_f64(0.0) < (vf64)v11[u], vbool));
                        LET(2, vbool, v139, CONVERT((vf64)v11[u] < splat_f64(__builtin_inf()), vbool));
                        LET(2, vf64, v140, select_f64(v139[u], v63[u], (vf64)v11[u]));
                        LET(2, vbool, v141, CONVERT((vf64)v11[u] == splat_f64(0.0), vbool));
                        LET(2, vf64, v142, select_f64(v141[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
                        LET(2, vf64, v143, select_f64(v138[u], v140[u], v142[u]));
                        LET(2, vf64, v144, v143[u] * v3[u]);
                        LET(2, vf64, v145, larger_f64(splat_f64(-1061.5549070275563), v144[u]));
                        LET(2, vf64, v146, smaller_f64(splat_f64(1061.5549070275563), v145[u]));
                        LET(2, vf64, v147, fma_f64(v146[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v148, v147[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v149, fma_f64(v148[u], splat_f64(-0.6931471805598903), v146[u]));
                        LET(2, vf64, v150, fma_f64(v148[u], splat_f64(-5.497923018708371e-14), v149[u]));
                        LET(2, vu64, v151, (vu64)v144[u] & splat_u64(0x7fffffffffffffff));
                        LET(2, vbool, v152, CONVERT((vf64)v151[u] < splat_f64(1061.5549070275563), vbool));
                        LET(2, vf64, v153, select_f64(v152[u], v85[u], splat_f64(0.0)));
                        LET(2, vf64, v154, v150[u] + v153[u]);
                        LET(2, vf64, v155, fma_f64(splat_f64(2.5063253016614772e-08), v154[u], splat_f64(2.762592508191306e-07)));
                        LET(2, vf64, v156, fma_f64(v155[u], v154[u], splat_f64(2.7557372217298412e-06)));
                        LET(2, vf64, v157, fma_f64(v156[u], v154[u], splat_f64(2.480150552297443e-05)));
                        LET(2, vf64, v158, fma_f64(v157[u], v154[u], splat_f64(0.00019841269766863987)));
                        LET(2, vf64, v159, fma_f64(v158[u], v154[u], splat_f64(0.001388888893145565)));
                        LET(2, vf64, v160, fma_f64(v159[u], v154[u], splat_f64(0.00833333333336186)));
                        LET(2, vf64, v161, fma_f64(v160[u], v154[u], splat_f64(0.04166666666657612)));
                        LET(2, vf64, v162, fma_f64(v161[u], v154[u], splat_f64(0.16666666666666646)));
                        LET(2, vf64, v163, fma_f64(v162[u], v154[u], splat_f64(0.5000000000000006)));
                        LET(2, vf64, v164, fma_f64(v163[u], v154[u], splat_f64(1.0)));
                        LET(2, vf64, v165, fma_f64(v164[u], v154[u], splat_f64(1.0)));
                        LET(2, vf64, v166, larger_f64(v148[u], splat_f64(-2044.0)));
                        LET(2, vf64, v167, smaller_f64(v166[u], splat_f64(2044.0)));
                        LET(2, vf64, v168, fma_f64(v167[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v169, v168[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v170, v169[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v171, (vu64)v170[u] << 52);
                        LET(2, vf64, v172, v165[u] * (vf64)v171[u]);
                        LET(2, vf64, v173, v167[u] - v169[u]);
                        LET(2, vf64, v174, v173[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v175, (vu64)v174[u] << 52);
                        LET(2, vf64, v176, v172[u] * (vf64)v175[u]);
                        LET(2, vf64, v177, v176[u]);
                        if (__builtin_expect(any(v137[0] | v137[1]), 0)) {
                            EACH(2, v177[u] = select_f64(v137[u], rare_55a903de4626((vf64)v11[u], v3[u]), v177[u]));
                        }
                        EACH(2, v134[u] = select_f64(v68[u], v177[u], v134[u]));
                    }
                    LET(2, vf64, v178, -v134[u]);
                    LET(2, vf64, v179, select_f64(v133[u], v178[u], v134[u]));
                    LET(2, vf64, v180, select_f64(v126[u], splat_f64(__builtin_nan("")), v179[u]));
                    LET(2, vf64, v181, select_f64(v118[u], splat_f64(1.0), v180[u]));
                    LET(2, vf64, v182, select_f64(v75[u], v109[u], v181[u]));
                    EACH(2, v110[u] = select_f64(v70[u], v182[u], v110[u]));
                }
                EACH(2, v100[u] = select_f64(v76[u], v110[u], v100[u]));
            }
            EACH(2, v10[u] = v100[u]);
        } else {
            EACH(2, v10[u] = v9[u]);
        }
        EACH(2, v7[u] = v10[u]);
    } else {
        EACH(2, v7[u] = v6[u]);
    }
    LET(2, vf64, v183, splat_f64(1.0) - v7[u]);
    LET(2, vf64, v184, v1[u] / v183[u]);
    LET(2, vf32, v185, CONVERT(v184[u], vf32));
    EACH(2, out0[u] = v185[u]);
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
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[2], z0_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(2, vi64, x1, load_i64(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 3; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(2, vi64, x1, load_i64(x1_next + u * LANES * 8));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    STEP(body)(x0, x1, x2, z0);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(2, vi64, x1, load_i64(x1_at + i * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            STEP(body)(x0, x1, x2, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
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

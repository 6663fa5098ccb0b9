/* step_size(float32, float32, float32, int64, float32) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_55a903de4626.2d1189e7.h"
INLINE void step0_body(const vf32 in_lr[2], const vi64 in_iteration[2], const vf32 in_beta1[2], const vf32 in_beta2[2], const vf32 in_fallback[2], vf32 out0[2]) {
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
    LET(2, vf64, v185, CONVERT(in_iteration[u], vf64));
    LET(2, vf64, v186, v185[u] + splat_f64(1.0));
    LET(2, vbool, v187, CONVERT(v186[u] != splat_f64(2.0), vbool));
    LET(2, vf64, v188, widen_f32(in_beta2[u]));
    LET(2, vf64, v189, v188[u] * v188[u]);
    LET(2, vf64, v190, splat_f64(0.0));
    if (any(v187[0] | v187[1])) {
        LET(2, vbool, v191, CONVERT(v186[u] != splat_f64(3.0), vbool));
        LET(2, vf64, v192, v189[u] * v188[u]);
        LET(2, vf64, v193, splat_f64(0.0));
        if (any(v191[0] | v191[1])) {
            LET(2, vu64, v194, (vu64)v188[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vu64, v195, (vu64)(vf64)v194[u] + splat_u64(0x10000000000000));
            LET(2, vbool, v196, CONVERT((vi64)v195[u] < splat_i64(0x20000000000000), vbool));
            LET(2, vu64, v197, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v198, (vu64)(vf64)v194[u] + v197[u]);
            LET(2, vu64, v199, v198[u] >> 52);
            LET(2, vu64, v200, v199[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v201, (vf64)v200[u] - splat_f64(4503599627371519.0));
            LET(2, vf64, v202, v201[u] * splat_f64(0.6931471805598903));
            LET(2, vu64, v203, v198[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v204, v203[u] + (vu64)splat_f64(0.7071067811865476));
            LET(2, vf64, v205, (vf64)v204[u] - splat_f64(1.0));
            LET(2, vf64, v206, (vf64)v204[u] + splat_f64(1.0));
            LET(2, vf64, v207, splat_f64(1.0) / v206[u]);
            LET(2, vf64, v208, v205[u] * v207[u]);
            LET(2, vf64, v209, v208[u] + v208[u]);
            LET(2, vf64, v210, v202[u] + v209[u]);
            LET(2, vf64, v211, v208[u] * v208[u]);
            LET(2, vf64, v212, v211[u] * v208[u]);
            LET(2, vf64, v213, v212[u] * splat_f64(0.6666666666666666));
            LET(2, vf64, v214, v210[u] + v213[u]);
            LET(2, vf64, v215, fma_f64(splat_f64(0.11981787055545837), v211[u], splat_f64(0.11675777245319977)));
            LET(2, vf64, v216, fma_f64(v215[u], v211[u], splat_f64(0.13336264638662962)));
            LET(2, vf64, v217, fma_f64(v216[u], v211[u], splat_f64(0.15384558425795655)));
            LET(2, vf64, v218, fma_f64(v217[u], v211[u], splat_f64(0.1818181884401913)));
            LET(2, vf64, v219, fma_f64(v218[u], v211[u], splat_f64(0.22222222217789642)));
            LET(2, vf64, v220, fma_f64(v219[u], v211[u], splat_f64(0.2857142857144384)));
            LET(2, vf64, v221, fma_f64(v220[u], v211[u], splat_f64(0.3999999999999998)));
            LET(2, vf64, v222, fma_f64(v221[u], v211[u], splat_f64(3.700743415417188e-17)));
            LET(2, vf64, v223, -v208[u]);
            LET(2, vf64, v224, fma_f64(v208[u], splat_f64(-2.0), v205[u]));
            LET(2, vf64, v225, fma_f64(v223[u], v205[u], v224[u]));
            LET(2, vf64, v226, v225[u] * v207[u]);
            LET(2, vf64, v227, fma_f64(v211[u], v211[u], v211[u]));
            LET(2, vf64, v228, fma_f64(v226[u], v227[u], v226[u]));
            LET(2, vf64, v229, -v211[u]);
            LET(2, vf64, v230, fma_f64(v208[u], v208[u], v229[u]));
            LET(2, vf64, v231, -v212[u]);
            LET(2, vf64, v232, fma_f64(v211[u], v208[u], v231[u]));
            LET(2, vf64, v233, fma_f64(v230[u], v208[u], v232[u]));
            LET(2, vf64, v234, -v213[u]);
            LET(2, vf64, v235, fma_f64(v212[u], splat_f64(0.6666666666666666), v234[u]));
            LET(2, vf64, v236, fma_f64(v233[u], splat_f64(0.6666666666666666), v235[u]));
            LET(2, vf64, v237, fma_f64(v228[u], splat_f64(2.0), v236[u]));
            LET(2, vf64, v238, fma_f64(v201[u], splat_f64(5.497923018708371e-14), v237[u]));
            LET(2, vf64, v239, v210[u] - v202[u]);
            LET(2, vf64, v240, v209[u] - v239[u]);
            LET(2, vf64, v241, v214[u] - v210[u]);
            LET(2, vf64, v242, v213[u] - v241[u]);
            LET(2, vf64, v243, v240[u] + v242[u]);
            LET(2, vf64, v244, v238[u] + v243[u]);
            LET(2, vf64, v245, fma_f64(v212[u], v222[u], v244[u]));
            LET(2, vf64, v246, v214[u] + v245[u]);
            LET(2, vf64, v247, v246[u] * v186[u]);
            LET(2, vu64, v248, (vu64)v247[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vbool, v249, CONVERT((vf64)v248[u] < splat_f64(707.7032713517042), vbool));
            LET(2, vbool, v250, ~v249[u]);
            LET(2, vbool, v251, v196[u] | v250[u]);
            LET(2, vbool, v252, CONVERT(v188[u] < splat_f64(0.0), vbool));
            LET(2, vbool, v253, v251[u] | v252[u]);
            LET(2, vbool, v254, CONVERT(v186[u] == splat_f64(2.0), vbool));
            LET(2, vbool, v255, CONVERT(v186[u] == splat_f64(3.0), vbool));
            LET(2, vbool, v256, v254[u] | v255[u]);
            LET(2, vbool, v257, CONVERT(v186[u] == splat_f64(0.5), vbool));
            LET(2, vbool, v258, v256[u] | v257[u]);
            LET(2, vbool, v259, v253[u] | v258[u]);
            LET(2, vf64, v260, fma_f64(v247[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
            LET(2, vf64, v261, v260[u] - splat_f64(6755399441055744.0));
            LET(2, vf64, v262, fma_f64(v261[u], splat_f64(-0.6931471805598903), v247[u]));
            LET(2, vf64, v263, fma_f64(v261[u], splat_f64(-5.497923018708371e-14), v262[u]));
            LET(2, vf64, v264, v246[u] - v214[u]);
            LET(2, vf64, v265, v245[u] - v264[u]);
            LET(2, vf64, v266, -v247[u]);
            LET(2, vf64, v267, fma_f64(v246[u], v186[u], v266[u]));
            LET(2, vf64, v268, fma_f64(v265[u], v186[u], v267[u]));
            LET(2, vf64, v269, v263[u] + v268[u]);
            LET(2, vf64, v270, fma_f64(splat_f64(2.5063253016614772e-08), v269[u], splat_f64(2.762592508191306e-07)));
            LET(2, vf64, v271, fma_f64(v270[u], v269[u], splat_f64(2.7557372217298412e-06)));
            LET(2, vf64, v272, fma_f64(v271[u], v269[u], splat_f64(2.480150552297443e-05)));
            LET(2, vf64, v273, fma_f64(v272[u], v269[u], splat_f64(0.00019841269766863987)));
            LET(2, vf64, v274, fma_f64(v273[u], v269[u], splat_f64(0.001388888893145565)));
            LET(2, vf64, v275, fma_f64(v274[u], v269[u], splat_f64(0.00833333333336186)));
            LET(2, vf64, v276, fma_f64(v275[u], v269[u], splat_f64(0.04166666666657612)));
            LET(2, vf64, v277, fma_f64(v276[u], v269[u], splat_f64(0.16666666666666646)));
            LET(2, vf64, v278, fma_f64(v277[u], v269[u], splat_f64(0.5000000000000006)));
            LET(2, vf64, v279, fma_f64(v278[u], v269[u], splat_f64(1.0)));
            LET(2, vf64, v280, fma_f64(v279[u], v269[u], splat_f64(1.0)));
            LET(2, vu64, v281, (vu64)v260[u] << 52);
            LET(2, vu64, v282, (vu64)v280[u] + v281[u]);
            LET(2, vf64, v283, (vf64)v282[u]);
            if (__builtin_expect(any(v259[0] | v259[1]), 0)) {
                LET(2, vbool, v284, CONVERT(v186[u] == splat_f64(2.0), vbool));
                LET(2, vbool, v285, CONVERT(v186[u] == splat_f64(3.0), vbool));
                LET(2, vf64, v286, v189[u] * v188[u]);
                LET(2, vbool, v287, CONVERT(v188[u] == splat_f64(-__builtin_inf()), vbool));
                LET(2, vf64, v288, sqrt_f64(v188[u]));
                LET(2, vf64, v289, v288[u] + splat_f64(0.0));
                LET(2, vf64, v290, select_f64(v287[u], splat_f64(__builtin_inf()), v289[u]));
                LET(2, vf64, v291, select_f64(v285[u], v286[u], v290[u]));
                LET(2, vf64, v292, select_f64(v284[u], v189[u], v291[u]));
                LET(2, vf64, v293, v292[u]);
                if (__builtin_expect(any(v253[0] | v253[1]), 0)) {
                    LET(2, vbool, v294, CONVERT(v186[u] == splat_f64(0.0), vbool));
                    LET(2, vbool, v295, CONVERT(v188[u] == splat_f64(1.0), vbool));
                    LET(2, vbool, v296, v294[u] | v295[u]);
                    LET(2, vbool, v297, CONVERT(v188[u] == splat_f64(-1.0), vbool));
                    LET(2, vu64, v298, (vu64)v186[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v299, CONVERT((vf64)v298[u] == splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v300, v297[u] & v299[u]);
                    LET(2, vbool, v301, v296[u] | v300[u]);
                    LET(2, vbool, v302, CONVERT(v188[u] < splat_f64(0.0), vbool));
                    LET(2, vu64, v303, (vu64)v188[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v304, CONVERT((vf64)v303[u] < splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v305, v302[u] & v304[u]);
                    LET(2, vf64, v306, rint_f64(v186[u]));
                    LET(2, vbool, v307, CONVERT(v306[u] == v186[u], vbool));
                    LET(2, vbool, v308, ~v307[u]);
                    LET(2, vbool, v309, v305[u] & v308[u]);
                    LET(2, vf64, v310, v186[u] * splat_f64(0.5));
                    LET(2, vf64, v311, rint_f64(v310[u]));
                    LET(2, vf64, v312, v186[u] * splat_f64(0.5));
                    LET(2, vbool, v313, CONVERT(v311[u] != v312[u], vbool));
                    LET(2, vbool, v314, v307[u] & v313[u]);
                    LET(2, vbool, v315, CONVERT((vi64)v188[u] < splat_i64(0), vbool));
                    LET(2, vbool, v316, v314[u] & v315[u]);
                    LET(2, vf64, v317, (vf64)v282[u]);
                    if (__builtin_expect(any(v251[0] | v251[1]), 0)) {
                        LET(2, vbool, v318, CONVERT(splat_f64(0.0) < (vf64)v194[u], vbool));
                        LET(2, vbool, v319, CONVERT((vf64)v194[u] < splat_f64(2.2250738585072014e-308), vbool));
                        LET(2, vbool, v320, v318[u] & v319[u]);
                        LET(2, vbool, v321, CONVERT(splat_f64(0.0) < (vf64)v194[u], vbool));
                        LET(2, vbool, v322, CONVERT((vf64)v194[u] < splat_f64(__builtin_inf()), vbool));
                        LET(2, vf64, v323, select_f64(v322[u], v246[u], (vf64)v194[u]));
                        LET(2, vbool, v324, CONVERT((vf64)v194[u] == splat_f64(0.0), vbool));
                        LET(2, vf64, v325, select_f64(v324[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
                        LET(2, vf64, v326, select_f64(v321[u], v323[u], v325[u]));
                        LET(2, vf64, v327, v326[u] * v186[u]);
                        LET(2, vf64, v328, larger_f64(splat_f64(-1061.5549070275563), v327[u]));
                        LET(2, vf64, v329, smaller_f64(splat_f64(1061.5549070275563), v328[u]));
                        LET(2, vf64, v330, fma_f64(v329[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v331, v330[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v332, fma_f64(v331[u], splat_f64(-0.6931471805598903), v329[u]));
                        LET(2, vf64, v333, fma_f64(v331[u], splat_f64(-5.497923018708371e-14), v332[u]));
                        LET(2, vu64, v334, (vu64)v327[u] & splat_u64(0x7fffffffffffffff));
                        LET(2, vbool, v335, CONVERT((vf64)v334[u] < splat_f64(1061.5549070275563), vbool));
                        LET(2, vf64, v336, select_f64(v335[u], v268[u], splat_f64(0.0)));
                        LET(2, vf64, v337, v333[u] + v336[u]);
                        LET(2, vf64, v338, fma_f64(splat_f64(2.5063253016614772e-08), v337[u], splat_f64(2.762592508191306e-07)));
                        LET(2, vf64, v339, fma_f64(v338[u], v337[u], splat_f64(2.7557372217298412e-06)));
                        LET(2, vf64, v340, fma_f64(v339[u], v337[u], splat_f64(2.480150552297443e-05)));
                        LET(2, vf64, v341, fma_f64(v340[u], v337[u], splat_f64(0.00019841269766863987)));
                        LET(2, vf64, v342, fma_f64(v341[u], v337[u], splat_f64(0.001388888893145565)));
                        LET(2, vf64, v343, fma_f64(v342[u], v337[u], splat_f64(0.00833333333336186)));
                        LET(2, vf64, v344, fma_f64(v343[u], v337[u], splat_f64(0.04166666666657612)));
                        LET(2, vf64, v345, fma_f64(v344[u], v337[u], splat_f64(0.16666666666666646)));
                        LET(2, vf64, v346, fma_f64(v345[u], v337[u], splat_f64(0.5000000000000006)));
                        LET(2, vf64, v347, fma_f64(v346[u], v337[u], splat_f64(1.0)));
                        LET(2, vf64, v348, fma_f64(v347[u], v337[u], splat_f64(1.0)));
                        LET(2, vf64, v349, larger_f64(v331[u], splat_f64(-2044.0)));
                        LET(2, vf64, v350, smaller_f64(v349[u], splat_f64(2044.0)));
                        LET(2, vf64, v351, fma_f64(v350[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v352, v351[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v353, v352[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v354, (vu64)v353[u] << 52);
                        LET(2, vf64, v355, v348[u] * (vf64)v354[u]);
                        LET(2, vf64, v356, v350[u] - v352[u]);
                        LET(2, vf64, v357, v356[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v358, (vu64)v357[u] << 52);
                        LET(2, vf64, v359, v355[u] * (vf64)v358[u]);
                        LET(2, vf64, v360, v359[u]);
                        if (__builtin_expect(any(v320[0] | v320[1]), 0)) {
                            EACH(2, v360[u] = select_f64(v320[u], rare_55a903de4626((vf64)v194[u], v186[u]), v360[u]));
                        }
                        EACH(2, v317[u] = select_f64(v251[u], v360[u], v317[u]));
                    }
                    LET(2, vf64, v361, -v317[u]);
                    LET(2, vf64, v362, select_f64(v316[u], v361[u], v317[u]));
                    LET(2, vf64, v363, select_f64(v309[u], splat_f64(__builtin_nan("")), v362[u]));
                    LET(2, vf64, v364, select_f64(v301[u], splat_f64(1.0), v363[u]));
                    LET(2, vf64, v365, select_f64(v258[u], v292[u], v364[u]));
                    EACH(2, v293[u] = select_f64(v253[u], v365[u], v293[u]));
                }
                EACH(2, v283[u] = select_f64(v259[u], v293[u], v283[u]));
            }
            EACH(2, v193[u] = v283[u]);
        } else {
            EACH(2, v193[u] = v192[u]);
        }
        EACH(2, v190[u] = v193[u]);
    } else {
        EACH(2, v190[u] = v189[u]);
    }
    LET(2, vf64, v366, splat_f64(1.0) - v190[u]);
    LET(2, vf64, v367, sqrt_f64(v366[u]));
    LET(2, vf64, v368, v184[u] * v367[u]);
    LET(2, vf32, v369, CONVERT(v368[u], vf32));
    LET(2, vbool, v370, CONVERT(v369[u] != splat_f32(0.0f), vbool));
    LET(2, vu32, v371, (vu32)v369[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v372, CONVERT((vf32)v371[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v373, v370[u] & v372[u]);
    LET(2, vf32, v374, select_f32(v373[u], v369[u], in_fallback[u]));
    EACH(2, out0[u] = v374[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand z0_tile = operands[5];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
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
        vu32 x3_splat[2];
        if (!x3_tile.step) {
            EACH(2, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu32 x4_splat[2];
        if (!x4_tile.step) {
            EACH(2, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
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
            LET(2, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(2, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 5; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(2, vi64, x1, load_i64(x1_next + u * LANES * 8));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(2, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(2, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, z0);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(2, vi64, x1, load_i64(x1_at + i * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(2, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(2, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 464,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {8, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){0, 3, 1, 2, 4, 5}, step0_run},
    },
};

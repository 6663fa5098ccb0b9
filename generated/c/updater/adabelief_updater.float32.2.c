/* step_size(float32, float32, float32, int64, float32) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_40fa82932a22.d24c7901.h"
INLINE void step0_body(const vf32 in_lr[4], const vi64 in_iteration[4], const vf32 in_beta1[4], const vf32 in_beta2[4], const vf32 in_fallback[4], vf32 out0[4]) {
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
    LET(4, vf64, v135, CONVERT(in_iteration[u], vf64));
    LET(4, vf64, v136, v135[u] + splat_f64(1.0));
    LET(4, vbool, v137, CONVERT(v136[u] != splat_f64(2.0), vbool));
    LET(4, vf64, v138, widen_f32(in_beta2[u]));
    LET(4, vf64, v139, v138[u] * v138[u]);
    LET(4, vf64, v140, v139[u]);
    if (__builtin_expect(any(v137[0] | v137[1] | v137[2] | v137[3]), 0)) {
        LET(4, vbool, v141, CONVERT(v136[u] == splat_f64(3.0), vbool));
        LET(4, vbool, v142, CONVERT(v136[u] == splat_f64(0.5), vbool));
        LET(4, vbool, v143, v141[u] | v142[u]);
        LET(4, vbool, v144, CONVERT(splat_f64(0.0) < v138[u], vbool));
        LET(4, vbool, v145, ~v144[u]);
        LET(4, vu64, v146, (vu64)v138[u] & splat_u64(0x7fffffffffffffff));
        LET(4, vbool, v147, CONVERT(splat_f64(2.2250738585072014e-308) <= (vf64)v146[u], vbool));
        LET(4, vbool, v148, CONVERT((vf64)v146[u] < splat_f64(__builtin_inf()), vbool));
        LET(4, vbool, v149, v147[u] & v148[u]);
        LET(4, vbool, v150, ~v149[u]);
        LET(4, vu64, v151, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
        LET(4, vu64, v152, (vu64)(vf64)v146[u] + v151[u]);
        LET(4, vu64, v153, v152[u] >> 52);
        LET(4, vu64, v154, v153[u] | (vu64)splat_f64(4503599627370496.0));
        LET(4, vf64, v155, (vf64)v154[u] - splat_f64(4503599627371519.0));
        LET(4, vf64, v156, v155[u]);
        if (__builtin_expect(any(v150[0] | v150[1] | v150[2] | v150[3]), 0)) {
            LET(4, vbool, v157, CONVERT((vf64)v146[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(4, vf64, v158, (vf64)v146[u] * splat_f64(9007199254740992.0));
            LET(4, vf64, v159, select_f64(v157[u], v158[u], (vf64)v146[u]));
            LET(4, vu64, v160, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(4, vu64, v161, (vu64)v159[u] + v160[u]);
            LET(4, vu64, v162, v161[u] >> 52);
            LET(4, vu64, v163, v162[u] | (vu64)splat_f64(4503599627370496.0));
            LET(4, vf64, v164, (vf64)v163[u] - splat_f64(4503599627371519.0));
            LET(4, vf64, v165, v164[u] - splat_f64(53.0));
            LET(4, vf64, v166, select_f64(v157[u], v165[u], v164[u]));
            EACH(4, v156[u] = select_f64(v150[u], v166[u], v156[u]));
        }
        LET(4, vf64, v167, v156[u] * splat_f64(0.6931471805598903));
        LET(4, vu64, v168, v152[u] & splat_u64(0xfffffffffffff));
        LET(4, vu64, v169, v168[u] + (vu64)splat_f64(0.7071067811865476));
        LET(4, vf64, v170, (vf64)v169[u]);
        if (__builtin_expect(any(v150[0] | v150[1] | v150[2] | v150[3]), 0)) {
            LET(4, vbool, v171, CONVERT((vf64)v146[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(4, vf64, v172, (vf64)v146[u] * splat_f64(9007199254740992.0));
            LET(4, vf64, v173, select_f64(v171[u], v172[u], (vf64)v146[u]));
            LET(4, vu64, v174, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(4, vu64, v175, (vu64)v173[u] + v174[u]);
            LET(4, vu64, v176, v175[u] & splat_u64(0xfffffffffffff));
            LET(4, vu64, v177, v176[u] + (vu64)splat_f64(0.7071067811865476));
            EACH(4, v170[u] = select_f64(v150[u], (vf64)v177[u], v170[u]));
        }
        LET(4, vf64, v178, v170[u] - splat_f64(1.0));
        LET(4, vf64, v179, v170[u] + splat_f64(1.0));
        LET(4, vf64, v180, splat_f64(1.0) / v179[u]);
        LET(4, vf64, v181, v178[u] * v180[u]);
        LET(4, vf64, v182, v181[u] + v181[u]);
        LET(4, vf64, v183, v167[u] + v182[u]);
        LET(4, vf64, v184, v181[u] * v181[u]);
        LET(4, vf64, v185, v184[u] * v181[u]);
        LET(4, vf64, v186, v185[u] * splat_f64(0.6666666666666666));
        LET(4, vf64, v187, v183[u] + v186[u]);
        LET(4, vf64, v188, fma_f64(splat_f64(0.11981787055545837), v184[u], splat_f64(0.11675777245319977)));
        LET(4, vf64, v189, fma_f64(v188[u], v184[u], splat_f64(0.13336264638662962)));
        LET(4, vf64, v190, fma_f64(v189[u], v184[u], splat_f64(0.15384558425795655)));
        LET(4, vf64, v191, fma_f64(v190[u], v184[u], splat_f64(0.1818181884401913)));
        LET(4, vf64, v192, fma_f64(v191[u], v184[u], splat_f64(0.22222222217789642)));
        LET(4, vf64, v193, fma_f64(v192[u], v184[u], splat_f64(0.2857142857144384)));
        LET(4, vf64, v194, fma_f64(v193[u], v184[u], splat_f64(0.3999999999999998)));
        LET(4, vf64, v195, fma_f64(v194[u], v184[u], splat_f64(3.700743415417188e-17)));
        LET(4, vf64, v196, -v181[u]);
        LET(4, vf64, v197, fma_f64(v181[u], splat_f64(-2.0), v178[u]));
        LET(4, vf64, v198, fma_f64(v196[u], v178[u], v197[u]));
        LET(4, vf64, v199, v198[u] * v180[u]);
        LET(4, vf64, v200, fma_f64(v184[u], v184[u], v184[u]));
        LET(4, vf64, v201, fma_f64(v199[u], v200[u], v199[u]));
        LET(4, vf64, v202, -v184[u]);
        LET(4, vf64, v203, fma_f64(v181[u], v181[u], v202[u]));
        LET(4, vf64, v204, -v185[u]);
        LET(4, vf64, v205, fma_f64(v184[u], v181[u], v204[u]));
        LET(4, vf64, v206, fma_f64(v203[u], v181[u], v205[u]));
        LET(4, vf64, v207, -v186[u]);
        LET(4, vf64, v208, fma_f64(v185[u], splat_f64(0.6666666666666666), v207[u]));
        LET(4, vf64, v209, fma_f64(v206[u], splat_f64(0.6666666666666666), v208[u]));
        LET(4, vf64, v210, fma_f64(v201[u], splat_f64(2.0), v209[u]));
        LET(4, vf64, v211, fma_f64(v156[u], splat_f64(5.497923018708371e-14), v210[u]));
        LET(4, vf64, v212, v183[u] - v167[u]);
        LET(4, vf64, v213, v182[u] - v212[u]);
        LET(4, vf64, v214, v187[u] - v183[u]);
        LET(4, vf64, v215, v186[u] - v214[u]);
        LET(4, vf64, v216, v213[u] + v215[u]);
        LET(4, vf64, v217, v211[u] + v216[u]);
        LET(4, vf64, v218, fma_f64(v185[u], v195[u], v217[u]));
        LET(4, vf64, v219, v187[u] + v218[u]);
        LET(4, vf64, v220, v219[u]);
        if (__builtin_expect(any(v150[0] | v150[1] | v150[2] | v150[3]), 0)) {
            LET(4, vbool, v221, CONVERT(splat_f64(0.0) < (vf64)v146[u], vbool));
            LET(4, vbool, v222, CONVERT((vf64)v146[u] < splat_f64(__builtin_inf()), vbool));
            LET(4, vf64, v223, select_f64(v222[u], v219[u], (vf64)v146[u]));
            LET(4, vbool, v224, CONVERT((vf64)v146[u] == splat_f64(0.0), vbool));
            LET(4, vf64, v225, select_f64(v224[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
            LET(4, vf64, v226, select_f64(v221[u], v223[u], v225[u]));
            EACH(4, v220[u] = select_f64(v150[u], v226[u], v220[u]));
        }
        LET(4, vf64, v227, v220[u] * v136[u]);
        LET(4, vu64, v228, (vu64)v227[u] & splat_u64(0x7fffffffffffffff));
        LET(4, vbool, v229, CONVERT((vf64)v228[u] < splat_f64(707.7032713517042), vbool));
        LET(4, vbool, v230, ~v229[u]);
        LET(4, vf64, v231, fma_f64(v227[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(4, vf64, v232, v231[u] - splat_f64(6755399441055744.0));
        LET(4, vf64, v233, fma_f64(v232[u], splat_f64(-0.6931471805598903), v227[u]));
        LET(4, vf64, v234, fma_f64(v232[u], splat_f64(-5.497923018708371e-14), v233[u]));
        LET(4, vf64, v235, v219[u] - v187[u]);
        LET(4, vf64, v236, v218[u] - v235[u]);
        LET(4, vf64, v237, -v227[u]);
        LET(4, vf64, v238, fma_f64(v220[u], v136[u], v237[u]));
        LET(4, vf64, v239, fma_f64(v236[u], v136[u], v238[u]));
        LET(4, vf64, v240, v234[u] + v239[u]);
        LET(4, vf64, v241, fma_f64(splat_f64(2.5063253016614772e-08), v240[u], splat_f64(2.762592508191306e-07)));
        LET(4, vf64, v242, fma_f64(v241[u], v240[u], splat_f64(2.7557372217298412e-06)));
        LET(4, vf64, v243, fma_f64(v242[u], v240[u], splat_f64(2.480150552297443e-05)));
        LET(4, vf64, v244, fma_f64(v243[u], v240[u], splat_f64(0.00019841269766863987)));
        LET(4, vf64, v245, fma_f64(v244[u], v240[u], splat_f64(0.001388888893145565)));
        LET(4, vf64, v246, fma_f64(v245[u], v240[u], splat_f64(0.00833333333336186)));
        LET(4, vf64, v247, fma_f64(v246[u], v240[u], splat_f64(0.04166666666657612)));
        LET(4, vf64, v248, fma_f64(v247[u], v240[u], splat_f64(0.16666666666666646)));
        LET(4, vf64, v249, fma_f64(v248[u], v240[u], splat_f64(0.5000000000000006)));
        LET(4, vf64, v250, fma_f64(v249[u], v240[u], splat_f64(1.0)));
        LET(4, vf64, v251, fma_f64(v250[u], v240[u], splat_f64(1.0)));
        LET(4, vu64, v252, (vu64)v231[u] << 52);
        LET(4, vu64, v253, (vu64)v251[u] + v252[u]);
        LET(4, vf64, v254, (vf64)v253[u]);
        if (__builtin_expect(any(v230[0] | v230[1] | v230[2] | v230[3]), 0)) {
            EACH(4, v254[u] = select_f64(v230[u], rare_3a7b188ecc2a(v227[u], v239[u]), v254[u]));
        }
        LET(4, vbool, v255, CONVERT(v254[u] != v254[u], vbool));
        LET(4, vbool, v256, v145[u] | v255[u]);
        LET(4, vf64, v257, v254[u]);
        if (__builtin_expect(any(v256[0] | v256[1] | v256[2] | v256[3]), 0)) {
            EACH(4, v257[u] = select_f64(v256[u], rare_40fa82932a22(v136[u], v138[u], v254[u]), v257[u]));
        }
        LET(4, vf64, v258, v257[u]);
        if (__builtin_expect(any(v143[0] | v143[1] | v143[2] | v143[3]), 0)) {
            LET(4, vbool, v259, CONVERT(v136[u] == splat_f64(3.0), vbool));
            LET(4, vf64, v260, v139[u] * v138[u]);
            LET(4, vbool, v261, CONVERT(v138[u] == splat_f64(-__builtin_inf()), vbool));
            LET(4, vf64, v262, sqrt_f64(v138[u]));
            LET(4, vf64, v263, v262[u] + splat_f64(0.0));
            LET(4, vf64, v264, select_f64(v261[u], splat_f64(__builtin_inf()), v263[u]));
            LET(4, vf64, v265, select_f64(v259[u], v260[u], v264[u]));
            EACH(4, v258[u] = select_f64(v143[u], v265[u], v258[u]));
        }
        EACH(4, v140[u] = select_f64(v137[u], v258[u], v140[u]));
    }
    LET(4, vf64, v266, splat_f64(1.0) - v140[u]);
    LET(4, vf64, v267, sqrt_f64(v266[u]));
    LET(4, vf64, v268, v134[u] * v267[u]);
    LET(4, vf32, v269, CONVERT(v268[u], vf32));
    LET(4, vbool, v270, CONVERT(v269[u] != splat_f32(0.0f), vbool));
    LET(4, vu32, v271, (vu32)v269[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v272, CONVERT((vf32)v271[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v273, v270[u] & v272[u]);
    LET(4, vf32, v274, select_f32(v273[u], v269[u], in_fallback[u]));
    EACH(4, out0[u] = v274[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand z0_tile = operands[5];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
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
        vu32 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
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
            LET(4, vf32, x4, load_f32(x4_at + MIN(edge * end + u * LANES, tile.n - LANES) * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges[edge]);
        }
        x0_at += start * x0_tile.step;
        x1_at += start * x1_tile.step;
        x2_at += start * x2_tile.step;
        x3_at += start * x3_tile.step;
        x4_at += start * x4_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, x0, load_f32(x0_at + u * LANES * 4));
            x0_at += group * x0_tile.step;
            LET(4, vi64, x1, load_i64(x1_at + u * LANES * 8));
            x1_at += group * x1_tile.step;
            LET(4, vf32, x2, load_f32(x2_at + u * LANES * 4));
            x2_at += group * x2_tile.step;
            LET(4, vf32, x3, load_f32(x3_at + u * LANES * 4));
            x3_at += group * x3_tile.step;
            LET(4, vf32, x4, load_f32(x4_at + u * LANES * 4));
            x4_at += group * x4_tile.step;
            STEP(body)(x0, x1, x2, x3, x4, z0);
            if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 60,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {8, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){0, 3, 1, 2, 4, 5}, step0_run},
    },
};

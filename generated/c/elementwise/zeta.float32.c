/* zeta(float32, float32) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_1895002641b1
#define rare_1895002641b1 rare_1895002641b1
OUTLINE vf64 rare_1895002641b1(vf64 x0) {
    LET(1, vf64, v1, larger_f64(splat_f64(-1061.5549070275563), x0));
    LET(1, vf64, v2, smaller_f64(splat_f64(1061.5549070275563), v1[u]));
    LET(1, vf64, v3, fma_f64(v2[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(1, vf64, v4, v3[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v5, fma_f64(v4[u], splat_f64(-0.6931471805598903), v2[u]));
    LET(1, vf64, v6, fma_f64(v4[u], splat_f64(-5.497923018708371e-14), v5[u]));
    LET(1, vf64, v7, fma_f64(splat_f64(2.5063253016614772e-08), v6[u], splat_f64(2.762592508191306e-07)));
    LET(1, vf64, v8, fma_f64(v7[u], v6[u], splat_f64(2.7557372217298412e-06)));
    LET(1, vf64, v9, fma_f64(v8[u], v6[u], splat_f64(2.480150552297443e-05)));
    LET(1, vf64, v10, fma_f64(v9[u], v6[u], splat_f64(0.00019841269766863987)));
    LET(1, vf64, v11, fma_f64(v10[u], v6[u], splat_f64(0.001388888893145565)));
    LET(1, vf64, v12, fma_f64(v11[u], v6[u], splat_f64(0.00833333333336186)));
    LET(1, vf64, v13, fma_f64(v12[u], v6[u], splat_f64(0.04166666666657612)));
    LET(1, vf64, v14, fma_f64(v13[u], v6[u], splat_f64(0.16666666666666646)));
    LET(1, vf64, v15, fma_f64(v14[u], v6[u], splat_f64(0.5000000000000006)));
    LET(1, vf64, v16, fma_f64(v15[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v17, fma_f64(v16[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v18, larger_f64(v4[u], splat_f64(-2044.0)));
    LET(1, vf64, v19, smaller_f64(v18[u], splat_f64(2044.0)));
    LET(1, vf64, v20, fma_f64(v19[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
    LET(1, vf64, v21, v20[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v22, v21[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v23, (vu64)v22[u] << 52);
    LET(1, vf64, v24, v17[u] * (vf64)v23[u]);
    LET(1, vf64, v25, v19[u] - v21[u]);
    LET(1, vf64, v26, v25[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v27, (vu64)v26[u] << 52);
    LET(1, vf64, v28, v24[u] * (vf64)v27[u]);
    return v28[0];
}
#endif

OUTLINE void step0_body(const vf32 in_x[2], const vf32 in_q[2], vf32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_x[u]));
    LET(2, vbool, v2, CONVERT(splat_f64(1.0) < v1[u], vbool));
    LET(2, vf64, v3, widen_f32(in_q[u]));
    LET(2, vbool, v4, CONVERT(splat_f64(0.0) <= v3[u], vbool));
    LET(2, vf64, v5, rint_f64(v1[u]));
    LET(2, vbool, v6, CONVERT(v5[u] == v1[u], vbool));
    LET(2, vbool, v7, v4[u] | v6[u]);
    LET(2, vf64, v8, rint_f64(v3[u]));
    LET(2, vbool, v9, CONVERT(v8[u] == v3[u], vbool));
    LET(2, vbool, v10, v7[u] | v9[u]);
    LET(2, vbool, v11, v2[u] & v10[u]);
    LET(2, vbool, v12, CONVERT(v3[u] <= splat_f64(0.0), vbool));
    LET(2, vf64, v13, rint_f64(v3[u]));
    LET(2, vf64, v14, v3[u] - v13[u]);
    LET(2, vbool, v15, CONVERT(v14[u] == splat_f64(0.0), vbool));
    LET(2, vbool, v16, v12[u] & v15[u]);
    LET(2, vbool, v17, CONVERT(splat_f64(-__builtin_inf()) < v3[u], vbool));
    LET(2, vbool, v18, CONVERT(v3[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v19, v1[u] * splat_f64(0.5));
    LET(2, vf64, v20, rint_f64(v19[u]));
    LET(2, vbool, v21, CONVERT(v20[u] == v19[u], vbool));
    LET(2, vbool, v22, ~v21[u]);
    LET(2, vbool, v23, v18[u] & v22[u]);
    LET(2, vu64, v24, (vu64)v14[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v25, CONVERT((vf64)v24[u] == splat_f64(0.5), vbool));
    LET(2, vbool, v26, v23[u] & v25[u]);
    LET(2, vf64, v27, select_f64(v26[u], splat_f64(2.0), splat_f64(0.0)));
    LET(2, vf64, v28, select_f64(v18[u], splat_f64(3.0), splat_f64(1.0)));
    LET(2, vbool, v29, CONVERT(v14[u] < splat_f64(0.0), vbool));
    LET(2, vbool, v30, v18[u] & v29[u]);
    LET(2, vf64, v31, select_f64(v22[u], splat_f64(-1.0), splat_f64(1.0)));
    LET(2, vf64, v32, select_f64(v30[u], v31[u], splat_f64(1.0)));
    LET(2, vu64, v33, (vu64)v14[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v34, (vu64)v14[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v35, select_f64(v18[u], (vf64)v34[u], v3[u]));
    LET(2, vu64, v36, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vf64, v37, v1[u] - splat_f64(1.0));
    LET(2, vf64, v38, smaller_f64(splat_f64(8.452712498170644e+270), v37[u]));
    LET(2, vf64, v39, select_f64(v18[u], splat_f64(3.0), splat_f64(1.0)));
    LET(2, vf64, v40, splat_f64(1.0) / v38[u]);
    LET(2, vf64, v41, v38[u] + splat_f64(6.0));
    LET(2, vf64, v42, v41[u] * splat_f64(0.15915494309189535));
    LET(2, vu64, v43, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vf64, v44, v38[u] + splat_f64(8.0));
    LET(2, vf64, v45, v38[u] + splat_f64(9.0));
    LET(2, vf64, v46, v38[u] + splat_f64(6.0));
    LET(2, vf64, v47, v38[u] + splat_f64(7.0));
    LET(2, vf64, v48, v38[u] + splat_f64(4.0));
    LET(2, vf64, v49, v38[u] + splat_f64(5.0));
    LET(2, vf64, v50, v38[u] + splat_f64(2.0));
    LET(2, vf64, v51, v38[u] + splat_f64(3.0));
    LET(2, vf64, v52, v38[u] + splat_f64(1.0));
    LET(2, vf64, v53, splat_f64(1.0) / v38[u]);
    LET(2, vf64, v54, v27[u]);
    LET(2, vf64, v55, splat_f64(0.0));
    for (;;) {
        LET(2, vbool, v56, CONVERT(v54[u] < v28[u], vbool));
        LET(2, vbool, v57, v11[u] & v56[u]);
        LET(2, vu64, v58, (vu64)v55[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v59, CONVERT((vf64)v58[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v60, v57[u] & v59[u]);
        if (!any(v60[0] | v60[1])) break;
        LET(2, vf64, v61, v54[u] + splat_f64(1.0));
        LET(2, vf64, v62, select_f64(v60[u], v61[u], v54[u]));
        LET(2, vbool, v63, CONVERT(v54[u] == splat_f64(0.0), vbool));
        LET(2, vbool, v64, CONVERT(v54[u] == splat_f64(1.0), vbool));
        LET(2, vf64, v65, select_f64(v64[u], v32[u], splat_f64(-1.0)));
        LET(2, vf64, v66, v31[u] * v65[u]);
        LET(2, vf64, v67, select_f64(v63[u], v32[u], v66[u]));
        LET(2, vbool, v68, CONVERT(v54[u] == splat_f64(0.0), vbool));
        LET(2, vbool, v69, CONVERT(v54[u] == splat_f64(1.0), vbool));
        LET(2, vf64, v70, select_f64(v69[u], (vf64)v33[u], v3[u]));
        LET(2, vf64, v71, -v70[u]);
        LET(2, vf64, v72, splat_f64(1.0) + v71[u]);
        LET(2, vf64, v73, select_f64(v68[u], v35[u], v72[u]));
        LET(2, vf64, v74, splat_f64(1.0) / v73[u]);
        LET(2, vbool, v75, CONVERT(v74[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v76, CONVERT(v73[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vu64, v77, (vu64)v73[u] + v36[u]);
        LET(2, vu64, v78, v77[u] >> 52);
        LET(2, vu64, v79, v78[u] | (vu64)splat_f64(4503599627370496.0));
        LET(2, vf64, v80, (vf64)v79[u] - splat_f64(4503599627371519.0));
        LET(2, vu64, v81, v77[u] & splat_u64(0xfffffffffffff));
        LET(2, vu64, v82, v81[u] + (vu64)splat_f64(0.7071067811865476));
        LET(2, vf64, v83, (vf64)v82[u] - splat_f64(1.0));
        LET(2, vf64, v84, v83[u] + splat_f64(2.0));
        LET(2, vf64, v85, v83[u] / v84[u]);
        LET(2, vf64, v86, v85[u] * v85[u]);
        LET(2, vf64, v87, fma_f64(splat_f64(0.147957394625273), v86[u], splat_f64(0.1531407529925017)));
        LET(2, vf64, v88, fma_f64(v87[u], v86[u], splat_f64(0.18183563177850418)));
        LET(2, vf64, v89, fma_f64(v88[u], v86[u], splat_f64(0.22222198599798693)));
        LET(2, vf64, v90, fma_f64(v89[u], v86[u], splat_f64(0.2857142874206733)));
        LET(2, vf64, v91, fma_f64(v90[u], v86[u], splat_f64(0.39999999999416536)));
        LET(2, vf64, v92, fma_f64(v91[u], v86[u], splat_f64(0.6666666666666734)));
        LET(2, vf64, v93, -v83[u]);
        LET(2, vf64, v94, fma_f64(v86[u], v92[u], v93[u]));
        LET(2, vf64, v95, fma_f64(v85[u], v94[u], v83[u]));
        LET(2, vf64, v96, fma_f64(v80[u], splat_f64(0.6931471805599453), v95[u]));
        LET(2, vf64, v97, v96[u] * v38[u]);
        LET(2, vf64, v98, -v97[u]);
        LET(2, vf64, v99, splat_f64(0.0) + v98[u]);
        LET(2, vf64, v100, larger_f64(splat_f64(-1061.5549070275563), v99[u]));
        LET(2, vf64, v101, smaller_f64(splat_f64(1061.5549070275563), v100[u]));
        LET(2, vf64, v102, fma_f64(v101[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(2, vf64, v103, v102[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v104, fma_f64(v103[u], splat_f64(-0.6931471805598903), v101[u]));
        LET(2, vf64, v105, fma_f64(v103[u], splat_f64(-5.497923018708371e-14), v104[u]));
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
        LET(2, vf64, v117, splat_f64(1.0) / v73[u]);
        LET(2, vbool, v118, CONVERT(v54[u] < v39[u], vbool));
        LET(2, vbool, v119, v11[u] & v118[u]);
        LET(2, vu64, v120, (vu64)v55[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v121, CONVERT((vf64)v120[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v122, v119[u] & v121[u]);
        LET(2, vf64, v123, splat_f64(1.0) / v73[u]);
        LET(2, vf64, v124, v123[u] + v40[u]);
        LET(2, vf64, v125, splat_f64(7.450580596923828e-09) * v124[u]);
        LET(2, vf64, v126, splat_f64(0.0));
        LET(2, vf64, v127, v117[u]);
        LET(2, vf64, v128, splat_f64(0.0));
        LET(2, vf64, v129, splat_f64(0.0));
        for (;;) {
            LET(2, vbool, v130, CONVERT(v126[u] < splat_f64(64.0), vbool));
            LET(2, vbool, v131, v122[u] & v130[u]);
            LET(2, vf64, v132, v73[u] + v126[u]);
            LET(2, vf64, v133, v42[u] / v132[u]);
            LET(2, vf64, v134, smaller_f64(splat_f64(1.0), v133[u]));
            LET(2, vf64, v135, v134[u] * v134[u]);
            LET(2, vf64, v136, v135[u] * v135[u]);
            LET(2, vf64, v137, v136[u] * v134[u]);
            LET(2, vf64, v138, v137[u] * v137[u]);
            LET(2, vf64, v139, v138[u] * v134[u]);
            LET(2, vf64, v140, v127[u] * v139[u]);
            LET(2, vbool, v141, CONVERT(v125[u] < v140[u], vbool));
            LET(2, vbool, v142, v131[u] & v141[u]);
            if (!any(v142[0] | v142[1])) break;
            LET(2, vf64, v143, v126[u] + splat_f64(1.0));
            LET(2, vf64, v144, select_f64(v142[u], v143[u], v126[u]));
            LET(2, vf64, v145, v126[u] + splat_f64(1.0));
            LET(2, vf64, v146, v73[u] + v145[u]);
            LET(2, vu64, v147, (vu64)v146[u] + v43[u]);
            LET(2, vu64, v148, v147[u] >> 52);
            LET(2, vu64, v149, v148[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v150, (vf64)v149[u] - splat_f64(4503599627371519.0));
            LET(2, vu64, v151, v147[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v152, v151[u] + (vu64)splat_f64(0.7071067811865476));
            LET(2, vf64, v153, (vf64)v152[u] - splat_f64(1.0));
            LET(2, vf64, v154, v153[u] + splat_f64(2.0));
            LET(2, vf64, v155, v153[u] / v154[u]);
            LET(2, vf64, v156, v155[u] * v155[u]);
            LET(2, vf64, v157, fma_f64(splat_f64(0.147957394625273), v156[u], splat_f64(0.1531407529925017)));
            LET(2, vf64, v158, fma_f64(v157[u], v156[u], splat_f64(0.18183563177850418)));
            LET(2, vf64, v159, fma_f64(v158[u], v156[u], splat_f64(0.22222198599798693)));
            LET(2, vf64, v160, fma_f64(v159[u], v156[u], splat_f64(0.2857142874206733)));
            LET(2, vf64, v161, fma_f64(v160[u], v156[u], splat_f64(0.39999999999416536)));
            LET(2, vf64, v162, fma_f64(v161[u], v156[u], splat_f64(0.6666666666666734)));
            LET(2, vf64, v163, -v153[u]);
            LET(2, vf64, v164, fma_f64(v156[u], v162[u], v163[u]));
            LET(2, vf64, v165, fma_f64(v155[u], v164[u], v153[u]));
            LET(2, vf64, v166, fma_f64(v150[u], splat_f64(0.6931471805599453), v165[u]));
            LET(2, vf64, v167, v166[u] * v38[u]);
            LET(2, vf64, v168, -v167[u]);
            LET(2, vf64, v169, v97[u] + v168[u]);
            LET(2, vu64, v170, (vu64)v169[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vbool, v171, CONVERT((vf64)v170[u] < splat_f64(707.7032713517042), vbool));
            LET(2, vbool, v172, ~v171[u]);
            LET(2, vf64, v173, fma_f64(v169[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
            LET(2, vf64, v174, v173[u] - splat_f64(6755399441055744.0));
            LET(2, vf64, v175, fma_f64(v174[u], splat_f64(-0.6931471805598903), v169[u]));
            LET(2, vf64, v176, fma_f64(v174[u], splat_f64(-5.497923018708371e-14), v175[u]));
            LET(2, vf64, v177, fma_f64(splat_f64(2.5063253016614772e-08), v176[u], splat_f64(2.762592508191306e-07)));
            LET(2, vf64, v178, fma_f64(v177[u], v176[u], splat_f64(2.7557372217298412e-06)));
            LET(2, vf64, v179, fma_f64(v178[u], v176[u], splat_f64(2.480150552297443e-05)));
            LET(2, vf64, v180, fma_f64(v179[u], v176[u], splat_f64(0.00019841269766863987)));
            LET(2, vf64, v181, fma_f64(v180[u], v176[u], splat_f64(0.001388888893145565)));
            LET(2, vf64, v182, fma_f64(v181[u], v176[u], splat_f64(0.00833333333336186)));
            LET(2, vf64, v183, fma_f64(v182[u], v176[u], splat_f64(0.04166666666657612)));
            LET(2, vf64, v184, fma_f64(v183[u], v176[u], splat_f64(0.16666666666666646)));
            LET(2, vf64, v185, fma_f64(v184[u], v176[u], splat_f64(0.5000000000000006)));
            LET(2, vf64, v186, fma_f64(v185[u], v176[u], splat_f64(1.0)));
            LET(2, vf64, v187, fma_f64(v186[u], v176[u], splat_f64(1.0)));
            LET(2, vu64, v188, (vu64)v173[u] << 52);
            LET(2, vu64, v189, (vu64)v187[u] + v188[u]);
            LET(2, vf64, v190, (vf64)v189[u]);
            if (__builtin_expect(any(v172[0] | v172[1]), 0)) {
                EACH(2, v190[u] = select_f64(v172[u], rare_1895002641b1(v169[u]), v190[u]));
            }
            LET(2, vf64, v191, v190[u] / v146[u]);
            LET(2, vf64, v192, select_f64(v142[u], v191[u], v127[u]));
            LET(2, vf64, v193, v128[u] + v127[u]);
            LET(2, vf64, v194, select_f64(v142[u], v193[u], v128[u]));
            LET(2, vf64, v195, v193[u] - v128[u]);
            LET(2, vf64, v196, v127[u] - v195[u]);
            LET(2, vf64, v197, v129[u] + v196[u]);
            LET(2, vf64, v198, select_f64(v142[u], v197[u], v129[u]));
            EACH(2, v126[u] = v144[u]);
            EACH(2, v127[u] = v192[u]);
            EACH(2, v128[u] = v194[u]);
            EACH(2, v129[u] = v198[u]);
        }
        LET(2, vbool, v199, CONVERT(v126[u] == splat_f64(0.0), vbool));
        LET(2, vf64, v200, v73[u] + v126[u]);
        LET(2, vf64, v201, v127[u] * v200[u]);
        LET(2, vf64, v202, select_f64(v199[u], splat_f64(1.0), v201[u]));
        LET(2, vbool, v203, CONVERT(v42[u] < v200[u], vbool));
        LET(2, vf64, v204, splat_f64(1.0) / v200[u]);
        LET(2, vf64, v205, v44[u] * v204[u]);
        LET(2, vf64, v206, v45[u] * v204[u]);
        LET(2, vf64, v207, v205[u] * v206[u]);
        LET(2, vf64, v208, fma_f64(splat_f64(2.08767569878681e-08), v207[u], splat_f64(-8.267195767195768e-07)));
        LET(2, vf64, v209, v46[u] * v204[u]);
        LET(2, vf64, v210, v47[u] * v204[u]);
        LET(2, vf64, v211, v209[u] * v210[u]);
        LET(2, vf64, v212, fma_f64(v208[u], v211[u], splat_f64(3.306878306878307e-05)));
        LET(2, vf64, v213, v48[u] * v204[u]);
        LET(2, vf64, v214, v49[u] * v204[u]);
        LET(2, vf64, v215, v213[u] * v214[u]);
        LET(2, vf64, v216, fma_f64(v212[u], v215[u], splat_f64(-0.001388888888888889)));
        LET(2, vf64, v217, v50[u] * v204[u]);
        LET(2, vf64, v218, v51[u] * v204[u]);
        LET(2, vf64, v219, v217[u] * v218[u]);
        LET(2, vf64, v220, fma_f64(v216[u], v219[u], splat_f64(0.08333333333333333)));
        LET(2, vf64, v221, v220[u] * v52[u]);
        LET(2, vf64, v222, v221[u] * v204[u]);
        LET(2, vf64, v223, select_f64(v203[u], v222[u], splat_f64(0.0)));
        LET(2, vf64, v224, v223[u] + splat_f64(0.5));
        LET(2, vf64, v225, fma_f64(v127[u], v224[u], v129[u]));
        LET(2, vf64, v226, fma_f64(v202[u], v53[u], v225[u]));
        LET(2, vf64, v227, v128[u] + v226[u]);
        LET(2, vf64, v228, v116[u] * v227[u]);
        LET(2, vf64, v229, larger_f64(v103[u], splat_f64(-2044.0)));
        LET(2, vf64, v230, smaller_f64(v229[u], splat_f64(2044.0)));
        LET(2, vf64, v231, fma_f64(v230[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
        LET(2, vf64, v232, v231[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v233, v232[u] + splat_f64(6755399441056767.0));
        LET(2, vu64, v234, (vu64)v233[u] << 52);
        LET(2, vf64, v235, v228[u] * (vf64)v234[u]);
        LET(2, vf64, v236, v230[u] - v232[u]);
        LET(2, vf64, v237, v236[u] + splat_f64(6755399441056767.0));
        LET(2, vu64, v238, (vu64)v237[u] << 52);
        LET(2, vf64, v239, v235[u] * (vf64)v238[u]);
        LET(2, vf64, v240, select_f64(v76[u], v239[u], splat_f64(0.0)));
        LET(2, vf64, v241, select_f64(v75[u], v240[u], splat_f64(__builtin_inf())));
        LET(2, vf64, v242, fma_f64(v67[u], v241[u], v55[u]));
        LET(2, vf64, v243, select_f64(v60[u], v242[u], v55[u]));
        EACH(2, v54[u] = v62[u]);
        EACH(2, v55[u] = v243[u]);
    }
    LET(2, vf64, v244, select_f64(v17[u], v55[u], splat_f64(__builtin_nan(""))));
    LET(2, vf64, v245, select_f64(v16[u], splat_f64(__builtin_inf()), v244[u]));
    LET(2, vbool, v246, CONVERT(v1[u] == splat_f64(1.0), vbool));
    LET(2, vbool, v247, CONVERT(splat_f64(-__builtin_inf()) < v3[u], vbool));
    LET(2, vbool, v248, v246[u] & v247[u]);
    LET(2, vf64, v249, select_f64(v248[u], splat_f64(__builtin_inf()), splat_f64(__builtin_nan(""))));
    LET(2, vf64, v250, select_f64(v11[u], v245[u], v249[u]));
    LET(2, vf32, v251, CONVERT(v250[u], vf32));
    EACH(2, out0[u] = v251[u]);
}

#include "../loops/map.509e6052.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 565,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

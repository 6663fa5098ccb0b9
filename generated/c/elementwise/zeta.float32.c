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
    LET(2, vbool, v41, v18[u] & v22[u]);
    LET(2, vf64, v42, select_f64(v41[u], splat_f64(1.3877787807814457e-17), splat_f64(7.450580596923828e-09)));
    LET(2, vf64, v43, v38[u] + splat_f64(6.0));
    LET(2, vf64, v44, v43[u] * splat_f64(0.15915494309189535));
    LET(2, vu64, v45, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vf64, v46, v38[u] + splat_f64(8.0));
    LET(2, vf64, v47, v38[u] + splat_f64(9.0));
    LET(2, vf64, v48, v38[u] + splat_f64(6.0));
    LET(2, vf64, v49, v38[u] + splat_f64(7.0));
    LET(2, vf64, v50, v38[u] + splat_f64(4.0));
    LET(2, vf64, v51, v38[u] + splat_f64(5.0));
    LET(2, vf64, v52, v38[u] + splat_f64(2.0));
    LET(2, vf64, v53, v38[u] + splat_f64(3.0));
    LET(2, vf64, v54, v38[u] + splat_f64(1.0));
    LET(2, vf64, v55, splat_f64(1.0) / v38[u]);
    LET(2, vf64, v56, v27[u]);
    LET(2, vf64, v57, splat_f64(0.0));
    for (;;) {
        LET(2, vbool, v58, CONVERT(v56[u] < v28[u], vbool));
        LET(2, vbool, v59, v11[u] & v58[u]);
        LET(2, vu64, v60, (vu64)v57[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v61, CONVERT((vf64)v60[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v62, v59[u] & v61[u]);
        if (!any(v62[0] | v62[1])) break;
        LET(2, vf64, v63, v56[u] + splat_f64(1.0));
        LET(2, vf64, v64, select_f64(v62[u], v63[u], v56[u]));
        LET(2, vbool, v65, CONVERT(v56[u] == splat_f64(0.0), vbool));
        LET(2, vbool, v66, CONVERT(v56[u] == splat_f64(1.0), vbool));
        LET(2, vf64, v67, select_f64(v66[u], v32[u], splat_f64(-1.0)));
        LET(2, vf64, v68, v31[u] * v67[u]);
        LET(2, vf64, v69, select_f64(v65[u], v32[u], v68[u]));
        LET(2, vbool, v70, CONVERT(v56[u] == splat_f64(0.0), vbool));
        LET(2, vbool, v71, CONVERT(v56[u] == splat_f64(1.0), vbool));
        LET(2, vf64, v72, select_f64(v71[u], (vf64)v33[u], v3[u]));
        LET(2, vf64, v73, -v72[u]);
        LET(2, vf64, v74, splat_f64(1.0) + v73[u]);
        LET(2, vf64, v75, select_f64(v70[u], v35[u], v74[u]));
        LET(2, vf64, v76, splat_f64(1.0) / v75[u]);
        LET(2, vbool, v77, CONVERT(v76[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v78, CONVERT(v75[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vu64, v79, (vu64)v75[u] + v36[u]);
        LET(2, vu64, v80, v79[u] >> 52);
        LET(2, vu64, v81, v80[u] | (vu64)splat_f64(4503599627370496.0));
        LET(2, vf64, v82, (vf64)v81[u] - splat_f64(4503599627371519.0));
        LET(2, vu64, v83, v79[u] & splat_u64(0xfffffffffffff));
        LET(2, vu64, v84, v83[u] + (vu64)splat_f64(0.7071067811865476));
        LET(2, vf64, v85, (vf64)v84[u] - splat_f64(1.0));
        LET(2, vf64, v86, v85[u] + splat_f64(2.0));
        LET(2, vf64, v87, v85[u] / v86[u]);
        LET(2, vf64, v88, v87[u] * v87[u]);
        LET(2, vf64, v89, fma_f64(splat_f64(0.147957394625273), v88[u], splat_f64(0.1531407529925017)));
        LET(2, vf64, v90, fma_f64(v89[u], v88[u], splat_f64(0.18183563177850418)));
        LET(2, vf64, v91, fma_f64(v90[u], v88[u], splat_f64(0.22222198599798693)));
        LET(2, vf64, v92, fma_f64(v91[u], v88[u], splat_f64(0.2857142874206733)));
        LET(2, vf64, v93, fma_f64(v92[u], v88[u], splat_f64(0.39999999999416536)));
        LET(2, vf64, v94, fma_f64(v93[u], v88[u], splat_f64(0.6666666666666734)));
        LET(2, vf64, v95, -v85[u]);
        LET(2, vf64, v96, fma_f64(v88[u], v94[u], v95[u]));
        LET(2, vf64, v97, fma_f64(v87[u], v96[u], v85[u]));
        LET(2, vf64, v98, fma_f64(v82[u], splat_f64(0.6931471805599453), v97[u]));
        LET(2, vf64, v99, v98[u] * v38[u]);
        LET(2, vf64, v100, -v99[u]);
        LET(2, vf64, v101, splat_f64(0.0) + v100[u]);
        LET(2, vf64, v102, larger_f64(splat_f64(-1061.5549070275563), v101[u]));
        LET(2, vf64, v103, smaller_f64(splat_f64(1061.5549070275563), v102[u]));
        LET(2, vf64, v104, fma_f64(v103[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(2, vf64, v105, v104[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v106, fma_f64(v105[u], splat_f64(-0.6931471805598903), v103[u]));
        LET(2, vf64, v107, fma_f64(v105[u], splat_f64(-5.497923018708371e-14), v106[u]));
        LET(2, vf64, v108, fma_f64(splat_f64(2.5063253016614772e-08), v107[u], splat_f64(2.762592508191306e-07)));
        LET(2, vf64, v109, fma_f64(v108[u], v107[u], splat_f64(2.7557372217298412e-06)));
        LET(2, vf64, v110, fma_f64(v109[u], v107[u], splat_f64(2.480150552297443e-05)));
        LET(2, vf64, v111, fma_f64(v110[u], v107[u], splat_f64(0.00019841269766863987)));
        LET(2, vf64, v112, fma_f64(v111[u], v107[u], splat_f64(0.001388888893145565)));
        LET(2, vf64, v113, fma_f64(v112[u], v107[u], splat_f64(0.00833333333336186)));
        LET(2, vf64, v114, fma_f64(v113[u], v107[u], splat_f64(0.04166666666657612)));
        LET(2, vf64, v115, fma_f64(v114[u], v107[u], splat_f64(0.16666666666666646)));
        LET(2, vf64, v116, fma_f64(v115[u], v107[u], splat_f64(0.5000000000000006)));
        LET(2, vf64, v117, fma_f64(v116[u], v107[u], splat_f64(1.0)));
        LET(2, vf64, v118, fma_f64(v117[u], v107[u], splat_f64(1.0)));
        LET(2, vf64, v119, splat_f64(1.0) / v75[u]);
        LET(2, vbool, v120, CONVERT(v56[u] < v39[u], vbool));
        LET(2, vbool, v121, v11[u] & v120[u]);
        LET(2, vu64, v122, (vu64)v57[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v123, CONVERT((vf64)v122[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v124, v121[u] & v123[u]);
        LET(2, vf64, v125, splat_f64(1.0) / v75[u]);
        LET(2, vf64, v126, v125[u] + v40[u]);
        LET(2, vf64, v127, v42[u] * v126[u]);
        LET(2, vf64, v128, splat_f64(0.0));
        LET(2, vf64, v129, v119[u]);
        LET(2, vf64, v130, splat_f64(0.0));
        LET(2, vf64, v131, splat_f64(0.0));
        for (;;) {
            LET(2, vbool, v132, CONVERT(v128[u] < splat_f64(64.0), vbool));
            LET(2, vbool, v133, v124[u] & v132[u]);
            LET(2, vf64, v134, v75[u] + v128[u]);
            LET(2, vf64, v135, v44[u] / v134[u]);
            LET(2, vf64, v136, smaller_f64(splat_f64(1.0), v135[u]));
            LET(2, vf64, v137, v136[u] * v136[u]);
            LET(2, vf64, v138, v137[u] * v137[u]);
            LET(2, vf64, v139, v138[u] * v136[u]);
            LET(2, vf64, v140, v139[u] * v139[u]);
            LET(2, vf64, v141, v140[u] * v136[u]);
            LET(2, vf64, v142, v129[u] * v141[u]);
            LET(2, vbool, v143, CONVERT(v127[u] < v142[u], vbool));
            LET(2, vbool, v144, v133[u] & v143[u]);
            if (!any(v144[0] | v144[1])) break;
            LET(2, vf64, v145, v128[u] + splat_f64(1.0));
            LET(2, vf64, v146, select_f64(v144[u], v145[u], v128[u]));
            LET(2, vf64, v147, v128[u] + splat_f64(1.0));
            LET(2, vf64, v148, v75[u] + v147[u]);
            LET(2, vu64, v149, (vu64)v148[u] + v45[u]);
            LET(2, vu64, v150, v149[u] >> 52);
            LET(2, vu64, v151, v150[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v152, (vf64)v151[u] - splat_f64(4503599627371519.0));
            LET(2, vu64, v153, v149[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v154, v153[u] + (vu64)splat_f64(0.7071067811865476));
            LET(2, vf64, v155, (vf64)v154[u] - splat_f64(1.0));
            LET(2, vf64, v156, v155[u] + splat_f64(2.0));
            LET(2, vf64, v157, v155[u] / v156[u]);
            LET(2, vf64, v158, v157[u] * v157[u]);
            LET(2, vf64, v159, fma_f64(splat_f64(0.147957394625273), v158[u], splat_f64(0.1531407529925017)));
            LET(2, vf64, v160, fma_f64(v159[u], v158[u], splat_f64(0.18183563177850418)));
            LET(2, vf64, v161, fma_f64(v160[u], v158[u], splat_f64(0.22222198599798693)));
            LET(2, vf64, v162, fma_f64(v161[u], v158[u], splat_f64(0.2857142874206733)));
            LET(2, vf64, v163, fma_f64(v162[u], v158[u], splat_f64(0.39999999999416536)));
            LET(2, vf64, v164, fma_f64(v163[u], v158[u], splat_f64(0.6666666666666734)));
            LET(2, vf64, v165, -v155[u]);
            LET(2, vf64, v166, fma_f64(v158[u], v164[u], v165[u]));
            LET(2, vf64, v167, fma_f64(v157[u], v166[u], v155[u]));
            LET(2, vf64, v168, fma_f64(v152[u], splat_f64(0.6931471805599453), v167[u]));
            LET(2, vf64, v169, v168[u] * v38[u]);
            LET(2, vf64, v170, -v169[u]);
            LET(2, vf64, v171, v99[u] + v170[u]);
            LET(2, vu64, v172, (vu64)v171[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vbool, v173, CONVERT((vf64)v172[u] < splat_f64(707.7032713517042), vbool));
            LET(2, vbool, v174, ~v173[u]);
            LET(2, vf64, v175, fma_f64(v171[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
            LET(2, vf64, v176, v175[u] - splat_f64(6755399441055744.0));
            LET(2, vf64, v177, fma_f64(v176[u], splat_f64(-0.6931471805598903), v171[u]));
            LET(2, vf64, v178, fma_f64(v176[u], splat_f64(-5.497923018708371e-14), v177[u]));
            LET(2, vf64, v179, fma_f64(splat_f64(2.5063253016614772e-08), v178[u], splat_f64(2.762592508191306e-07)));
            LET(2, vf64, v180, fma_f64(v179[u], v178[u], splat_f64(2.7557372217298412e-06)));
            LET(2, vf64, v181, fma_f64(v180[u], v178[u], splat_f64(2.480150552297443e-05)));
            LET(2, vf64, v182, fma_f64(v181[u], v178[u], splat_f64(0.00019841269766863987)));
            LET(2, vf64, v183, fma_f64(v182[u], v178[u], splat_f64(0.001388888893145565)));
            LET(2, vf64, v184, fma_f64(v183[u], v178[u], splat_f64(0.00833333333336186)));
            LET(2, vf64, v185, fma_f64(v184[u], v178[u], splat_f64(0.04166666666657612)));
            LET(2, vf64, v186, fma_f64(v185[u], v178[u], splat_f64(0.16666666666666646)));
            LET(2, vf64, v187, fma_f64(v186[u], v178[u], splat_f64(0.5000000000000006)));
            LET(2, vf64, v188, fma_f64(v187[u], v178[u], splat_f64(1.0)));
            LET(2, vf64, v189, fma_f64(v188[u], v178[u], splat_f64(1.0)));
            LET(2, vu64, v190, (vu64)v175[u] << 52);
            LET(2, vu64, v191, (vu64)v189[u] + v190[u]);
            LET(2, vf64, v192, (vf64)v191[u]);
            if (__builtin_expect(any(v174[0] | v174[1]), 0)) {
                EACH(2, v192[u] = select_f64(v174[u], rare_1895002641b1(v171[u]), v192[u]));
            }
            LET(2, vf64, v193, v192[u] / v148[u]);
            LET(2, vf64, v194, select_f64(v144[u], v193[u], v129[u]));
            LET(2, vf64, v195, v130[u] + v129[u]);
            LET(2, vf64, v196, select_f64(v144[u], v195[u], v130[u]));
            LET(2, vf64, v197, v195[u] - v130[u]);
            LET(2, vf64, v198, v129[u] - v197[u]);
            LET(2, vf64, v199, v131[u] + v198[u]);
            LET(2, vf64, v200, select_f64(v144[u], v199[u], v131[u]));
            EACH(2, v128[u] = v146[u]);
            EACH(2, v129[u] = v194[u]);
            EACH(2, v130[u] = v196[u]);
            EACH(2, v131[u] = v200[u]);
        }
        LET(2, vbool, v201, CONVERT(v128[u] == splat_f64(0.0), vbool));
        LET(2, vf64, v202, v75[u] + v128[u]);
        LET(2, vf64, v203, v129[u] * v202[u]);
        LET(2, vf64, v204, select_f64(v201[u], splat_f64(1.0), v203[u]));
        LET(2, vbool, v205, CONVERT(v44[u] < v202[u], vbool));
        LET(2, vf64, v206, splat_f64(1.0) / v202[u]);
        LET(2, vf64, v207, v46[u] * v206[u]);
        LET(2, vf64, v208, v47[u] * v206[u]);
        LET(2, vf64, v209, v207[u] * v208[u]);
        LET(2, vf64, v210, fma_f64(splat_f64(2.08767569878681e-08), v209[u], splat_f64(-8.267195767195768e-07)));
        LET(2, vf64, v211, v48[u] * v206[u]);
        LET(2, vf64, v212, v49[u] * v206[u]);
        LET(2, vf64, v213, v211[u] * v212[u]);
        LET(2, vf64, v214, fma_f64(v210[u], v213[u], splat_f64(3.306878306878307e-05)));
        LET(2, vf64, v215, v50[u] * v206[u]);
        LET(2, vf64, v216, v51[u] * v206[u]);
        LET(2, vf64, v217, v215[u] * v216[u]);
        LET(2, vf64, v218, fma_f64(v214[u], v217[u], splat_f64(-0.001388888888888889)));
        LET(2, vf64, v219, v52[u] * v206[u]);
        LET(2, vf64, v220, v53[u] * v206[u]);
        LET(2, vf64, v221, v219[u] * v220[u]);
        LET(2, vf64, v222, fma_f64(v218[u], v221[u], splat_f64(0.08333333333333333)));
        LET(2, vf64, v223, v222[u] * v54[u]);
        LET(2, vf64, v224, v223[u] * v206[u]);
        LET(2, vf64, v225, select_f64(v205[u], v224[u], splat_f64(0.0)));
        LET(2, vf64, v226, v225[u] + splat_f64(0.5));
        LET(2, vf64, v227, fma_f64(v129[u], v226[u], v131[u]));
        LET(2, vf64, v228, fma_f64(v204[u], v55[u], v227[u]));
        LET(2, vf64, v229, v130[u] + v228[u]);
        LET(2, vf64, v230, v118[u] * v229[u]);
        LET(2, vf64, v231, larger_f64(v105[u], splat_f64(-2044.0)));
        LET(2, vf64, v232, smaller_f64(v231[u], splat_f64(2044.0)));
        LET(2, vf64, v233, fma_f64(v232[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
        LET(2, vf64, v234, v233[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v235, v234[u] + splat_f64(6755399441056767.0));
        LET(2, vu64, v236, (vu64)v235[u] << 52);
        LET(2, vf64, v237, v230[u] * (vf64)v236[u]);
        LET(2, vf64, v238, v232[u] - v234[u]);
        LET(2, vf64, v239, v238[u] + splat_f64(6755399441056767.0));
        LET(2, vu64, v240, (vu64)v239[u] << 52);
        LET(2, vf64, v241, v237[u] * (vf64)v240[u]);
        LET(2, vf64, v242, select_f64(v78[u], v241[u], splat_f64(0.0)));
        LET(2, vf64, v243, select_f64(v77[u], v242[u], splat_f64(__builtin_inf())));
        LET(2, vf64, v244, fma_f64(v69[u], v243[u], v57[u]));
        LET(2, vf64, v245, select_f64(v62[u], v244[u], v57[u]));
        EACH(2, v56[u] = v64[u]);
        EACH(2, v57[u] = v245[u]);
    }
    LET(2, vf64, v246, select_f64(v17[u], v57[u], splat_f64(__builtin_nan(""))));
    LET(2, vf64, v247, select_f64(v16[u], splat_f64(__builtin_inf()), v246[u]));
    LET(2, vbool, v248, CONVERT(v1[u] == splat_f64(1.0), vbool));
    LET(2, vbool, v249, CONVERT(splat_f64(-__builtin_inf()) < v3[u], vbool));
    LET(2, vbool, v250, v248[u] & v249[u]);
    LET(2, vf64, v251, select_f64(v250[u], splat_f64(__builtin_inf()), splat_f64(__builtin_nan(""))));
    LET(2, vf64, v252, select_f64(v11[u], v247[u], v251[u]));
    LET(2, vf32, v253, CONVERT(v252[u], vf32));
    EACH(2, out0[u] = v253[u]);
}

#include "../loops/map.509e6052.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 567,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){0, 1, 2}, step0_run},
    },
};

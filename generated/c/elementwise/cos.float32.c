/* cos(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_aa8abfbba048
#define rare_aa8abfbba048 rare_aa8abfbba048
OUTLINE vf32 rare_aa8abfbba048(vf32 x0) {
    LET(1, vu32, v1, (vu32)x0 - (vu32)splat_f32(1.0f));
    LET(1, vi32, v2, (vi32)v1[u] >> 23);
    LET(1, vu32, v3, (vu32)v2[u] << 23);
    LET(1, vu32, v4, (vu32)x0 - v3[u]);
    LET(1, vf32, v5, CONVERT(v2[u], vf32));
    LET(1, vbool, v6, CONVERT(splat_f32(96.0f) <= v5[u], vbool));
    LET(1, vf32, v7, v5[u] - splat_f32(96.0f));
    LET(1, vf32, v8, select_f32(v6[u], v7[u], v5[u]));
    LET(1, vbool, v9, CONVERT(splat_f32(48.0f) <= v8[u], vbool));
    LET(1, vf32, v10, v8[u] - splat_f32(48.0f));
    LET(1, vf32, v11, select_f32(v9[u], v10[u], v8[u]));
    LET(1, vbool, v12, CONVERT(splat_f32(24.0f) <= v11[u], vbool));
    LET(1, vf32, v13, v11[u] - splat_f32(24.0f));
    LET(1, vf32, v14, select_f32(v12[u], v13[u], v11[u]));
    LET(1, vf32, v15, v14[u] + splat_f32(24.0f));
    LET(1, vf32, v16, v15[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v17, (vu32)v16[u] << 23);
    LET(1, vf32, v18, (vf32)v4[u] * (vf32)v17[u]);
    LET(1, vf32, v19, select_f32(v6[u], splat_f32(4.902046e+06f), splat_f32(693502.0f)));
    LET(1, vf32, v20, select_f32(v6[u], splat_f32(1.6423534e+07f), splat_f32(5.340353e+06f)));
    LET(1, vf32, v21, select_f32(v9[u], v19[u], v20[u]));
    LET(1, vf32, v22, select_f32(v6[u], splat_f32(1.4708145e+07f), splat_f32(1.2003106e+07f)));
    LET(1, vf32, v23, select_f32(v6[u], splat_f32(1.289192e+06f), splat_f32(0.0f)));
    LET(1, vf32, v24, select_f32(v9[u], v22[u], v23[u]));
    LET(1, vf32, v25, select_f32(v12[u], v21[u], v24[u]));
    LET(1, vf32, v26, v25[u] * splat_f32(5.9604645e-08f));
    LET(1, vf32, v27, v18[u] * v26[u]);
    LET(1, vf32, v28, v27[u] * splat_f32(0.5f));
    LET(1, vf32, v29, rint_f32(v28[u]));
    LET(1, vf32, v30, fma_f32(v29[u], splat_f32(-2.0f), v27[u]));
    LET(1, vf32, v31, -v27[u]);
    LET(1, vf32, v32, fma_f32(v18[u], v26[u], v31[u]));
    LET(1, vf32, v33, v32[u] * splat_f32(0.5f));
    LET(1, vf32, v34, rint_f32(v33[u]));
    LET(1, vf32, v35, fma_f32(v34[u], splat_f32(-2.0f), v32[u]));
    LET(1, vf32, v36, v30[u] + v35[u]);
    LET(1, vf32, v37, select_f32(v6[u], splat_f32(2.21392e+06f), splat_f32(1.289192e+06f)));
    LET(1, vf32, v38, select_f32(v9[u], v37[u], v22[u]));
    LET(1, vf32, v39, select_f32(v12[u], v38[u], v21[u]));
    LET(1, vf32, v40, v39[u] * splat_f32(3.5527137e-15f));
    LET(1, vf32, v41, v18[u] * v40[u]);
    LET(1, vf32, v42, v41[u] * splat_f32(0.5f));
    LET(1, vf32, v43, rint_f32(v42[u]));
    LET(1, vf32, v44, fma_f32(v43[u], splat_f32(-2.0f), v41[u]));
    LET(1, vf32, v45, v36[u] + v44[u]);
    LET(1, vf32, v46, -v41[u]);
    LET(1, vf32, v47, fma_f32(v18[u], v40[u], v46[u]));
    LET(1, vf32, v48, v45[u] + v47[u]);
    LET(1, vf32, v49, select_f32(v6[u], splat_f32(1.6722097e+07f), splat_f32(1.6423534e+07f)));
    LET(1, vf32, v50, select_f32(v9[u], v49[u], v19[u]));
    LET(1, vf32, v51, select_f32(v12[u], v50[u], v38[u]));
    LET(1, vf32, v52, v51[u] * splat_f32(2.1175824e-22f));
    LET(1, vf32, v53, v18[u] * v52[u]);
    LET(1, vf32, v54, v48[u] + v53[u]);
    LET(1, vf32, v55, -v53[u]);
    LET(1, vf32, v56, fma_f32(v18[u], v52[u], v55[u]));
    LET(1, vf32, v57, v54[u] + v56[u]);
    LET(1, vf32, v58, select_f32(v6[u], splat_f32(1.4020445e+07f), splat_f32(1.4708145e+07f)));
    LET(1, vf32, v59, select_f32(v9[u], v58[u], v37[u]));
    LET(1, vf32, v60, select_f32(v12[u], v59[u], v50[u]));
    LET(1, vf32, v61, v60[u] * splat_f32(1.2621775e-29f));
    LET(1, vf32, v62, v18[u] * v61[u]);
    LET(1, vf32, v63, v57[u] + v62[u]);
    LET(1, vf32, v64, -v62[u]);
    LET(1, vf32, v65, fma_f32(v18[u], v61[u], v64[u]));
    LET(1, vf32, v66, v63[u] + v65[u]);
    LET(1, vf32, v67, select_f32(v6[u], splat_f32(1.4856411e+07f), splat_f32(4.902046e+06f)));
    LET(1, vf32, v68, select_f32(v9[u], v67[u], v49[u]));
    LET(1, vf32, v69, select_f32(v12[u], v68[u], v59[u]));
    LET(1, vf32, v70, v69[u] * splat_f32(7.523164e-37f));
    LET(1, vf32, v71, v18[u] * v70[u]);
    LET(1, vf32, v72, v66[u] + v71[u]);
    LET(1, vf32, v73, x0 * splat_f32(0.0f));
    LET(1, vf32, v74, v73[u] + splat_f32(0.5f));
    LET(1, vf32, v75, v72[u] + v74[u]);
    LET(1, vf32, v76, v75[u] + splat_f32(1.2582912e+07f));
    LET(1, vf32, v77, v76[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v78, v75[u] - v77[u]);
    LET(1, vf32, v79, v36[u] - v30[u]);
    LET(1, vf32, v80, v36[u] - v79[u]);
    LET(1, vf32, v81, v30[u] - v80[u]);
    LET(1, vf32, v82, v35[u] - v79[u]);
    LET(1, vf32, v83, v81[u] + v82[u]);
    LET(1, vf32, v84, v78[u] + v83[u]);
    LET(1, vf32, v85, v45[u] - v36[u]);
    LET(1, vf32, v86, v45[u] - v85[u]);
    LET(1, vf32, v87, v36[u] - v86[u]);
    LET(1, vf32, v88, v44[u] - v85[u]);
    LET(1, vf32, v89, v87[u] + v88[u]);
    LET(1, vf32, v90, v84[u] + v89[u]);
    LET(1, vf32, v91, v48[u] - v45[u]);
    LET(1, vf32, v92, v48[u] - v91[u]);
    LET(1, vf32, v93, v45[u] - v92[u]);
    LET(1, vf32, v94, v47[u] - v91[u]);
    LET(1, vf32, v95, v93[u] + v94[u]);
    LET(1, vf32, v96, v90[u] + v95[u]);
    LET(1, vf32, v97, v54[u] - v48[u]);
    LET(1, vf32, v98, v54[u] - v97[u]);
    LET(1, vf32, v99, v48[u] - v98[u]);
    LET(1, vf32, v100, v53[u] - v97[u]);
    LET(1, vf32, v101, v99[u] + v100[u]);
    LET(1, vf32, v102, v96[u] + v101[u]);
    LET(1, vf32, v103, v57[u] - v54[u]);
    LET(1, vf32, v104, v57[u] - v103[u]);
    LET(1, vf32, v105, v54[u] - v104[u]);
    LET(1, vf32, v106, v56[u] - v103[u]);
    LET(1, vf32, v107, v105[u] + v106[u]);
    LET(1, vf32, v108, v102[u] + v107[u]);
    LET(1, vf32, v109, v63[u] - v57[u]);
    LET(1, vf32, v110, v63[u] - v109[u]);
    LET(1, vf32, v111, v57[u] - v110[u]);
    LET(1, vf32, v112, v62[u] - v109[u]);
    LET(1, vf32, v113, v111[u] + v112[u]);
    LET(1, vf32, v114, v108[u] + v113[u]);
    LET(1, vf32, v115, v66[u] - v63[u]);
    LET(1, vf32, v116, v66[u] - v115[u]);
    LET(1, vf32, v117, v63[u] - v116[u]);
    LET(1, vf32, v118, v65[u] - v115[u]);
    LET(1, vf32, v119, v117[u] + v118[u]);
    LET(1, vf32, v120, v114[u] + v119[u]);
    LET(1, vf32, v121, v72[u] - v66[u]);
    LET(1, vf32, v122, v72[u] - v121[u]);
    LET(1, vf32, v123, v66[u] - v122[u]);
    LET(1, vf32, v124, v71[u] - v121[u]);
    LET(1, vf32, v125, v123[u] + v124[u]);
    LET(1, vf32, v126, v120[u] + v125[u]);
    LET(1, vf32, v127, v75[u] - v72[u]);
    LET(1, vf32, v128, v75[u] - v127[u]);
    LET(1, vf32, v129, v72[u] - v128[u]);
    LET(1, vf32, v130, v74[u] - v127[u]);
    LET(1, vf32, v131, v129[u] + v130[u]);
    LET(1, vf32, v132, v126[u] + v131[u]);
    LET(1, vf32, v133, v84[u] - v78[u]);
    LET(1, vf32, v134, v84[u] - v133[u]);
    LET(1, vf32, v135, v78[u] - v134[u]);
    LET(1, vf32, v136, v83[u] - v133[u]);
    LET(1, vf32, v137, v135[u] + v136[u]);
    LET(1, vf32, v138, v90[u] - v84[u]);
    LET(1, vf32, v139, v90[u] - v138[u]);
    LET(1, vf32, v140, v84[u] - v139[u]);
    LET(1, vf32, v141, v89[u] - v138[u]);
    LET(1, vf32, v142, v140[u] + v141[u]);
    LET(1, vf32, v143, v137[u] + v142[u]);
    LET(1, vf32, v144, v96[u] - v90[u]);
    LET(1, vf32, v145, v96[u] - v144[u]);
    LET(1, vf32, v146, v90[u] - v145[u]);
    LET(1, vf32, v147, v95[u] - v144[u]);
    LET(1, vf32, v148, v146[u] + v147[u]);
    LET(1, vf32, v149, v143[u] + v148[u]);
    LET(1, vf32, v150, v102[u] - v96[u]);
    LET(1, vf32, v151, v102[u] - v150[u]);
    LET(1, vf32, v152, v96[u] - v151[u]);
    LET(1, vf32, v153, v101[u] - v150[u]);
    LET(1, vf32, v154, v152[u] + v153[u]);
    LET(1, vf32, v155, v149[u] + v154[u]);
    LET(1, vf32, v156, v108[u] - v102[u]);
    LET(1, vf32, v157, v108[u] - v156[u]);
    LET(1, vf32, v158, v102[u] - v157[u]);
    LET(1, vf32, v159, v107[u] - v156[u]);
    LET(1, vf32, v160, v158[u] + v159[u]);
    LET(1, vf32, v161, v155[u] + v160[u]);
    LET(1, vf32, v162, v114[u] - v108[u]);
    LET(1, vf32, v163, v114[u] - v162[u]);
    LET(1, vf32, v164, v108[u] - v163[u]);
    LET(1, vf32, v165, v113[u] - v162[u]);
    LET(1, vf32, v166, v164[u] + v165[u]);
    LET(1, vf32, v167, v161[u] + v166[u]);
    LET(1, vf32, v168, v120[u] - v114[u]);
    LET(1, vf32, v169, v120[u] - v168[u]);
    LET(1, vf32, v170, v114[u] - v169[u]);
    LET(1, vf32, v171, v119[u] - v168[u]);
    LET(1, vf32, v172, v170[u] + v171[u]);
    LET(1, vf32, v173, v167[u] + v172[u]);
    LET(1, vf32, v174, v126[u] - v120[u]);
    LET(1, vf32, v175, v126[u] - v174[u]);
    LET(1, vf32, v176, v120[u] - v175[u]);
    LET(1, vf32, v177, v125[u] - v174[u]);
    LET(1, vf32, v178, v176[u] + v177[u]);
    LET(1, vf32, v179, v173[u] + v178[u]);
    LET(1, vf32, v180, v132[u] - v126[u]);
    LET(1, vf32, v181, v132[u] - v180[u]);
    LET(1, vf32, v182, v126[u] - v181[u]);
    LET(1, vf32, v183, v131[u] - v180[u]);
    LET(1, vf32, v184, v182[u] + v183[u]);
    LET(1, vf32, v185, v179[u] + v184[u]);
    LET(1, vf32, v186, v132[u] + v185[u]);
    LET(1, vf32, v187, v186[u] * splat_f32(3.1415927f));
    LET(1, vf32, v188, v186[u] - v132[u]);
    LET(1, vf32, v189, v186[u] - v188[u]);
    LET(1, vf32, v190, v132[u] - v189[u]);
    LET(1, vf32, v191, v185[u] - v188[u]);
    LET(1, vf32, v192, v190[u] + v191[u]);
    LET(1, vf32, v193, -v187[u]);
    LET(1, vf32, v194, fma_f32(v186[u], splat_f32(3.1415927f), v193[u]));
    LET(1, vf32, v195, fma_f32(v186[u], splat_f32(-8.742278e-08f), v194[u]));
    LET(1, vf32, v196, fma_f32(v192[u], splat_f32(3.1415927f), v195[u]));
    LET(1, vf32, v197, v187[u] + v196[u]);
    LET(1, vu32, v198, (vu32)v76[u] << 31);
    LET(1, vu32, v199, v198[u] & splat_u32(0x80000000));
    LET(1, vu32, v200, (vu32)v197[u] ^ v199[u]);
    return (vf32)v200[0];
}
#endif

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(131072.0f) < (vf32)v1[u], vbool));
    LET(4, vf32, v3, fma_f32((vf32)v1[u], splat_f32(0.31830987f), splat_f32(0.5f)));
    LET(4, vf32, v4, v3[u] + splat_f32(1.2582912e+07f));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v6, v5[u] - splat_f32(0.5f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-3.1415927f), (vf32)v1[u]));
    LET(4, vf32, v8, fma_f32(v6[u], splat_f32(8.742278e-08f), v7[u]));
    LET(4, vf32, v9, fma_f32(v6[u], splat_f32(3.430249e-15f), v8[u]));
    LET(4, vu32, v10, (vu32)v4[u] << 31);
    LET(4, vu32, v11, v10[u] & splat_u32(0x80000000));
    LET(4, vu32, v12, (vu32)v9[u] ^ v11[u]);
    LET(4, vf32, v13, (vf32)v12[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        EACH(4, v13[u] = select_f32(v2[u], rare_aa8abfbba048((vf32)v1[u]), v13[u]));
    }
    LET(4, vf32, v14, v13[u] * v13[u]);
    LET(4, vf32, v15, v13[u] * v14[u]);
    LET(4, vf32, v16, fma_f32(splat_f32(2.5994661e-06f), v14[u], splat_f32(-0.00019806842f)));
    LET(4, vf32, v17, fma_f32(v16[u], v14[u], splat_f32(0.00833303f)));
    LET(4, vf32, v18, fma_f32(v17[u], v14[u], splat_f32(-0.16666658f)));
    LET(4, vf32, v19, fma_f32(v15[u], v18[u], v13[u]));
    LET(4, vf32, v20, larger_f32(splat_f32(-1.0f), v19[u]));
    LET(4, vf32, v21, smaller_f32(splat_f32(1.0f), v20[u]));
    EACH(4, out0[u] = v21[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 23,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

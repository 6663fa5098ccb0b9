/* tan(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_5fd1ca6949aa
#define rare_5fd1ca6949aa rare_5fd1ca6949aa
OUTLINE vf32 rare_5fd1ca6949aa(vf32 x0) {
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
    LET(1, vf32, v19, select_f32(v6[u], splat_f32(9.804092e+06f), splat_f32(1.387004e+06f)));
    LET(1, vf32, v20, select_f32(v6[u], splat_f32(1.6069853e+07f), splat_f32(1.0680707e+07f)));
    LET(1, vf32, v21, select_f32(v9[u], v19[u], v20[u]));
    LET(1, vf32, v22, select_f32(v6[u], splat_f32(1.2639074e+07f), splat_f32(7.228996e+06f)));
    LET(1, vf32, v23, select_f32(v6[u], splat_f32(2.578385e+06f), splat_f32(0.0f)));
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
    LET(1, vf32, v37, select_f32(v6[u], splat_f32(4.427841e+06f), splat_f32(2.578385e+06f)));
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
    LET(1, vf32, v49, select_f32(v6[u], splat_f32(1.6666979e+07f), splat_f32(1.6069853e+07f)));
    LET(1, vf32, v50, select_f32(v9[u], v49[u], v19[u]));
    LET(1, vf32, v51, select_f32(v12[u], v50[u], v38[u]));
    LET(1, vf32, v52, v51[u] * splat_f32(2.1175824e-22f));
    LET(1, vf32, v53, v18[u] * v52[u]);
    LET(1, vf32, v54, v48[u] + v53[u]);
    LET(1, vf32, v55, -v53[u]);
    LET(1, vf32, v56, fma_f32(v18[u], v52[u], v55[u]));
    LET(1, vf32, v57, v54[u] + v56[u]);
    LET(1, vf32, v58, select_f32(v6[u], splat_f32(1.1263675e+07f), splat_f32(1.2639074e+07f)));
    LET(1, vf32, v59, select_f32(v9[u], v58[u], v37[u]));
    LET(1, vf32, v60, select_f32(v12[u], v59[u], v50[u]));
    LET(1, vf32, v61, v60[u] * splat_f32(1.2621775e-29f));
    LET(1, vf32, v62, v18[u] * v61[u]);
    LET(1, vf32, v63, v57[u] + v62[u]);
    LET(1, vf32, v64, -v62[u]);
    LET(1, vf32, v65, fma_f32(v18[u], v61[u], v64[u]));
    LET(1, vf32, v66, v63[u] + v65[u]);
    LET(1, vf32, v67, select_f32(v6[u], splat_f32(1.2935607e+07f), splat_f32(9.804092e+06f)));
    LET(1, vf32, v68, select_f32(v9[u], v67[u], v49[u]));
    LET(1, vf32, v69, select_f32(v12[u], v68[u], v59[u]));
    LET(1, vf32, v70, v69[u] * splat_f32(7.523164e-37f));
    LET(1, vf32, v71, v18[u] * v70[u]);
    LET(1, vf32, v72, v66[u] + v71[u]);
    LET(1, vf32, v73, x0 * splat_f32(0.0f));
    LET(1, vf32, v74, v73[u] + splat_f32(0.0f));
    LET(1, vf32, v75, v72[u] + v74[u]);
    LET(1, vf32, v76, v75[u] + splat_f32(1.2582912e+07f));
    LET(1, vu32, v77, (vu32)v76[u] << 31);
    LET(1, vbool, v78, CONVERT((vi32)v77[u] < splat_i32(0), vbool));
    LET(1, vf32, v79, v76[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v80, v75[u] - v79[u]);
    LET(1, vf32, v81, v36[u] - v30[u]);
    LET(1, vf32, v82, v36[u] - v81[u]);
    LET(1, vf32, v83, v30[u] - v82[u]);
    LET(1, vf32, v84, v35[u] - v81[u]);
    LET(1, vf32, v85, v83[u] + v84[u]);
    LET(1, vf32, v86, v80[u] + v85[u]);
    LET(1, vf32, v87, v45[u] - v36[u]);
    LET(1, vf32, v88, v45[u] - v87[u]);
    LET(1, vf32, v89, v36[u] - v88[u]);
    LET(1, vf32, v90, v44[u] - v87[u]);
    LET(1, vf32, v91, v89[u] + v90[u]);
    LET(1, vf32, v92, v86[u] + v91[u]);
    LET(1, vf32, v93, v48[u] - v45[u]);
    LET(1, vf32, v94, v48[u] - v93[u]);
    LET(1, vf32, v95, v45[u] - v94[u]);
    LET(1, vf32, v96, v47[u] - v93[u]);
    LET(1, vf32, v97, v95[u] + v96[u]);
    LET(1, vf32, v98, v92[u] + v97[u]);
    LET(1, vf32, v99, v54[u] - v48[u]);
    LET(1, vf32, v100, v54[u] - v99[u]);
    LET(1, vf32, v101, v48[u] - v100[u]);
    LET(1, vf32, v102, v53[u] - v99[u]);
    LET(1, vf32, v103, v101[u] + v102[u]);
    LET(1, vf32, v104, v98[u] + v103[u]);
    LET(1, vf32, v105, v57[u] - v54[u]);
    LET(1, vf32, v106, v57[u] - v105[u]);
    LET(1, vf32, v107, v54[u] - v106[u]);
    LET(1, vf32, v108, v56[u] - v105[u]);
    LET(1, vf32, v109, v107[u] + v108[u]);
    LET(1, vf32, v110, v104[u] + v109[u]);
    LET(1, vf32, v111, v63[u] - v57[u]);
    LET(1, vf32, v112, v63[u] - v111[u]);
    LET(1, vf32, v113, v57[u] - v112[u]);
    LET(1, vf32, v114, v62[u] - v111[u]);
    LET(1, vf32, v115, v113[u] + v114[u]);
    LET(1, vf32, v116, v110[u] + v115[u]);
    LET(1, vf32, v117, v66[u] - v63[u]);
    LET(1, vf32, v118, v66[u] - v117[u]);
    LET(1, vf32, v119, v63[u] - v118[u]);
    LET(1, vf32, v120, v65[u] - v117[u]);
    LET(1, vf32, v121, v119[u] + v120[u]);
    LET(1, vf32, v122, v116[u] + v121[u]);
    LET(1, vf32, v123, v72[u] - v66[u]);
    LET(1, vf32, v124, v72[u] - v123[u]);
    LET(1, vf32, v125, v66[u] - v124[u]);
    LET(1, vf32, v126, v71[u] - v123[u]);
    LET(1, vf32, v127, v125[u] + v126[u]);
    LET(1, vf32, v128, v122[u] + v127[u]);
    LET(1, vf32, v129, v75[u] - v72[u]);
    LET(1, vf32, v130, v75[u] - v129[u]);
    LET(1, vf32, v131, v72[u] - v130[u]);
    LET(1, vf32, v132, v74[u] - v129[u]);
    LET(1, vf32, v133, v131[u] + v132[u]);
    LET(1, vf32, v134, v128[u] + v133[u]);
    LET(1, vf32, v135, v86[u] - v80[u]);
    LET(1, vf32, v136, v86[u] - v135[u]);
    LET(1, vf32, v137, v80[u] - v136[u]);
    LET(1, vf32, v138, v85[u] - v135[u]);
    LET(1, vf32, v139, v137[u] + v138[u]);
    LET(1, vf32, v140, v92[u] - v86[u]);
    LET(1, vf32, v141, v92[u] - v140[u]);
    LET(1, vf32, v142, v86[u] - v141[u]);
    LET(1, vf32, v143, v91[u] - v140[u]);
    LET(1, vf32, v144, v142[u] + v143[u]);
    LET(1, vf32, v145, v139[u] + v144[u]);
    LET(1, vf32, v146, v98[u] - v92[u]);
    LET(1, vf32, v147, v98[u] - v146[u]);
    LET(1, vf32, v148, v92[u] - v147[u]);
    LET(1, vf32, v149, v97[u] - v146[u]);
    LET(1, vf32, v150, v148[u] + v149[u]);
    LET(1, vf32, v151, v145[u] + v150[u]);
    LET(1, vf32, v152, v104[u] - v98[u]);
    LET(1, vf32, v153, v104[u] - v152[u]);
    LET(1, vf32, v154, v98[u] - v153[u]);
    LET(1, vf32, v155, v103[u] - v152[u]);
    LET(1, vf32, v156, v154[u] + v155[u]);
    LET(1, vf32, v157, v151[u] + v156[u]);
    LET(1, vf32, v158, v110[u] - v104[u]);
    LET(1, vf32, v159, v110[u] - v158[u]);
    LET(1, vf32, v160, v104[u] - v159[u]);
    LET(1, vf32, v161, v109[u] - v158[u]);
    LET(1, vf32, v162, v160[u] + v161[u]);
    LET(1, vf32, v163, v157[u] + v162[u]);
    LET(1, vf32, v164, v116[u] - v110[u]);
    LET(1, vf32, v165, v116[u] - v164[u]);
    LET(1, vf32, v166, v110[u] - v165[u]);
    LET(1, vf32, v167, v115[u] - v164[u]);
    LET(1, vf32, v168, v166[u] + v167[u]);
    LET(1, vf32, v169, v163[u] + v168[u]);
    LET(1, vf32, v170, v122[u] - v116[u]);
    LET(1, vf32, v171, v122[u] - v170[u]);
    LET(1, vf32, v172, v116[u] - v171[u]);
    LET(1, vf32, v173, v121[u] - v170[u]);
    LET(1, vf32, v174, v172[u] + v173[u]);
    LET(1, vf32, v175, v169[u] + v174[u]);
    LET(1, vf32, v176, v128[u] - v122[u]);
    LET(1, vf32, v177, v128[u] - v176[u]);
    LET(1, vf32, v178, v122[u] - v177[u]);
    LET(1, vf32, v179, v127[u] - v176[u]);
    LET(1, vf32, v180, v178[u] + v179[u]);
    LET(1, vf32, v181, v175[u] + v180[u]);
    LET(1, vf32, v182, v134[u] - v128[u]);
    LET(1, vf32, v183, v134[u] - v182[u]);
    LET(1, vf32, v184, v128[u] - v183[u]);
    LET(1, vf32, v185, v133[u] - v182[u]);
    LET(1, vf32, v186, v184[u] + v185[u]);
    LET(1, vf32, v187, v181[u] + v186[u]);
    LET(1, vf32, v188, v134[u] + v187[u]);
    LET(1, vf32, v189, v188[u] * splat_f32(1.5707964f));
    LET(1, vf32, v190, v189[u] * v189[u]);
    LET(1, vf32, v191, fma_f32(splat_f32(0.015873017f), v190[u], splat_f32(-0.44444445f)));
    LET(1, vf32, v192, fma_f32(v191[u], v190[u], splat_f32(1.0f)));
    LET(1, vf32, v193, fma_f32(splat_f32(0.0010582011f), v190[u], splat_f32(-0.11111111f)));
    LET(1, vf32, v194, v188[u] - v134[u]);
    LET(1, vf32, v195, v188[u] - v194[u]);
    LET(1, vf32, v196, v134[u] - v195[u]);
    LET(1, vf32, v197, v187[u] - v194[u]);
    LET(1, vf32, v198, v196[u] + v197[u]);
    LET(1, vf32, v199, -v189[u]);
    LET(1, vf32, v200, fma_f32(v188[u], splat_f32(1.5707964f), v199[u]));
    LET(1, vf32, v201, fma_f32(v188[u], splat_f32(-4.371139e-08f), v200[u]));
    LET(1, vf32, v202, fma_f32(v198[u], splat_f32(1.5707964f), v201[u]));
    LET(1, vf32, v203, splat_f32(0.6f) * v202[u]);
    LET(1, vf32, v204, fma_f32(v189[u], v193[u], v203[u]));
    LET(1, vf32, v205, fma_f32(v190[u], v204[u], v202[u]));
    LET(1, vf32, v206, v189[u] + v205[u]);
    LET(1, vf32, v207, select_f32(v78[u], v192[u], v206[u]));
    LET(1, vf32, v208, select_f32(v78[u], v206[u], v192[u]));
    LET(1, vf32, v209, v207[u] / v208[u]);
    LET(1, vu32, v210, v77[u] & splat_u32(0x80000000));
    LET(1, vu32, v211, (vu32)v209[u] ^ v210[u]);
    return (vf32)v211[0];
}
#endif

INLINE void step0_body(const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vu32, v1, (vu32)in_x[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v2, CONVERT(splat_f32(131072.0f) < (vf32)v1[u], vbool));
    LET(4, vf32, v3, fma_f32((vf32)v1[u], splat_f32(0.63661975f), splat_f32(1.2582912e+07f)));
    LET(4, vu32, v4, (vu32)v3[u] << 31);
    LET(4, vbool, v5, CONVERT((vi32)v4[u] < splat_i32(0), vbool));
    LET(4, vf32, v6, v3[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v7, fma_f32(v6[u], splat_f32(-1.5707964f), (vf32)v1[u]));
    LET(4, vf32, v8, v6[u] * splat_f32(-4.371139e-08f));
    LET(4, vf32, v9, v7[u] - v8[u]);
    LET(4, vf32, v10, v9[u] * v9[u]);
    LET(4, vf32, v11, fma_f32(splat_f32(0.015873017f), v10[u], splat_f32(-0.44444445f)));
    LET(4, vf32, v12, fma_f32(v11[u], v10[u], splat_f32(1.0f)));
    LET(4, vf32, v13, fma_f32(splat_f32(0.0010582011f), v10[u], splat_f32(-0.11111111f)));
    LET(4, vf32, v14, v7[u] - v9[u]);
    LET(4, vf32, v15, v14[u] - v8[u]);
    LET(4, vf32, v16, -v8[u]);
    LET(4, vf32, v17, fma_f32(v6[u], splat_f32(-4.371139e-08f), v16[u]));
    LET(4, vf32, v18, fma_f32(v6[u], splat_f32(-1.7151245e-15f), v17[u]));
    LET(4, vf32, v19, v15[u] - v18[u]);
    LET(4, vf32, v20, splat_f32(0.6f) * v19[u]);
    LET(4, vf32, v21, fma_f32(v9[u], v13[u], v20[u]));
    LET(4, vf32, v22, fma_f32(v10[u], v21[u], v19[u]));
    LET(4, vf32, v23, v9[u] + v22[u]);
    LET(4, vf32, v24, select_f32(v5[u], v12[u], v23[u]));
    LET(4, vf32, v25, select_f32(v5[u], v23[u], v12[u]));
    LET(4, vf32, v26, v24[u] / v25[u]);
    LET(4, vu32, v27, v4[u] & splat_u32(0x80000000));
    LET(4, vu32, v28, (vu32)v26[u] ^ v27[u]);
    LET(4, vf32, v29, (vf32)v28[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        EACH(4, v29[u] = select_f32(v2[u], rare_5fd1ca6949aa((vf32)v1[u]), v29[u]));
    }
    LET(4, vu32, v30, (vu32)in_x[u] & splat_u32(0x80000000));
    LET(4, vu32, v31, (vu32)v29[u] ^ v30[u]);
    EACH(4, out0[u] = (vf32)v31[u]);
}

#include "../loops/run.8d314a0f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 37,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

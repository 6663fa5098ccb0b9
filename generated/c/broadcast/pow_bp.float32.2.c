/* total_of(share, pow_bp, 0, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */

typedef struct { vf32 t4; } step0_state;
#define step0_state_EMPTY (step0_state){splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_x5[4], const vf32 in_x4[4], const vf32 in_x3[4], vf32 t4[4]) {
    LET(4, vbool, v1, CONVERT(in_x4[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x3[u] < splat_f32(0.0f), vbool));
    LET(4, vu32, v3, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v4, CONVERT((vf32)v3[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vf32, v5, (vf32)v3[u] + splat_f32(8.388608e+06f));
    LET(4, vf32, v6, v5[u] - splat_f32(8.388608e+06f));
    LET(4, vf32, v7, select_f32(v4[u], v6[u], (vf32)v3[u]));
    LET(4, vu32, v8, (vu32)in_x4[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v9, (vu32)in_x4[u] ^ (vu32)(vf32)v8[u]);
    LET(4, vu32, v10, (vu32)v7[u] | v9[u]);
    LET(4, vbool, v11, CONVERT((vf32)v10[u] == in_x4[u], vbool));
    LET(4, vf32, v12, in_x4[u] * splat_f32(0.5f));
    LET(4, vu32, v13, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v14, CONVERT((vf32)v13[u] < splat_f32(8.388608e+06f), vbool));
    LET(4, vf32, v15, (vf32)v13[u] + splat_f32(8.388608e+06f));
    LET(4, vf32, v16, v15[u] - splat_f32(8.388608e+06f));
    LET(4, vf32, v17, select_f32(v14[u], v16[u], (vf32)v13[u]));
    LET(4, vu32, v18, (vu32)v12[u] & splat_u32(0x7fffffff));
    LET(4, vu32, v19, (vu32)v12[u] ^ (vu32)(vf32)v18[u]);
    LET(4, vu32, v20, (vu32)v17[u] | v19[u]);
    LET(4, vf32, v21, in_x4[u] * splat_f32(0.5f));
    LET(4, vbool, v22, CONVERT((vf32)v20[u] == v21[u], vbool));
    LET(4, vbool, v23, CONVERT(in_x4[u] == splat_f32(1.0f), vbool));
    LET(4, vu32, v24, (vu32)in_x3[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v25, CONVERT((vf32)v24[u] == splat_f32(1.0f), vbool));
    LET(4, vbool, v26, v23[u] | v25[u]);
    LET(4, vbool, v27, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v24[u], vbool));
    LET(4, vbool, v28, CONVERT((vf32)v24[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v29, v27[u] & v28[u]);
    LET(4, vbool, v30, ~v29[u]);
    LET(4, vu32, v31, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v32, (vu32)(vf32)v24[u] + v31[u]);
    LET(4, vu32, v33, v32[u] >> 23);
    LET(4, vu32, v34, v33[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v35, (vf32)v34[u] - splat_f32(8.388735e+06f));
    LET(4, vf32, v36, v35[u]);
    if (__builtin_expect(any(v30[0] | v30[1] | v30[2] | v30[3]), 0)) {
        LET(4, vbool, v37, CONVERT((vf32)v24[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v38, (vf32)v24[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v39, select_f32(v37[u], v38[u], (vf32)v24[u]));
        LET(4, vu32, v40, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v41, (vu32)v39[u] + v40[u]);
        LET(4, vu32, v42, v41[u] >> 23);
        LET(4, vu32, v43, v42[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v44, (vf32)v43[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v45, v44[u] - splat_f32(24.0f));
        LET(4, vf32, v46, select_f32(v37[u], v45[u], v44[u]));
        EACH(4, v36[u] = select_f32(v30[u], v46[u], v36[u]));
    }
    LET(4, vf32, v47, v36[u] * splat_f32(0.69314575f));
    LET(4, vu32, v48, v32[u] & splat_u32(0x7fffff));
    LET(4, vu32, v49, v48[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v50, (vf32)v49[u]);
    if (__builtin_expect(any(v30[0] | v30[1] | v30[2] | v30[3]), 0)) {
        LET(4, vbool, v51, CONVERT((vf32)v24[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v52, (vf32)v24[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v53, select_f32(v51[u], v52[u], (vf32)v24[u]));
        LET(4, vu32, v54, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v55, (vu32)v53[u] + v54[u]);
        LET(4, vu32, v56, v55[u] & splat_u32(0x7fffff));
        LET(4, vu32, v57, v56[u] + (vu32)splat_f32(0.70710677f));
        EACH(4, v50[u] = select_f32(v30[u], (vf32)v57[u], v50[u]));
    }
    LET(4, vf32, v58, v50[u] - splat_f32(1.0f));
    LET(4, vf32, v59, v50[u] + splat_f32(1.0f));
    LET(4, vf32, v60, splat_f32(1.0f) / v59[u]);
    LET(4, vf32, v61, v58[u] * v60[u]);
    LET(4, vf32, v62, v61[u] + v61[u]);
    LET(4, vf32, v63, v47[u] + v62[u]);
    LET(4, vf32, v64, v61[u] * v61[u]);
    LET(4, vf32, v65, v64[u] * v61[u]);
    LET(4, vf32, v66, v65[u] * splat_f32(0.6666667f));
    LET(4, vf32, v67, v63[u] + v66[u]);
    LET(4, vf32, v68, fma_f32(splat_f32(0.23419517f), v64[u], splat_f32(0.28547093f)));
    LET(4, vf32, v69, fma_f32(v68[u], v64[u], splat_f32(0.40000153f)));
    LET(4, vf32, v70, fma_f32(v69[u], v64[u], splat_f32(-1.9868216e-08f)));
    LET(4, vf32, v71, -v61[u]);
    LET(4, vf32, v72, fma_f32(v61[u], splat_f32(-2.0f), v58[u]));
    LET(4, vf32, v73, fma_f32(v71[u], v58[u], v72[u]));
    LET(4, vf32, v74, v73[u] * v60[u]);
    LET(4, vf32, v75, fma_f32(v64[u], v64[u], v64[u]));
    LET(4, vf32, v76, fma_f32(v74[u], v75[u], v74[u]));
    LET(4, vf32, v77, -v64[u]);
    LET(4, vf32, v78, fma_f32(v61[u], v61[u], v77[u]));
    LET(4, vf32, v79, -v65[u]);
    LET(4, vf32, v80, fma_f32(v64[u], v61[u], v79[u]));
    LET(4, vf32, v81, fma_f32(v78[u], v61[u], v80[u]));
    LET(4, vf32, v82, -v66[u]);
    LET(4, vf32, v83, fma_f32(v65[u], splat_f32(0.6666667f), v82[u]));
    LET(4, vf32, v84, fma_f32(v81[u], splat_f32(0.6666667f), v83[u]));
    LET(4, vf32, v85, fma_f32(v76[u], splat_f32(2.0f), v84[u]));
    LET(4, vf32, v86, fma_f32(v36[u], splat_f32(1.4286068e-06f), v85[u]));
    LET(4, vf32, v87, v63[u] - v47[u]);
    LET(4, vf32, v88, v62[u] - v87[u]);
    LET(4, vf32, v89, v67[u] - v63[u]);
    LET(4, vf32, v90, v66[u] - v89[u]);
    LET(4, vf32, v91, v88[u] + v90[u]);
    LET(4, vf32, v92, v86[u] + v91[u]);
    LET(4, vf32, v93, fma_f32(v65[u], v70[u], v92[u]));
    LET(4, vf32, v94, v67[u] + v93[u]);
    LET(4, vf32, v95, v94[u]);
    if (__builtin_expect(any(v30[0] | v30[1] | v30[2] | v30[3]), 0)) {
        LET(4, vbool, v96, CONVERT(splat_f32(0.0f) < (vf32)v24[u], vbool));
        LET(4, vbool, v97, CONVERT((vf32)v24[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vf32, v98, select_f32(v97[u], v94[u], (vf32)v24[u]));
        LET(4, vbool, v99, CONVERT((vf32)v24[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v100, select_f32(v99[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v101, select_f32(v96[u], v98[u], v100[u]));
        EACH(4, v95[u] = select_f32(v30[u], v101[u], v95[u]));
    }
    LET(4, vbool, v102, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v24[u], vbool));
    LET(4, vbool, v103, CONVERT((vf32)v24[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v104, v102[u] & v103[u]);
    LET(4, vbool, v105, ~v104[u]);
    LET(4, vu32, v106, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v107, (vu32)(vf32)v24[u] + v106[u]);
    LET(4, vu32, v108, v107[u] >> 23);
    LET(4, vu32, v109, v108[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v110, (vf32)v109[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v111, v107[u] & splat_u32(0x7fffff));
    LET(4, vu32, v112, v111[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v113, (vf32)v112[u] - splat_f32(1.0f));
    LET(4, vf32, v114, (vf32)v112[u] + splat_f32(1.0f));
    LET(4, vf32, v115, v113[u] / v114[u]);
    LET(4, vf32, v116, v115[u] * v115[u]);
    LET(4, vf32, v117, fma_f32(splat_f32(0.29870918f), v116[u], splat_f32(0.3997758f)));
    LET(4, vf32, v118, fma_f32(v117[u], v116[u], splat_f32(0.66666776f)));
    LET(4, vf32, v119, -v113[u]);
    LET(4, vf32, v120, fma_f32(v116[u], v118[u], v119[u]));
    LET(4, vf32, v121, fma_f32(v115[u], v120[u], v113[u]));
    LET(4, vf32, v122, fma_f32(v110[u], splat_f32(0.6931472f), v121[u]));
    LET(4, vf32, v123, v122[u]);
    if (__builtin_expect(any(v105[0] | v105[1] | v105[2] | v105[3]), 0)) {
        LET(4, vbool, v124, CONVERT(splat_f32(0.0f) < (vf32)v24[u], vbool));
        LET(4, vbool, v125, CONVERT((vf32)v24[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v126, CONVERT((vf32)v24[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v127, (vf32)v24[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v128, select_f32(v126[u], v127[u], (vf32)v24[u]));
        LET(4, vu32, v129, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v130, (vu32)v128[u] + v129[u]);
        LET(4, vu32, v131, v130[u] >> 23);
        LET(4, vu32, v132, v131[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v133, (vf32)v132[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v134, v133[u] - splat_f32(24.0f));
        LET(4, vf32, v135, select_f32(v126[u], v134[u], v133[u]));
        LET(4, vu32, v136, v130[u] & splat_u32(0x7fffff));
        LET(4, vu32, v137, v136[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v138, (vf32)v137[u] - splat_f32(1.0f));
        LET(4, vf32, v139, (vf32)v137[u] + splat_f32(1.0f));
        LET(4, vf32, v140, v138[u] / v139[u]);
        LET(4, vf32, v141, v140[u] * v140[u]);
        LET(4, vf32, v142, fma_f32(splat_f32(0.29870918f), v141[u], splat_f32(0.3997758f)));
        LET(4, vf32, v143, fma_f32(v142[u], v141[u], splat_f32(0.66666776f)));
        LET(4, vf32, v144, -v138[u]);
        LET(4, vf32, v145, fma_f32(v141[u], v143[u], v144[u]));
        LET(4, vf32, v146, fma_f32(v140[u], v145[u], v138[u]));
        LET(4, vf32, v147, fma_f32(v135[u], splat_f32(0.6931472f), v146[u]));
        LET(4, vf32, v148, select_f32(v125[u], v147[u], (vf32)v24[u]));
        LET(4, vbool, v149, CONVERT((vf32)v24[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v150, select_f32(v149[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v151, select_f32(v124[u], v148[u], v150[u]));
        EACH(4, v123[u] = select_f32(v105[u], v151[u], v123[u]));
    }
    LET(4, vf32, v152, in_x4[u] * v123[u]);
    LET(4, vu32, v153, (vu32)v152[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v154, CONVERT((vf32)v153[u] < splat_f32(86.46318f), vbool));
    LET(4, vf32, v155, in_x4[u] - splat_f32(1.0f));
    LET(4, vf32, v156, select_f32(v154[u], in_x4[u], v155[u]));
    LET(4, vf32, v157, v95[u] * v156[u]);
    LET(4, vu32, v158, (vu32)v157[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v159, CONVERT((vf32)v158[u] < splat_f32(86.643394f), vbool));
    LET(4, vbool, v160, ~v159[u]);
    LET(4, vf32, v161, fma_f32(v157[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v162, v161[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v163, fma_f32(v162[u], splat_f32(-0.69314575f), v157[u]));
    LET(4, vf32, v164, fma_f32(v162[u], splat_f32(-1.4286068e-06f), v163[u]));
    LET(4, vf32, v165, v94[u] - v67[u]);
    LET(4, vf32, v166, v93[u] - v165[u]);
    LET(4, vf32, v167, -v157[u]);
    LET(4, vf32, v168, fma_f32(v95[u], v156[u], v167[u]));
    LET(4, vf32, v169, fma_f32(v166[u], v156[u], v168[u]));
    LET(4, vf32, v170, v164[u] + v169[u]);
    LET(4, vf32, v171, fma_f32(splat_f32(0.0013870646f), v170[u], splat_f32(0.008366259f)));
    LET(4, vf32, v172, fma_f32(v171[u], v170[u], splat_f32(0.041667435f)));
    LET(4, vf32, v173, fma_f32(v172[u], v170[u], splat_f32(0.16666546f)));
    LET(4, vf32, v174, fma_f32(v173[u], v170[u], splat_f32(0.49999997f)));
    LET(4, vf32, v175, fma_f32(v174[u], v170[u], splat_f32(1.0f)));
    LET(4, vf32, v176, fma_f32(v175[u], v170[u], splat_f32(1.0f)));
    LET(4, vu32, v177, (vu32)v161[u] << 23);
    LET(4, vu32, v178, (vu32)v176[u] + v177[u]);
    LET(4, vf32, v179, (vf32)v178[u]);
    if (__builtin_expect(any(v160[0] | v160[1] | v160[2] | v160[3]), 0)) {
        LET(4, vf32, v180, larger_f32(splat_f32(-129.9651f), v157[u]));
        LET(4, vf32, v181, smaller_f32(splat_f32(129.9651f), v180[u]));
        LET(4, vf32, v182, fma_f32(v181[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v183, v182[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v184, fma_f32(v183[u], splat_f32(-0.69314575f), v181[u]));
        LET(4, vf32, v185, fma_f32(v183[u], splat_f32(-1.4286068e-06f), v184[u]));
        LET(4, vu32, v186, (vu32)v157[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v187, CONVERT((vf32)v186[u] < splat_f32(129.9651f), vbool));
        LET(4, vf32, v188, select_f32(v187[u], v169[u], splat_f32(0.0f)));
        LET(4, vf32, v189, v185[u] + v188[u]);
        LET(4, vf32, v190, fma_f32(splat_f32(0.0013870646f), v189[u], splat_f32(0.008366259f)));
        LET(4, vf32, v191, fma_f32(v190[u], v189[u], splat_f32(0.041667435f)));
        LET(4, vf32, v192, fma_f32(v191[u], v189[u], splat_f32(0.16666546f)));
        LET(4, vf32, v193, fma_f32(v192[u], v189[u], splat_f32(0.49999997f)));
        LET(4, vf32, v194, fma_f32(v193[u], v189[u], splat_f32(1.0f)));
        LET(4, vf32, v195, fma_f32(v194[u], v189[u], splat_f32(1.0f)));
        LET(4, vf32, v196, larger_f32(v183[u], splat_f32(-252.0f)));
        LET(4, vf32, v197, smaller_f32(v196[u], splat_f32(252.0f)));
        LET(4, vf32, v198, fma_f32(v197[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v199, v198[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v200, v199[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v201, (vu32)v200[u] << 23);
        LET(4, vf32, v202, v195[u] * (vf32)v201[u]);
        LET(4, vf32, v203, v197[u] - v199[u]);
        LET(4, vf32, v204, v203[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v205, (vu32)v204[u] << 23);
        LET(4, vf32, v206, v202[u] * (vf32)v205[u]);
        EACH(4, v179[u] = select_f32(v160[u], v206[u], v179[u]));
    }
    LET(4, vf32, v207, select_f32(v154[u], (vf32)v24[u], splat_f32(1.0f)));
    LET(4, vf32, v208, v179[u] / v207[u]);
    LET(4, vf32, v209, select_f32(v26[u], splat_f32(1.0f), v208[u]));
    LET(4, vf32, v210, -v209[u]);
    LET(4, vf32, v211, select_f32(v22[u], v210[u], v209[u]));
    LET(4, vf32, v212, select_f32(v11[u], v211[u], splat_f32(__builtin_nan(""))));
    LET(4, vf32, v213, select_f32(v2[u], v212[u], v209[u]));
    LET(4, vf32, v214, in_x4[u] * v213[u]);
    LET(4, vf32, v215, select_f32(v1[u], splat_f32(0.0f), v214[u]));
    LET(4, vf32, v216, in_x5[u] * v215[u]);
    EACH(4, t4[u] = v216[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.t4 + b.t4);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

/* Folds four vectors of elements, without the lanes that are not `counted`. */
OUTLINE step0_state step0_group(char *const in_x5_at[4], char *const in_x4_at[4], char *const in_x3_at[4], const vbool *counted) {
    LET(4, vf32, in_x5, load_f32(in_x5_at[u]));
    LET(4, vf32, in_x4, load_f32(in_x4_at[u]));
    LET(4, vf32, in_x3, load_f32(in_x3_at[u]));
    vf32 t4[4];
    step0_body(in_x5, in_x4, in_x3, t4);
    if (counted) EACH(4, t4[u] = select_f32(counted[u], t4[u], step0_state_EMPTY.t4));
    LET(4, step0_state, terms, (step0_state){t4[u]});
    return step0_append(step0_append(terms[0], terms[1]), step0_append(terms[2], terms[3]));
}

static void step0_along(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x5_tile = operands[0];
    const nf_operand in_x4_tile = operands[1];
    const nf_operand in_x3_tile = operands[2];
    char *const t4_at = operands[3].data;
    const int64_t whole = tile.n & -(4 * LANES);
    /* The last group is moved back to end with the row, and counts only its new lanes. */
    LET(4, int64_t, last, MAX(MIN(whole + u * LANES, tile.n - LANES), 0));
    LET(4, vbool, is_new, (lane_numbers() >= (mask)MIN(whole + u * LANES - last[u], LANES)) & (lane_numbers() < (mask)MIN(tile.n, LANES)));
    for (int64_t r = 0; r < tile.rows; r++) {
        step0_state total = step0_state_EMPTY;
        for (int64_t i = 0; i < whole;) {
            step0_state run = step0_state_EMPTY;
            for (const int64_t end = MIN(i + 16 * 4 * LANES, whole); i < end; i += 4 * LANES) {
                LET(4, char *, in_x5_at, in_x5_tile.data + (r) * in_x5_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_x4_at, in_x4_tile.data + (r) * in_x4_tile.row + (i + u * LANES) * 4);
                LET(4, char *, in_x3_at, in_x3_tile.data + (r) * in_x3_tile.row + (i + u * LANES) * 4);
                run = step0_append(run, step0_group(in_x5_at, in_x4_at, in_x3_at, 0));
            }
            total = step0_append(total, run);
        }
        if (whole < tile.n) {
            LET(4, char *, in_x5_at, in_x5_tile.data + (r) * in_x5_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_x4_at, in_x4_tile.data + (r) * in_x4_tile.row + (0 + last[u]) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (r) * in_x3_tile.row + (0 + last[u]) * 4);
            total = step0_append(total, step0_group(in_x5_at, in_x4_at, in_x3_at, is_new));
        }
#pragma GCC unroll 6
        for (int distance = LANES / 2; distance; distance /= 2)
            total = step0_combine(total, (step0_state){swap_f32(total.t4, distance)});
        store_one_f32(t4_at + r * 4, total.t4);
    }
}

static void step0_across(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    const nf_operand in_x5_tile = operands[0];
    const nf_operand in_x4_tile = operands[1];
    const nf_operand in_x3_tile = operands[2];
    char *const t4_at = operands[3].data;
    const int64_t whole = tile.rows & -4;
    LET(4, int64_t, last, MIN(whole + u, tile.rows - 1));
    LET(4, vbool, is_new, splat_bool(whole + u < tile.rows));
    int64_t j = 0;
    for (; j < tile.n; j += LANES) {
        store_f32(t4_at + j * 4, step0_state_EMPTY.t4);
    }
    /* The last vector of columns overlaps the one before, so its results wait in the padding. */
    const int64_t waiting = j - LANES;
    for (int64_t r = 0; r < whole; r += 4)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x5_at, in_x5_tile.data + (r + u) * in_x5_tile.row + (column + 0) * 4);
            LET(4, char *, in_x4_at, in_x4_tile.data + (r + u) * in_x4_tile.row + (column + 0) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (r + u) * in_x3_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x5_at, in_x4_at, in_x3_at, 0));
            store_f32(t4_at + j * 4, total.t4);
        }
    if (whole < tile.rows)
        for (j = 0; j < tile.n; j += LANES) {
            const int64_t column = MIN(j, tile.n - LANES);
            step0_state total = (step0_state){load_f32(t4_at + j * 4)};
            LET(4, char *, in_x5_at, in_x5_tile.data + (last[u]) * in_x5_tile.row + (column + 0) * 4);
            LET(4, char *, in_x4_at, in_x4_tile.data + (last[u]) * in_x4_tile.row + (column + 0) * 4);
            LET(4, char *, in_x3_at, in_x3_tile.data + (last[u]) * in_x3_tile.row + (column + 0) * 4);
            total = step0_append(total, step0_group(in_x5_at, in_x4_at, in_x3_at, is_new));
            store_f32(t4_at + j * 4, total.t4);
        }
    const step0_state overlapping = (step0_state){load_f32(t4_at + waiting * 4)};
    store_f32(t4_at + (tile.n - LANES) * 4, overlapping.t4);
}

static void step0_merge(const nf_operand *operands, const nf_tile *tile) {
    char *t4_at = operands[0].data, *t4_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const step0_state total = step0_combine((step0_state){load_f32(t4_at + j * 4)}, (step0_state){load_f32(t4_later + j * 4)});
        store_f32(t4_at + j * 4, total.t4);
    }
}

/* Step 1: computes one value for each slice */

INLINE void step1_body(const vf32 t4[1], vf32 out0[1]) {
    EACH(1, out0[u] = t4[u]);
}

static void step1(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand t4_tile = operands[0];
    const nf_operand out0_tile = operands[1];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 t4 = LOAD_OR_SPLAT(f32, t4_tile, at);
        vf32 out0;
        step1_body(&t4, &out0);
        store_f32(out0_tile.data + at * 4, out0);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 142,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){2, 1, 0, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, step1},
    },
};

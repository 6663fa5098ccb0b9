/* share(pow_bp, 1, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */

INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x2[4], const vf32 in_x3[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x2[u] <= splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x3[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v3, in_x2[u] * in_x2[u]);
    LET(4, vf32, v4, v3[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        LET(4, vbool, v5, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
        LET(4, vbool, v6, ~v5[u]);
        LET(4, vu32, v7, (vu32)in_x2[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v8, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v7[u], vbool));
        LET(4, vbool, v9, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v10, v8[u] & v9[u]);
        LET(4, vbool, v11, ~v10[u]);
        LET(4, vu32, v12, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v13, (vu32)(vf32)v7[u] + v12[u]);
        LET(4, vu32, v14, v13[u] >> 23);
        LET(4, vu32, v15, v14[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v16, (vf32)v15[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v17, v16[u]);
        if (__builtin_expect(any(v11[0] | v11[1] | v11[2] | v11[3]), 0)) {
            LET(4, vbool, v18, CONVERT((vf32)v7[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v19, (vf32)v7[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v20, select_f32(v18[u], v19[u], (vf32)v7[u]));
            LET(4, vu32, v21, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v22, (vu32)v20[u] + v21[u]);
            LET(4, vu32, v23, v22[u] >> 23);
            LET(4, vu32, v24, v23[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v25, (vf32)v24[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v26, v25[u] - splat_f32(24.0f));
            LET(4, vf32, v27, select_f32(v18[u], v26[u], v25[u]));
            EACH(4, v17[u] = select_f32(v11[u], v27[u], v17[u]));
        }
        LET(4, vf32, v28, v17[u] * splat_f32(0.69314575f));
        LET(4, vu32, v29, v13[u] & splat_u32(0x7fffff));
        LET(4, vu32, v30, v29[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v31, (vf32)v30[u]);
        if (__builtin_expect(any(v11[0] | v11[1] | v11[2] | v11[3]), 0)) {
            LET(4, vbool, v32, CONVERT((vf32)v7[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v33, (vf32)v7[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v34, select_f32(v32[u], v33[u], (vf32)v7[u]));
            LET(4, vu32, v35, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v36, (vu32)v34[u] + v35[u]);
            LET(4, vu32, v37, v36[u] & splat_u32(0x7fffff));
            LET(4, vu32, v38, v37[u] + (vu32)splat_f32(0.70710677f));
            EACH(4, v31[u] = select_f32(v11[u], (vf32)v38[u], v31[u]));
        }
        LET(4, vf32, v39, v31[u] - splat_f32(1.0f));
        LET(4, vf32, v40, v31[u] + splat_f32(1.0f));
        LET(4, vf32, v41, splat_f32(1.0f) / v40[u]);
        LET(4, vf32, v42, v39[u] * v41[u]);
        LET(4, vf32, v43, v42[u] + v42[u]);
        LET(4, vf32, v44, v28[u] + v43[u]);
        LET(4, vf32, v45, v42[u] * v42[u]);
        LET(4, vf32, v46, v45[u] * v42[u]);
        LET(4, vf32, v47, v46[u] * splat_f32(0.6666667f));
        LET(4, vf32, v48, v44[u] + v47[u]);
        LET(4, vf32, v49, fma_f32(splat_f32(0.23419517f), v45[u], splat_f32(0.28547093f)));
        LET(4, vf32, v50, fma_f32(v49[u], v45[u], splat_f32(0.40000153f)));
        LET(4, vf32, v51, fma_f32(v50[u], v45[u], splat_f32(-1.9868216e-08f)));
        LET(4, vf32, v52, -v42[u]);
        LET(4, vf32, v53, fma_f32(v42[u], splat_f32(-2.0f), v39[u]));
        LET(4, vf32, v54, fma_f32(v52[u], v39[u], v53[u]));
        LET(4, vf32, v55, v54[u] * v41[u]);
        LET(4, vf32, v56, fma_f32(v45[u], v45[u], v45[u]));
        LET(4, vf32, v57, fma_f32(v55[u], v56[u], v55[u]));
        LET(4, vf32, v58, -v45[u]);
        LET(4, vf32, v59, fma_f32(v42[u], v42[u], v58[u]));
        LET(4, vf32, v60, -v46[u]);
        LET(4, vf32, v61, fma_f32(v45[u], v42[u], v60[u]));
        LET(4, vf32, v62, fma_f32(v59[u], v42[u], v61[u]));
        LET(4, vf32, v63, -v47[u]);
        LET(4, vf32, v64, fma_f32(v46[u], splat_f32(0.6666667f), v63[u]));
        LET(4, vf32, v65, fma_f32(v62[u], splat_f32(0.6666667f), v64[u]));
        LET(4, vf32, v66, fma_f32(v57[u], splat_f32(2.0f), v65[u]));
        LET(4, vf32, v67, fma_f32(v17[u], splat_f32(1.4286068e-06f), v66[u]));
        LET(4, vf32, v68, v44[u] - v28[u]);
        LET(4, vf32, v69, v43[u] - v68[u]);
        LET(4, vf32, v70, v48[u] - v44[u]);
        LET(4, vf32, v71, v47[u] - v70[u]);
        LET(4, vf32, v72, v69[u] + v71[u]);
        LET(4, vf32, v73, v67[u] + v72[u]);
        LET(4, vf32, v74, fma_f32(v46[u], v51[u], v73[u]));
        LET(4, vf32, v75, v48[u] + v74[u]);
        LET(4, vf32, v76, v75[u]);
        if (__builtin_expect(any(v11[0] | v11[1] | v11[2] | v11[3]), 0)) {
            LET(4, vbool, v77, CONVERT(splat_f32(0.0f) < (vf32)v7[u], vbool));
            LET(4, vbool, v78, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vf32, v79, select_f32(v78[u], v75[u], (vf32)v7[u]));
            LET(4, vbool, v80, CONVERT((vf32)v7[u] == splat_f32(0.0f), vbool));
            LET(4, vf32, v81, select_f32(v80[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(4, vf32, v82, select_f32(v77[u], v79[u], v81[u]));
            EACH(4, v76[u] = select_f32(v11[u], v82[u], v76[u]));
        }
        LET(4, vf32, v83, v76[u] * in_x3[u]);
        LET(4, vu32, v84, (vu32)v83[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v85, CONVERT((vf32)v84[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v86, ~v85[u]);
        LET(4, vf32, v87, fma_f32(v83[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v88, v87[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v89, fma_f32(v88[u], splat_f32(-0.69314575f), v83[u]));
        LET(4, vf32, v90, fma_f32(v88[u], splat_f32(-1.4286068e-06f), v89[u]));
        LET(4, vf32, v91, v75[u] - v48[u]);
        LET(4, vf32, v92, v74[u] - v91[u]);
        LET(4, vf32, v93, -v83[u]);
        LET(4, vf32, v94, fma_f32(v76[u], in_x3[u], v93[u]));
        LET(4, vf32, v95, fma_f32(v92[u], in_x3[u], v94[u]));
        LET(4, vf32, v96, v90[u] + v95[u]);
        LET(4, vf32, v97, fma_f32(splat_f32(0.0013870646f), v96[u], splat_f32(0.008366259f)));
        LET(4, vf32, v98, fma_f32(v97[u], v96[u], splat_f32(0.041667435f)));
        LET(4, vf32, v99, fma_f32(v98[u], v96[u], splat_f32(0.16666546f)));
        LET(4, vf32, v100, fma_f32(v99[u], v96[u], splat_f32(0.49999997f)));
        LET(4, vf32, v101, fma_f32(v100[u], v96[u], splat_f32(1.0f)));
        LET(4, vf32, v102, fma_f32(v101[u], v96[u], splat_f32(1.0f)));
        LET(4, vu32, v103, (vu32)v87[u] << 23);
        LET(4, vu32, v104, (vu32)v102[u] + v103[u]);
        LET(4, vf32, v105, (vf32)v104[u]);
        if (__builtin_expect(any(v86[0] | v86[1] | v86[2] | v86[3]), 0)) {
            LET(4, vf32, v106, larger_f32(splat_f32(-129.9651f), v83[u]));
            LET(4, vf32, v107, smaller_f32(splat_f32(129.9651f), v106[u]));
            LET(4, vf32, v108, fma_f32(v107[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v109, v108[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v110, fma_f32(v109[u], splat_f32(-0.69314575f), v107[u]));
            LET(4, vf32, v111, fma_f32(v109[u], splat_f32(-1.4286068e-06f), v110[u]));
            LET(4, vu32, v112, (vu32)v83[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v113, CONVERT((vf32)v112[u] < splat_f32(129.9651f), vbool));
            LET(4, vf32, v114, select_f32(v113[u], v95[u], splat_f32(0.0f)));
            LET(4, vf32, v115, v111[u] + v114[u]);
            LET(4, vf32, v116, fma_f32(splat_f32(0.0013870646f), v115[u], splat_f32(0.008366259f)));
            LET(4, vf32, v117, fma_f32(v116[u], v115[u], splat_f32(0.041667435f)));
            LET(4, vf32, v118, fma_f32(v117[u], v115[u], splat_f32(0.16666546f)));
            LET(4, vf32, v119, fma_f32(v118[u], v115[u], splat_f32(0.49999997f)));
            LET(4, vf32, v120, fma_f32(v119[u], v115[u], splat_f32(1.0f)));
            LET(4, vf32, v121, fma_f32(v120[u], v115[u], splat_f32(1.0f)));
            LET(4, vf32, v122, larger_f32(v109[u], splat_f32(-252.0f)));
            LET(4, vf32, v123, smaller_f32(v122[u], splat_f32(252.0f)));
            LET(4, vf32, v124, fma_f32(v123[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v125, v124[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v126, v125[u] + splat_f32(1.2583039e+07f));
            LET(4, vu32, v127, (vu32)v126[u] << 23);
            LET(4, vf32, v128, v121[u] * (vf32)v127[u]);
            LET(4, vf32, v129, v123[u] - v125[u]);
            LET(4, vf32, v130, v129[u] + splat_f32(1.2583039e+07f));
            LET(4, vu32, v131, (vu32)v130[u] << 23);
            LET(4, vf32, v132, v128[u] * (vf32)v131[u]);
            EACH(4, v105[u] = select_f32(v86[u], v132[u], v105[u]));
        }
        LET(4, vbool, v133, CONVERT(v105[u] != v105[u], vbool));
        LET(4, vbool, v134, v6[u] | v133[u]);
        LET(4, vf32, v135, v105[u]);
        if (__builtin_expect(any(v134[0] | v134[1] | v134[2] | v134[3]), 0)) {
            LET(4, vbool, v136, CONVERT(in_x3[u] == splat_f32(0.0f), vbool));
            LET(4, vbool, v137, CONVERT(in_x2[u] == splat_f32(1.0f), vbool));
            LET(4, vbool, v138, v136[u] | v137[u]);
            LET(4, vbool, v139, CONVERT(in_x2[u] == splat_f32(-1.0f), vbool));
            LET(4, vu32, v140, (vu32)in_x3[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v141, CONVERT((vf32)v140[u] == splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v142, v139[u] & v141[u]);
            LET(4, vbool, v143, v138[u] | v142[u]);
            LET(4, vbool, v144, CONVERT(in_x2[u] < splat_f32(0.0f), vbool));
            LET(4, vu32, v145, (vu32)in_x2[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v146, CONVERT((vf32)v145[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v147, v144[u] & v146[u]);
            LET(4, vu32, v148, (vu32)in_x3[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v149, CONVERT((vf32)v148[u] < splat_f32(8.388608e+06f), vbool));
            LET(4, vf32, v150, (vf32)v148[u] + splat_f32(8.388608e+06f));
            LET(4, vf32, v151, v150[u] - splat_f32(8.388608e+06f));
            LET(4, vf32, v152, select_f32(v149[u], v151[u], (vf32)v148[u]));
            LET(4, vu32, v153, (vu32)in_x3[u] & splat_u32(0x7fffffff));
            LET(4, vu32, v154, (vu32)in_x3[u] ^ (vu32)(vf32)v153[u]);
            LET(4, vu32, v155, (vu32)v152[u] | v154[u]);
            LET(4, vbool, v156, CONVERT((vf32)v155[u] == in_x3[u], vbool));
            LET(4, vbool, v157, ~v156[u]);
            LET(4, vbool, v158, v147[u] & v157[u]);
            LET(4, vf32, v159, in_x3[u] * splat_f32(0.5f));
            LET(4, vu32, v160, (vu32)v159[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v161, CONVERT((vf32)v160[u] < splat_f32(8.388608e+06f), vbool));
            LET(4, vf32, v162, (vf32)v160[u] + splat_f32(8.388608e+06f));
            LET(4, vf32, v163, v162[u] - splat_f32(8.388608e+06f));
            LET(4, vf32, v164, select_f32(v161[u], v163[u], (vf32)v160[u]));
            LET(4, vu32, v165, (vu32)v159[u] & splat_u32(0x7fffffff));
            LET(4, vu32, v166, (vu32)v159[u] ^ (vu32)(vf32)v165[u]);
            LET(4, vu32, v167, (vu32)v164[u] | v166[u]);
            LET(4, vf32, v168, in_x3[u] * splat_f32(0.5f));
            LET(4, vbool, v169, CONVERT((vf32)v167[u] != v168[u], vbool));
            LET(4, vbool, v170, v156[u] & v169[u]);
            LET(4, vbool, v171, CONVERT((vi32)in_x2[u] < splat_i32(0), vbool));
            LET(4, vbool, v172, v170[u] & v171[u]);
            LET(4, vf32, v173, -v105[u]);
            LET(4, vf32, v174, select_f32(v172[u], v173[u], v105[u]));
            LET(4, vf32, v175, select_f32(v158[u], splat_f32(__builtin_nan("")), v174[u]));
            LET(4, vf32, v176, select_f32(v143[u], splat_f32(1.0f), v175[u]));
            EACH(4, v135[u] = select_f32(v134[u], v176[u], v135[u]));
        }
        EACH(4, v4[u] = select_f32(v2[u], v135[u], v4[u]));
    }
    LET(4, vbool, v177, CONVERT(splat_f32(1.1754944e-38f) <= in_x2[u], vbool));
    LET(4, vbool, v178, CONVERT(in_x2[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v179, v177[u] & v178[u]);
    LET(4, vbool, v180, ~v179[u]);
    LET(4, vu32, v181, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v182, (vu32)in_x2[u] + v181[u]);
    LET(4, vu32, v183, v182[u] >> 23);
    LET(4, vu32, v184, v183[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v185, (vf32)v184[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v186, v182[u] & splat_u32(0x7fffff));
    LET(4, vu32, v187, v186[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v188, (vf32)v187[u] - splat_f32(1.0f));
    LET(4, vf32, v189, (vf32)v187[u] + splat_f32(1.0f));
    LET(4, vf32, v190, v188[u] / v189[u]);
    LET(4, vf32, v191, v190[u] * v190[u]);
    LET(4, vf32, v192, fma_f32(splat_f32(0.29870918f), v191[u], splat_f32(0.3997758f)));
    LET(4, vf32, v193, fma_f32(v192[u], v191[u], splat_f32(0.66666776f)));
    LET(4, vf32, v194, -v188[u]);
    LET(4, vf32, v195, fma_f32(v191[u], v193[u], v194[u]));
    LET(4, vf32, v196, fma_f32(v190[u], v195[u], v188[u]));
    LET(4, vf32, v197, fma_f32(v185[u], splat_f32(0.6931472f), v196[u]));
    LET(4, vf32, v198, v197[u]);
    if (__builtin_expect(any(v180[0] | v180[1] | v180[2] | v180[3]), 0)) {
        LET(4, vbool, v199, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
        LET(4, vbool, v200, CONVERT(in_x2[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v201, CONVERT(in_x2[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v202, in_x2[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v203, select_f32(v201[u], v202[u], in_x2[u]));
        LET(4, vu32, v204, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v205, (vu32)v203[u] + v204[u]);
        LET(4, vu32, v206, v205[u] >> 23);
        LET(4, vu32, v207, v206[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v208, (vf32)v207[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v209, v208[u] - splat_f32(24.0f));
        LET(4, vf32, v210, select_f32(v201[u], v209[u], v208[u]));
        LET(4, vu32, v211, v205[u] & splat_u32(0x7fffff));
        LET(4, vu32, v212, v211[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v213, (vf32)v212[u] - splat_f32(1.0f));
        LET(4, vf32, v214, (vf32)v212[u] + splat_f32(1.0f));
        LET(4, vf32, v215, v213[u] / v214[u]);
        LET(4, vf32, v216, v215[u] * v215[u]);
        LET(4, vf32, v217, fma_f32(splat_f32(0.29870918f), v216[u], splat_f32(0.3997758f)));
        LET(4, vf32, v218, fma_f32(v217[u], v216[u], splat_f32(0.66666776f)));
        LET(4, vf32, v219, -v213[u]);
        LET(4, vf32, v220, fma_f32(v216[u], v218[u], v219[u]));
        LET(4, vf32, v221, fma_f32(v215[u], v220[u], v213[u]));
        LET(4, vf32, v222, fma_f32(v210[u], splat_f32(0.6931472f), v221[u]));
        LET(4, vf32, v223, select_f32(v200[u], v222[u], in_x2[u]));
        LET(4, vbool, v224, CONVERT(in_x2[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v225, select_f32(v224[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v226, select_f32(v199[u], v223[u], v225[u]));
        EACH(4, v198[u] = select_f32(v180[u], v226[u], v198[u]));
    }
    LET(4, vf32, v227, v4[u] * v198[u]);
    LET(4, vf32, v228, select_f32(v1[u], splat_f32(0.0f), v227[u]));
    LET(4, vf32, v229, in_x4[u] * v228[u]);
    EACH(4, out0[u] = v229[u]);
}

static void step0(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand in_x4_tile = operands[0];
    nf_operand in_x2_tile = operands[1];
    nf_operand in_x3_tile = operands[2];
    nf_operand out0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *in_x4_at = in_x4_tile.data + r * in_x4_tile.row;
        char *in_x2_at = in_x2_tile.data + r * in_x2_tile.row;
        char *in_x3_at = in_x3_tile.data + r * in_x3_tile.row;
        char *out0_at = out0_tile.data + r * out0_tile.row;
        vu32 in_x4_splat[4];
        if (!in_x4_tile.step) {
            EACH(4, in_x4_splat[u] = load_one_u32(in_x4_at));
            in_x4_at = (char *)in_x4_splat;
        }
        vu32 in_x2_splat[4];
        if (!in_x2_tile.step) {
            EACH(4, in_x2_splat[u] = load_one_u32(in_x2_at));
            in_x2_at = (char *)in_x2_splat;
        }
        vu32 in_x3_splat[4];
        if (!in_x3_tile.step) {
            EACH(4, in_x3_splat[u] = load_one_u32(in_x3_at));
            in_x3_at = (char *)in_x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(out0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(out0_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 out0[4], out0_edges[2][4];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(4, vf32, in_x4, load_f32(in_x4_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x4_tile.step));
            LET(4, vf32, in_x2, load_f32(in_x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x2_tile.step));
            LET(4, vf32, in_x3, load_f32(in_x3_at + MIN(edge * end + u * LANES, tile.n - LANES) * in_x3_tile.step));
            step0_body(in_x4, in_x2, in_x3, out0_edges[edge]);
        }
        in_x4_at += start * in_x4_tile.step;
        in_x2_at += start * in_x2_tile.step;
        in_x3_at += start * in_x3_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(4, vf32, in_x4, load_f32(in_x4_at + u * LANES * 4));
            in_x4_at += group * in_x4_tile.step;
            LET(4, vf32, in_x2, load_f32(in_x2_at + u * LANES * 4));
            in_x2_at += group * in_x2_tile.step;
            LET(4, vf32, in_x3, load_f32(in_x3_at + u * LANES * 4));
            in_x3_at += group * in_x3_tile.step;
            step0_body(in_x4, in_x2, in_x3, out0);
            if (streams) EACH(4, stream_f32(out0_at + (i + u * LANES) * 4, out0[u]));
            else EACH(4, store_f32(out0_at + (i + u * LANES) * 4, out0[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(4, store_f32(out0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, out0_edges[edge][u]));
        }
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 0, 1, 3}, step0},
    },
};

/* pow(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_f242103f1348.9d8fda8f.h"
INLINE void step0_body(const vf32 in_y[2], const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_y[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v2, in_x[u] * in_x[u]);
    LET(2, vf32, v3, splat_f32(0.0f));
    if (any(v1[0] | v1[1])) {
        LET(2, vbool, v4, CONVERT(in_y[u] != splat_f32(3.0f), vbool));
        LET(2, vf32, v5, v2[u] * in_x[u]);
        LET(2, vf32, v6, splat_f32(0.0f));
        if (any(v4[0] | v4[1])) {
            LET(2, vu32, v7, (vu32)in_x[u] & splat_u32(0x7fffffff));
            LET(2, vu32, v8, (vu32)(vf32)v7[u] + splat_u32(0x800000));
            LET(2, vbool, v9, CONVERT((vi32)v8[u] < splat_i32(0x1000000), vbool));
            LET(2, vu32, v10, (vu32)(vf32)v7[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v11, (vi32)v10[u] >> 23);
            LET(2, vf32, v12, CONVERT(v11[u], vf32));
            LET(2, vf32, v13, v12[u] * splat_f32(0.69314575f));
            LET(2, vu32, v14, (vu32)v11[u] << 23);
            LET(2, vu32, v15, (vu32)(vf32)v7[u] - v14[u]);
            LET(2, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
            LET(2, vf32, v17, (vf32)v15[u] + splat_f32(1.0f));
            LET(2, vf32, v18, splat_f32(1.0f) / v17[u]);
            LET(2, vf32, v19, v16[u] * v18[u]);
            LET(2, vf32, v20, v19[u] + v19[u]);
            LET(2, vf32, v21, v13[u] + v20[u]);
            LET(2, vf32, v22, v19[u] * v19[u]);
            LET(2, vf32, v23, v22[u] * v19[u]);
            LET(2, vf32, v24, v23[u] * splat_f32(0.6666667f));
            LET(2, vf32, v25, v21[u] + v24[u]);
            LET(2, vf32, v26, fma_f32(splat_f32(0.23419517f), v22[u], splat_f32(0.28547093f)));
            LET(2, vf32, v27, fma_f32(v26[u], v22[u], splat_f32(0.40000153f)));
            LET(2, vf32, v28, fma_f32(v27[u], v22[u], splat_f32(-1.9868216e-08f)));
            LET(2, vf32, v29, -v19[u]);
            LET(2, vf32, v30, fma_f32(v19[u], splat_f32(-2.0f), v16[u]));
            LET(2, vf32, v31, fma_f32(v29[u], v16[u], v30[u]));
            LET(2, vf32, v32, v31[u] * v18[u]);
            LET(2, vf32, v33, fma_f32(v22[u], v22[u], v22[u]));
            LET(2, vf32, v34, fma_f32(v32[u], v33[u], v32[u]));
            LET(2, vf32, v35, -v22[u]);
            LET(2, vf32, v36, fma_f32(v19[u], v19[u], v35[u]));
            LET(2, vf32, v37, -v23[u]);
            LET(2, vf32, v38, fma_f32(v22[u], v19[u], v37[u]));
            LET(2, vf32, v39, fma_f32(v36[u], v19[u], v38[u]));
            LET(2, vf32, v40, -v24[u]);
            LET(2, vf32, v41, fma_f32(v23[u], splat_f32(0.6666667f), v40[u]));
            LET(2, vf32, v42, fma_f32(v39[u], splat_f32(0.6666667f), v41[u]));
            LET(2, vf32, v43, fma_f32(v34[u], splat_f32(2.0f), v42[u]));
            LET(2, vf32, v44, fma_f32(v12[u], splat_f32(1.4286068e-06f), v43[u]));
            LET(2, vf32, v45, v21[u] - v13[u]);
            LET(2, vf32, v46, v20[u] - v45[u]);
            LET(2, vf32, v47, v25[u] - v21[u]);
            LET(2, vf32, v48, v24[u] - v47[u]);
            LET(2, vf32, v49, v46[u] + v48[u]);
            LET(2, vf32, v50, v44[u] + v49[u]);
            LET(2, vf32, v51, fma_f32(v23[u], v28[u], v50[u]));
            LET(2, vf32, v52, v25[u] + v51[u]);
            LET(2, vf32, v53, v52[u] * in_y[u]);
            LET(2, vu32, v54, (vu32)v53[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v55, CONVERT((vf32)v54[u] < splat_f32(86.643394f), vbool));
            LET(2, vbool, v56, ~v55[u]);
            LET(2, vbool, v57, v9[u] | v56[u]);
            LET(2, vbool, v58, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
            LET(2, vbool, v59, v57[u] | v58[u]);
            LET(2, vbool, v60, CONVERT(in_y[u] == splat_f32(2.0f), vbool));
            LET(2, vbool, v61, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
            LET(2, vbool, v62, v60[u] | v61[u]);
            LET(2, vbool, v63, CONVERT(in_y[u] == splat_f32(0.5f), vbool));
            LET(2, vbool, v64, v62[u] | v63[u]);
            LET(2, vbool, v65, v59[u] | v64[u]);
            LET(2, vf32, v66, fma_f32(v53[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(2, vf32, v67, v66[u] - splat_f32(1.2582912e+07f));
            LET(2, vf32, v68, fma_f32(v67[u], splat_f32(-0.69314575f), v53[u]));
            LET(2, vf32, v69, fma_f32(v67[u], splat_f32(-1.4286068e-06f), v68[u]));
            LET(2, vf32, v70, v52[u] - v25[u]);
            LET(2, vf32, v71, v51[u] - v70[u]);
            LET(2, vf32, v72, -v53[u]);
            LET(2, vf32, v73, fma_f32(v52[u], in_y[u], v72[u]));
            LET(2, vf32, v74, fma_f32(v71[u], in_y[u], v73[u]));
            LET(2, vf32, v75, v69[u] + v74[u]);
            LET(2, vf32, v76, fma_f32(splat_f32(0.0013870646f), v75[u], splat_f32(0.008366259f)));
            LET(2, vf32, v77, fma_f32(v76[u], v75[u], splat_f32(0.041667435f)));
            LET(2, vf32, v78, fma_f32(v77[u], v75[u], splat_f32(0.16666546f)));
            LET(2, vf32, v79, fma_f32(v78[u], v75[u], splat_f32(0.49999997f)));
            LET(2, vf32, v80, fma_f32(v79[u], v75[u], splat_f32(1.0f)));
            LET(2, vf32, v81, fma_f32(v80[u], v75[u], splat_f32(1.0f)));
            LET(2, vu32, v82, (vu32)v66[u] << 23);
            LET(2, vu32, v83, (vu32)v81[u] + v82[u]);
            LET(2, vf32, v84, (vf32)v83[u]);
            if (__builtin_expect(any(v65[0] | v65[1]), 0)) {
                LET(2, vbool, v85, CONVERT(in_y[u] == splat_f32(2.0f), vbool));
                LET(2, vbool, v86, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
                LET(2, vf32, v87, v2[u] * in_x[u]);
                LET(2, vbool, v88, CONVERT(in_x[u] == splat_f32(-__builtin_inf()), vbool));
                LET(2, vf32, v89, sqrt_f32(in_x[u]));
                LET(2, vf32, v90, v89[u] + splat_f32(0.0f));
                LET(2, vf32, v91, select_f32(v88[u], splat_f32(__builtin_inf()), v90[u]));
                LET(2, vf32, v92, select_f32(v86[u], v87[u], v91[u]));
                LET(2, vf32, v93, select_f32(v85[u], v2[u], v92[u]));
                LET(2, vf32, v94, v93[u]);
                if (__builtin_expect(any(v59[0] | v59[1]), 0)) {
                    LET(2, vbool, v95, CONVERT(in_y[u] == splat_f32(0.0f), vbool));
                    LET(2, vbool, v96, CONVERT(in_x[u] == splat_f32(1.0f), vbool));
                    LET(2, vbool, v97, v95[u] | v96[u]);
                    LET(2, vbool, v98, CONVERT(in_x[u] == splat_f32(-1.0f), vbool));
                    LET(2, vu32, v99, (vu32)in_y[u] & splat_u32(0x7fffffff));
                    LET(2, vbool, v100, CONVERT((vf32)v99[u] == splat_f32(__builtin_inf()), vbool));
                    LET(2, vbool, v101, v98[u] & v100[u]);
                    LET(2, vbool, v102, v97[u] | v101[u]);
                    LET(2, vbool, v103, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
                    LET(2, vu32, v104, (vu32)in_x[u] & splat_u32(0x7fffffff));
                    LET(2, vbool, v105, CONVERT((vf32)v104[u] < splat_f32(__builtin_inf()), vbool));
                    LET(2, vbool, v106, v103[u] & v105[u]);
                    LET(2, vf32, v107, rint_f32(in_y[u]));
                    LET(2, vbool, v108, CONVERT(v107[u] == in_y[u], vbool));
                    LET(2, vbool, v109, ~v108[u]);
                    LET(2, vbool, v110, v106[u] & v109[u]);
                    LET(2, vf32, v111, in_y[u] * splat_f32(0.5f));
                    LET(2, vf32, v112, rint_f32(v111[u]));
                    LET(2, vf32, v113, in_y[u] * splat_f32(0.5f));
                    LET(2, vbool, v114, CONVERT(v112[u] != v113[u], vbool));
                    LET(2, vbool, v115, v108[u] & v114[u]);
                    LET(2, vbool, v116, CONVERT((vi32)in_x[u] < splat_i32(0), vbool));
                    LET(2, vbool, v117, v115[u] & v116[u]);
                    LET(2, vf32, v118, (vf32)v83[u]);
                    if (__builtin_expect(any(v57[0] | v57[1]), 0)) {
                        LET(2, vbool, v119, CONVERT(splat_f32(0.0f) < (vf32)v7[u], vbool));
                        LET(2, vbool, v120, CONVERT((vf32)v7[u] < splat_f32(1.1754944e-38f), vbool));
                        LET(2, vbool, v121, v119[u] & v120[u]);
                        LET(2, vbool, v122, CONVERT(splat_f32(0.0f) < (vf32)v7[u], vbool));
                        LET(2, vbool, v123, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
                        LET(2, vf32, v124, select_f32(v123[u], v52[u], (vf32)v7[u]));
                        LET(2, vbool, v125, CONVERT((vf32)v7[u] == splat_f32(0.0f), vbool));
                        LET(2, vf32, v126, select_f32(v125[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                        LET(2, vf32, v127, select_f32(v122[u], v124[u], v126[u]));
                        LET(2, vf32, v128, v127[u] * in_y[u]);
                        LET(2, vf32, v129, larger_f32(splat_f32(-129.9651f), v128[u]));
                        LET(2, vf32, v130, smaller_f32(splat_f32(129.9651f), v129[u]));
                        LET(2, vf32, v131, fma_f32(v130[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
                        LET(2, vf32, v132, v131[u] - splat_f32(1.2582912e+07f));
                        LET(2, vf32, v133, fma_f32(v132[u], splat_f32(-0.69314575f), v130[u]));
                        LET(2, vf32, v134, fma_f32(v132[u], splat_f32(-1.4286068e-06f), v133[u]));
                        LET(2, vu32, v135, (vu32)v128[u] & splat_u32(0x7fffffff));
                        LET(2, vbool, v136, CONVERT((vf32)v135[u] < splat_f32(129.9651f), vbool));
                        LET(2, vf32, v137, select_f32(v136[u], v74[u], splat_f32(0.0f)));
                        LET(2, vf32, v138, v134[u] + v137[u]);
                        LET(2, vf32, v139, fma_f32(splat_f32(0.0013870646f), v138[u], splat_f32(0.008366259f)));
                        LET(2, vf32, v140, fma_f32(v139[u], v138[u], splat_f32(0.041667435f)));
                        LET(2, vf32, v141, fma_f32(v140[u], v138[u], splat_f32(0.16666546f)));
                        LET(2, vf32, v142, fma_f32(v141[u], v138[u], splat_f32(0.49999997f)));
                        LET(2, vf32, v143, fma_f32(v142[u], v138[u], splat_f32(1.0f)));
                        LET(2, vf32, v144, fma_f32(v143[u], v138[u], splat_f32(1.0f)));
                        LET(2, vf32, v145, larger_f32(v132[u], splat_f32(-252.0f)));
                        LET(2, vf32, v146, smaller_f32(v145[u], splat_f32(252.0f)));
                        LET(2, vf32, v147, fma_f32(v146[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
                        LET(2, vf32, v148, v147[u] - splat_f32(1.2582912e+07f));
                        LET(2, vf32, v149, v148[u] + splat_f32(1.2583039e+07f));
                        LET(2, vu32, v150, (vu32)v149[u] << 23);
                        LET(2, vf32, v151, v144[u] * (vf32)v150[u]);
                        LET(2, vf32, v152, v146[u] - v148[u]);
                        LET(2, vf32, v153, v152[u] + splat_f32(1.2583039e+07f));
                        LET(2, vu32, v154, (vu32)v153[u] << 23);
                        LET(2, vf32, v155, v151[u] * (vf32)v154[u]);
                        LET(2, vf32, v156, v155[u]);
                        if (__builtin_expect(any(v121[0] | v121[1]), 0)) {
                            EACH(2, v156[u] = select_f32(v121[u], rare_f242103f1348((vf32)v7[u], in_y[u]), v156[u]));
                        }
                        EACH(2, v118[u] = select_f32(v57[u], v156[u], v118[u]));
                    }
                    LET(2, vf32, v157, -v118[u]);
                    LET(2, vf32, v158, select_f32(v117[u], v157[u], v118[u]));
                    LET(2, vf32, v159, select_f32(v110[u], splat_f32(__builtin_nan("")), v158[u]));
                    LET(2, vf32, v160, select_f32(v102[u], splat_f32(1.0f), v159[u]));
                    LET(2, vf32, v161, select_f32(v64[u], v93[u], v160[u]));
                    EACH(2, v94[u] = select_f32(v59[u], v161[u], v94[u]));
                }
                EACH(2, v84[u] = select_f32(v65[u], v94[u], v84[u]));
            }
            EACH(2, v6[u] = v84[u]);
        } else {
            EACH(2, v6[u] = v5[u]);
        }
        EACH(2, v3[u] = v6[u]);
    } else {
        EACH(2, v3[u] = v2[u]);
    }
    EACH(2, out0[u] = v3[u]);
}

#include "../loops/run.e2d2db34.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 91,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

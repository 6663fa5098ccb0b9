/* total_of(share, pow_bp, 1, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 2
typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

#include "../loops/rare_f242103f1348.9d8fda8f.h"
#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x5[4], const vf32 in_x3[4], const vf32 in_x4[4], vf32 t4[4]) {
    LET(4, vbool, v1, CONVERT(in_x3[u] <= splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x4[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v3, in_x3[u] * in_x3[u]);
    LET(4, vf32, v4, splat_f32(0.0f));
    if (any(v2[0] | v2[1] | v2[2] | v2[3])) {
        LET(4, vbool, v5, CONVERT(in_x4[u] != splat_f32(3.0f), vbool));
        LET(4, vf32, v6, v3[u] * in_x3[u]);
        LET(4, vf32, v7, splat_f32(0.0f));
        if (any(v5[0] | v5[1] | v5[2] | v5[3])) {
            LET(4, vu32, v8, (vu32)in_x3[u] & splat_u32(0x7fffffff));
            LET(4, vu32, v9, (vu32)(vf32)v8[u] + splat_u32(0x800000));
            LET(4, vbool, v10, CONVERT((vi32)v9[u] < splat_i32(0x1000000), vbool));
            LET(4, vu32, v11, (vu32)(vf32)v8[u] - (vu32)splat_f32(0.70710677f));
            LET(4, vi32, v12, (vi32)v11[u] >> 23);
            LET(4, vf32, v13, CONVERT(v12[u], vf32));
            LET(4, vf32, v14, v13[u] * splat_f32(0.69314575f));
            LET(4, vu32, v15, (vu32)v12[u] << 23);
            LET(4, vu32, v16, (vu32)(vf32)v8[u] - v15[u]);
            LET(4, vf32, v17, (vf32)v16[u] - splat_f32(1.0f));
            LET(4, vf32, v18, (vf32)v16[u] + splat_f32(1.0f));
            LET(4, vf32, v19, splat_f32(1.0f) / v18[u]);
            LET(4, vf32, v20, v17[u] * v19[u]);
            LET(4, vf32, v21, v20[u] + v20[u]);
            LET(4, vf32, v22, v14[u] + v21[u]);
            LET(4, vf32, v23, v20[u] * v20[u]);
            LET(4, vf32, v24, v23[u] * v20[u]);
            LET(4, vf32, v25, v24[u] * splat_f32(0.6666667f));
            LET(4, vf32, v26, v22[u] + v25[u]);
            LET(4, vf32, v27, fma_f32(splat_f32(0.23419517f), v23[u], splat_f32(0.28547093f)));
            LET(4, vf32, v28, fma_f32(v27[u], v23[u], splat_f32(0.40000153f)));
            LET(4, vf32, v29, fma_f32(v28[u], v23[u], splat_f32(-1.9868216e-08f)));
            LET(4, vf32, v30, -v20[u]);
            LET(4, vf32, v31, fma_f32(v20[u], splat_f32(-2.0f), v17[u]));
            LET(4, vf32, v32, fma_f32(v30[u], v17[u], v31[u]));
            LET(4, vf32, v33, v32[u] * v19[u]);
            LET(4, vf32, v34, fma_f32(v23[u], v23[u], v23[u]));
            LET(4, vf32, v35, fma_f32(v33[u], v34[u], v33[u]));
            LET(4, vf32, v36, -v23[u]);
            LET(4, vf32, v37, fma_f32(v20[u], v20[u], v36[u]));
            LET(4, vf32, v38, -v24[u]);
            LET(4, vf32, v39, fma_f32(v23[u], v20[u], v38[u]));
            LET(4, vf32, v40, fma_f32(v37[u], v20[u], v39[u]));
            LET(4, vf32, v41, -v25[u]);
            LET(4, vf32, v42, fma_f32(v24[u], splat_f32(0.6666667f), v41[u]));
            LET(4, vf32, v43, fma_f32(v40[u], splat_f32(0.6666667f), v42[u]));
            LET(4, vf32, v44, fma_f32(v35[u], splat_f32(2.0f), v43[u]));
            LET(4, vf32, v45, fma_f32(v13[u], splat_f32(1.4286068e-06f), v44[u]));
            LET(4, vf32, v46, v22[u] - v14[u]);
            LET(4, vf32, v47, v21[u] - v46[u]);
            LET(4, vf32, v48, v26[u] - v22[u]);
            LET(4, vf32, v49, v25[u] - v48[u]);
            LET(4, vf32, v50, v47[u] + v49[u]);
            LET(4, vf32, v51, v45[u] + v50[u]);
            LET(4, vf32, v52, fma_f32(v24[u], v29[u], v51[u]));
            LET(4, vf32, v53, v26[u] + v52[u]);
            LET(4, vf32, v54, v53[u] * in_x4[u]);
            LET(4, vu32, v55, (vu32)v54[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v56, CONVERT((vf32)v55[u] < splat_f32(86.643394f), vbool));
            LET(4, vbool, v57, ~v56[u]);
            LET(4, vbool, v58, v10[u] | v57[u]);
            LET(4, vbool, v59, CONVERT(in_x3[u] < splat_f32(0.0f), vbool));
            LET(4, vbool, v60, v58[u] | v59[u]);
            LET(4, vbool, v61, CONVERT(in_x4[u] == splat_f32(2.0f), vbool));
            LET(4, vbool, v62, CONVERT(in_x4[u] == splat_f32(3.0f), vbool));
            LET(4, vbool, v63, v61[u] | v62[u]);
            LET(4, vbool, v64, CONVERT(in_x4[u] == splat_f32(0.5f), vbool));
            LET(4, vbool, v65, v63[u] | v64[u]);
            LET(4, vbool, v66, v60[u] | v65[u]);
            LET(4, vf32, v67, fma_f32(v54[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v68, v67[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v69, fma_f32(v68[u], splat_f32(-0.69314575f), v54[u]));
            LET(4, vf32, v70, fma_f32(v68[u], splat_f32(-1.4286068e-06f), v69[u]));
            LET(4, vf32, v71, v53[u] - v26[u]);
            LET(4, vf32, v72, v52[u] - v71[u]);
            LET(4, vf32, v73, -v54[u]);
            LET(4, vf32, v74, fma_f32(v53[u], in_x4[u], v73[u]));
            LET(4, vf32, v75, fma_f32(v72[u], in_x4[u], v74[u]));
            LET(4, vf32, v76, v70[u] + v75[u]);
            LET(4, vf32, v77, fma_f32(splat_f32(0.0013870646f), v76[u], splat_f32(0.008366259f)));
            LET(4, vf32, v78, fma_f32(v77[u], v76[u], splat_f32(0.041667435f)));
            LET(4, vf32, v79, fma_f32(v78[u], v76[u], splat_f32(0.16666546f)));
            LET(4, vf32, v80, fma_f32(v79[u], v76[u], splat_f32(0.49999997f)));
            LET(4, vf32, v81, fma_f32(v80[u], v76[u], splat_f32(1.0f)));
            LET(4, vf32, v82, fma_f32(v81[u], v76[u], splat_f32(1.0f)));
            LET(4, vu32, v83, (vu32)v67[u] << 23);
            LET(4, vu32, v84, (vu32)v82[u] + v83[u]);
            LET(4, vf32, v85, (vf32)v84[u]);
            if (__builtin_expect(any(v66[0] | v66[1] | v66[2] | v66[3]), 0)) {
                LET(4, vbool, v86, CONVERT(in_x4[u] == splat_f32(2.0f), vbool));
                LET(4, vbool, v87, CONVERT(in_x4[u] == splat_f32(3.0f), vbool));
                LET(4, vf32, v88, v3[u] * in_x3[u]);
                LET(4, vbool, v89, CONVERT(in_x3[u] == splat_f32(-__builtin_inf()), vbool));
                LET(4, vf32, v90, sqrt_f32(in_x3[u]));
                LET(4, vf32, v91, v90[u] + splat_f32(0.0f));
                LET(4, vf32, v92, select_f32(v89[u], splat_f32(__builtin_inf()), v91[u]));
                LET(4, vf32, v93, select_f32(v87[u], v88[u], v92[u]));
                LET(4, vf32, v94, select_f32(v86[u], v3[u], v93[u]));
                LET(4, vf32, v95, v94[u]);
                if (__builtin_expect(any(v60[0] | v60[1] | v60[2] | v60[3]), 0)) {
                    LET(4, vbool, v96, CONVERT(in_x4[u] == splat_f32(0.0f), vbool));
                    LET(4, vbool, v97, CONVERT(in_x3[u] == splat_f32(1.0f), vbool));
                    LET(4, vbool, v98, v96[u] | v97[u]);
                    LET(4, vbool, v99, CONVERT(in_x3[u] == splat_f32(-1.0f), vbool));
                    LET(4, vu32, v100, (vu32)in_x4[u] & splat_u32(0x7fffffff));
                    LET(4, vbool, v101, CONVERT((vf32)v100[u] == splat_f32(__builtin_inf()), vbool));
                    LET(4, vbool, v102, v99[u] & v101[u]);
                    LET(4, vbool, v103, v98[u] | v102[u]);
                    LET(4, vbool, v104, CONVERT(in_x3[u] < splat_f32(0.0f), vbool));
                    LET(4, vu32, v105, (vu32)in_x3[u] & splat_u32(0x7fffffff));
                    LET(4, vbool, v106, CONVERT((vf32)v105[u] < splat_f32(__builtin_inf()), vbool));
                    LET(4, vbool, v107, v104[u] & v106[u]);
                    LET(4, vf32, v108, rint_f32(in_x4[u]));
                    LET(4, vbool, v109, CONVERT(v108[u] == in_x4[u], vbool));
                    LET(4, vbool, v110, ~v109[u]);
                    LET(4, vbool, v111, v107[u] & v110[u]);
                    LET(4, vf32, v112, in_x4[u] * splat_f32(0.5f));
                    LET(4, vf32, v113, rint_f32(v112[u]));
                    LET(4, vf32, v114, in_x4[u] * splat_f32(0.5f));
                    LET(4, vbool, v115, CONVERT(v113[u] != v114[u], vbool));
                    LET(4, vbool, v116, v109[u] & v115[u]);
                    LET(4, vbool, v117, CONVERT((vi32)in_x3[u] < splat_i32(0), vbool));
                    LET(4, vbool, v118, v116[u] & v117[u]);
                    LET(4, vf32, v119, (vf32)v84[u]);
                    if (__builtin_expect(any(v58[0] | v58[1] | v58[2] | v58[3]), 0)) {
                        LET(4, vbool, v120, CONVERT(splat_f32(0.0f) < (vf32)v8[u], vbool));
                        LET(4, vbool, v121, CONVERT((vf32)v8[u] < splat_f32(1.1754944e-38f), vbool));
                        LET(4, vbool, v122, v120[u] & v121[u]);
                        LET(4, vbool, v123, CONVERT(splat_f32(0.0f) < (vf32)v8[u], vbool));
                        LET(4, vbool, v124, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
                        LET(4, vf32, v125, select_f32(v124[u], v53[u], (vf32)v8[u]));
                        LET(4, vbool, v126, CONVERT((vf32)v8[u] == splat_f32(0.0f), vbool));
                        LET(4, vf32, v127, select_f32(v126[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                        LET(4, vf32, v128, select_f32(v123[u], v125[u], v127[u]));
                        LET(4, vf32, v129, v128[u] * in_x4[u]);
                        LET(4, vf32, v130, larger_f32(splat_f32(-129.9651f), v129[u]));
                        LET(4, vf32, v131, smaller_f32(splat_f32(129.9651f), v130[u]));
                        LET(4, vf32, v132, fma_f32(v131[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
                        LET(4, vf32, v133, v132[u] - splat_f32(1.2582912e+07f));
                        LET(4, vf32, v134, fma_f32(v133[u], splat_f32(-0.69314575f), v131[u]));
                        LET(4, vf32, v135, fma_f32(v133[u], splat_f32(-1.4286068e-06f), v134[u]));
                        LET(4, vu32, v136, (vu32)v129[u] & splat_u32(0x7fffffff));
                        LET(4, vbool, v137, CONVERT((vf32)v136[u] < splat_f32(129.9651f), vbool));
                        LET(4, vf32, v138, select_f32(v137[u], v75[u], splat_f32(0.0f)));
                        LET(4, vf32, v139, v135[u] + v138[u]);
                        LET(4, vf32, v140, fma_f32(splat_f32(0.0013870646f), v139[u], splat_f32(0.008366259f)));
                        LET(4, vf32, v141, fma_f32(v140[u], v139[u], splat_f32(0.041667435f)));
                        LET(4, vf32, v142, fma_f32(v141[u], v139[u], splat_f32(0.16666546f)));
                        LET(4, vf32, v143, fma_f32(v142[u], v139[u], splat_f32(0.49999997f)));
                        LET(4, vf32, v144, fma_f32(v143[u], v139[u], splat_f32(1.0f)));
                        LET(4, vf32, v145, fma_f32(v144[u], v139[u], splat_f32(1.0f)));
                        LET(4, vf32, v146, larger_f32(v133[u], splat_f32(-252.0f)));
                        LET(4, vf32, v147, smaller_f32(v146[u], splat_f32(252.0f)));
                        LET(4, vf32, v148, fma_f32(v147[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
                        LET(4, vf32, v149, v148[u] - splat_f32(1.2582912e+07f));
                        LET(4, vf32, v150, v149[u] + splat_f32(1.2583039e+07f));
                        LET(4, vu32, v151, (vu32)v150[u] << 23);
                        LET(4, vf32, v152, v145[u] * (vf32)v151[u]);
                        LET(4, vf32, v153, v147[u] - v149[u]);
                        LET(4, vf32, v154, v153[u] + splat_f32(1.2583039e+07f));
                        LET(4, vu32, v155, (vu32)v154[u] << 23);
                        LET(4, vf32, v156, v152[u] * (vf32)v155[u]);
                        LET(4, vf32, v157, v156[u]);
                        if (__builtin_expect(any(v122[0] | v122[1] | v122[2] | v122[3]), 0)) {
                            EACH(4, v157[u] = select_f32(v122[u], rare_f242103f1348((vf32)v8[u], in_x4[u]), v157[u]));
                        }
                        EACH(4, v119[u] = select_f32(v58[u], v157[u], v119[u]));
                    }
                    LET(4, vf32, v158, -v119[u]);
                    LET(4, vf32, v159, select_f32(v118[u], v158[u], v119[u]));
                    LET(4, vf32, v160, select_f32(v111[u], splat_f32(__builtin_nan("")), v159[u]));
                    LET(4, vf32, v161, select_f32(v103[u], splat_f32(1.0f), v160[u]));
                    LET(4, vf32, v162, select_f32(v65[u], v94[u], v161[u]));
                    EACH(4, v95[u] = select_f32(v60[u], v162[u], v95[u]));
                }
                EACH(4, v85[u] = select_f32(v66[u], v95[u], v85[u]));
            }
            EACH(4, v7[u] = v85[u]);
        } else {
            EACH(4, v7[u] = v6[u]);
        }
        EACH(4, v4[u] = v7[u]);
    } else {
        EACH(4, v4[u] = v3[u]);
    }
    LET(4, vu32, v163, (vu32)in_x3[u] + splat_u32(0x800000));
    LET(4, vbool, v164, CONVERT((vi32)v163[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v165, (vu32)in_x3[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v166, (vi32)v165[u] >> 23);
    LET(4, vf32, v167, CONVERT(v166[u], vf32));
    LET(4, vu32, v168, (vu32)v166[u] << 23);
    LET(4, vu32, v169, (vu32)in_x3[u] - v168[u]);
    LET(4, vf32, v170, (vf32)v169[u] - splat_f32(1.0f));
    LET(4, vf32, v171, v170[u] + splat_f32(2.0f));
    LET(4, vf32, v172, v170[u] / v171[u]);
    LET(4, vf32, v173, v172[u] * v172[u]);
    LET(4, vf32, v174, fma_f32(splat_f32(0.29870918f), v173[u], splat_f32(0.3997758f)));
    LET(4, vf32, v175, fma_f32(v174[u], v173[u], splat_f32(0.66666776f)));
    LET(4, vf32, v176, -v170[u]);
    LET(4, vf32, v177, fma_f32(v173[u], v175[u], v176[u]));
    LET(4, vf32, v178, fma_f32(v172[u], v177[u], v170[u]));
    LET(4, vf32, v179, fma_f32(v167[u], splat_f32(0.6931472f), v178[u]));
    LET(4, vf32, v180, v179[u]);
    if (__builtin_expect(any(v164[0] | v164[1] | v164[2] | v164[3]), 0)) {
        EACH(4, v180[u] = select_f32(v164[u], rare_ccb6f595f1cb(in_x3[u]), v180[u]));
    }
    LET(4, vf32, v181, v4[u] * v180[u]);
    LET(4, vf32, v182, select_f32(v1[u], splat_f32(0.0f), v181[u]));
    LET(4, vf32, v183, in_x5[u] * v182[u]);
    EACH(4, t4[u] = v183[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.bdeeb8b6.h"
#include "../loops/across.6b528bb3.h"
#include "../loops/shared_step0_merge.593d989e.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/shared_step1_run.31657cd4.h"
#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 118,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){2, 0, 1, 4}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, shared_step1_run},
    },
};
#endif

/* share(pow_bp, 0, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
#include "../loops/rare_258e2a69a350.e4e9395d.h"
INLINE void step0_body(const vf32 in_x4[2], const vf32 in_x3[2], const vf32 in_x2[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_x3[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v2, CONVERT(in_x2[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v3, rint_f32(in_x3[u]));
    LET(2, vbool, v4, CONVERT(v3[u] == in_x3[u], vbool));
    LET(2, vf32, v5, in_x3[u] * splat_f32(0.5f));
    LET(2, vf32, v6, rint_f32(v5[u]));
    LET(2, vf32, v7, in_x3[u] * splat_f32(0.5f));
    LET(2, vbool, v8, CONVERT(v6[u] == v7[u], vbool));
    LET(2, vbool, v9, CONVERT(in_x3[u] == splat_f32(1.0f), vbool));
    LET(2, vu32, v10, (vu32)in_x2[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v11, CONVERT((vf32)v10[u] == splat_f32(1.0f), vbool));
    LET(2, vbool, v12, v9[u] | v11[u]);
    LET(2, vbool, v13, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v10[u], vbool));
    LET(2, vbool, v14, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v15, v13[u] & v14[u]);
    LET(2, vbool, v16, ~v15[u]);
    LET(2, vu32, v17, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v18, (vu32)(vf32)v10[u] + v17[u]);
    LET(2, vu32, v19, v18[u] >> 23);
    LET(2, vu32, v20, v19[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v21, (vf32)v20[u] - splat_f32(8.388735e+06f));
    LET(2, vf32, v22, v21[u]);
    if (__builtin_expect(any(v16[0] | v16[1]), 0)) {
        LET(2, vbool, v23, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
        LET(2, vf32, v24, (vf32)v10[u] * splat_f32(1.6777216e+07f));
        LET(2, vf32, v25, select_f32(v23[u], v24[u], (vf32)v10[u]));
        LET(2, vu32, v26, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v27, (vu32)v25[u] + v26[u]);
        LET(2, vu32, v28, v27[u] >> 23);
        LET(2, vu32, v29, v28[u] | (vu32)splat_f32(8.388608e+06f));
        LET(2, vf32, v30, (vf32)v29[u] - splat_f32(8.388735e+06f));
        LET(2, vf32, v31, v30[u] - splat_f32(24.0f));
        LET(2, vf32, v32, select_f32(v23[u], v31[u], v30[u]));
        EACH(2, v22[u] = select_f32(v16[u], v32[u], v22[u]));
    }
    LET(2, vf32, v33, v22[u] * splat_f32(0.69314575f));
    LET(2, vu32, v34, v18[u] & splat_u32(0x7fffff));
    LET(2, vu32, v35, v34[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v36, (vf32)v35[u]);
    if (__builtin_expect(any(v16[0] | v16[1]), 0)) {
        LET(2, vbool, v37, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
        LET(2, vf32, v38, (vf32)v10[u] * splat_f32(1.6777216e+07f));
        LET(2, vf32, v39, select_f32(v37[u], v38[u], (vf32)v10[u]));
        LET(2, vu32, v40, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v41, (vu32)v39[u] + v40[u]);
        LET(2, vu32, v42, v41[u] & splat_u32(0x7fffff));
        LET(2, vu32, v43, v42[u] + (vu32)splat_f32(0.70710677f));
        EACH(2, v36[u] = select_f32(v16[u], (vf32)v43[u], v36[u]));
    }
    LET(2, vf32, v44, v36[u] - splat_f32(1.0f));
    LET(2, vf32, v45, v36[u] + splat_f32(1.0f));
    LET(2, vf32, v46, splat_f32(1.0f) / v45[u]);
    LET(2, vf32, v47, v44[u] * v46[u]);
    LET(2, vf32, v48, v47[u] + v47[u]);
    LET(2, vf32, v49, v33[u] + v48[u]);
    LET(2, vf32, v50, v47[u] * v47[u]);
    LET(2, vf32, v51, v50[u] * v47[u]);
    LET(2, vf32, v52, v51[u] * splat_f32(0.6666667f));
    LET(2, vf32, v53, v49[u] + v52[u]);
    LET(2, vf32, v54, fma_f32(splat_f32(0.23419517f), v50[u], splat_f32(0.28547093f)));
    LET(2, vf32, v55, fma_f32(v54[u], v50[u], splat_f32(0.40000153f)));
    LET(2, vf32, v56, fma_f32(v55[u], v50[u], splat_f32(-1.9868216e-08f)));
    LET(2, vf32, v57, -v47[u]);
    LET(2, vf32, v58, fma_f32(v47[u], splat_f32(-2.0f), v44[u]));
    LET(2, vf32, v59, fma_f32(v57[u], v44[u], v58[u]));
    LET(2, vf32, v60, v59[u] * v46[u]);
    LET(2, vf32, v61, fma_f32(v50[u], v50[u], v50[u]));
    LET(2, vf32, v62, fma_f32(v60[u], v61[u], v60[u]));
    LET(2, vf32, v63, -v50[u]);
    LET(2, vf32, v64, fma_f32(v47[u], v47[u], v63[u]));
    LET(2, vf32, v65, -v51[u]);
    LET(2, vf32, v66, fma_f32(v50[u], v47[u], v65[u]));
    LET(2, vf32, v67, fma_f32(v64[u], v47[u], v66[u]));
    LET(2, vf32, v68, -v52[u]);
    LET(2, vf32, v69, fma_f32(v51[u], splat_f32(0.6666667f), v68[u]));
    LET(2, vf32, v70, fma_f32(v67[u], splat_f32(0.6666667f), v69[u]));
    LET(2, vf32, v71, fma_f32(v62[u], splat_f32(2.0f), v70[u]));
    LET(2, vf32, v72, fma_f32(v22[u], splat_f32(1.4286068e-06f), v71[u]));
    LET(2, vf32, v73, v49[u] - v33[u]);
    LET(2, vf32, v74, v48[u] - v73[u]);
    LET(2, vf32, v75, v53[u] - v49[u]);
    LET(2, vf32, v76, v52[u] - v75[u]);
    LET(2, vf32, v77, v74[u] + v76[u]);
    LET(2, vf32, v78, v72[u] + v77[u]);
    LET(2, vf32, v79, fma_f32(v51[u], v56[u], v78[u]));
    LET(2, vf32, v80, v53[u] + v79[u]);
    LET(2, vf32, v81, v80[u]);
    if (__builtin_expect(any(v16[0] | v16[1]), 0)) {
        LET(2, vbool, v82, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
        LET(2, vbool, v83, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
        LET(2, vf32, v84, select_f32(v83[u], v80[u], (vf32)v10[u]));
        LET(2, vbool, v85, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
        LET(2, vf32, v86, select_f32(v85[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(2, vf32, v87, select_f32(v82[u], v84[u], v86[u]));
        EACH(2, v81[u] = select_f32(v16[u], v87[u], v81[u]));
    }
    LET(2, vbool, v88, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v10[u], vbool));
    LET(2, vbool, v89, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v90, v88[u] & v89[u]);
    LET(2, vbool, v91, ~v90[u]);
    LET(2, vu32, v92, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v93, (vu32)(vf32)v10[u] + v92[u]);
    LET(2, vu32, v94, v93[u] >> 23);
    LET(2, vu32, v95, v94[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v96, (vf32)v95[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v97, v93[u] & splat_u32(0x7fffff));
    LET(2, vu32, v98, v97[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v99, (vf32)v98[u] - splat_f32(1.0f));
    LET(2, vf32, v100, v99[u] + splat_f32(2.0f));
    LET(2, vf32, v101, v99[u] / v100[u]);
    LET(2, vf32, v102, v101[u] * v101[u]);
    LET(2, vf32, v103, fma_f32(splat_f32(0.29870918f), v102[u], splat_f32(0.3997758f)));
    LET(2, vf32, v104, fma_f32(v103[u], v102[u], splat_f32(0.66666776f)));
    LET(2, vf32, v105, -v99[u]);
    LET(2, vf32, v106, fma_f32(v102[u], v104[u], v105[u]));
    LET(2, vf32, v107, fma_f32(v101[u], v106[u], v99[u]));
    LET(2, vf32, v108, fma_f32(v96[u], splat_f32(0.6931472f), v107[u]));
    LET(2, vf32, v109, v108[u]);
    if (__builtin_expect(any(v91[0] | v91[1]), 0)) {
        EACH(2, v109[u] = select_f32(v91[u], rare_14d942987384((vf32)v10[u]), v109[u]));
    }
    LET(2, vf32, v110, in_x3[u] * v109[u]);
    LET(2, vu32, v111, (vu32)v110[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v112, CONVERT((vf32)v111[u] < splat_f32(86.46318f), vbool));
    LET(2, vf32, v113, in_x3[u] - splat_f32(1.0f));
    LET(2, vf32, v114, select_f32(v112[u], in_x3[u], v113[u]));
    LET(2, vf32, v115, v81[u] * v114[u]);
    LET(2, vu32, v116, (vu32)v115[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v117, CONVERT((vf32)v116[u] < splat_f32(86.643394f), vbool));
    LET(2, vbool, v118, ~v117[u]);
    LET(2, vf32, v119, fma_f32(v115[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v120, v119[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v121, fma_f32(v120[u], splat_f32(-0.69314575f), v115[u]));
    LET(2, vf32, v122, fma_f32(v120[u], splat_f32(-1.4286068e-06f), v121[u]));
    LET(2, vf32, v123, v80[u] - v53[u]);
    LET(2, vf32, v124, v79[u] - v123[u]);
    LET(2, vf32, v125, -v115[u]);
    LET(2, vf32, v126, fma_f32(v81[u], v114[u], v125[u]));
    LET(2, vf32, v127, fma_f32(v124[u], v114[u], v126[u]));
    LET(2, vf32, v128, v122[u] + v127[u]);
    LET(2, vf32, v129, fma_f32(splat_f32(0.0013870646f), v128[u], splat_f32(0.008366259f)));
    LET(2, vf32, v130, fma_f32(v129[u], v128[u], splat_f32(0.041667435f)));
    LET(2, vf32, v131, fma_f32(v130[u], v128[u], splat_f32(0.16666546f)));
    LET(2, vf32, v132, fma_f32(v131[u], v128[u], splat_f32(0.49999997f)));
    LET(2, vf32, v133, fma_f32(v132[u], v128[u], splat_f32(1.0f)));
    LET(2, vf32, v134, fma_f32(v133[u], v128[u], splat_f32(1.0f)));
    LET(2, vu32, v135, (vu32)v119[u] << 23);
    LET(2, vu32, v136, (vu32)v134[u] + v135[u]);
    LET(2, vf32, v137, (vf32)v136[u]);
    if (__builtin_expect(any(v118[0] | v118[1]), 0)) {
        EACH(2, v137[u] = select_f32(v118[u], rare_258e2a69a350(v115[u], v127[u]), v137[u]));
    }
    LET(2, vf32, v138, select_f32(v112[u], (vf32)v10[u], splat_f32(1.0f)));
    LET(2, vf32, v139, v137[u] / v138[u]);
    LET(2, vf32, v140, select_f32(v12[u], splat_f32(1.0f), v139[u]));
    LET(2, vf32, v141, -v140[u]);
    LET(2, vf32, v142, select_f32(v8[u], v141[u], v140[u]));
    LET(2, vf32, v143, select_f32(v4[u], v142[u], splat_f32(__builtin_nan(""))));
    LET(2, vf32, v144, select_f32(v2[u], v143[u], v140[u]));
    LET(2, vf32, v145, in_x3[u] * v144[u]);
    LET(2, vf32, v146, select_f32(v1[u], splat_f32(0.0f), v145[u]));
    LET(2, vf32, v147, in_x4[u] * v146[u]);
    EACH(2, out0[u] = v147[u]);
}

#include "../loops/run.e4dba447.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 128,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 1, 0, 3}, step0_run},
    },
};

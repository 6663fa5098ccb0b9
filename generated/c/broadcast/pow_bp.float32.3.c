/* share(pow_bp, 1, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x2[4], const vf32 in_x3[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x2[u] <= splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x3[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v3, in_x2[u] * in_x2[u]);
    LET(4, vf32, v4, v3[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        LET(4, vbool, v5, CONVERT(in_x3[u] == splat_f32(3.0f), vbool));
        LET(4, vbool, v6, CONVERT(in_x3[u] == splat_f32(0.5f), vbool));
        LET(4, vbool, v7, v5[u] | v6[u]);
        LET(4, vbool, v8, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
        LET(4, vbool, v9, ~v8[u]);
        LET(4, vu32, v10, (vu32)in_x2[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v11, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v10[u], vbool));
        LET(4, vbool, v12, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v13, v11[u] & v12[u]);
        LET(4, vbool, v14, ~v13[u]);
        LET(4, vu32, v15, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v16, (vu32)(vf32)v10[u] + v15[u]);
        LET(4, vu32, v17, v16[u] >> 23);
        LET(4, vu32, v18, v17[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v19, (vf32)v18[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v20, v19[u]);
        if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
            LET(4, vbool, v21, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v22, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v23, select_f32(v21[u], v22[u], (vf32)v10[u]));
            LET(4, vu32, v24, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v25, (vu32)v23[u] + v24[u]);
            LET(4, vu32, v26, v25[u] >> 23);
            LET(4, vu32, v27, v26[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v28, (vf32)v27[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v29, v28[u] - splat_f32(24.0f));
            LET(4, vf32, v30, select_f32(v21[u], v29[u], v28[u]));
            EACH(4, v20[u] = select_f32(v14[u], v30[u], v20[u]));
        }
        LET(4, vf32, v31, v20[u] * splat_f32(0.69314575f));
        LET(4, vu32, v32, v16[u] & splat_u32(0x7fffff));
        LET(4, vu32, v33, v32[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v34, (vf32)v33[u]);
        if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
            LET(4, vbool, v35, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v36, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v37, select_f32(v35[u], v36[u], (vf32)v10[u]));
            LET(4, vu32, v38, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v39, (vu32)v37[u] + v38[u]);
            LET(4, vu32, v40, v39[u] & splat_u32(0x7fffff));
            LET(4, vu32, v41, v40[u] + (vu32)splat_f32(0.70710677f));
            EACH(4, v34[u] = select_f32(v14[u], (vf32)v41[u], v34[u]));
        }
        LET(4, vf32, v42, v34[u] - splat_f32(1.0f));
        LET(4, vf32, v43, v34[u] + splat_f32(1.0f));
        LET(4, vf32, v44, splat_f32(1.0f) / v43[u]);
        LET(4, vf32, v45, v42[u] * v44[u]);
        LET(4, vf32, v46, v45[u] + v45[u]);
        LET(4, vf32, v47, v31[u] + v46[u]);
        LET(4, vf32, v48, v45[u] * v45[u]);
        LET(4, vf32, v49, v48[u] * v45[u]);
        LET(4, vf32, v50, v49[u] * splat_f32(0.6666667f));
        LET(4, vf32, v51, v47[u] + v50[u]);
        LET(4, vf32, v52, fma_f32(splat_f32(0.23419517f), v48[u], splat_f32(0.28547093f)));
        LET(4, vf32, v53, fma_f32(v52[u], v48[u], splat_f32(0.40000153f)));
        LET(4, vf32, v54, fma_f32(v53[u], v48[u], splat_f32(-1.9868216e-08f)));
        LET(4, vf32, v55, -v45[u]);
        LET(4, vf32, v56, fma_f32(v45[u], splat_f32(-2.0f), v42[u]));
        LET(4, vf32, v57, fma_f32(v55[u], v42[u], v56[u]));
        LET(4, vf32, v58, v57[u] * v44[u]);
        LET(4, vf32, v59, fma_f32(v48[u], v48[u], v48[u]));
        LET(4, vf32, v60, fma_f32(v58[u], v59[u], v58[u]));
        LET(4, vf32, v61, -v48[u]);
        LET(4, vf32, v62, fma_f32(v45[u], v45[u], v61[u]));
        LET(4, vf32, v63, -v49[u]);
        LET(4, vf32, v64, fma_f32(v48[u], v45[u], v63[u]));
        LET(4, vf32, v65, fma_f32(v62[u], v45[u], v64[u]));
        LET(4, vf32, v66, -v50[u]);
        LET(4, vf32, v67, fma_f32(v49[u], splat_f32(0.6666667f), v66[u]));
        LET(4, vf32, v68, fma_f32(v65[u], splat_f32(0.6666667f), v67[u]));
        LET(4, vf32, v69, fma_f32(v60[u], splat_f32(2.0f), v68[u]));
        LET(4, vf32, v70, fma_f32(v20[u], splat_f32(1.4286068e-06f), v69[u]));
        LET(4, vf32, v71, v47[u] - v31[u]);
        LET(4, vf32, v72, v46[u] - v71[u]);
        LET(4, vf32, v73, v51[u] - v47[u]);
        LET(4, vf32, v74, v50[u] - v73[u]);
        LET(4, vf32, v75, v72[u] + v74[u]);
        LET(4, vf32, v76, v70[u] + v75[u]);
        LET(4, vf32, v77, fma_f32(v49[u], v54[u], v76[u]));
        LET(4, vf32, v78, v51[u] + v77[u]);
        LET(4, vf32, v79, v78[u]);
        if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
            LET(4, vbool, v80, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
            LET(4, vbool, v81, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vf32, v82, select_f32(v81[u], v78[u], (vf32)v10[u]));
            LET(4, vbool, v83, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
            LET(4, vf32, v84, select_f32(v83[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(4, vf32, v85, select_f32(v80[u], v82[u], v84[u]));
            EACH(4, v79[u] = select_f32(v14[u], v85[u], v79[u]));
        }
        LET(4, vf32, v86, v79[u] * in_x3[u]);
        LET(4, vu32, v87, (vu32)v86[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v88, CONVERT((vf32)v87[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v89, ~v88[u]);
        LET(4, vf32, v90, fma_f32(v86[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v91, v90[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v92, fma_f32(v91[u], splat_f32(-0.69314575f), v86[u]));
        LET(4, vf32, v93, fma_f32(v91[u], splat_f32(-1.4286068e-06f), v92[u]));
        LET(4, vf32, v94, v78[u] - v51[u]);
        LET(4, vf32, v95, v77[u] - v94[u]);
        LET(4, vf32, v96, -v86[u]);
        LET(4, vf32, v97, fma_f32(v79[u], in_x3[u], v96[u]));
        LET(4, vf32, v98, fma_f32(v95[u], in_x3[u], v97[u]));
        LET(4, vf32, v99, v93[u] + v98[u]);
        LET(4, vf32, v100, fma_f32(splat_f32(0.0013870646f), v99[u], splat_f32(0.008366259f)));
        LET(4, vf32, v101, fma_f32(v100[u], v99[u], splat_f32(0.041667435f)));
        LET(4, vf32, v102, fma_f32(v101[u], v99[u], splat_f32(0.16666546f)));
        LET(4, vf32, v103, fma_f32(v102[u], v99[u], splat_f32(0.49999997f)));
        LET(4, vf32, v104, fma_f32(v103[u], v99[u], splat_f32(1.0f)));
        LET(4, vf32, v105, fma_f32(v104[u], v99[u], splat_f32(1.0f)));
        LET(4, vu32, v106, (vu32)v90[u] << 23);
        LET(4, vu32, v107, (vu32)v105[u] + v106[u]);
        LET(4, vf32, v108, (vf32)v107[u]);
        if (__builtin_expect(any(v89[0] | v89[1] | v89[2] | v89[3]), 0)) {
            EACH(4, v108[u] = select_f32(v89[u], rare_258e2a69a350(v86[u], v98[u]), v108[u]));
        }
        LET(4, vbool, v109, CONVERT(v108[u] != v108[u], vbool));
        LET(4, vbool, v110, v9[u] | v109[u]);
        LET(4, vf32, v111, v108[u]);
        if (__builtin_expect(any(v110[0] | v110[1] | v110[2] | v110[3]), 0)) {
            EACH(4, v111[u] = select_f32(v110[u], rare_ffe0de6ba48c(in_x3[u], in_x2[u], v108[u]), v111[u]));
        }
        LET(4, vf32, v112, v111[u]);
        if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
            LET(4, vbool, v113, CONVERT(in_x3[u] == splat_f32(3.0f), vbool));
            LET(4, vf32, v114, v3[u] * in_x2[u]);
            LET(4, vbool, v115, CONVERT(in_x2[u] == splat_f32(-__builtin_inf()), vbool));
            LET(4, vf32, v116, sqrt_f32(in_x2[u]));
            LET(4, vf32, v117, v116[u] + splat_f32(0.0f));
            LET(4, vf32, v118, select_f32(v115[u], splat_f32(__builtin_inf()), v117[u]));
            LET(4, vf32, v119, select_f32(v113[u], v114[u], v118[u]));
            EACH(4, v112[u] = select_f32(v7[u], v119[u], v112[u]));
        }
        EACH(4, v4[u] = select_f32(v2[u], v112[u], v4[u]));
    }
    LET(4, vbool, v120, CONVERT(splat_f32(1.1754944e-38f) <= in_x2[u], vbool));
    LET(4, vbool, v121, CONVERT(in_x2[u] < splat_f32(__builtin_inf()), vbool));
    LET(4, vbool, v122, v120[u] & v121[u]);
    LET(4, vbool, v123, ~v122[u]);
    LET(4, vu32, v124, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(4, vu32, v125, (vu32)in_x2[u] + v124[u]);
    LET(4, vu32, v126, v125[u] >> 23);
    LET(4, vu32, v127, v126[u] | (vu32)splat_f32(8.388608e+06f));
    LET(4, vf32, v128, (vf32)v127[u] - splat_f32(8.388735e+06f));
    LET(4, vu32, v129, v125[u] & splat_u32(0x7fffff));
    LET(4, vu32, v130, v129[u] + (vu32)splat_f32(0.70710677f));
    LET(4, vf32, v131, (vf32)v130[u] - splat_f32(1.0f));
    LET(4, vf32, v132, v131[u] + splat_f32(2.0f));
    LET(4, vf32, v133, v131[u] / v132[u]);
    LET(4, vf32, v134, v133[u] * v133[u]);
    LET(4, vf32, v135, fma_f32(splat_f32(0.29870918f), v134[u], splat_f32(0.3997758f)));
    LET(4, vf32, v136, fma_f32(v135[u], v134[u], splat_f32(0.66666776f)));
    LET(4, vf32, v137, -v131[u]);
    LET(4, vf32, v138, fma_f32(v134[u], v136[u], v137[u]));
    LET(4, vf32, v139, fma_f32(v133[u], v138[u], v131[u]));
    LET(4, vf32, v140, fma_f32(v128[u], splat_f32(0.6931472f), v139[u]));
    LET(4, vf32, v141, v140[u]);
    if (__builtin_expect(any(v123[0] | v123[1] | v123[2] | v123[3]), 0)) {
        EACH(4, v141[u] = select_f32(v123[u], rare_14d942987384(in_x2[u]), v141[u]));
    }
    LET(4, vf32, v142, v4[u] * v141[u]);
    LET(4, vf32, v143, select_f32(v1[u], splat_f32(0.0f), v142[u]));
    LET(4, vf32, v144, in_x4[u] * v143[u]);
    EACH(4, out0[u] = v144[u]);
}

#include "../loops/run.513f8e6f.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 0, 1, 3}, step0_run},
    },
};

/* share(pow_bp, 1, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x4[2], const vf32 in_x2[2], const vf32 in_x3[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_x2[u] <= splat_f32(0.0f), vbool));
    LET(2, vbool, v2, CONVERT(in_x3[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v3, in_x2[u] * in_x2[u]);
    LET(2, vf32, v4, v3[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        LET(2, vbool, v5, CONVERT(in_x3[u] == splat_f32(3.0f), vbool));
        LET(2, vbool, v6, CONVERT(in_x3[u] == splat_f32(0.5f), vbool));
        LET(2, vbool, v7, v5[u] | v6[u]);
        LET(2, vbool, v8, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
        LET(2, vbool, v9, ~v8[u]);
        LET(2, vu32, v10, (vu32)in_x2[u] & splat_u32(0x7fffffff));
        LET(2, vu32, v11, (vu32)(vf32)v10[u] + splat_u32(0x800000));
        LET(2, vbool, v12, CONVERT((vi32)v11[u] < splat_i32(0x1000000), vbool));
        LET(2, vu32, v13, (vu32)(vf32)v10[u] - (vu32)splat_f32(0.70710677f));
        LET(2, vi32, v14, (vi32)v13[u] >> 23);
        LET(2, vf32, v15, CONVERT(v14[u], vf32));
        LET(2, vf32, v16, v15[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v17, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v18, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v19, select_f32(v17[u], v18[u], (vf32)v10[u]));
            LET(2, vu32, v20, (vu32)v19[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v21, (vi32)v20[u] >> 23);
            LET(2, vf32, v22, CONVERT(v21[u], vf32));
            LET(2, vf32, v23, v22[u] - splat_f32(24.0f));
            LET(2, vf32, v24, select_f32(v17[u], v23[u], v22[u]));
            EACH(2, v16[u] = select_f32(v12[u], v24[u], v16[u]));
        }
        LET(2, vf32, v25, v16[u] * splat_f32(0.69314575f));
        LET(2, vu32, v26, (vu32)v14[u] << 23);
        LET(2, vu32, v27, (vu32)(vf32)v10[u] - v26[u]);
        LET(2, vf32, v28, (vf32)v27[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v29, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v30, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v31, select_f32(v29[u], v30[u], (vf32)v10[u]));
            LET(2, vu32, v32, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v33, (vi32)v32[u] >> 23);
            LET(2, vu32, v34, (vu32)v33[u] << 23);
            LET(2, vu32, v35, (vu32)v31[u] - v34[u]);
            EACH(2, v28[u] = select_f32(v12[u], (vf32)v35[u], v28[u]));
        }
        LET(2, vf32, v36, v28[u] - splat_f32(1.0f));
        LET(2, vf32, v37, v28[u] + splat_f32(1.0f));
        LET(2, vf32, v38, splat_f32(1.0f) / v37[u]);
        LET(2, vf32, v39, v36[u] * v38[u]);
        LET(2, vf32, v40, v39[u] + v39[u]);
        LET(2, vf32, v41, v25[u] + v40[u]);
        LET(2, vf32, v42, v39[u] * v39[u]);
        LET(2, vf32, v43, v42[u] * v39[u]);
        LET(2, vf32, v44, v43[u] * splat_f32(0.6666667f));
        LET(2, vf32, v45, v41[u] + v44[u]);
        LET(2, vf32, v46, fma_f32(splat_f32(0.23419517f), v42[u], splat_f32(0.28547093f)));
        LET(2, vf32, v47, fma_f32(v46[u], v42[u], splat_f32(0.40000153f)));
        LET(2, vf32, v48, fma_f32(v47[u], v42[u], splat_f32(-1.9868216e-08f)));
        LET(2, vf32, v49, -v39[u]);
        LET(2, vf32, v50, fma_f32(v39[u], splat_f32(-2.0f), v36[u]));
        LET(2, vf32, v51, fma_f32(v49[u], v36[u], v50[u]));
        LET(2, vf32, v52, v51[u] * v38[u]);
        LET(2, vf32, v53, fma_f32(v42[u], v42[u], v42[u]));
        LET(2, vf32, v54, fma_f32(v52[u], v53[u], v52[u]));
        LET(2, vf32, v55, -v42[u]);
        LET(2, vf32, v56, fma_f32(v39[u], v39[u], v55[u]));
        LET(2, vf32, v57, -v43[u]);
        LET(2, vf32, v58, fma_f32(v42[u], v39[u], v57[u]));
        LET(2, vf32, v59, fma_f32(v56[u], v39[u], v58[u]));
        LET(2, vf32, v60, -v44[u]);
        LET(2, vf32, v61, fma_f32(v43[u], splat_f32(0.6666667f), v60[u]));
        LET(2, vf32, v62, fma_f32(v59[u], splat_f32(0.6666667f), v61[u]));
        LET(2, vf32, v63, fma_f32(v54[u], splat_f32(2.0f), v62[u]));
        LET(2, vf32, v64, fma_f32(v16[u], splat_f32(1.4286068e-06f), v63[u]));
        LET(2, vf32, v65, v41[u] - v25[u]);
        LET(2, vf32, v66, v40[u] - v65[u]);
        LET(2, vf32, v67, v45[u] - v41[u]);
        LET(2, vf32, v68, v44[u] - v67[u]);
        LET(2, vf32, v69, v66[u] + v68[u]);
        LET(2, vf32, v70, v64[u] + v69[u]);
        LET(2, vf32, v71, fma_f32(v43[u], v48[u], v70[u]));
        LET(2, vf32, v72, v45[u] + v71[u]);
        LET(2, vf32, v73, v72[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v74, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
            LET(2, vbool, v75, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vf32, v76, select_f32(v75[u], v72[u], (vf32)v10[u]));
            LET(2, vbool, v77, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
            LET(2, vf32, v78, select_f32(v77[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(2, vf32, v79, select_f32(v74[u], v76[u], v78[u]));
            EACH(2, v73[u] = select_f32(v12[u], v79[u], v73[u]));
        }
        LET(2, vf32, v80, v73[u] * in_x3[u]);
        LET(2, vu32, v81, (vu32)v80[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v82, CONVERT((vf32)v81[u] < splat_f32(86.643394f), vbool));
        LET(2, vbool, v83, ~v82[u]);
        LET(2, vf32, v84, fma_f32(v80[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v85, v84[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v86, fma_f32(v85[u], splat_f32(-0.69314575f), v80[u]));
        LET(2, vf32, v87, fma_f32(v85[u], splat_f32(-1.4286068e-06f), v86[u]));
        LET(2, vf32, v88, v72[u] - v45[u]);
        LET(2, vf32, v89, v71[u] - v88[u]);
        LET(2, vf32, v90, -v80[u]);
        LET(2, vf32, v91, fma_f32(v73[u], in_x3[u], v90[u]));
        LET(2, vf32, v92, fma_f32(v89[u], in_x3[u], v91[u]));
        LET(2, vf32, v93, v87[u] + v92[u]);
        LET(2, vf32, v94, fma_f32(splat_f32(0.0013870646f), v93[u], splat_f32(0.008366259f)));
        LET(2, vf32, v95, fma_f32(v94[u], v93[u], splat_f32(0.041667435f)));
        LET(2, vf32, v96, fma_f32(v95[u], v93[u], splat_f32(0.16666546f)));
        LET(2, vf32, v97, fma_f32(v96[u], v93[u], splat_f32(0.49999997f)));
        LET(2, vf32, v98, fma_f32(v97[u], v93[u], splat_f32(1.0f)));
        LET(2, vf32, v99, fma_f32(v98[u], v93[u], splat_f32(1.0f)));
        LET(2, vu32, v100, (vu32)v84[u] << 23);
        LET(2, vu32, v101, (vu32)v99[u] + v100[u]);
        LET(2, vf32, v102, (vf32)v101[u]);
        if (__builtin_expect(any(v83[0] | v83[1]), 0)) {
            EACH(2, v102[u] = select_f32(v83[u], rare_258e2a69a350(v80[u], v92[u]), v102[u]));
        }
        LET(2, vbool, v103, CONVERT(v102[u] != v102[u], vbool));
        LET(2, vbool, v104, v9[u] | v103[u]);
        LET(2, vf32, v105, v102[u]);
        if (__builtin_expect(any(v104[0] | v104[1]), 0)) {
            EACH(2, v105[u] = select_f32(v104[u], rare_ffe0de6ba48c(in_x3[u], in_x2[u], v102[u]), v105[u]));
        }
        LET(2, vf32, v106, v105[u]);
        if (__builtin_expect(any(v7[0] | v7[1]), 0)) {
            LET(2, vbool, v107, CONVERT(in_x3[u] == splat_f32(3.0f), vbool));
            LET(2, vf32, v108, v3[u] * in_x2[u]);
            LET(2, vbool, v109, CONVERT(in_x2[u] == splat_f32(-__builtin_inf()), vbool));
            LET(2, vf32, v110, sqrt_f32(in_x2[u]));
            LET(2, vf32, v111, v110[u] + splat_f32(0.0f));
            LET(2, vf32, v112, select_f32(v109[u], splat_f32(__builtin_inf()), v111[u]));
            LET(2, vf32, v113, select_f32(v107[u], v108[u], v112[u]));
            EACH(2, v106[u] = select_f32(v7[u], v113[u], v106[u]));
        }
        EACH(2, v4[u] = select_f32(v2[u], v106[u], v4[u]));
    }
    LET(2, vu32, v114, (vu32)in_x2[u] + splat_u32(0x800000));
    LET(2, vbool, v115, CONVERT((vi32)v114[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v116, (vu32)in_x2[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v117, (vi32)v116[u] >> 23);
    LET(2, vf32, v118, CONVERT(v117[u], vf32));
    LET(2, vu32, v119, (vu32)v117[u] << 23);
    LET(2, vu32, v120, (vu32)in_x2[u] - v119[u]);
    LET(2, vf32, v121, (vf32)v120[u] - splat_f32(1.0f));
    LET(2, vf32, v122, v121[u] + splat_f32(2.0f));
    LET(2, vf32, v123, v121[u] / v122[u]);
    LET(2, vf32, v124, v123[u] * v123[u]);
    LET(2, vf32, v125, fma_f32(splat_f32(0.29870918f), v124[u], splat_f32(0.3997758f)));
    LET(2, vf32, v126, fma_f32(v125[u], v124[u], splat_f32(0.66666776f)));
    LET(2, vf32, v127, -v121[u]);
    LET(2, vf32, v128, fma_f32(v124[u], v126[u], v127[u]));
    LET(2, vf32, v129, fma_f32(v123[u], v128[u], v121[u]));
    LET(2, vf32, v130, fma_f32(v118[u], splat_f32(0.6931472f), v129[u]));
    LET(2, vf32, v131, v130[u]);
    if (__builtin_expect(any(v115[0] | v115[1]), 0)) {
        EACH(2, v131[u] = select_f32(v115[u], rare_ccb6f595f1cb(in_x2[u]), v131[u]));
    }
    LET(2, vf32, v132, v4[u] * v131[u]);
    LET(2, vf32, v133, select_f32(v1[u], splat_f32(0.0f), v132[u]));
    LET(2, vf32, v134, in_x4[u] * v133[u]);
    EACH(2, out0[u] = v134[u]);
}

#include "../loops/run.030955c8.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 118,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 0, 1, 3}, step0_run},
    },
};

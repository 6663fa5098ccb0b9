/* total_of(share, pow_bp, 0, float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

#if NF_HALF != 2
typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(0.0f)}

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
#include "../loops/rare_258e2a69a350.e4e9395d.h"
INLINE void step0_body(const vf32 in_x5[4], const vf32 in_x4[4], const vf32 in_x3[4], vf32 t4[4]) {
    LET(4, vbool, v1, CONVERT(in_x4[u] == splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x3[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v3, rint_f32(in_x4[u]));
    LET(4, vbool, v4, CONVERT(v3[u] == in_x4[u], vbool));
    LET(4, vf32, v5, in_x4[u] * splat_f32(0.5f));
    LET(4, vf32, v6, rint_f32(v5[u]));
    LET(4, vf32, v7, in_x4[u] * splat_f32(0.5f));
    LET(4, vbool, v8, CONVERT(v6[u] == v7[u], vbool));
    LET(4, vbool, v9, CONVERT(in_x4[u] == splat_f32(1.0f), vbool));
    LET(4, vu32, v10, (vu32)in_x3[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v11, CONVERT((vf32)v10[u] == splat_f32(1.0f), vbool));
    LET(4, vbool, v12, v9[u] | v11[u]);
    LET(4, vu32, v13, (vu32)(vf32)v10[u] + splat_u32(0x800000));
    LET(4, vbool, v14, CONVERT((vi32)v13[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v15, (vu32)(vf32)v10[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v16, (vi32)v15[u] >> 23);
    LET(4, vf32, v17, CONVERT(v16[u], vf32));
    LET(4, vf32, v18, v17[u]);
    if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
        LET(4, vbool, v19, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v20, (vf32)v10[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v21, select_f32(v19[u], v20[u], (vf32)v10[u]));
        LET(4, vu32, v22, (vu32)v21[u] - (vu32)splat_f32(0.70710677f));
        LET(4, vi32, v23, (vi32)v22[u] >> 23);
        LET(4, vf32, v24, CONVERT(v23[u], vf32));
        LET(4, vf32, v25, v24[u] - splat_f32(24.0f));
        LET(4, vf32, v26, select_f32(v19[u], v25[u], v24[u]));
        EACH(4, v18[u] = select_f32(v14[u], v26[u], v18[u]));
    }
    LET(4, vf32, v27, v18[u] * splat_f32(0.69314575f));
    LET(4, vu32, v28, (vu32)v16[u] << 23);
    LET(4, vu32, v29, (vu32)(vf32)v10[u] - v28[u]);
    LET(4, vf32, v30, (vf32)v29[u]);
    if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
        LET(4, vbool, v31, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vf32, v32, (vf32)v10[u] * splat_f32(1.6777216e+07f));
        LET(4, vf32, v33, select_f32(v31[u], v32[u], (vf32)v10[u]));
        LET(4, vu32, v34, (vu32)v33[u] - (vu32)splat_f32(0.70710677f));
        LET(4, vi32, v35, (vi32)v34[u] >> 23);
        LET(4, vu32, v36, (vu32)v35[u] << 23);
        LET(4, vu32, v37, (vu32)v33[u] - v36[u]);
        EACH(4, v30[u] = select_f32(v14[u], (vf32)v37[u], v30[u]));
    }
    LET(4, vf32, v38, v30[u] - splat_f32(1.0f));
    LET(4, vf32, v39, v30[u] + splat_f32(1.0f));
    LET(4, vf32, v40, splat_f32(1.0f) / v39[u]);
    LET(4, vf32, v41, v38[u] * v40[u]);
    LET(4, vf32, v42, v41[u] + v41[u]);
    LET(4, vf32, v43, v27[u] + v42[u]);
    LET(4, vf32, v44, v41[u] * v41[u]);
    LET(4, vf32, v45, v44[u] * v41[u]);
    LET(4, vf32, v46, v45[u] * splat_f32(0.6666667f));
    LET(4, vf32, v47, v43[u] + v46[u]);
    LET(4, vf32, v48, fma_f32(splat_f32(0.23419517f), v44[u], splat_f32(0.28547093f)));
    LET(4, vf32, v49, fma_f32(v48[u], v44[u], splat_f32(0.40000153f)));
    LET(4, vf32, v50, fma_f32(v49[u], v44[u], splat_f32(-1.9868216e-08f)));
    LET(4, vf32, v51, -v41[u]);
    LET(4, vf32, v52, fma_f32(v41[u], splat_f32(-2.0f), v38[u]));
    LET(4, vf32, v53, fma_f32(v51[u], v38[u], v52[u]));
    LET(4, vf32, v54, v53[u] * v40[u]);
    LET(4, vf32, v55, fma_f32(v44[u], v44[u], v44[u]));
    LET(4, vf32, v56, fma_f32(v54[u], v55[u], v54[u]));
    LET(4, vf32, v57, -v44[u]);
    LET(4, vf32, v58, fma_f32(v41[u], v41[u], v57[u]));
    LET(4, vf32, v59, -v45[u]);
    LET(4, vf32, v60, fma_f32(v44[u], v41[u], v59[u]));
    LET(4, vf32, v61, fma_f32(v58[u], v41[u], v60[u]));
    LET(4, vf32, v62, -v46[u]);
    LET(4, vf32, v63, fma_f32(v45[u], splat_f32(0.6666667f), v62[u]));
    LET(4, vf32, v64, fma_f32(v61[u], splat_f32(0.6666667f), v63[u]));
    LET(4, vf32, v65, fma_f32(v56[u], splat_f32(2.0f), v64[u]));
    LET(4, vf32, v66, fma_f32(v18[u], splat_f32(1.4286068e-06f), v65[u]));
    LET(4, vf32, v67, v43[u] - v27[u]);
    LET(4, vf32, v68, v42[u] - v67[u]);
    LET(4, vf32, v69, v47[u] - v43[u]);
    LET(4, vf32, v70, v46[u] - v69[u]);
    LET(4, vf32, v71, v68[u] + v70[u]);
    LET(4, vf32, v72, v66[u] + v71[u]);
    LET(4, vf32, v73, fma_f32(v45[u], v50[u], v72[u]));
    LET(4, vf32, v74, v47[u] + v73[u]);
    LET(4, vf32, v75, v74[u]);
    if (__builtin_expect(any(v14[0] | v14[1] | v14[2] | v14[3]), 0)) {
        LET(4, vbool, v76, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
        LET(4, vbool, v77, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vf32, v78, select_f32(v77[u], v74[u], (vf32)v10[u]));
        LET(4, vbool, v79, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v80, select_f32(v79[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v81, select_f32(v76[u], v78[u], v80[u]));
        EACH(4, v75[u] = select_f32(v14[u], v81[u], v75[u]));
    }
    LET(4, vu32, v82, (vu32)(vf32)v10[u] + splat_u32(0x800000));
    LET(4, vbool, v83, CONVERT((vi32)v82[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v84, (vu32)(vf32)v10[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v85, (vi32)v84[u] >> 23);
    LET(4, vf32, v86, CONVERT(v85[u], vf32));
    LET(4, vu32, v87, (vu32)v85[u] << 23);
    LET(4, vu32, v88, (vu32)(vf32)v10[u] - v87[u]);
    LET(4, vf32, v89, (vf32)v88[u] - splat_f32(1.0f));
    LET(4, vf32, v90, v89[u] + splat_f32(2.0f));
    LET(4, vf32, v91, v89[u] / v90[u]);
    LET(4, vf32, v92, v91[u] * v91[u]);
    LET(4, vf32, v93, fma_f32(splat_f32(0.29870918f), v92[u], splat_f32(0.3997758f)));
    LET(4, vf32, v94, fma_f32(v93[u], v92[u], splat_f32(0.66666776f)));
    LET(4, vf32, v95, -v89[u]);
    LET(4, vf32, v96, fma_f32(v92[u], v94[u], v95[u]));
    LET(4, vf32, v97, fma_f32(v91[u], v96[u], v89[u]));
    LET(4, vf32, v98, fma_f32(v86[u], splat_f32(0.6931472f), v97[u]));
    LET(4, vf32, v99, v98[u]);
    if (__builtin_expect(any(v83[0] | v83[1] | v83[2] | v83[3]), 0)) {
        EACH(4, v99[u] = select_f32(v83[u], rare_ccb6f595f1cb((vf32)v10[u]), v99[u]));
    }
    LET(4, vf32, v100, in_x4[u] * v99[u]);
    LET(4, vu32, v101, (vu32)v100[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v102, CONVERT((vf32)v101[u] < splat_f32(86.46318f), vbool));
    LET(4, vf32, v103, in_x4[u] - splat_f32(1.0f));
    LET(4, vf32, v104, select_f32(v102[u], in_x4[u], v103[u]));
    LET(4, vf32, v105, v75[u] * v104[u]);
    LET(4, vu32, v106, (vu32)v105[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v107, CONVERT((vf32)v106[u] < splat_f32(86.643394f), vbool));
    LET(4, vbool, v108, ~v107[u]);
    LET(4, vf32, v109, fma_f32(v105[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v110, v109[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v111, fma_f32(v110[u], splat_f32(-0.69314575f), v105[u]));
    LET(4, vf32, v112, fma_f32(v110[u], splat_f32(-1.4286068e-06f), v111[u]));
    LET(4, vf32, v113, v74[u] - v47[u]);
    LET(4, vf32, v114, v73[u] - v113[u]);
    LET(4, vf32, v115, -v105[u]);
    LET(4, vf32, v116, fma_f32(v75[u], v104[u], v115[u]));
    LET(4, vf32, v117, fma_f32(v114[u], v104[u], v116[u]));
    LET(4, vf32, v118, v112[u] + v117[u]);
    LET(4, vf32, v119, fma_f32(splat_f32(0.0013870646f), v118[u], splat_f32(0.008366259f)));
    LET(4, vf32, v120, fma_f32(v119[u], v118[u], splat_f32(0.041667435f)));
    LET(4, vf32, v121, fma_f32(v120[u], v118[u], splat_f32(0.16666546f)));
    LET(4, vf32, v122, fma_f32(v121[u], v118[u], splat_f32(0.49999997f)));
    LET(4, vf32, v123, fma_f32(v122[u], v118[u], splat_f32(1.0f)));
    LET(4, vf32, v124, fma_f32(v123[u], v118[u], splat_f32(1.0f)));
    LET(4, vu32, v125, (vu32)v109[u] << 23);
    LET(4, vu32, v126, (vu32)v124[u] + v125[u]);
    LET(4, vf32, v127, (vf32)v126[u]);
    if (__builtin_expect(any(v108[0] | v108[1] | v108[2] | v108[3]), 0)) {
        EACH(4, v127[u] = select_f32(v108[u], rare_258e2a69a350(v105[u], v117[u]), v127[u]));
    }
    LET(4, vf32, v128, select_f32(v102[u], (vf32)v10[u], splat_f32(1.0f)));
    LET(4, vf32, v129, v127[u] / v128[u]);
    LET(4, vf32, v130, select_f32(v12[u], splat_f32(1.0f), v129[u]));
    LET(4, vf32, v131, -v130[u]);
    LET(4, vf32, v132, select_f32(v8[u], v131[u], v130[u]));
    LET(4, vf32, v133, select_f32(v4[u], v132[u], splat_f32(__builtin_nan(""))));
    LET(4, vf32, v134, select_f32(v2[u], v133[u], v130[u]));
    LET(4, vf32, v135, in_x4[u] * v134[u]);
    LET(4, vf32, v136, select_f32(v1[u], splat_f32(0.0f), v135[u]));
    LET(4, vf32, v137, in_x5[u] * v136[u]);
    EACH(4, t4[u] = v137[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.bdeeb8b6.h"
#include "../loops/across.42b9c788.h"
#include "../loops/shared_step0_merge.593d989e.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

#include "../loops/shared_step1_run.31657cd4.h"
#if NF_HALF != 2
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 132,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){2, 1, 0, 4}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, shared_step1_run},
    },
};
#endif

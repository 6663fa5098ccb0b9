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
#include "../loops/rare_f242103f1348.9d8fda8f.h"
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
    LET(4, vf32, v18, v17[u] * splat_f32(0.69314575f));
    LET(4, vu32, v19, (vu32)v16[u] << 23);
    LET(4, vu32, v20, (vu32)(vf32)v10[u] - v19[u]);
    LET(4, vf32, v21, (vf32)v20[u] - splat_f32(1.0f));
    LET(4, vf32, v22, (vf32)v20[u] + splat_f32(1.0f));
    LET(4, vf32, v23, splat_f32(1.0f) / v22[u]);
    LET(4, vf32, v24, v21[u] * v23[u]);
    LET(4, vf32, v25, v24[u] + v24[u]);
    LET(4, vf32, v26, v18[u] + v25[u]);
    LET(4, vf32, v27, v24[u] * v24[u]);
    LET(4, vf32, v28, v27[u] * v24[u]);
    LET(4, vf32, v29, v28[u] * splat_f32(0.6666667f));
    LET(4, vf32, v30, v26[u] + v29[u]);
    LET(4, vf32, v31, fma_f32(splat_f32(0.23419517f), v27[u], splat_f32(0.28547093f)));
    LET(4, vf32, v32, fma_f32(v31[u], v27[u], splat_f32(0.40000153f)));
    LET(4, vf32, v33, fma_f32(v32[u], v27[u], splat_f32(-1.9868216e-08f)));
    LET(4, vf32, v34, -v24[u]);
    LET(4, vf32, v35, fma_f32(v24[u], splat_f32(-2.0f), v21[u]));
    LET(4, vf32, v36, fma_f32(v34[u], v21[u], v35[u]));
    LET(4, vf32, v37, v36[u] * v23[u]);
    LET(4, vf32, v38, fma_f32(v27[u], v27[u], v27[u]));
    LET(4, vf32, v39, fma_f32(v37[u], v38[u], v37[u]));
    LET(4, vf32, v40, -v27[u]);
    LET(4, vf32, v41, fma_f32(v24[u], v24[u], v40[u]));
    LET(4, vf32, v42, -v28[u]);
    LET(4, vf32, v43, fma_f32(v27[u], v24[u], v42[u]));
    LET(4, vf32, v44, fma_f32(v41[u], v24[u], v43[u]));
    LET(4, vf32, v45, -v29[u]);
    LET(4, vf32, v46, fma_f32(v28[u], splat_f32(0.6666667f), v45[u]));
    LET(4, vf32, v47, fma_f32(v44[u], splat_f32(0.6666667f), v46[u]));
    LET(4, vf32, v48, fma_f32(v39[u], splat_f32(2.0f), v47[u]));
    LET(4, vf32, v49, fma_f32(v17[u], splat_f32(1.4286068e-06f), v48[u]));
    LET(4, vf32, v50, v26[u] - v18[u]);
    LET(4, vf32, v51, v25[u] - v50[u]);
    LET(4, vf32, v52, v30[u] - v26[u]);
    LET(4, vf32, v53, v29[u] - v52[u]);
    LET(4, vf32, v54, v51[u] + v53[u]);
    LET(4, vf32, v55, v49[u] + v54[u]);
    LET(4, vf32, v56, fma_f32(v28[u], v33[u], v55[u]));
    LET(4, vf32, v57, v30[u] + v56[u]);
    LET(4, vu32, v58, (vu32)(vf32)v10[u] + splat_u32(0x800000));
    LET(4, vbool, v59, CONVERT((vi32)v58[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v60, (vu32)(vf32)v10[u] - (vu32)splat_f32(0.70710677f));
    LET(4, vi32, v61, (vi32)v60[u] >> 23);
    LET(4, vf32, v62, CONVERT(v61[u], vf32));
    LET(4, vu32, v63, (vu32)v61[u] << 23);
    LET(4, vu32, v64, (vu32)(vf32)v10[u] - v63[u]);
    LET(4, vf32, v65, (vf32)v64[u] - splat_f32(1.0f));
    LET(4, vf32, v66, v65[u] + splat_f32(2.0f));
    LET(4, vf32, v67, v65[u] / v66[u]);
    LET(4, vf32, v68, v67[u] * v67[u]);
    LET(4, vf32, v69, fma_f32(splat_f32(0.29870918f), v68[u], splat_f32(0.3997758f)));
    LET(4, vf32, v70, fma_f32(v69[u], v68[u], splat_f32(0.66666776f)));
    LET(4, vf32, v71, -v65[u]);
    LET(4, vf32, v72, fma_f32(v68[u], v70[u], v71[u]));
    LET(4, vf32, v73, fma_f32(v67[u], v72[u], v65[u]));
    LET(4, vf32, v74, fma_f32(v62[u], splat_f32(0.6931472f), v73[u]));
    LET(4, vf32, v75, v74[u]);
    if (__builtin_expect(any(v59[0] | v59[1] | v59[2] | v59[3]), 0)) {
        EACH(4, v75[u] = select_f32(v59[u], rare_ccb6f595f1cb((vf32)v10[u]), v75[u]));
    }
    LET(4, vf32, v76, in_x4[u] * v75[u]);
    LET(4, vu32, v77, (vu32)v76[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v78, CONVERT((vf32)v77[u] < splat_f32(86.46318f), vbool));
    LET(4, vf32, v79, in_x4[u] - splat_f32(1.0f));
    LET(4, vf32, v80, select_f32(v78[u], in_x4[u], v79[u]));
    LET(4, vf32, v81, v57[u] * v80[u]);
    LET(4, vu32, v82, (vu32)v81[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v83, CONVERT((vf32)v82[u] < splat_f32(86.643394f), vbool));
    LET(4, vbool, v84, ~v83[u]);
    LET(4, vbool, v85, v14[u] | v84[u]);
    LET(4, vf32, v86, fma_f32(v81[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(4, vf32, v87, v86[u] - splat_f32(1.2582912e+07f));
    LET(4, vf32, v88, fma_f32(v87[u], splat_f32(-0.69314575f), v81[u]));
    LET(4, vf32, v89, fma_f32(v87[u], splat_f32(-1.4286068e-06f), v88[u]));
    LET(4, vf32, v90, v57[u] - v30[u]);
    LET(4, vf32, v91, v56[u] - v90[u]);
    LET(4, vf32, v92, -v81[u]);
    LET(4, vf32, v93, fma_f32(v57[u], v80[u], v92[u]));
    LET(4, vf32, v94, fma_f32(v91[u], v80[u], v93[u]));
    LET(4, vf32, v95, v89[u] + v94[u]);
    LET(4, vf32, v96, fma_f32(splat_f32(0.0013870646f), v95[u], splat_f32(0.008366259f)));
    LET(4, vf32, v97, fma_f32(v96[u], v95[u], splat_f32(0.041667435f)));
    LET(4, vf32, v98, fma_f32(v97[u], v95[u], splat_f32(0.16666546f)));
    LET(4, vf32, v99, fma_f32(v98[u], v95[u], splat_f32(0.49999997f)));
    LET(4, vf32, v100, fma_f32(v99[u], v95[u], splat_f32(1.0f)));
    LET(4, vf32, v101, fma_f32(v100[u], v95[u], splat_f32(1.0f)));
    LET(4, vu32, v102, (vu32)v86[u] << 23);
    LET(4, vu32, v103, (vu32)v101[u] + v102[u]);
    LET(4, vf32, v104, (vf32)v103[u]);
    if (__builtin_expect(any(v85[0] | v85[1] | v85[2] | v85[3]), 0)) {
        LET(4, vbool, v105, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
        LET(4, vbool, v106, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
        LET(4, vbool, v107, v105[u] & v106[u]);
        LET(4, vbool, v108, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
        LET(4, vbool, v109, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vf32, v110, select_f32(v109[u], v57[u], (vf32)v10[u]));
        LET(4, vbool, v111, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
        LET(4, vf32, v112, select_f32(v111[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
        LET(4, vf32, v113, select_f32(v108[u], v110[u], v112[u]));
        LET(4, vf32, v114, v113[u] * v80[u]);
        LET(4, vf32, v115, larger_f32(splat_f32(-129.9651f), v114[u]));
        LET(4, vf32, v116, smaller_f32(splat_f32(129.9651f), v115[u]));
        LET(4, vf32, v117, fma_f32(v116[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v118, v117[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v119, fma_f32(v118[u], splat_f32(-0.69314575f), v116[u]));
        LET(4, vf32, v120, fma_f32(v118[u], splat_f32(-1.4286068e-06f), v119[u]));
        LET(4, vu32, v121, (vu32)v114[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v122, CONVERT((vf32)v121[u] < splat_f32(129.9651f), vbool));
        LET(4, vf32, v123, select_f32(v122[u], v94[u], splat_f32(0.0f)));
        LET(4, vf32, v124, v120[u] + v123[u]);
        LET(4, vf32, v125, fma_f32(splat_f32(0.0013870646f), v124[u], splat_f32(0.008366259f)));
        LET(4, vf32, v126, fma_f32(v125[u], v124[u], splat_f32(0.041667435f)));
        LET(4, vf32, v127, fma_f32(v126[u], v124[u], splat_f32(0.16666546f)));
        LET(4, vf32, v128, fma_f32(v127[u], v124[u], splat_f32(0.49999997f)));
        LET(4, vf32, v129, fma_f32(v128[u], v124[u], splat_f32(1.0f)));
        LET(4, vf32, v130, fma_f32(v129[u], v124[u], splat_f32(1.0f)));
        LET(4, vf32, v131, larger_f32(v118[u], splat_f32(-252.0f)));
        LET(4, vf32, v132, smaller_f32(v131[u], splat_f32(252.0f)));
        LET(4, vf32, v133, fma_f32(v132[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v134, v133[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v135, v134[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v136, (vu32)v135[u] << 23);
        LET(4, vf32, v137, v130[u] * (vf32)v136[u]);
        LET(4, vf32, v138, v132[u] - v134[u]);
        LET(4, vf32, v139, v138[u] + splat_f32(1.2583039e+07f));
        LET(4, vu32, v140, (vu32)v139[u] << 23);
        LET(4, vf32, v141, v137[u] * (vf32)v140[u]);
        LET(4, vf32, v142, v141[u]);
        if (__builtin_expect(any(v107[0] | v107[1] | v107[2] | v107[3]), 0)) {
            EACH(4, v142[u] = select_f32(v107[u], rare_f242103f1348((vf32)v10[u], v80[u]), v142[u]));
        }
        EACH(4, v104[u] = select_f32(v85[u], v142[u], v104[u]));
    }
    LET(4, vf32, v143, select_f32(v78[u], (vf32)v10[u], splat_f32(1.0f)));
    LET(4, vf32, v144, v104[u] / v143[u]);
    LET(4, vf32, v145, select_f32(v12[u], splat_f32(1.0f), v144[u]));
    LET(4, vf32, v146, -v145[u]);
    LET(4, vf32, v147, select_f32(v8[u], v146[u], v145[u]));
    LET(4, vf32, v148, select_f32(v4[u], v147[u], splat_f32(__builtin_nan(""))));
    LET(4, vf32, v149, select_f32(v2[u], v148[u], v145[u]));
    LET(4, vf32, v150, in_x4[u] * v149[u]);
    LET(4, vf32, v151, select_f32(v1[u], splat_f32(0.0f), v150[u]));
    LET(4, vf32, v152, in_x5[u] * v151[u]);
    EACH(4, t4[u] = v152[u]);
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
    .lanes = LANES, .cost = 130,
    .array_count = 4, .temporary_count = 1, .step_count = 2,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 3, 0, 1, (const int[]){2, 1, 0, 4}, shared_step0_along, shared_step0_across, shared_step0_merge},
        {NF_MAP_SLICES, -1, 1, 1, 0, (const int[]){4, 3}, shared_step1_run},
    },
};
#endif

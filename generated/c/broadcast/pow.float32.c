/* pow(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
INLINE void step0_body(const vf32 in_y[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_y[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v2, in_x[u] * in_x[u]);
    LET(4, vf32, v3, v2[u]);
    if (__builtin_expect(any(v1[0] | v1[1] | v1[2] | v1[3]), 0)) {
        LET(4, vbool, v4, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
        LET(4, vbool, v5, CONVERT(in_y[u] == splat_f32(0.5f), vbool));
        LET(4, vbool, v6, v4[u] | v5[u]);
        LET(4, vbool, v7, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
        LET(4, vbool, v8, ~v7[u]);
        LET(4, vu32, v9, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v10, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v9[u], vbool));
        LET(4, vbool, v11, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
        LET(4, vbool, v12, v10[u] & v11[u]);
        LET(4, vbool, v13, ~v12[u]);
        LET(4, vu32, v14, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(4, vu32, v15, (vu32)(vf32)v9[u] + v14[u]);
        LET(4, vu32, v16, v15[u] >> 23);
        LET(4, vu32, v17, v16[u] | (vu32)splat_f32(8.388608e+06f));
        LET(4, vf32, v18, (vf32)v17[u] - splat_f32(8.388735e+06f));
        LET(4, vf32, v19, v18[u]);
        if (__builtin_expect(any(v13[0] | v13[1] | v13[2] | v13[3]), 0)) {
            LET(4, vbool, v20, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v21, (vf32)v9[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v22, select_f32(v20[u], v21[u], (vf32)v9[u]));
            LET(4, vu32, v23, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v24, (vu32)v22[u] + v23[u]);
            LET(4, vu32, v25, v24[u] >> 23);
            LET(4, vu32, v26, v25[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v27, (vf32)v26[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v28, v27[u] - splat_f32(24.0f));
            LET(4, vf32, v29, select_f32(v20[u], v28[u], v27[u]));
            EACH(4, v19[u] = select_f32(v13[u], v29[u], v19[u]));
        }
        LET(4, vf32, v30, v19[u] * splat_f32(0.69314575f));
        LET(4, vu32, v31, v15[u] & splat_u32(0x7fffff));
        LET(4, vu32, v32, v31[u] + (vu32)splat_f32(0.70710677f));
        LET(4, vf32, v33, (vf32)v32[u]);
        if (__builtin_expect(any(v13[0] | v13[1] | v13[2] | v13[3]), 0)) {
            LET(4, vbool, v34, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
            LET(4, vf32, v35, (vf32)v9[u] * splat_f32(1.6777216e+07f));
            LET(4, vf32, v36, select_f32(v34[u], v35[u], (vf32)v9[u]));
            LET(4, vu32, v37, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v38, (vu32)v36[u] + v37[u]);
            LET(4, vu32, v39, v38[u] & splat_u32(0x7fffff));
            LET(4, vu32, v40, v39[u] + (vu32)splat_f32(0.70710677f));
            EACH(4, v33[u] = select_f32(v13[u], (vf32)v40[u], v33[u]));
        }
        LET(4, vf32, v41, v33[u] - splat_f32(1.0f));
        LET(4, vf32, v42, v33[u] + splat_f32(1.0f));
        LET(4, vf32, v43, splat_f32(1.0f) / v42[u]);
        LET(4, vf32, v44, v41[u] * v43[u]);
        LET(4, vf32, v45, v44[u] + v44[u]);
        LET(4, vf32, v46, v30[u] + v45[u]);
        LET(4, vf32, v47, v44[u] * v44[u]);
        LET(4, vf32, v48, v47[u] * v44[u]);
        LET(4, vf32, v49, v48[u] * splat_f32(0.6666667f));
        LET(4, vf32, v50, v46[u] + v49[u]);
        LET(4, vf32, v51, fma_f32(splat_f32(0.23419517f), v47[u], splat_f32(0.28547093f)));
        LET(4, vf32, v52, fma_f32(v51[u], v47[u], splat_f32(0.40000153f)));
        LET(4, vf32, v53, fma_f32(v52[u], v47[u], splat_f32(-1.9868216e-08f)));
        LET(4, vf32, v54, -v44[u]);
        LET(4, vf32, v55, fma_f32(v44[u], splat_f32(-2.0f), v41[u]));
        LET(4, vf32, v56, fma_f32(v54[u], v41[u], v55[u]));
        LET(4, vf32, v57, v56[u] * v43[u]);
        LET(4, vf32, v58, fma_f32(v47[u], v47[u], v47[u]));
        LET(4, vf32, v59, fma_f32(v57[u], v58[u], v57[u]));
        LET(4, vf32, v60, -v47[u]);
        LET(4, vf32, v61, fma_f32(v44[u], v44[u], v60[u]));
        LET(4, vf32, v62, -v48[u]);
        LET(4, vf32, v63, fma_f32(v47[u], v44[u], v62[u]));
        LET(4, vf32, v64, fma_f32(v61[u], v44[u], v63[u]));
        LET(4, vf32, v65, -v49[u]);
        LET(4, vf32, v66, fma_f32(v48[u], splat_f32(0.6666667f), v65[u]));
        LET(4, vf32, v67, fma_f32(v64[u], splat_f32(0.6666667f), v66[u]));
        LET(4, vf32, v68, fma_f32(v59[u], splat_f32(2.0f), v67[u]));
        LET(4, vf32, v69, fma_f32(v19[u], splat_f32(1.4286068e-06f), v68[u]));
        LET(4, vf32, v70, v46[u] - v30[u]);
        LET(4, vf32, v71, v45[u] - v70[u]);
        LET(4, vf32, v72, v50[u] - v46[u]);
        LET(4, vf32, v73, v49[u] - v72[u]);
        LET(4, vf32, v74, v71[u] + v73[u]);
        LET(4, vf32, v75, v69[u] + v74[u]);
        LET(4, vf32, v76, fma_f32(v48[u], v53[u], v75[u]));
        LET(4, vf32, v77, v50[u] + v76[u]);
        LET(4, vf32, v78, v77[u]);
        if (__builtin_expect(any(v13[0] | v13[1] | v13[2] | v13[3]), 0)) {
            LET(4, vbool, v79, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
            LET(4, vbool, v80, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vf32, v81, select_f32(v80[u], v77[u], (vf32)v9[u]));
            LET(4, vbool, v82, CONVERT((vf32)v9[u] == splat_f32(0.0f), vbool));
            LET(4, vf32, v83, select_f32(v82[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(4, vf32, v84, select_f32(v79[u], v81[u], v83[u]));
            EACH(4, v78[u] = select_f32(v13[u], v84[u], v78[u]));
        }
        LET(4, vf32, v85, v78[u] * in_y[u]);
        LET(4, vu32, v86, (vu32)v85[u] & splat_u32(0x7fffffff));
        LET(4, vbool, v87, CONVERT((vf32)v86[u] < splat_f32(86.643394f), vbool));
        LET(4, vbool, v88, ~v87[u]);
        LET(4, vf32, v89, fma_f32(v85[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(4, vf32, v90, v89[u] - splat_f32(1.2582912e+07f));
        LET(4, vf32, v91, fma_f32(v90[u], splat_f32(-0.69314575f), v85[u]));
        LET(4, vf32, v92, fma_f32(v90[u], splat_f32(-1.4286068e-06f), v91[u]));
        LET(4, vf32, v93, v77[u] - v50[u]);
        LET(4, vf32, v94, v76[u] - v93[u]);
        LET(4, vf32, v95, -v85[u]);
        LET(4, vf32, v96, fma_f32(v78[u], in_y[u], v95[u]));
        LET(4, vf32, v97, fma_f32(v94[u], in_y[u], v96[u]));
        LET(4, vf32, v98, v92[u] + v97[u]);
        LET(4, vf32, v99, fma_f32(splat_f32(0.0013870646f), v98[u], splat_f32(0.008366259f)));
        LET(4, vf32, v100, fma_f32(v99[u], v98[u], splat_f32(0.041667435f)));
        LET(4, vf32, v101, fma_f32(v100[u], v98[u], splat_f32(0.16666546f)));
        LET(4, vf32, v102, fma_f32(v101[u], v98[u], splat_f32(0.49999997f)));
        LET(4, vf32, v103, fma_f32(v102[u], v98[u], splat_f32(1.0f)));
        LET(4, vf32, v104, fma_f32(v103[u], v98[u], splat_f32(1.0f)));
        LET(4, vu32, v105, (vu32)v89[u] << 23);
        LET(4, vu32, v106, (vu32)v104[u] + v105[u]);
        LET(4, vf32, v107, (vf32)v106[u]);
        if (__builtin_expect(any(v88[0] | v88[1] | v88[2] | v88[3]), 0)) {
            EACH(4, v107[u] = select_f32(v88[u], rare_258e2a69a350(v85[u], v97[u]), v107[u]));
        }
        LET(4, vbool, v108, CONVERT(v107[u] != v107[u], vbool));
        LET(4, vbool, v109, v8[u] | v108[u]);
        LET(4, vf32, v110, v107[u]);
        if (__builtin_expect(any(v109[0] | v109[1] | v109[2] | v109[3]), 0)) {
            EACH(4, v110[u] = select_f32(v109[u], rare_ffe0de6ba48c(in_y[u], in_x[u], v107[u]), v110[u]));
        }
        LET(4, vf32, v111, v110[u]);
        if (__builtin_expect(any(v6[0] | v6[1] | v6[2] | v6[3]), 0)) {
            LET(4, vbool, v112, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
            LET(4, vf32, v113, v2[u] * in_x[u]);
            LET(4, vbool, v114, CONVERT(in_x[u] == splat_f32(-__builtin_inf()), vbool));
            LET(4, vf32, v115, sqrt_f32(in_x[u]));
            LET(4, vf32, v116, v115[u] + splat_f32(0.0f));
            LET(4, vf32, v117, select_f32(v114[u], splat_f32(__builtin_inf()), v116[u]));
            LET(4, vf32, v118, select_f32(v112[u], v113[u], v117[u]));
            EACH(4, v111[u] = select_f32(v6[u], v118[u], v111[u]));
        }
        EACH(4, v3[u] = select_f32(v1[u], v111[u], v3[u]));
    }
    EACH(4, out0[u] = v3[u]);
}

#include "../loops/run.615cfa59.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

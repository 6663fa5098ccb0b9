/* pow(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
INLINE void step0_body(const vf32 in_y[2], const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_y[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v2, in_x[u] * in_x[u]);
    LET(2, vf32, v3, v2[u]);
    if (__builtin_expect(any(v1[0] | v1[1]), 0)) {
        LET(2, vbool, v4, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
        LET(2, vbool, v5, CONVERT(in_y[u] == splat_f32(0.5f), vbool));
        LET(2, vbool, v6, v4[u] | v5[u]);
        LET(2, vbool, v7, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
        LET(2, vbool, v8, ~v7[u]);
        LET(2, vu32, v9, (vu32)in_x[u] & splat_u32(0x7fffffff));
        LET(2, vu32, v10, (vu32)(vf32)v9[u] + splat_u32(0x800000));
        LET(2, vbool, v11, CONVERT((vi32)v10[u] < splat_i32(0x1000000), vbool));
        LET(2, vu32, v12, (vu32)(vf32)v9[u] - (vu32)splat_f32(0.70710677f));
        LET(2, vi32, v13, (vi32)v12[u] >> 23);
        LET(2, vf32, v14, CONVERT(v13[u], vf32));
        LET(2, vf32, v15, v14[u]);
        if (__builtin_expect(any(v11[0] | v11[1]), 0)) {
            LET(2, vbool, v16, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v17, (vf32)v9[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v18, select_f32(v16[u], v17[u], (vf32)v9[u]));
            LET(2, vu32, v19, (vu32)v18[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v20, (vi32)v19[u] >> 23);
            LET(2, vf32, v21, CONVERT(v20[u], vf32));
            LET(2, vf32, v22, v21[u] - splat_f32(24.0f));
            LET(2, vf32, v23, select_f32(v16[u], v22[u], v21[u]));
            EACH(2, v15[u] = select_f32(v11[u], v23[u], v15[u]));
        }
        LET(2, vf32, v24, v15[u] * splat_f32(0.69314575f));
        LET(2, vu32, v25, (vu32)v13[u] << 23);
        LET(2, vu32, v26, (vu32)(vf32)v9[u] - v25[u]);
        LET(2, vf32, v27, (vf32)v26[u]);
        if (__builtin_expect(any(v11[0] | v11[1]), 0)) {
            LET(2, vbool, v28, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v29, (vf32)v9[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v30, select_f32(v28[u], v29[u], (vf32)v9[u]));
            LET(2, vu32, v31, (vu32)v30[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v32, (vi32)v31[u] >> 23);
            LET(2, vu32, v33, (vu32)v32[u] << 23);
            LET(2, vu32, v34, (vu32)v30[u] - v33[u]);
            EACH(2, v27[u] = select_f32(v11[u], (vf32)v34[u], v27[u]));
        }
        LET(2, vf32, v35, v27[u] - splat_f32(1.0f));
        LET(2, vf32, v36, v27[u] + splat_f32(1.0f));
        LET(2, vf32, v37, splat_f32(1.0f) / v36[u]);
        LET(2, vf32, v38, v35[u] * v37[u]);
        LET(2, vf32, v39, v38[u] + v38[u]);
        LET(2, vf32, v40, v24[u] + v39[u]);
        LET(2, vf32, v41, v38[u] * v38[u]);
        LET(2, vf32, v42, v41[u] * v38[u]);
        LET(2, vf32, v43, v42[u] * splat_f32(0.6666667f));
        LET(2, vf32, v44, v40[u] + v43[u]);
        LET(2, vf32, v45, fma_f32(splat_f32(0.23419517f), v41[u], splat_f32(0.28547093f)));
        LET(2, vf32, v46, fma_f32(v45[u], v41[u], splat_f32(0.40000153f)));
        LET(2, vf32, v47, fma_f32(v46[u], v41[u], splat_f32(-1.9868216e-08f)));
        LET(2, vf32, v48, -v38[u]);
        LET(2, vf32, v49, fma_f32(v38[u], splat_f32(-2.0f), v35[u]));
        LET(2, vf32, v50, fma_f32(v48[u], v35[u], v49[u]));
        LET(2, vf32, v51, v50[u] * v37[u]);
        LET(2, vf32, v52, fma_f32(v41[u], v41[u], v41[u]));
        LET(2, vf32, v53, fma_f32(v51[u], v52[u], v51[u]));
        LET(2, vf32, v54, -v41[u]);
        LET(2, vf32, v55, fma_f32(v38[u], v38[u], v54[u]));
        LET(2, vf32, v56, -v42[u]);
        LET(2, vf32, v57, fma_f32(v41[u], v38[u], v56[u]));
        LET(2, vf32, v58, fma_f32(v55[u], v38[u], v57[u]));
        LET(2, vf32, v59, -v43[u]);
        LET(2, vf32, v60, fma_f32(v42[u], splat_f32(0.6666667f), v59[u]));
        LET(2, vf32, v61, fma_f32(v58[u], splat_f32(0.6666667f), v60[u]));
        LET(2, vf32, v62, fma_f32(v53[u], splat_f32(2.0f), v61[u]));
        LET(2, vf32, v63, fma_f32(v15[u], splat_f32(1.4286068e-06f), v62[u]));
        LET(2, vf32, v64, v40[u] - v24[u]);
        LET(2, vf32, v65, v39[u] - v64[u]);
        LET(2, vf32, v66, v44[u] - v40[u]);
        LET(2, vf32, v67, v43[u] - v66[u]);
        LET(2, vf32, v68, v65[u] + v67[u]);
        LET(2, vf32, v69, v63[u] + v68[u]);
        LET(2, vf32, v70, fma_f32(v42[u], v47[u], v69[u]));
        LET(2, vf32, v71, v44[u] + v70[u]);
        LET(2, vf32, v72, v71[u]);
        if (__builtin_expect(any(v11[0] | v11[1]), 0)) {
            LET(2, vbool, v73, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
            LET(2, vbool, v74, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vf32, v75, select_f32(v74[u], v71[u], (vf32)v9[u]));
            LET(2, vbool, v76, CONVERT((vf32)v9[u] == splat_f32(0.0f), vbool));
            LET(2, vf32, v77, select_f32(v76[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(2, vf32, v78, select_f32(v73[u], v75[u], v77[u]));
            EACH(2, v72[u] = select_f32(v11[u], v78[u], v72[u]));
        }
        LET(2, vf32, v79, v72[u] * in_y[u]);
        LET(2, vu32, v80, (vu32)v79[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v81, CONVERT((vf32)v80[u] < splat_f32(86.643394f), vbool));
        LET(2, vbool, v82, ~v81[u]);
        LET(2, vf32, v83, fma_f32(v79[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v84, v83[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v85, fma_f32(v84[u], splat_f32(-0.69314575f), v79[u]));
        LET(2, vf32, v86, fma_f32(v84[u], splat_f32(-1.4286068e-06f), v85[u]));
        LET(2, vf32, v87, v71[u] - v44[u]);
        LET(2, vf32, v88, v70[u] - v87[u]);
        LET(2, vf32, v89, -v79[u]);
        LET(2, vf32, v90, fma_f32(v72[u], in_y[u], v89[u]));
        LET(2, vf32, v91, fma_f32(v88[u], in_y[u], v90[u]));
        LET(2, vf32, v92, v86[u] + v91[u]);
        LET(2, vf32, v93, fma_f32(splat_f32(0.0013870646f), v92[u], splat_f32(0.008366259f)));
        LET(2, vf32, v94, fma_f32(v93[u], v92[u], splat_f32(0.041667435f)));
        LET(2, vf32, v95, fma_f32(v94[u], v92[u], splat_f32(0.16666546f)));
        LET(2, vf32, v96, fma_f32(v95[u], v92[u], splat_f32(0.49999997f)));
        LET(2, vf32, v97, fma_f32(v96[u], v92[u], splat_f32(1.0f)));
        LET(2, vf32, v98, fma_f32(v97[u], v92[u], splat_f32(1.0f)));
        LET(2, vu32, v99, (vu32)v83[u] << 23);
        LET(2, vu32, v100, (vu32)v98[u] + v99[u]);
        LET(2, vf32, v101, (vf32)v100[u]);
        if (__builtin_expect(any(v82[0] | v82[1]), 0)) {
            EACH(2, v101[u] = select_f32(v82[u], rare_258e2a69a350(v79[u], v91[u]), v101[u]));
        }
        LET(2, vbool, v102, CONVERT(v101[u] != v101[u], vbool));
        LET(2, vbool, v103, v8[u] | v102[u]);
        LET(2, vf32, v104, v101[u]);
        if (__builtin_expect(any(v103[0] | v103[1]), 0)) {
            EACH(2, v104[u] = select_f32(v103[u], rare_ffe0de6ba48c(in_y[u], in_x[u], v101[u]), v104[u]));
        }
        LET(2, vf32, v105, v104[u]);
        if (__builtin_expect(any(v6[0] | v6[1]), 0)) {
            LET(2, vbool, v106, CONVERT(in_y[u] == splat_f32(3.0f), vbool));
            LET(2, vf32, v107, v2[u] * in_x[u]);
            LET(2, vbool, v108, CONVERT(in_x[u] == splat_f32(-__builtin_inf()), vbool));
            LET(2, vf32, v109, sqrt_f32(in_x[u]));
            LET(2, vf32, v110, v109[u] + splat_f32(0.0f));
            LET(2, vf32, v111, select_f32(v108[u], splat_f32(__builtin_inf()), v110[u]));
            LET(2, vf32, v112, select_f32(v106[u], v107[u], v111[u]));
            EACH(2, v105[u] = select_f32(v6[u], v112[u], v105[u]));
        }
        EACH(2, v3[u] = select_f32(v1[u], v105[u], v3[u]));
    }
    EACH(2, out0[u] = v3[u]);
}

#include "../loops/run.cb99d3fd.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 91,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

/* pow(float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_258e2a69a350
#define rare_258e2a69a350 rare_258e2a69a350
OUTLINE vf32 rare_258e2a69a350(vf32 x0, vf32 x1) {
    LET(1, vf32, v1, larger_f32(splat_f32(-129.9651f), x0));
    LET(1, vf32, v2, smaller_f32(splat_f32(129.9651f), v1[u]));
    LET(1, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v4, v3[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(1, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(1, vu32, v7, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(129.9651f), vbool));
    LET(1, vf32, v9, select_f32(v8[u], x1, splat_f32(0.0f)));
    LET(1, vf32, v10, v6[u] + v9[u]);
    LET(1, vf32, v11, fma_f32(splat_f32(0.0013870646f), v10[u], splat_f32(0.008366259f)));
    LET(1, vf32, v12, fma_f32(v11[u], v10[u], splat_f32(0.041667435f)));
    LET(1, vf32, v13, fma_f32(v12[u], v10[u], splat_f32(0.16666546f)));
    LET(1, vf32, v14, fma_f32(v13[u], v10[u], splat_f32(0.49999997f)));
    LET(1, vf32, v15, fma_f32(v14[u], v10[u], splat_f32(1.0f)));
    LET(1, vf32, v16, fma_f32(v15[u], v10[u], splat_f32(1.0f)));
    LET(1, vf32, v17, larger_f32(v4[u], splat_f32(-252.0f)));
    LET(1, vf32, v18, smaller_f32(v17[u], splat_f32(252.0f)));
    LET(1, vf32, v19, fma_f32(v18[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v20, v19[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v21, v20[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v22, (vu32)v21[u] << 23);
    LET(1, vf32, v23, v16[u] * (vf32)v22[u]);
    LET(1, vf32, v24, v18[u] - v20[u]);
    LET(1, vf32, v25, v24[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v26, (vu32)v25[u] << 23);
    LET(1, vf32, v27, v23[u] * (vf32)v26[u]);
    return v27[0];
}
#endif

#ifndef rare_ffe0de6ba48c
#define rare_ffe0de6ba48c rare_ffe0de6ba48c
OUTLINE vf32 rare_ffe0de6ba48c(vf32 x0, vf32 x1, vf32 x2) {
    LET(1, vbool, v1, CONVERT(x0 == splat_f32(0.0f), vbool));
    LET(1, vbool, v2, CONVERT(x1 == splat_f32(1.0f), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    LET(1, vbool, v4, CONVERT(x1 == splat_f32(-1.0f), vbool));
    LET(1, vu32, v5, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v7, v4[u] & v6[u]);
    LET(1, vbool, v8, v3[u] | v7[u]);
    LET(1, vbool, v9, CONVERT(x1 < splat_f32(0.0f), vbool));
    LET(1, vu32, v10, (vu32)x1 & splat_u32(0x7fffffff));
    LET(1, vbool, v11, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v12, v9[u] & v11[u]);
    LET(1, vf32, v13, rint_f32(x0));
    LET(1, vbool, v14, CONVERT(v13[u] == x0, vbool));
    LET(1, vbool, v15, ~v14[u]);
    LET(1, vbool, v16, v12[u] & v15[u]);
    LET(1, vf32, v17, x0 * splat_f32(0.5f));
    LET(1, vf32, v18, rint_f32(v17[u]));
    LET(1, vf32, v19, x0 * splat_f32(0.5f));
    LET(1, vbool, v20, CONVERT(v18[u] != v19[u], vbool));
    LET(1, vbool, v21, v14[u] & v20[u]);
    LET(1, vbool, v22, CONVERT((vi32)x1 < splat_i32(0), vbool));
    LET(1, vbool, v23, v21[u] & v22[u]);
    LET(1, vf32, v24, -x2);
    LET(1, vf32, v25, select_f32(v23[u], v24[u], x2));
    LET(1, vf32, v26, select_f32(v16[u], splat_f32(__builtin_nan("")), v25[u]));
    LET(1, vf32, v27, select_f32(v8[u], splat_f32(1.0f), v26[u]));
    return v27[0];
}
#endif

INLINE void step0_body(const vf32 in_y[4], const vf32 in_x[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_y[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v2, in_x[u] * in_x[u]);
    LET(4, vf32, v3, v2[u]);
    if (__builtin_expect(any(v1[0] | v1[1] | v1[2] | v1[3]), 0)) {
        LET(4, vbool, v4, CONVERT(in_y[u] != splat_f32(3.0f), vbool));
        LET(4, vbool, v5, CONVERT(in_y[u] != splat_f32(0.5f), vbool));
        LET(4, vbool, v6, v4[u] & v5[u]);
        LET(4, vbool, v7, CONVERT(in_y[u] == splat_f32(0.5f), vbool));
        LET(4, vf32, v8, v2[u] * in_x[u]);
        LET(4, vf32, v9, v8[u]);
        if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
            LET(4, vbool, v10, CONVERT(in_x[u] == splat_f32(-__builtin_inf()), vbool));
            LET(4, vf32, v11, sqrt_f32(in_x[u]));
            LET(4, vf32, v12, v11[u] + splat_f32(0.0f));
            LET(4, vf32, v13, select_f32(v10[u], splat_f32(__builtin_inf()), v12[u]));
            EACH(4, v9[u] = select_f32(v7[u], v13[u], v9[u]));
        }
        LET(4, vf32, v14, v9[u]);
        if (__builtin_expect(any(v6[0] | v6[1] | v6[2] | v6[3]), 0)) {
            LET(4, vbool, v15, CONVERT(splat_f32(0.0f) < in_x[u], vbool));
            LET(4, vbool, v16, ~v15[u]);
            LET(4, vu32, v17, (vu32)in_x[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v18, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v17[u], vbool));
            LET(4, vbool, v19, CONVERT((vf32)v17[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v20, v18[u] & v19[u]);
            LET(4, vbool, v21, ~v20[u]);
            LET(4, vu32, v22, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v23, (vu32)(vf32)v17[u] + v22[u]);
            LET(4, vu32, v24, v23[u] >> 23);
            LET(4, vu32, v25, v24[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v26, (vf32)v25[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v27, v26[u]);
            if (__builtin_expect(any(v21[0] | v21[1] | v21[2] | v21[3]), 0)) {
                LET(4, vbool, v28, CONVERT((vf32)v17[u] < splat_f32(1.1754944e-38f), vbool));
                LET(4, vf32, v29, (vf32)v17[u] * splat_f32(1.6777216e+07f));
                LET(4, vf32, v30, select_f32(v28[u], v29[u], (vf32)v17[u]));
                LET(4, vu32, v31, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(4, vu32, v32, (vu32)v30[u] + v31[u]);
                LET(4, vu32, v33, v32[u] >> 23);
                LET(4, vu32, v34, v33[u] | (vu32)splat_f32(8.388608e+06f));
                LET(4, vf32, v35, (vf32)v34[u] - splat_f32(8.388735e+06f));
                LET(4, vf32, v36, v35[u] - splat_f32(24.0f));
                LET(4, vf32, v37, select_f32(v28[u], v36[u], v35[u]));
                EACH(4, v27[u] = select_f32(v21[u], v37[u], v27[u]));
            }
            LET(4, vf32, v38, v27[u] * splat_f32(0.69314575f));
            LET(4, vu32, v39, v23[u] & splat_u32(0x7fffff));
            LET(4, vu32, v40, v39[u] + (vu32)splat_f32(0.70710677f));
            LET(4, vf32, v41, (vf32)v40[u]);
            if (__builtin_expect(any(v21[0] | v21[1] | v21[2] | v21[3]), 0)) {
                LET(4, vbool, v42, CONVERT((vf32)v17[u] < splat_f32(1.1754944e-38f), vbool));
                LET(4, vf32, v43, (vf32)v17[u] * splat_f32(1.6777216e+07f));
                LET(4, vf32, v44, select_f32(v42[u], v43[u], (vf32)v17[u]));
                LET(4, vu32, v45, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(4, vu32, v46, (vu32)v44[u] + v45[u]);
                LET(4, vu32, v47, v46[u] & splat_u32(0x7fffff));
                LET(4, vu32, v48, v47[u] + (vu32)splat_f32(0.70710677f));
                EACH(4, v41[u] = select_f32(v21[u], (vf32)v48[u], v41[u]));
            }
            LET(4, vf32, v49, v41[u] - splat_f32(1.0f));
            LET(4, vf32, v50, v41[u] + splat_f32(1.0f));
            LET(4, vf32, v51, splat_f32(1.0f) / v50[u]);
            LET(4, vf32, v52, v49[u] * v51[u]);
            LET(4, vf32, v53, v52[u] + v52[u]);
            LET(4, vf32, v54, v38[u] + v53[u]);
            LET(4, vf32, v55, v52[u] * v52[u]);
            LET(4, vf32, v56, v55[u] * v52[u]);
            LET(4, vf32, v57, v56[u] * splat_f32(0.6666667f));
            LET(4, vf32, v58, v54[u] + v57[u]);
            LET(4, vf32, v59, fma_f32(splat_f32(0.23419517f), v55[u], splat_f32(0.28547093f)));
            LET(4, vf32, v60, fma_f32(v59[u], v55[u], splat_f32(0.40000153f)));
            LET(4, vf32, v61, fma_f32(v60[u], v55[u], splat_f32(-1.9868216e-08f)));
            LET(4, vf32, v62, -v52[u]);
            LET(4, vf32, v63, fma_f32(v52[u], splat_f32(-2.0f), v49[u]));
            LET(4, vf32, v64, fma_f32(v62[u], v49[u], v63[u]));
            LET(4, vf32, v65, v64[u] * v51[u]);
            LET(4, vf32, v66, fma_f32(v55[u], v55[u], v55[u]));
            LET(4, vf32, v67, fma_f32(v65[u], v66[u], v65[u]));
            LET(4, vf32, v68, -v55[u]);
            LET(4, vf32, v69, fma_f32(v52[u], v52[u], v68[u]));
            LET(4, vf32, v70, -v56[u]);
            LET(4, vf32, v71, fma_f32(v55[u], v52[u], v70[u]));
            LET(4, vf32, v72, fma_f32(v69[u], v52[u], v71[u]));
            LET(4, vf32, v73, -v57[u]);
            LET(4, vf32, v74, fma_f32(v56[u], splat_f32(0.6666667f), v73[u]));
            LET(4, vf32, v75, fma_f32(v72[u], splat_f32(0.6666667f), v74[u]));
            LET(4, vf32, v76, fma_f32(v67[u], splat_f32(2.0f), v75[u]));
            LET(4, vf32, v77, fma_f32(v27[u], splat_f32(1.4286068e-06f), v76[u]));
            LET(4, vf32, v78, v54[u] - v38[u]);
            LET(4, vf32, v79, v53[u] - v78[u]);
            LET(4, vf32, v80, v58[u] - v54[u]);
            LET(4, vf32, v81, v57[u] - v80[u]);
            LET(4, vf32, v82, v79[u] + v81[u]);
            LET(4, vf32, v83, v77[u] + v82[u]);
            LET(4, vf32, v84, fma_f32(v56[u], v61[u], v83[u]));
            LET(4, vf32, v85, v58[u] + v84[u]);
            LET(4, vf32, v86, v85[u]);
            if (__builtin_expect(any(v21[0] | v21[1] | v21[2] | v21[3]), 0)) {
                LET(4, vbool, v87, CONVERT(splat_f32(0.0f) < (vf32)v17[u], vbool));
                LET(4, vbool, v88, CONVERT((vf32)v17[u] < splat_f32(__builtin_inf()), vbool));
                LET(4, vf32, v89, select_f32(v88[u], v85[u], (vf32)v17[u]));
                LET(4, vbool, v90, CONVERT((vf32)v17[u] == splat_f32(0.0f), vbool));
                LET(4, vf32, v91, select_f32(v90[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                LET(4, vf32, v92, select_f32(v87[u], v89[u], v91[u]));
                EACH(4, v86[u] = select_f32(v21[u], v92[u], v86[u]));
            }
            LET(4, vf32, v93, v86[u] * in_y[u]);
            LET(4, vu32, v94, (vu32)v93[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v95, CONVERT((vf32)v94[u] < splat_f32(86.643394f), vbool));
            LET(4, vbool, v96, ~v95[u]);
            LET(4, vf32, v97, fma_f32(v93[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v98, v97[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v99, fma_f32(v98[u], splat_f32(-0.69314575f), v93[u]));
            LET(4, vf32, v100, fma_f32(v98[u], splat_f32(-1.4286068e-06f), v99[u]));
            LET(4, vf32, v101, v85[u] - v58[u]);
            LET(4, vf32, v102, v84[u] - v101[u]);
            LET(4, vf32, v103, -v93[u]);
            LET(4, vf32, v104, fma_f32(v86[u], in_y[u], v103[u]));
            LET(4, vf32, v105, fma_f32(v102[u], in_y[u], v104[u]));
            LET(4, vf32, v106, v100[u] + v105[u]);
            LET(4, vf32, v107, fma_f32(splat_f32(0.0013870646f), v106[u], splat_f32(0.008366259f)));
            LET(4, vf32, v108, fma_f32(v107[u], v106[u], splat_f32(0.041667435f)));
            LET(4, vf32, v109, fma_f32(v108[u], v106[u], splat_f32(0.16666546f)));
            LET(4, vf32, v110, fma_f32(v109[u], v106[u], splat_f32(0.49999997f)));
            LET(4, vf32, v111, fma_f32(v110[u], v106[u], splat_f32(1.0f)));
            LET(4, vf32, v112, fma_f32(v111[u], v106[u], splat_f32(1.0f)));
            LET(4, vu32, v113, (vu32)v97[u] << 23);
            LET(4, vu32, v114, (vu32)v112[u] + v113[u]);
            LET(4, vf32, v115, (vf32)v114[u]);
            if (__builtin_expect(any(v96[0] | v96[1] | v96[2] | v96[3]), 0)) {
                EACH(4, v115[u] = select_f32(v96[u], rare_258e2a69a350(v93[u], v105[u]), v115[u]));
            }
            LET(4, vbool, v116, CONVERT(v115[u] != v115[u], vbool));
            LET(4, vbool, v117, v16[u] | v116[u]);
            LET(4, vf32, v118, v115[u]);
            if (__builtin_expect(any(v117[0] | v117[1] | v117[2] | v117[3]), 0)) {
                EACH(4, v118[u] = select_f32(v117[u], rare_ffe0de6ba48c(in_y[u], in_x[u], v115[u]), v118[u]));
            }
            EACH(4, v14[u] = select_f32(v6[u], v118[u], v14[u]));
        }
        EACH(4, v3[u] = select_f32(v1[u], v14[u], v3[u]));
    }
    EACH(4, out0[u] = v3[u]);
}

#include "../loops/map.bb63eefe.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 6,
    .array_count = 3, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 2, 1, 0, (const int[]){1, 0, 2}, step0_run},
    },
};

/* share(pow_bp, 1, float32, float32, float32) -> float32 */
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

#ifndef rare_14d942987384
#define rare_14d942987384 rare_14d942987384
OUTLINE vf32 rare_14d942987384(vf32 x0) {
    LET(1, vbool, v1, CONVERT(splat_f32(0.0f) < x0, vbool));
    LET(1, vbool, v2, CONVERT(x0 < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x0 < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v4, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v5, select_f32(v3[u], v4[u], x0));
    LET(1, vu32, v6, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v7, (vu32)v5[u] + v6[u]);
    LET(1, vu32, v8, v7[u] >> 23);
    LET(1, vu32, v9, v8[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v10, (vf32)v9[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v11, v10[u] - splat_f32(24.0f));
    LET(1, vf32, v12, select_f32(v3[u], v11[u], v10[u]));
    LET(1, vu32, v13, v7[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(1, vf32, v16, v15[u] + splat_f32(2.0f));
    LET(1, vf32, v17, v15[u] / v16[u]);
    LET(1, vf32, v18, v17[u] * v17[u]);
    LET(1, vf32, v19, fma_f32(splat_f32(0.29870918f), v18[u], splat_f32(0.3997758f)));
    LET(1, vf32, v20, fma_f32(v19[u], v18[u], splat_f32(0.66666776f)));
    LET(1, vf32, v21, -v15[u]);
    LET(1, vf32, v22, fma_f32(v18[u], v20[u], v21[u]));
    LET(1, vf32, v23, fma_f32(v17[u], v22[u], v15[u]));
    LET(1, vf32, v24, fma_f32(v12[u], splat_f32(0.6931472f), v23[u]));
    LET(1, vf32, v25, select_f32(v2[u], v24[u], x0));
    LET(1, vbool, v26, CONVERT(x0 == splat_f32(0.0f), vbool));
    LET(1, vf32, v27, select_f32(v26[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
    LET(1, vf32, v28, select_f32(v1[u], v25[u], v27[u]));
    return v28[0];
}
#endif

INLINE void step0_body(const vf32 in_x4[4], const vf32 in_x2[4], const vf32 in_x3[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x2[u] <= splat_f32(0.0f), vbool));
    LET(4, vbool, v2, CONVERT(in_x3[u] != splat_f32(2.0f), vbool));
    LET(4, vf32, v3, in_x2[u] * in_x2[u]);
    LET(4, vf32, v4, v3[u]);
    if (__builtin_expect(any(v2[0] | v2[1] | v2[2] | v2[3]), 0)) {
        LET(4, vbool, v5, CONVERT(in_x3[u] != splat_f32(3.0f), vbool));
        LET(4, vbool, v6, CONVERT(in_x3[u] != splat_f32(0.5f), vbool));
        LET(4, vbool, v7, v5[u] & v6[u]);
        LET(4, vbool, v8, CONVERT(in_x3[u] == splat_f32(0.5f), vbool));
        LET(4, vf32, v9, v3[u] * in_x2[u]);
        LET(4, vf32, v10, v9[u]);
        if (__builtin_expect(any(v8[0] | v8[1] | v8[2] | v8[3]), 0)) {
            LET(4, vbool, v11, CONVERT(in_x2[u] == splat_f32(-__builtin_inf()), vbool));
            LET(4, vf32, v12, sqrt_f32(in_x2[u]));
            LET(4, vf32, v13, v12[u] + splat_f32(0.0f));
            LET(4, vf32, v14, select_f32(v11[u], splat_f32(__builtin_inf()), v13[u]));
            EACH(4, v10[u] = select_f32(v8[u], v14[u], v10[u]));
        }
        LET(4, vf32, v15, v10[u]);
        if (__builtin_expect(any(v7[0] | v7[1] | v7[2] | v7[3]), 0)) {
            LET(4, vbool, v16, CONVERT(splat_f32(0.0f) < in_x2[u], vbool));
            LET(4, vbool, v17, ~v16[u]);
            LET(4, vu32, v18, (vu32)in_x2[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v19, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v18[u], vbool));
            LET(4, vbool, v20, CONVERT((vf32)v18[u] < splat_f32(__builtin_inf()), vbool));
            LET(4, vbool, v21, v19[u] & v20[u]);
            LET(4, vbool, v22, ~v21[u]);
            LET(4, vu32, v23, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(4, vu32, v24, (vu32)(vf32)v18[u] + v23[u]);
            LET(4, vu32, v25, v24[u] >> 23);
            LET(4, vu32, v26, v25[u] | (vu32)splat_f32(8.388608e+06f));
            LET(4, vf32, v27, (vf32)v26[u] - splat_f32(8.388735e+06f));
            LET(4, vf32, v28, v27[u]);
            if (__builtin_expect(any(v22[0] | v22[1] | v22[2] | v22[3]), 0)) {
                LET(4, vbool, v29, CONVERT((vf32)v18[u] < splat_f32(1.1754944e-38f), vbool));
                LET(4, vf32, v30, (vf32)v18[u] * splat_f32(1.6777216e+07f));
                LET(4, vf32, v31, select_f32(v29[u], v30[u], (vf32)v18[u]));
                LET(4, vu32, v32, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(4, vu32, v33, (vu32)v31[u] + v32[u]);
                LET(4, vu32, v34, v33[u] >> 23);
                LET(4, vu32, v35, v34[u] | (vu32)splat_f32(8.388608e+06f));
                LET(4, vf32, v36, (vf32)v35[u] - splat_f32(8.388735e+06f));
                LET(4, vf32, v37, v36[u] - splat_f32(24.0f));
                LET(4, vf32, v38, select_f32(v29[u], v37[u], v36[u]));
                EACH(4, v28[u] = select_f32(v22[u], v38[u], v28[u]));
            }
            LET(4, vf32, v39, v28[u] * splat_f32(0.69314575f));
            LET(4, vu32, v40, v24[u] & splat_u32(0x7fffff));
            LET(4, vu32, v41, v40[u] + (vu32)splat_f32(0.70710677f));
            LET(4, vf32, v42, (vf32)v41[u]);
            if (__builtin_expect(any(v22[0] | v22[1] | v22[2] | v22[3]), 0)) {
                LET(4, vbool, v43, CONVERT((vf32)v18[u] < splat_f32(1.1754944e-38f), vbool));
                LET(4, vf32, v44, (vf32)v18[u] * splat_f32(1.6777216e+07f));
                LET(4, vf32, v45, select_f32(v43[u], v44[u], (vf32)v18[u]));
                LET(4, vu32, v46, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(4, vu32, v47, (vu32)v45[u] + v46[u]);
                LET(4, vu32, v48, v47[u] & splat_u32(0x7fffff));
                LET(4, vu32, v49, v48[u] + (vu32)splat_f32(0.70710677f));
                EACH(4, v42[u] = select_f32(v22[u], (vf32)v49[u], v42[u]));
            }
            LET(4, vf32, v50, v42[u] - splat_f32(1.0f));
            LET(4, vf32, v51, v42[u] + splat_f32(1.0f));
            LET(4, vf32, v52, splat_f32(1.0f) / v51[u]);
            LET(4, vf32, v53, v50[u] * v52[u]);
            LET(4, vf32, v54, v53[u] + v53[u]);
            LET(4, vf32, v55, v39[u] + v54[u]);
            LET(4, vf32, v56, v53[u] * v53[u]);
            LET(4, vf32, v57, v56[u] * v53[u]);
            LET(4, vf32, v58, v57[u] * splat_f32(0.6666667f));
            LET(4, vf32, v59, v55[u] + v58[u]);
            LET(4, vf32, v60, fma_f32(splat_f32(0.23419517f), v56[u], splat_f32(0.28547093f)));
            LET(4, vf32, v61, fma_f32(v60[u], v56[u], splat_f32(0.40000153f)));
            LET(4, vf32, v62, fma_f32(v61[u], v56[u], splat_f32(-1.9868216e-08f)));
            LET(4, vf32, v63, -v53[u]);
            LET(4, vf32, v64, fma_f32(v53[u], splat_f32(-2.0f), v50[u]));
            LET(4, vf32, v65, fma_f32(v63[u], v50[u], v64[u]));
            LET(4, vf32, v66, v65[u] * v52[u]);
            LET(4, vf32, v67, fma_f32(v56[u], v56[u], v56[u]));
            LET(4, vf32, v68, fma_f32(v66[u], v67[u], v66[u]));
            LET(4, vf32, v69, -v56[u]);
            LET(4, vf32, v70, fma_f32(v53[u], v53[u], v69[u]));
            LET(4, vf32, v71, -v57[u]);
            LET(4, vf32, v72, fma_f32(v56[u], v53[u], v71[u]));
            LET(4, vf32, v73, fma_f32(v70[u], v53[u], v72[u]));
            LET(4, vf32, v74, -v58[u]);
            LET(4, vf32, v75, fma_f32(v57[u], splat_f32(0.6666667f), v74[u]));
            LET(4, vf32, v76, fma_f32(v73[u], splat_f32(0.6666667f), v75[u]));
            LET(4, vf32, v77, fma_f32(v68[u], splat_f32(2.0f), v76[u]));
            LET(4, vf32, v78, fma_f32(v28[u], splat_f32(1.4286068e-06f), v77[u]));
            LET(4, vf32, v79, v55[u] - v39[u]);
            LET(4, vf32, v80, v54[u] - v79[u]);
            LET(4, vf32, v81, v59[u] - v55[u]);
            LET(4, vf32, v82, v58[u] - v81[u]);
            LET(4, vf32, v83, v80[u] + v82[u]);
            LET(4, vf32, v84, v78[u] + v83[u]);
            LET(4, vf32, v85, fma_f32(v57[u], v62[u], v84[u]));
            LET(4, vf32, v86, v59[u] + v85[u]);
            LET(4, vf32, v87, v86[u]);
            if (__builtin_expect(any(v22[0] | v22[1] | v22[2] | v22[3]), 0)) {
                LET(4, vbool, v88, CONVERT(splat_f32(0.0f) < (vf32)v18[u], vbool));
                LET(4, vbool, v89, CONVERT((vf32)v18[u] < splat_f32(__builtin_inf()), vbool));
                LET(4, vf32, v90, select_f32(v89[u], v86[u], (vf32)v18[u]));
                LET(4, vbool, v91, CONVERT((vf32)v18[u] == splat_f32(0.0f), vbool));
                LET(4, vf32, v92, select_f32(v91[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                LET(4, vf32, v93, select_f32(v88[u], v90[u], v92[u]));
                EACH(4, v87[u] = select_f32(v22[u], v93[u], v87[u]));
            }
            LET(4, vf32, v94, v87[u] * in_x3[u]);
            LET(4, vu32, v95, (vu32)v94[u] & splat_u32(0x7fffffff));
            LET(4, vbool, v96, CONVERT((vf32)v95[u] < splat_f32(86.643394f), vbool));
            LET(4, vbool, v97, ~v96[u]);
            LET(4, vf32, v98, fma_f32(v94[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(4, vf32, v99, v98[u] - splat_f32(1.2582912e+07f));
            LET(4, vf32, v100, fma_f32(v99[u], splat_f32(-0.69314575f), v94[u]));
            LET(4, vf32, v101, fma_f32(v99[u], splat_f32(-1.4286068e-06f), v100[u]));
            LET(4, vf32, v102, v86[u] - v59[u]);
            LET(4, vf32, v103, v85[u] - v102[u]);
            LET(4, vf32, v104, -v94[u]);
            LET(4, vf32, v105, fma_f32(v87[u], in_x3[u], v104[u]));
            LET(4, vf32, v106, fma_f32(v103[u], in_x3[u], v105[u]));
            LET(4, vf32, v107, v101[u] + v106[u]);
            LET(4, vf32, v108, fma_f32(splat_f32(0.0013870646f), v107[u], splat_f32(0.008366259f)));
            LET(4, vf32, v109, fma_f32(v108[u], v107[u], splat_f32(0.041667435f)));
            LET(4, vf32, v110, fma_f32(v109[u], v107[u], splat_f32(0.16666546f)));
            LET(4, vf32, v111, fma_f32(v110[u], v107[u], splat_f32(0.49999997f)));
            LET(4, vf32, v112, fma_f32(v111[u], v107[u], splat_f32(1.0f)));
            LET(4, vf32, v113, fma_f32(v112[u], v107[u], splat_f32(1.0f)));
            LET(4, vu32, v114, (vu32)v98[u] << 23);
            LET(4, vu32, v115, (vu32)v113[u] + v114[u]);
            LET(4, vf32, v116, (vf32)v115[u]);
            if (__builtin_expect(any(v97[0] | v97[1] | v97[2] | v97[3]), 0)) {
                EACH(4, v116[u] = select_f32(v97[u], rare_258e2a69a350(v94[u], v106[u]), v116[u]));
            }
            LET(4, vbool, v117, CONVERT(v116[u] != v116[u], vbool));
            LET(4, vbool, v118, v17[u] | v117[u]);
            LET(4, vf32, v119, v116[u]);
            if (__builtin_expect(any(v118[0] | v118[1] | v118[2] | v118[3]), 0)) {
                EACH(4, v119[u] = select_f32(v118[u], rare_ffe0de6ba48c(in_x3[u], in_x2[u], v116[u]), v119[u]));
            }
            EACH(4, v15[u] = select_f32(v7[u], v119[u], v15[u]));
        }
        EACH(4, v4[u] = select_f32(v2[u], v15[u], v4[u]));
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

#include "../loops/map.d9d5f508.h"

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 33,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){2, 0, 1, 3}, step0_run},
    },
};

OUTLINE void each_window_term(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] != splat_f32(1.0f), vbool));
    LET(1, vu32, v2, (vu32)in1[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v3, (vf32)v2[u] / in2[u]);
    LET(1, vf32, v4, v3[u]);
    if (__builtin_expect(any(v1[0]), 0)) {
        LET(1, vbool, v5, CONVERT(in0[u] != splat_f32(2.0f), vbool));
        LET(1, vf32, v6, v3[u] * v3[u]);
        LET(1, vf32, v7, v6[u]);
        if (__builtin_expect(any(v5[0]), 0)) {
            LET(1, vbool, v8, CONVERT(in0[u] == splat_f32(3.0f), vbool));
            LET(1, vbool, v9, CONVERT(in0[u] == splat_f32(0.5f), vbool));
            LET(1, vbool, v10, v8[u] | v9[u]);
            LET(1, vbool, v11, CONVERT(splat_f32(0.0f) < v3[u], vbool));
            LET(1, vbool, v12, ~v11[u]);
            LET(1, vu32, v13, (vu32)v3[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v14, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v13[u], vbool));
            LET(1, vbool, v15, CONVERT((vf32)v13[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vbool, v16, v14[u] & v15[u]);
            LET(1, vbool, v17, ~v16[u]);
            LET(1, vu32, v18, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v19, (vu32)(vf32)v13[u] + v18[u]);
            LET(1, vu32, v20, v19[u] >> 23);
            LET(1, vu32, v21, v20[u] | (vu32)splat_f32(8.388608e+06f));
            LET(1, vf32, v22, (vf32)v21[u] - splat_f32(8.388735e+06f));
            LET(1, vf32, v23, v22[u]);
            if (__builtin_expect(any(v17[0]), 0)) {
                LET(1, vbool, v24, CONVERT((vf32)v13[u] < splat_f32(1.1754944e-38f), vbool));
                LET(1, vf32, v25, (vf32)v13[u] * splat_f32(1.6777216e+07f));
                LET(1, vf32, v26, select_f32(v24[u], v25[u], (vf32)v13[u]));
                LET(1, vu32, v27, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(1, vu32, v28, (vu32)v26[u] + v27[u]);
                LET(1, vu32, v29, v28[u] >> 23);
                LET(1, vu32, v30, v29[u] | (vu32)splat_f32(8.388608e+06f));
                LET(1, vf32, v31, (vf32)v30[u] - splat_f32(8.388735e+06f));
                LET(1, vf32, v32, v31[u] - splat_f32(24.0f));
                LET(1, vf32, v33, select_f32(v24[u], v32[u], v31[u]));
                EACH(1, v23[u] = select_f32(v17[u], v33[u], v23[u]));
            }
            LET(1, vf32, v34, v23[u] * splat_f32(0.69314575f));
            LET(1, vu32, v35, v19[u] & splat_u32(0x7fffff));
            LET(1, vu32, v36, v35[u] + (vu32)splat_f32(0.70710677f));
            LET(1, vf32, v37, (vf32)v36[u]);
            if (__builtin_expect(any(v17[0]), 0)) {
                LET(1, vbool, v38, CONVERT((vf32)v13[u] < splat_f32(1.1754944e-38f), vbool));
                LET(1, vf32, v39, (vf32)v13[u] * splat_f32(1.6777216e+07f));
                LET(1, vf32, v40, select_f32(v38[u], v39[u], (vf32)v13[u]));
                LET(1, vu32, v41, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(1, vu32, v42, (vu32)v40[u] + v41[u]);
                LET(1, vu32, v43, v42[u] & splat_u32(0x7fffff));
                LET(1, vu32, v44, v43[u] + (vu32)splat_f32(0.70710677f));
                EACH(1, v37[u] = select_f32(v17[u], (vf32)v44[u], v37[u]));
            }
            LET(1, vf32, v45, v37[u] - splat_f32(1.0f));
            LET(1, vf32, v46, v37[u] + splat_f32(1.0f));
            LET(1, vf32, v47, splat_f32(1.0f) / v46[u]);
            LET(1, vf32, v48, v45[u] * v47[u]);
            LET(1, vf32, v49, v48[u] + v48[u]);
            LET(1, vf32, v50, v34[u] + v49[u]);
            LET(1, vf32, v51, v48[u] * v48[u]);
            LET(1, vf32, v52, v51[u] * v48[u]);
            LET(1, vf32, v53, v52[u] * splat_f32(0.6666667f));
            LET(1, vf32, v54, v50[u] + v53[u]);
            LET(1, vf32, v55, fma_f32(splat_f32(0.23419517f), v51[u], splat_f32(0.28547093f)));
            LET(1, vf32, v56, fma_f32(v55[u], v51[u], splat_f32(0.40000153f)));
            LET(1, vf32, v57, fma_f32(v56[u], v51[u], splat_f32(-1.9868216e-08f)));
            LET(1, vf32, v58, -v48[u]);
            LET(1, vf32, v59, fma_f32(v48[u], splat_f32(-2.0f), v45[u]));
            LET(1, vf32, v60, fma_f32(v58[u], v45[u], v59[u]));
            LET(1, vf32, v61, v60[u] * v47[u]);
            LET(1, vf32, v62, fma_f32(v51[u], v51[u], v51[u]));
            LET(1, vf32, v63, fma_f32(v61[u], v62[u], v61[u]));
            LET(1, vf32, v64, -v51[u]);
            LET(1, vf32, v65, fma_f32(v48[u], v48[u], v64[u]));
            LET(1, vf32, v66, -v52[u]);
            LET(1, vf32, v67, fma_f32(v51[u], v48[u], v66[u]));
            LET(1, vf32, v68, fma_f32(v65[u], v48[u], v67[u]));
            LET(1, vf32, v69, -v53[u]);
            LET(1, vf32, v70, fma_f32(v52[u], splat_f32(0.6666667f), v69[u]));
            LET(1, vf32, v71, fma_f32(v68[u], splat_f32(0.6666667f), v70[u]));
            LET(1, vf32, v72, fma_f32(v63[u], splat_f32(2.0f), v71[u]));
            LET(1, vf32, v73, fma_f32(v23[u], splat_f32(1.4286068e-06f), v72[u]));
            LET(1, vf32, v74, v50[u] - v34[u]);
            LET(1, vf32, v75, v49[u] - v74[u]);
            LET(1, vf32, v76, v54[u] - v50[u]);
            LET(1, vf32, v77, v53[u] - v76[u]);
            LET(1, vf32, v78, v75[u] + v77[u]);
            LET(1, vf32, v79, v73[u] + v78[u]);
            LET(1, vf32, v80, fma_f32(v52[u], v57[u], v79[u]));
            LET(1, vf32, v81, v54[u] + v80[u]);
            LET(1, vf32, v82, v81[u]);
            if (__builtin_expect(any(v17[0]), 0)) {
                LET(1, vbool, v83, CONVERT(splat_f32(0.0f) < (vf32)v13[u], vbool));
                LET(1, vbool, v84, CONVERT((vf32)v13[u] < splat_f32(__builtin_inf()), vbool));
                LET(1, vf32, v85, select_f32(v84[u], v81[u], (vf32)v13[u]));
                LET(1, vbool, v86, CONVERT((vf32)v13[u] == splat_f32(0.0f), vbool));
                LET(1, vf32, v87, select_f32(v86[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                LET(1, vf32, v88, select_f32(v83[u], v85[u], v87[u]));
                EACH(1, v82[u] = select_f32(v17[u], v88[u], v82[u]));
            }
            LET(1, vf32, v89, v82[u] * in0[u]);
            LET(1, vu32, v90, (vu32)v89[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v91, CONVERT((vf32)v90[u] < splat_f32(86.643394f), vbool));
            LET(1, vbool, v92, ~v91[u]);
            LET(1, vf32, v93, fma_f32(v89[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(1, vf32, v94, v93[u] - splat_f32(1.2582912e+07f));
            LET(1, vf32, v95, fma_f32(v94[u], splat_f32(-0.69314575f), v89[u]));
            LET(1, vf32, v96, fma_f32(v94[u], splat_f32(-1.4286068e-06f), v95[u]));
            LET(1, vf32, v97, v81[u] - v54[u]);
            LET(1, vf32, v98, v80[u] - v97[u]);
            LET(1, vf32, v99, -v89[u]);
            LET(1, vf32, v100, fma_f32(v82[u], in0[u], v99[u]));
            LET(1, vf32, v101, fma_f32(v98[u], in0[u], v100[u]));
            LET(1, vf32, v102, v96[u] + v101[u]);
            LET(1, vf32, v103, fma_f32(splat_f32(0.0013870646f), v102[u], splat_f32(0.008366259f)));
            LET(1, vf32, v104, fma_f32(v103[u], v102[u], splat_f32(0.041667435f)));
            LET(1, vf32, v105, fma_f32(v104[u], v102[u], splat_f32(0.16666546f)));
            LET(1, vf32, v106, fma_f32(v105[u], v102[u], splat_f32(0.49999997f)));
            LET(1, vf32, v107, fma_f32(v106[u], v102[u], splat_f32(1.0f)));
            LET(1, vf32, v108, fma_f32(v107[u], v102[u], splat_f32(1.0f)));
            LET(1, vu32, v109, (vu32)v93[u] << 23);
            LET(1, vu32, v110, (vu32)v108[u] + v109[u]);
            LET(1, vf32, v111, (vf32)v110[u]);
            if (__builtin_expect(any(v92[0]), 0)) {
                EACH(1, v111[u] = select_f32(v92[u], rare_258e2a69a350(v89[u], v101[u]), v111[u]));
            }
            LET(1, vbool, v112, CONVERT(v111[u] != v111[u], vbool));
            LET(1, vbool, v113, v12[u] | v112[u]);
            LET(1, vf32, v114, v111[u]);
            if (__builtin_expect(any(v113[0]), 0)) {
                EACH(1, v114[u] = select_f32(v113[u], rare_ffe0de6ba48c(in0[u], v3[u], v111[u]), v114[u]));
            }
            LET(1, vf32, v115, v114[u]);
            if (__builtin_expect(any(v10[0]), 0)) {
                LET(1, vbool, v116, CONVERT(in0[u] == splat_f32(3.0f), vbool));
                LET(1, vf32, v117, v6[u] * v3[u]);
                LET(1, vbool, v118, CONVERT(v3[u] == splat_f32(-__builtin_inf()), vbool));
                LET(1, vf32, v119, sqrt_f32(v3[u]));
                LET(1, vf32, v120, v119[u] + splat_f32(0.0f));
                LET(1, vf32, v121, select_f32(v118[u], splat_f32(__builtin_inf()), v120[u]));
                LET(1, vf32, v122, select_f32(v116[u], v117[u], v121[u]));
                EACH(1, v115[u] = select_f32(v10[u], v122[u], v115[u]));
            }
            EACH(1, v7[u] = select_f32(v5[u], v115[u], v7[u]));
        }
        EACH(1, v4[u] = select_f32(v1[u], v7[u], v4[u]));
    }
    EACH(1, out0[u] = v4[u]);
}


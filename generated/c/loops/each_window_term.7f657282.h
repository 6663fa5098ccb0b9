OUTLINE void each_window_term(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] != splat_f32(2.0f), vbool));
    LET(1, vu32, v2, (vu32)in1[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v3, (vf32)v2[u] / in2[u]);
    LET(1, vf32, v4, v3[u] * v3[u]);
    LET(1, vf32, v5, v4[u]);
    if (__builtin_expect(any(v1[0]), 0)) {
        LET(1, vbool, v6, CONVERT(in0[u] == splat_f32(3.0f), vbool));
        LET(1, vbool, v7, CONVERT(in0[u] == splat_f32(0.5f), vbool));
        LET(1, vbool, v8, v6[u] | v7[u]);
        LET(1, vbool, v9, CONVERT(splat_f32(0.0f) < v3[u], vbool));
        LET(1, vbool, v10, ~v9[u]);
        LET(1, vu32, v11, (vu32)v3[u] & splat_u32(0x7fffffff));
        LET(1, vu32, v12, (vu32)(vf32)v11[u] + splat_u32(0x800000));
        LET(1, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v14, (vu32)(vf32)v11[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v15, (vi32)v14[u] >> 23);
        LET(1, vf32, v16, CONVERT(v15[u], vf32));
        LET(1, vf32, v17, v16[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v18, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v19, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v20, select_f32(v18[u], v19[u], (vf32)v11[u]));
            LET(1, vu32, v21, (vu32)v20[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v22, (vi32)v21[u] >> 23);
            LET(1, vf32, v23, CONVERT(v22[u], vf32));
            LET(1, vf32, v24, v23[u] - splat_f32(24.0f));
            LET(1, vf32, v25, select_f32(v18[u], v24[u], v23[u]));
            EACH(1, v17[u] = select_f32(v13[u], v25[u], v17[u]));
        }
        LET(1, vf32, v26, v17[u] * splat_f32(0.69314575f));
        LET(1, vu32, v27, (vu32)v15[u] << 23);
        LET(1, vu32, v28, (vu32)(vf32)v11[u] - v27[u]);
        LET(1, vf32, v29, (vf32)v28[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v30, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v31, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v32, select_f32(v30[u], v31[u], (vf32)v11[u]));
            LET(1, vu32, v33, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v34, (vi32)v33[u] >> 23);
            LET(1, vu32, v35, (vu32)v34[u] << 23);
            LET(1, vu32, v36, (vu32)v32[u] - v35[u]);
            EACH(1, v29[u] = select_f32(v13[u], (vf32)v36[u], v29[u]));
        }
        LET(1, vf32, v37, v29[u] - splat_f32(1.0f));
        LET(1, vf32, v38, v29[u] + splat_f32(1.0f));
        LET(1, vf32, v39, splat_f32(1.0f) / v38[u]);
        LET(1, vf32, v40, v37[u] * v39[u]);
        LET(1, vf32, v41, v40[u] + v40[u]);
        LET(1, vf32, v42, v26[u] + v41[u]);
        LET(1, vf32, v43, v40[u] * v40[u]);
        LET(1, vf32, v44, v43[u] * v40[u]);
        LET(1, vf32, v45, v44[u] * splat_f32(0.6666667f));
        LET(1, vf32, v46, v42[u] + v45[u]);
        LET(1, vf32, v47, fma_f32(splat_f32(0.23419517f), v43[u], splat_f32(0.28547093f)));
        LET(1, vf32, v48, fma_f32(v47[u], v43[u], splat_f32(0.40000153f)));
        LET(1, vf32, v49, fma_f32(v48[u], v43[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v50, -v40[u]);
        LET(1, vf32, v51, fma_f32(v40[u], splat_f32(-2.0f), v37[u]));
        LET(1, vf32, v52, fma_f32(v50[u], v37[u], v51[u]));
        LET(1, vf32, v53, v52[u] * v39[u]);
        LET(1, vf32, v54, fma_f32(v43[u], v43[u], v43[u]));
        LET(1, vf32, v55, fma_f32(v53[u], v54[u], v53[u]));
        LET(1, vf32, v56, -v43[u]);
        LET(1, vf32, v57, fma_f32(v40[u], v40[u], v56[u]));
        LET(1, vf32, v58, -v44[u]);
        LET(1, vf32, v59, fma_f32(v43[u], v40[u], v58[u]));
        LET(1, vf32, v60, fma_f32(v57[u], v40[u], v59[u]));
        LET(1, vf32, v61, -v45[u]);
        LET(1, vf32, v62, fma_f32(v44[u], splat_f32(0.6666667f), v61[u]));
        LET(1, vf32, v63, fma_f32(v60[u], splat_f32(0.6666667f), v62[u]));
        LET(1, vf32, v64, fma_f32(v55[u], splat_f32(2.0f), v63[u]));
        LET(1, vf32, v65, fma_f32(v17[u], splat_f32(1.4286068e-06f), v64[u]));
        LET(1, vf32, v66, v42[u] - v26[u]);
        LET(1, vf32, v67, v41[u] - v66[u]);
        LET(1, vf32, v68, v46[u] - v42[u]);
        LET(1, vf32, v69, v45[u] - v68[u]);
        LET(1, vf32, v70, v67[u] + v69[u]);
        LET(1, vf32, v71, v65[u] + v70[u]);
        LET(1, vf32, v72, fma_f32(v44[u], v49[u], v71[u]));
        LET(1, vf32, v73, v46[u] + v72[u]);
        LET(1, vf32, v74, v73[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v75, CONVERT(splat_f32(0.0f) < (vf32)v11[u], vbool));
            LET(1, vbool, v76, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v77, select_f32(v76[u], v73[u], (vf32)v11[u]));
            LET(1, vbool, v78, CONVERT((vf32)v11[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v79, select_f32(v78[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v80, select_f32(v75[u], v77[u], v79[u]));
            EACH(1, v74[u] = select_f32(v13[u], v80[u], v74[u]));
        }
        LET(1, vf32, v81, v74[u] * in0[u]);
        LET(1, vu32, v82, (vu32)v81[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v83, CONVERT((vf32)v82[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v84, ~v83[u]);
        LET(1, vf32, v85, fma_f32(v81[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v86, v85[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v87, fma_f32(v86[u], splat_f32(-0.69314575f), v81[u]));
        LET(1, vf32, v88, fma_f32(v86[u], splat_f32(-1.4286068e-06f), v87[u]));
        LET(1, vf32, v89, v73[u] - v46[u]);
        LET(1, vf32, v90, v72[u] - v89[u]);
        LET(1, vf32, v91, -v81[u]);
        LET(1, vf32, v92, fma_f32(v74[u], in0[u], v91[u]));
        LET(1, vf32, v93, fma_f32(v90[u], in0[u], v92[u]));
        LET(1, vf32, v94, v88[u] + v93[u]);
        LET(1, vf32, v95, fma_f32(splat_f32(0.0013870646f), v94[u], splat_f32(0.008366259f)));
        LET(1, vf32, v96, fma_f32(v95[u], v94[u], splat_f32(0.041667435f)));
        LET(1, vf32, v97, fma_f32(v96[u], v94[u], splat_f32(0.16666546f)));
        LET(1, vf32, v98, fma_f32(v97[u], v94[u], splat_f32(0.49999997f)));
        LET(1, vf32, v99, fma_f32(v98[u], v94[u], splat_f32(1.0f)));
        LET(1, vf32, v100, fma_f32(v99[u], v94[u], splat_f32(1.0f)));
        LET(1, vu32, v101, (vu32)v85[u] << 23);
        LET(1, vu32, v102, (vu32)v100[u] + v101[u]);
        LET(1, vf32, v103, (vf32)v102[u]);
        if (__builtin_expect(any(v84[0]), 0)) {
            EACH(1, v103[u] = select_f32(v84[u], rare_258e2a69a350(v81[u], v93[u]), v103[u]));
        }
        LET(1, vbool, v104, CONVERT(v103[u] != v103[u], vbool));
        LET(1, vbool, v105, v10[u] | v104[u]);
        LET(1, vf32, v106, v103[u]);
        if (__builtin_expect(any(v105[0]), 0)) {
            EACH(1, v106[u] = select_f32(v105[u], rare_ffe0de6ba48c(in0[u], v3[u], v103[u]), v106[u]));
        }
        LET(1, vf32, v107, v106[u]);
        if (__builtin_expect(any(v8[0]), 0)) {
            LET(1, vbool, v108, CONVERT(in0[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v109, v4[u] * v3[u]);
            LET(1, vbool, v110, CONVERT(v3[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v111, sqrt_f32(v3[u]));
            LET(1, vf32, v112, v111[u] + splat_f32(0.0f));
            LET(1, vf32, v113, select_f32(v110[u], splat_f32(__builtin_inf()), v112[u]));
            LET(1, vf32, v114, select_f32(v108[u], v109[u], v113[u]));
            EACH(1, v107[u] = select_f32(v8[u], v114[u], v107[u]));
        }
        EACH(1, v5[u] = select_f32(v1[u], v107[u], v5[u]));
    }
    EACH(1, out0[u] = v5[u]);
}


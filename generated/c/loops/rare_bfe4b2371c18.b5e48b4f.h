#ifndef rare_bfe4b2371c18
#define rare_bfe4b2371c18 rare_bfe4b2371c18
OUTLINE vf32 rare_bfe4b2371c18(vf32 x0, vf32 x1, vf32 x2) {
    LET(1, vu32, v1, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v3, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v4, select_f32(v2[u], v3[u], x0));
    LET(1, vu32, v5, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v5[u], vbool));
    LET(1, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(1.0f));
    LET(1, vu32, v12, (vu32)(vf32)v10[u] + v11[u]);
    LET(1, vu32, v13, v12[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(1.0f));
    LET(1, vu32, v15, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vu32, v16, (vu32)x0 ^ (vu32)(vf32)v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], (vf32)v17[u], x0));
    LET(1, vf32, v19, v18[u] * x1);
    LET(1, vu32, v20, v12[u] >> 23);
    LET(1, vu32, v21, v20[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v22, (vf32)v21[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v23, v22[u] - splat_f32(24.0f));
    LET(1, vf32, v24, select_f32(v2[u], v23[u], v22[u]));
    LET(1, vf32, v25, select_f32(v9[u], v24[u], splat_f32(0.0f)));
    LET(1, vf32, v26, v25[u] + x2);
    LET(1, vf32, v27, larger_f32(v26[u], splat_f32(-252.0f)));
    LET(1, vf32, v28, smaller_f32(v27[u], splat_f32(252.0f)));
    LET(1, vf32, v29, fma_f32(v28[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v30, v29[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v31, v30[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v32, (vu32)v31[u] << 23);
    LET(1, vf32, v33, v19[u] * (vf32)v32[u]);
    LET(1, vf32, v34, v28[u] - v30[u]);
    LET(1, vf32, v35, v34[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v36, (vu32)v35[u] << 23);
    LET(1, vf32, v37, v33[u] * (vf32)v36[u]);
    return v37[0];
}
#endif


#ifndef rare_1100f0715d9c
#define rare_1100f0715d9c rare_1100f0715d9c
OUTLINE vf32 rare_1100f0715d9c(vf32 x0, vf32 x1, vf32 x2) {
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
    LET(1, vu32, v11, (vu32)(vf32)v10[u] - (vu32)splat_f32(1.0f));
    LET(1, vi32, v12, (vi32)v11[u] >> 23);
    LET(1, vu32, v13, (vu32)v12[u] << 23);
    LET(1, vu32, v14, (vu32)(vf32)v10[u] - v13[u]);
    LET(1, vu32, v15, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vu32, v16, (vu32)x0 ^ (vu32)(vf32)v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v14[u] | v16[u]);
    LET(1, vf32, v18, select_f32(v9[u], (vf32)v17[u], x0));
    LET(1, vf32, v19, v18[u] * x1);
    LET(1, vf32, v20, CONVERT(v12[u], vf32));
    LET(1, vf32, v21, v20[u] - splat_f32(24.0f));
    LET(1, vf32, v22, select_f32(v2[u], v21[u], v20[u]));
    LET(1, vf32, v23, select_f32(v9[u], v22[u], splat_f32(0.0f)));
    LET(1, vf32, v24, v23[u] + x2);
    LET(1, vf32, v25, larger_f32(v24[u], splat_f32(-252.0f)));
    LET(1, vf32, v26, smaller_f32(v25[u], splat_f32(252.0f)));
    LET(1, vf32, v27, fma_f32(v26[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v28, v27[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v29, v28[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v30, (vu32)v29[u] << 23);
    LET(1, vf32, v31, v19[u] * (vf32)v30[u]);
    LET(1, vf32, v32, v26[u] - v28[u]);
    LET(1, vf32, v33, v32[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v34, (vu32)v33[u] << 23);
    LET(1, vf32, v35, v31[u] * (vf32)v34[u]);
    return v35[0];
}
#endif


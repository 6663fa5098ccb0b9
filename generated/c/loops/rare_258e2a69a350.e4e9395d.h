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


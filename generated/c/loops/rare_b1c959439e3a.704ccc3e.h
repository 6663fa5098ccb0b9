#ifndef rare_b1c959439e3a
#define rare_b1c959439e3a rare_b1c959439e3a
OUTLINE vf32 rare_b1c959439e3a(vf32 x0) {
    LET(1, vf32, v1, larger_f32(splat_f32(-129.9651f), x0));
    LET(1, vf32, v2, smaller_f32(splat_f32(129.9651f), v1[u]));
    LET(1, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v4, v3[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(1, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(1, vf32, v7, fma_f32(splat_f32(0.0013870646f), v6[u], splat_f32(0.008366259f)));
    LET(1, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(0.041667435f)));
    LET(1, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(0.16666546f)));
    LET(1, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(0.49999997f)));
    LET(1, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(1.0f)));
    LET(1, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(1.0f)));
    LET(1, vf32, v13, larger_f32(v4[u], splat_f32(-252.0f)));
    LET(1, vf32, v14, smaller_f32(v13[u], splat_f32(252.0f)));
    LET(1, vf32, v15, fma_f32(v14[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v16, v15[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v17, v16[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v18, (vu32)v17[u] << 23);
    LET(1, vf32, v19, v12[u] * (vf32)v18[u]);
    LET(1, vf32, v20, v14[u] - v16[u]);
    LET(1, vf32, v21, v20[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v22, (vu32)v21[u] << 23);
    LET(1, vf32, v23, v19[u] * (vf32)v22[u]);
    return v23[0];
}
#endif


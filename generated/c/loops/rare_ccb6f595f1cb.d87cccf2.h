#if NF_HALF != 1
#ifndef rare_ccb6f595f1cb
#define rare_ccb6f595f1cb rare_ccb6f595f1cb
OUTLINE vf32 rare_ccb6f595f1cb(vf32 x0) {
    LET(1, vbool, v1, CONVERT(splat_f32(0.0f) < x0, vbool));
    LET(1, vbool, v2, CONVERT(x0 < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x0 < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v4, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v5, select_f32(v3[u], v4[u], x0));
    LET(1, vu32, v6, (vu32)v5[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v7, (vi32)v6[u] >> 23);
    LET(1, vf32, v8, CONVERT(v7[u], vf32));
    LET(1, vf32, v9, v8[u] - splat_f32(24.0f));
    LET(1, vf32, v10, select_f32(v3[u], v9[u], v8[u]));
    LET(1, vu32, v11, (vu32)v7[u] << 23);
    LET(1, vu32, v12, (vu32)v5[u] - v11[u]);
    LET(1, vf32, v13, (vf32)v12[u] - splat_f32(1.0f));
    LET(1, vf32, v14, v13[u] + splat_f32(2.0f));
    LET(1, vf32, v15, v13[u] / v14[u]);
    LET(1, vf32, v16, v15[u] * v15[u]);
    LET(1, vf32, v17, fma_f32(splat_f32(0.29870918f), v16[u], splat_f32(0.3997758f)));
    LET(1, vf32, v18, fma_f32(v17[u], v16[u], splat_f32(0.66666776f)));
    LET(1, vf32, v19, -v13[u]);
    LET(1, vf32, v20, fma_f32(v16[u], v18[u], v19[u]));
    LET(1, vf32, v21, fma_f32(v15[u], v20[u], v13[u]));
    LET(1, vf32, v22, fma_f32(v10[u], splat_f32(0.6931472f), v21[u]));
    LET(1, vf32, v23, select_f32(v2[u], v22[u], x0));
    LET(1, vbool, v24, CONVERT(x0 == splat_f32(0.0f), vbool));
    LET(1, vf32, v25, select_f32(v24[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
    LET(1, vf32, v26, select_f32(v1[u], v23[u], v25[u]));
    return v26[0];
}
#endif


#if NF_HALF != 2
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


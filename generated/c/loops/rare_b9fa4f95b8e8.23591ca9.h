#ifndef rare_b9fa4f95b8e8
#define rare_b9fa4f95b8e8 rare_b9fa4f95b8e8
OUTLINE vf32 rare_b9fa4f95b8e8(vf32 x0, vf32 x1, vf32 x2, vf32 x3, vf32 x4) {
    LET(1, vu32, v1, (vu32)x0 & splat_u32(0x7fffffff));
    LET(1, vbool, v2, CONVERT((vf32)v1[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x1 != splat_f32(0.0f), vbool));
    LET(1, vbool, v4, v2[u] & v3[u]);
    LET(1, vu32, v5, (vu32)x1 & splat_u32(0x7fffffff));
    LET(1, vbool, v6, CONVERT((vf32)v5[u] == splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v7, x0 * x1);
    LET(1, vbool, v8, CONVERT(v7[u] < splat_f32(0.0f), vbool));
    LET(1, vbool, v9, v6[u] & v8[u]);
    LET(1, vu32, v10, (vu32)x2 & splat_u32(0x7fffffff));
    LET(1, vbool, v11, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vu32, v12, (vu32)x3 & splat_u32(0x7fffffff));
    LET(1, vbool, v13, CONVERT((vf32)v12[u] < splat_f32(8.388608e+06f), vbool));
    LET(1, vf32, v14, x2 / x1);
    LET(1, vf32, v15, floor_f32(v14[u]));
    LET(1, vf32, v16, x3 + v15[u]);
    LET(1, vf32, v17, select_f32(v13[u], x4, v16[u]));
    LET(1, vf32, v18, select_f32(v11[u], v17[u], x3));
    LET(1, vf32, v19, select_f32(v9[u], splat_f32(-1.0f), v18[u]));
    LET(1, vf32, v20, select_f32(v4[u], splat_f32(__builtin_nan("")), v19[u]));
    return v20[0];
}
#endif


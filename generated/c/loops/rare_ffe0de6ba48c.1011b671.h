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


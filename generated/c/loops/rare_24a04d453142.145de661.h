#ifndef rare_24a04d453142
#define rare_24a04d453142 rare_24a04d453142
OUTLINE vbool rare_24a04d453142(vf64 x0, vf64 x1, vf64 x2, vf64 x3, vf64 x4) {
    LET(1, vf64, v1, x0 * x1);
    LET(1, vf64, v2, x1 - x3);
    LET(1, vf64, v3, x2 * v2[u]);
    LET(1, vf64, v4, x4 * x3);
    LET(1, vf64, v5, v3[u] + v4[u]);
    LET(1, vf64, v6, v1[u] - v5[u]);
    LET(1, vf64, v7, -v1[u]);
    LET(1, vf64, v8, fma_f64(x0, x1, v7[u]));
    LET(1, vu64, v9, (vu64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vu64, v10, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v11, CONVERT((vf64)v9[u] < (vf64)v10[u], vbool));
    LET(1, vf64, v12, -v3[u]);
    LET(1, vf64, v13, fma_f64(x2, v2[u], v12[u]));
    LET(1, vf64, v14, -v4[u]);
    LET(1, vf64, v15, fma_f64(x4, x3, v14[u]));
    LET(1, vf64, v16, select_f64(v11[u], v13[u], v15[u]));
    LET(1, vf64, v17, v8[u] - v16[u]);
    LET(1, vf64, v18, select_f64(v11[u], v15[u], v13[u]));
    LET(1, vf64, v19, v17[u] - v18[u]);
    LET(1, vf64, v20, v5[u] - v3[u]);
    LET(1, vf64, v21, v5[u] - v20[u]);
    LET(1, vf64, v22, v3[u] - v21[u]);
    LET(1, vf64, v23, v4[u] - v20[u]);
    LET(1, vf64, v24, v22[u] + v23[u]);
    LET(1, vf64, v25, v19[u] - v24[u]);
    LET(1, vf64, v26, v6[u] + v25[u]);
    LET(1, vbool, v27, CONVERT(v26[u] < splat_f64(0.0), vbool));
    return v27[0];
}
#endif


#ifndef rare_d1d770c909a9
#define rare_d1d770c909a9 rare_d1d770c909a9
OUTLINE vf64 rare_d1d770c909a9(vf64 x0, vf64 x1) {
    LET(1, vf64, v1, rint_f64(x1));
    LET(1, vf64, v2, x1 - v1[u]);
    LET(1, vu64, v3, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v4, CONVERT((vf64)v3[u] < splat_f64(0.25), vbool));
    LET(1, vu64, v5, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vu64, v6, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vf64, v7, splat_f64(0.5) - (vf64)v6[u]);
    LET(1, vf64, v8, smaller_f64((vf64)v5[u], v7[u]));
    LET(1, vf64, v9, v8[u] * splat_f64(3.141592653589793));
    LET(1, vf64, v10, v9[u] * v9[u]);
    LET(1, vf64, v11, fma_f64(splat_f64(1.3058836588248353e-06), v10[u], splat_f64(-0.00040221216691804925)));
    LET(1, vf64, v12, fma_f64(v11[u], v10[u], splat_f64(0.027450980392156862)));
    LET(1, vf64, v13, fma_f64(v12[u], v10[u], splat_f64(-0.47058823529411764)));
    LET(1, vf64, v14, fma_f64(v13[u], v10[u], splat_f64(1.0)));
    LET(1, vf64, v15, fma_f64(splat_f64(2.901963686277412e-08), v10[u], splat_f64(-2.8729440494146376e-05)));
    LET(1, vf64, v16, fma_f64(v15[u], v10[u], splat_f64(0.00392156862745098)));
    LET(1, vf64, v17, fma_f64(v16[u], v10[u], splat_f64(-0.13725490196078433)));
    LET(1, vf64, v18, splat_f64(0.6) * splat_f64(0.0));
    LET(1, vf64, v19, fma_f64(v9[u], v17[u], v18[u]));
    LET(1, vf64, v20, fma_f64(v10[u], v19[u], splat_f64(0.0)));
    LET(1, vf64, v21, v9[u] + v20[u]);
    LET(1, vf64, v22, select_f64(v4[u], v14[u], v21[u]));
    LET(1, vu64, v23, (vu64)v2[u] & splat_u64(0x8000000000000000));
    LET(1, vu64, v24, (vu64)v22[u] ^ v23[u]);
    LET(1, vf64, v25, (vf64)v24[u] * splat_f64(3.141592653589793));
    LET(1, vf64, v26, select_f64(v4[u], v21[u], v14[u]));
    LET(1, vf64, v27, v25[u] / v26[u]);
    LET(1, vf64, v28, -v27[u]);
    LET(1, vf64, v29, x0 + v28[u]);
    return v29[0];
}
#endif


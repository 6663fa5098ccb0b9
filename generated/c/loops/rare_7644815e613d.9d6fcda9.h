#ifndef rare_7644815e613d
#define rare_7644815e613d rare_7644815e613d
OUTLINE vf64 rare_7644815e613d(vf64 x0) {
    LET(1, vbool, v1, CONVERT(splat_f64(0.0) < x0, vbool));
    LET(1, vbool, v2, CONVERT(x0 < splat_f64(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x0 < splat_f64(2.2250738585072014e-308), vbool));
    LET(1, vf64, v4, x0 * splat_f64(9007199254740992.0));
    LET(1, vf64, v5, select_f64(v3[u], v4[u], x0));
    LET(1, vu64, v6, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(1, vu64, v7, (vu64)v5[u] + v6[u]);
    LET(1, vu64, v8, v7[u] >> 52);
    LET(1, vu64, v9, v8[u] | (vu64)splat_f64(4503599627370496.0));
    LET(1, vf64, v10, (vf64)v9[u] - splat_f64(4503599627371519.0));
    LET(1, vf64, v11, v10[u] - splat_f64(53.0));
    LET(1, vf64, v12, select_f64(v3[u], v11[u], v10[u]));
    LET(1, vu64, v13, v7[u] & splat_u64(0xfffffffffffff));
    LET(1, vu64, v14, v13[u] + (vu64)splat_f64(0.7071067811865476));
    LET(1, vf64, v15, (vf64)v14[u] - splat_f64(1.0));
    LET(1, vf64, v16, v15[u] + splat_f64(2.0));
    LET(1, vf64, v17, v15[u] / v16[u]);
    LET(1, vf64, v18, v17[u] * v17[u]);
    LET(1, vf64, v19, fma_f64(splat_f64(0.147957394625273), v18[u], splat_f64(0.1531407529925017)));
    LET(1, vf64, v20, fma_f64(v19[u], v18[u], splat_f64(0.18183563177850418)));
    LET(1, vf64, v21, fma_f64(v20[u], v18[u], splat_f64(0.22222198599798693)));
    LET(1, vf64, v22, fma_f64(v21[u], v18[u], splat_f64(0.2857142874206733)));
    LET(1, vf64, v23, fma_f64(v22[u], v18[u], splat_f64(0.39999999999416536)));
    LET(1, vf64, v24, fma_f64(v23[u], v18[u], splat_f64(0.6666666666666734)));
    LET(1, vf64, v25, -v15[u]);
    LET(1, vf64, v26, fma_f64(v18[u], v24[u], v25[u]));
    LET(1, vf64, v27, fma_f64(v17[u], v26[u], v15[u]));
    LET(1, vf64, v28, fma_f64(v12[u], splat_f64(0.6931471805599453), v27[u]));
    LET(1, vf64, v29, select_f64(v2[u], v28[u], x0));
    LET(1, vbool, v30, CONVERT(x0 == splat_f64(0.0), vbool));
    LET(1, vf64, v31, select_f64(v30[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
    LET(1, vf64, v32, select_f64(v1[u], v29[u], v31[u]));
    return v32[0];
}
#endif


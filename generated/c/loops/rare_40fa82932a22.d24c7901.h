#ifndef rare_3a7b188ecc2a
#define rare_3a7b188ecc2a rare_3a7b188ecc2a
OUTLINE vf64 rare_3a7b188ecc2a(vf64 x0, vf64 x1) {
    LET(1, vf64, v1, larger_f64(splat_f64(-1061.5549070275563), x0));
    LET(1, vf64, v2, smaller_f64(splat_f64(1061.5549070275563), v1[u]));
    LET(1, vf64, v3, fma_f64(v2[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(1, vf64, v4, v3[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v5, fma_f64(v4[u], splat_f64(-0.6931471805598903), v2[u]));
    LET(1, vf64, v6, fma_f64(v4[u], splat_f64(-5.497923018708371e-14), v5[u]));
    LET(1, vu64, v7, (vu64)x0 & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v8, CONVERT((vf64)v7[u] < splat_f64(1061.5549070275563), vbool));
    LET(1, vf64, v9, select_f64(v8[u], x1, splat_f64(0.0)));
    LET(1, vf64, v10, v6[u] + v9[u]);
    LET(1, vf64, v11, fma_f64(splat_f64(2.5063253016614772e-08), v10[u], splat_f64(2.762592508191306e-07)));
    LET(1, vf64, v12, fma_f64(v11[u], v10[u], splat_f64(2.7557372217298412e-06)));
    LET(1, vf64, v13, fma_f64(v12[u], v10[u], splat_f64(2.480150552297443e-05)));
    LET(1, vf64, v14, fma_f64(v13[u], v10[u], splat_f64(0.00019841269766863987)));
    LET(1, vf64, v15, fma_f64(v14[u], v10[u], splat_f64(0.001388888893145565)));
    LET(1, vf64, v16, fma_f64(v15[u], v10[u], splat_f64(0.00833333333336186)));
    LET(1, vf64, v17, fma_f64(v16[u], v10[u], splat_f64(0.04166666666657612)));
    LET(1, vf64, v18, fma_f64(v17[u], v10[u], splat_f64(0.16666666666666646)));
    LET(1, vf64, v19, fma_f64(v18[u], v10[u], splat_f64(0.5000000000000006)));
    LET(1, vf64, v20, fma_f64(v19[u], v10[u], splat_f64(1.0)));
    LET(1, vf64, v21, fma_f64(v20[u], v10[u], splat_f64(1.0)));
    LET(1, vf64, v22, larger_f64(v4[u], splat_f64(-2044.0)));
    LET(1, vf64, v23, smaller_f64(v22[u], splat_f64(2044.0)));
    LET(1, vf64, v24, fma_f64(v23[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
    LET(1, vf64, v25, v24[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v26, v25[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v27, (vu64)v26[u] << 52);
    LET(1, vf64, v28, v21[u] * (vf64)v27[u]);
    LET(1, vf64, v29, v23[u] - v25[u]);
    LET(1, vf64, v30, v29[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v31, (vu64)v30[u] << 52);
    LET(1, vf64, v32, v28[u] * (vf64)v31[u]);
    return v32[0];
}
#endif

#ifndef rare_40fa82932a22
#define rare_40fa82932a22 rare_40fa82932a22
OUTLINE vf64 rare_40fa82932a22(vf64 x0, vf64 x1, vf64 x2) {
    LET(1, vbool, v1, CONVERT(x0 == splat_f64(0.0), vbool));
    LET(1, vbool, v2, CONVERT(x1 == splat_f64(1.0), vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    LET(1, vbool, v4, CONVERT(x1 == splat_f64(-1.0), vbool));
    LET(1, vu64, v5, (vu64)x0 & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v6, CONVERT((vf64)v5[u] == splat_f64(__builtin_inf()), vbool));
    LET(1, vbool, v7, v4[u] & v6[u]);
    LET(1, vbool, v8, v3[u] | v7[u]);
    LET(1, vbool, v9, CONVERT(x1 < splat_f64(0.0), vbool));
    LET(1, vu64, v10, (vu64)x1 & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v11, CONVERT((vf64)v10[u] < splat_f64(__builtin_inf()), vbool));
    LET(1, vbool, v12, v9[u] & v11[u]);
    LET(1, vf64, v13, rint_f64(x0));
    LET(1, vbool, v14, CONVERT(v13[u] == x0, vbool));
    LET(1, vbool, v15, ~v14[u]);
    LET(1, vbool, v16, v12[u] & v15[u]);
    LET(1, vf64, v17, x0 * splat_f64(0.5));
    LET(1, vf64, v18, rint_f64(v17[u]));
    LET(1, vf64, v19, x0 * splat_f64(0.5));
    LET(1, vbool, v20, CONVERT(v18[u] != v19[u], vbool));
    LET(1, vbool, v21, v14[u] & v20[u]);
    LET(1, vbool, v22, CONVERT((vi64)x1 < splat_i64(0), vbool));
    LET(1, vbool, v23, v21[u] & v22[u]);
    LET(1, vf64, v24, -x2);
    LET(1, vf64, v25, select_f64(v23[u], v24[u], x2));
    LET(1, vf64, v26, select_f64(v16[u], splat_f64(__builtin_nan("")), v25[u]));
    LET(1, vf64, v27, select_f64(v8[u], splat_f64(1.0), v26[u]));
    return v27[0];
}
#endif


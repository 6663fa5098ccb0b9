#ifndef rare_1895002641b1
#define rare_1895002641b1 rare_1895002641b1
OUTLINE vf64 rare_1895002641b1(vf64 x0) {
    LET(1, vf64, v1, larger_f64(splat_f64(-1061.5549070275563), x0));
    LET(1, vf64, v2, smaller_f64(splat_f64(1061.5549070275563), v1[u]));
    LET(1, vf64, v3, fma_f64(v2[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(1, vf64, v4, v3[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v5, fma_f64(v4[u], splat_f64(-0.6931471805598903), v2[u]));
    LET(1, vf64, v6, fma_f64(v4[u], splat_f64(-5.497923018708371e-14), v5[u]));
    LET(1, vf64, v7, fma_f64(splat_f64(2.5063253016614772e-08), v6[u], splat_f64(2.762592508191306e-07)));
    LET(1, vf64, v8, fma_f64(v7[u], v6[u], splat_f64(2.7557372217298412e-06)));
    LET(1, vf64, v9, fma_f64(v8[u], v6[u], splat_f64(2.480150552297443e-05)));
    LET(1, vf64, v10, fma_f64(v9[u], v6[u], splat_f64(0.00019841269766863987)));
    LET(1, vf64, v11, fma_f64(v10[u], v6[u], splat_f64(0.001388888893145565)));
    LET(1, vf64, v12, fma_f64(v11[u], v6[u], splat_f64(0.00833333333336186)));
    LET(1, vf64, v13, fma_f64(v12[u], v6[u], splat_f64(0.04166666666657612)));
    LET(1, vf64, v14, fma_f64(v13[u], v6[u], splat_f64(0.16666666666666646)));
    LET(1, vf64, v15, fma_f64(v14[u], v6[u], splat_f64(0.5000000000000006)));
    LET(1, vf64, v16, fma_f64(v15[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v17, fma_f64(v16[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v18, larger_f64(v4[u], splat_f64(-2044.0)));
    LET(1, vf64, v19, smaller_f64(v18[u], splat_f64(2044.0)));
    LET(1, vf64, v20, fma_f64(v19[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
    LET(1, vf64, v21, v20[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v22, v21[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v23, (vu64)v22[u] << 52);
    LET(1, vf64, v24, v17[u] * (vf64)v23[u]);
    LET(1, vf64, v25, v19[u] - v21[u]);
    LET(1, vf64, v26, v25[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v27, (vu64)v26[u] << 52);
    LET(1, vf64, v28, v24[u] * (vf64)v27[u]);
    return v28[0];
}
#endif


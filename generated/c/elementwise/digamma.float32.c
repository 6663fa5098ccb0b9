/* digamma(float32, False) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_d1d770c909a9.69a4355d.h"
INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_x[u]));
    LET(2, vbool, v2, CONVERT(v1[u] < splat_f64(0.0), vbool));
    LET(2, vbool, v3, CONVERT(v1[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v4, splat_f64(1.0) - v1[u]);
    LET(2, vf64, v5, select_f64(v3[u], v4[u], v1[u]));
    LET(2, vbool, v6, CONVERT(splat_f64(3.0) <= v5[u], vbool));
    LET(2, vu64, v7, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vu64, v8, (vu64)v5[u] + v7[u]);
    LET(2, vu64, v9, v8[u] >> 52);
    LET(2, vu64, v10, v9[u] | (vu64)splat_f64(4503599627370496.0));
    LET(2, vf64, v11, (vf64)v10[u] - splat_f64(4503599627371519.0));
    LET(2, vu64, v12, v8[u] & splat_u64(0xfffffffffffff));
    LET(2, vu64, v13, v12[u] + (vu64)splat_f64(0.7071067811865476));
    LET(2, vf64, v14, (vf64)v13[u] - splat_f64(1.0));
    LET(2, vf64, v15, v14[u] + splat_f64(2.0));
    LET(2, vf64, v16, v14[u] / v15[u]);
    LET(2, vf64, v17, v16[u] * v16[u]);
    LET(2, vf64, v18, fma_f64(splat_f64(0.147957394625273), v17[u], splat_f64(0.1531407529925017)));
    LET(2, vf64, v19, fma_f64(v18[u], v17[u], splat_f64(0.18183563177850418)));
    LET(2, vf64, v20, fma_f64(v19[u], v17[u], splat_f64(0.22222198599798693)));
    LET(2, vf64, v21, fma_f64(v20[u], v17[u], splat_f64(0.2857142874206733)));
    LET(2, vf64, v22, fma_f64(v21[u], v17[u], splat_f64(0.39999999999416536)));
    LET(2, vf64, v23, fma_f64(v22[u], v17[u], splat_f64(0.6666666666666734)));
    LET(2, vf64, v24, -v14[u]);
    LET(2, vf64, v25, fma_f64(v17[u], v23[u], v24[u]));
    LET(2, vf64, v26, fma_f64(v16[u], v25[u], v14[u]));
    LET(2, vf64, v27, fma_f64(v11[u], splat_f64(0.6931471805599453), v26[u]));
    LET(2, vbool, v28, CONVERT(v5[u] < splat_f64(1.0), vbool));
    LET(2, vbool, v29, CONVERT(v5[u] < splat_f64(2.0), vbool));
    LET(2, vf64, v30, select_f64(v29[u], splat_f64(0.0), splat_f64(1.0)));
    LET(2, vf64, v31, select_f64(v28[u], splat_f64(-1.0), v30[u]));
    LET(2, vf64, v32, splat_f64(1.5) + v31[u]);
    LET(2, vf64, v33, v5[u] - v32[u]);
    LET(2, vf64, v34, v33[u] * v33[u]);
    LET(2, vf64, v35, fma_f64(splat_f64(0.0003900080988552241), v34[u], splat_f64(-0.00028729760168767294)));
    LET(2, vf64, v36, fma_f64(v35[u], v34[u], splat_f64(0.0005586463478742763)));
    LET(2, vf64, v37, fma_f64(v36[u], v34[u], splat_f64(0.0006098052211699899)));
    LET(2, vf64, v38, fma_f64(v37[u], v34[u], splat_f64(0.0015807860826898145)));
    LET(2, vf64, v39, fma_f64(v38[u], v34[u], splat_f64(0.003515703874998167)));
    LET(2, vf64, v40, fma_f64(v39[u], v34[u], splat_f64(0.007927234703934973)));
    LET(2, vf64, v41, fma_f64(v40[u], v34[u], splat_f64(0.01790723655480481)));
    LET(2, vf64, v42, fma_f64(v41[u], v34[u], splat_f64(0.04076083431994469)));
    LET(2, vf64, v43, fma_f64(v42[u], v34[u], splat_f64(0.0949887244466246)));
    LET(2, vf64, v44, fma_f64(splat_f64(-0.00014910686026396806), v34[u], splat_f64(-0.00018078518263728242)));
    LET(2, vf64, v45, fma_f64(v44[u], v34[u], splat_f64(-0.00046703972532609393)));
    LET(2, vf64, v46, fma_f64(v45[u], v34[u], splat_f64(-0.001041969434824833)));
    LET(2, vf64, v47, fma_f64(v46[u], v34[u], splat_f64(-0.0023445215097187156)));
    LET(2, vf64, v48, fma_f64(v47[u], v34[u], splat_f64(-0.0052800441810510815)));
    LET(2, vf64, v49, fma_f64(v48[u], v34[u], splat_f64(-0.011908212884654386)));
    LET(2, vf64, v50, fma_f64(v49[u], v34[u], splat_f64(-0.0269757969452865)));
    LET(2, vf64, v51, fma_f64(v50[u], v34[u], splat_f64(-0.06192213326951531)));
    LET(2, vf64, v52, fma_f64(v51[u], v34[u], splat_f64(-0.14840492305393493)));
    LET(2, vf64, v53, fma_f64(v43[u], v33[u], v52[u]));
    LET(2, vf64, v54, fma_f64(v53[u], v33[u], splat_f64(0.2405424842408274)));
    LET(2, vf64, v55, fma_f64(v54[u], v33[u], splat_f64(-0.42362742128146047)));
    LET(2, vf64, v56, v33[u] * v55[u]);
    LET(2, vf64, v57, v56[u] + splat_f64(0.9510558760318328));
    LET(2, vf64, v58, v33[u] + splat_f64(0.03836785503163766));
    LET(2, vf64, v59, v57[u] * v58[u]);
    LET(2, vf64, v60, select_f64(v6[u], v27[u], v59[u]));
    LET(2, vf64, v61, larger_f64(splat_f64(0.0), v31[u]));
    LET(2, vf64, v62, v5[u] - v61[u]);
    LET(2, vf64, v63, select_f64(v6[u], v5[u], v62[u]));
    LET(2, vf64, v64, v31[u] / v63[u]);
    LET(2, vf64, v65, v64[u] * v64[u]);
    LET(2, vf64, v66, v65[u] * v65[u]);
    LET(2, vf64, v67, fma_f64(splat_f64(-16.293739860897404), v66[u], splat_f64(-5.777566486011821)));
    LET(2, vf64, v68, fma_f64(v67[u], v66[u], splat_f64(-0.35876865044577316)));
    LET(2, vf64, v69, fma_f64(v68[u], v66[u], splat_f64(-0.02097248021621872)));
    LET(2, vf64, v70, fma_f64(v69[u], v66[u], splat_f64(-0.0041666277345680566)));
    LET(2, vf64, v71, fma_f64(splat_f64(13.997206175223152), v66[u], splat_f64(1.5946675294036725)));
    LET(2, vf64, v72, fma_f64(v71[u], v66[u], splat_f64(0.079593391191176)));
    LET(2, vf64, v73, fma_f64(v72[u], v66[u], splat_f64(0.007573076862768497)));
    LET(2, vf64, v74, fma_f64(v73[u], v66[u], splat_f64(0.003968253631958349)));
    LET(2, vf64, v75, fma_f64(v70[u], v65[u], v74[u]));
    LET(2, vf64, v76, fma_f64(v75[u], v65[u], splat_f64(-0.008333333331863103)));
    LET(2, vf64, v77, fma_f64(v76[u], v65[u], splat_f64(0.08333333333333108)));
    LET(2, vf64, v78, fma_f64(v64[u], v77[u], splat_f64(0.5)));
    LET(2, vf64, v79, v64[u] * v78[u]);
    LET(2, vf64, v80, -v79[u]);
    LET(2, vf64, v81, select_f64(v6[u], v80[u], v64[u]));
    LET(2, vf64, v82, v60[u] + v81[u]);
    LET(2, vf64, v83, v82[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        EACH(2, v83[u] = select_f64(v2[u], rare_d1d770c909a9(v82[u], v1[u]), v83[u]));
    }
    LET(2, vu64, v84, (vu64)v83[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v85, CONVERT((vf64)v84[u] < splat_f64(__builtin_inf()), vbool));
    LET(2, vbool, v86, ~v85[u]);
    LET(2, vu64, v87, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v88, CONVERT((vf64)v87[u] < splat_f64(__builtin_inf()), vbool));
    LET(2, vbool, v89, ~v88[u]);
    LET(2, vbool, v90, v86[u] | v89[u]);
    LET(2, vf64, v91, v83[u]);
    if (__builtin_expect(any(v90[0] | v90[1]), 0)) {
        LET(2, vu64, v92, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v93, CONVERT((vf64)v92[u] < splat_f64(1.0), vbool));
        LET(2, vf64, v94, splat_f64(-1.0) / v1[u]);
        LET(2, vbool, v95, CONVERT(splat_f64(0.0) < v1[u], vbool));
        LET(2, vf64, v96, select_f64(v95[u], v1[u], splat_f64(__builtin_nan(""))));
        LET(2, vf64, v97, select_f64(v93[u], v94[u], v96[u]));
        EACH(2, v91[u] = select_f64(v90[u], v97[u], v91[u]));
    }
    LET(2, vf32, v98, CONVERT(v91[u], vf32));
    EACH(2, out0[u] = v98[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 204,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* lgamma(float32) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_9e5ccffca42d
#define rare_9e5ccffca42d rare_9e5ccffca42d
OUTLINE vf64 rare_9e5ccffca42d(vf64 x0, vf64 x1) {
    LET(1, vf64, v1, rint_f64(x1));
    LET(1, vf64, v2, x1 - v1[u]);
    LET(1, vu64, v3, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vf64, v4, (vf64)v3[u] * splat_f64(3.141592653589793));
    LET(1, vf64, v5, v4[u] * v4[u]);
    LET(1, vf64, v6, v4[u] * v5[u]);
    LET(1, vf64, v7, v5[u] * v5[u]);
    LET(1, vf64, v8, fma_f64(splat_f64(2.7198601327643457e-15), v7[u], splat_f64(1.605893596803033e-10)));
    LET(1, vf64, v9, fma_f64(v8[u], v7[u], splat_f64(2.755731921070342e-06)));
    LET(1, vf64, v10, fma_f64(splat_f64(-7.642878944130214e-13), v7[u], splat_f64(-2.505210681332864e-08)));
    LET(1, vf64, v11, fma_f64(v10[u], v7[u], splat_f64(-0.00019841269841208454)));
    LET(1, vf64, v12, fma_f64(v9[u], v5[u], v11[u]));
    LET(1, vf64, v13, fma_f64(v12[u], v5[u], splat_f64(0.0083333333333332)));
    LET(1, vf64, v14, fma_f64(v13[u], v5[u], splat_f64(-0.16666666666666666)));
    LET(1, vf64, v15, fma_f64(v6[u], v14[u], v4[u]));
    LET(1, vf64, v16, larger_f64(splat_f64(-1.0), v15[u]));
    LET(1, vf64, v17, smaller_f64(splat_f64(1.0), v16[u]));
    LET(1, vf64, v18, -x1);
    LET(1, vf64, v19, v17[u] * v18[u]);
    LET(1, vf64, v20, v19[u] * splat_f64(0.3183098861837907));
    LET(1, vu64, v21, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(1, vu64, v22, (vu64)v20[u] + v21[u]);
    LET(1, vu64, v23, v22[u] >> 52);
    LET(1, vu64, v24, v23[u] | (vu64)splat_f64(4503599627370496.0));
    LET(1, vf64, v25, (vf64)v24[u] - splat_f64(4503599627371519.0));
    LET(1, vf64, v26, v25[u] * splat_f64(0.6931471805598903));
    LET(1, vf64, v27, x0 + v26[u]);
    LET(1, vu64, v28, (vu64)splat_f64(1.0) * splat_u64(2));
    LET(1, vu64, v29, v28[u] - (vu64)v20[u]);
    LET(1, vu64, v30, v22[u] & splat_u64(0xfffffffffffff));
    LET(1, vu64, v31, v30[u] + (vu64)splat_f64(0.7071067811865476));
    LET(1, vf64, v32, (vf64)v31[u] - splat_f64(1.0));
    LET(1, vf64, v33, v32[u] + splat_f64(2.0));
    LET(1, vf64, v34, v32[u] / v33[u]);
    LET(1, vf64, v35, v34[u] * v34[u]);
    LET(1, vf64, v36, fma_f64(splat_f64(0.147957394625273), v35[u], splat_f64(0.1531407529925017)));
    LET(1, vf64, v37, fma_f64(v36[u], v35[u], splat_f64(0.18183563177850418)));
    LET(1, vf64, v38, fma_f64(v37[u], v35[u], splat_f64(0.22222198599798693)));
    LET(1, vf64, v39, fma_f64(v38[u], v35[u], splat_f64(0.2857142874206733)));
    LET(1, vf64, v40, fma_f64(v39[u], v35[u], splat_f64(0.39999999999416536)));
    LET(1, vf64, v41, fma_f64(v40[u], v35[u], splat_f64(0.6666666666666734)));
    LET(1, vf64, v42, -v32[u]);
    LET(1, vf64, v43, fma_f64(v35[u], v41[u], v42[u]));
    LET(1, vf64, v44, fma_f64(v34[u], v43[u], v32[u]));
    LET(1, vf64, v45, fma_f64(splat_f64(0.0), splat_f64(0.6931471805599453), v44[u]));
    LET(1, vf64, v46, fma_f64(v25[u], splat_f64(5.497923018708371e-14), v45[u]));
    LET(1, vf64, v47, v46[u] + splat_f64(0.0));
    LET(1, vf64, v48, fma_f64(splat_f64(0.0), (vf64)v29[u], v47[u]));
    LET(1, vf64, v49, v27[u] + v48[u]);
    LET(1, vf64, v50, -v49[u]);
    return v50[0];
}
#endif

INLINE void step0_body(const vf32 in_x[2], vf32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_x[u]));
    LET(2, vbool, v2, CONVERT(v1[u] < splat_f64(-0.5), vbool));
    LET(2, vf64, v3, -v1[u]);
    LET(2, vf64, v4, select_f64(v2[u], v3[u], v1[u]));
    LET(2, vbool, v5, CONVERT(splat_f64(2.5) < v4[u], vbool));
    LET(2, vf64, v6, v4[u] + splat_f64(6755399441055744.0));
    LET(2, vf64, v7, v6[u] - splat_f64(6755399441055744.0));
    LET(2, vbool, v8, CONVERT(v7[u] == splat_f64(0.0), vbool));
    LET(2, vf64, v9, fma_f64(v4[u], v4[u], v4[u]));
    LET(2, vu64, v10, (vu64)v9[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v11, CONVERT(v7[u] == splat_f64(2.0), vbool));
    LET(2, vf64, v12, select_f64(v11[u], splat_f64(1.0), v4[u]));
    LET(2, vf64, v13, select_f64(v8[u], (vf64)v10[u], v12[u]));
    LET(2, vu64, v14, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(2, vu64, v15, (vu64)v13[u] + v14[u]);
    LET(2, vu64, v16, v15[u] >> 52);
    LET(2, vu64, v17, v16[u] | (vu64)splat_f64(4503599627370496.0));
    LET(2, vf64, v18, (vf64)v17[u] - splat_f64(4503599627371519.0));
    LET(2, vu64, v19, v15[u] & splat_u64(0xfffffffffffff));
    LET(2, vu64, v20, v19[u] + (vu64)splat_f64(0.7071067811865476));
    LET(2, vf64, v21, (vf64)v20[u] - splat_f64(1.0));
    LET(2, vf64, v22, v21[u] + splat_f64(2.0));
    LET(2, vf64, v23, v21[u] / v22[u]);
    LET(2, vf64, v24, v23[u] * v23[u]);
    LET(2, vf64, v25, fma_f64(splat_f64(0.147957394625273), v24[u], splat_f64(0.1531407529925017)));
    LET(2, vf64, v26, fma_f64(v25[u], v24[u], splat_f64(0.18183563177850418)));
    LET(2, vf64, v27, fma_f64(v26[u], v24[u], splat_f64(0.22222198599798693)));
    LET(2, vf64, v28, fma_f64(v27[u], v24[u], splat_f64(0.2857142874206733)));
    LET(2, vf64, v29, fma_f64(v28[u], v24[u], splat_f64(0.39999999999416536)));
    LET(2, vf64, v30, fma_f64(v29[u], v24[u], splat_f64(0.6666666666666734)));
    LET(2, vf64, v31, -v21[u]);
    LET(2, vf64, v32, fma_f64(v24[u], v30[u], v31[u]));
    LET(2, vf64, v33, fma_f64(v23[u], v32[u], v21[u]));
    LET(2, vf64, v34, fma_f64(v18[u], splat_f64(0.6931471805599453), v33[u]));
    LET(2, vf64, v35, -splat_f64(1.0));
    LET(2, vf64, v36, v34[u] + v35[u]);
    LET(2, vf64, v37, v4[u] - splat_f64(0.5));
    LET(2, vf64, v38, v36[u] * v37[u]);
    LET(2, vf64, v39, splat_f64(1.0) / v4[u]);
    LET(2, vf64, v40, v39[u] * v39[u]);
    LET(2, vf64, v41, v40[u] * v40[u]);
    LET(2, vf64, v42, fma_f64(splat_f64(-6.209730637310683), v41[u], splat_f64(-4.962917246318459)));
    LET(2, vf64, v43, fma_f64(v42[u], v41[u], splat_f64(-0.5349479588745709)));
    LET(2, vf64, v44, fma_f64(v43[u], v41[u], splat_f64(-0.026482259648561112)));
    LET(2, vf64, v45, fma_f64(v44[u], v41[u], splat_f64(-0.0019136676467272587)));
    LET(2, vf64, v46, fma_f64(v45[u], v41[u], splat_f64(-0.0005952370154291099)));
    LET(2, vf64, v47, fma_f64(splat_f64(8.127020264407152), v41[u], splat_f64(1.9092591079269496)));
    LET(2, vf64, v48, fma_f64(v47[u], v41[u], splat_f64(0.12288435368765976)));
    LET(2, vf64, v49, fma_f64(v48[u], v41[u], splat_f64(0.006282829392619365)));
    LET(2, vf64, v50, fma_f64(v49[u], v41[u], splat_f64(0.0008416702229053312)));
    LET(2, vf64, v51, fma_f64(v50[u], v41[u], splat_f64(0.0007936507853536728)));
    LET(2, vf64, v52, fma_f64(v46[u], v40[u], v51[u]));
    LET(2, vf64, v53, fma_f64(v52[u], v40[u], splat_f64(-0.002777777777747766)));
    LET(2, vf64, v54, fma_f64(v53[u], v40[u], splat_f64(0.0833333333333333)));
    LET(2, vf64, v55, v39[u] * v54[u]);
    LET(2, vf64, v56, v55[u] + splat_f64(0.4189385332046727));
    LET(2, vf64, v57, v38[u] + v56[u]);
    LET(2, vf64, v58, v4[u] - v7[u]);
    LET(2, vf64, v59, v58[u] * v58[u]);
    LET(2, vf64, v60, fma_f64(splat_f64(-6.297243788502375e-08), v59[u], splat_f64(-5.177242893916448e-07)));
    LET(2, vf64, v61, fma_f64(v60[u], v59[u], splat_f64(-2.000154426126126e-06)));
    LET(2, vf64, v62, fma_f64(v61[u], v59[u], splat_f64(-9.450850782948826e-06)));
    LET(2, vf64, v63, fma_f64(v62[u], v59[u], splat_f64(-4.4924347363518035e-05)));
    LET(2, vf64, v64, fma_f64(v63[u], v59[u], splat_f64(-0.00022315494156875679)));
    LET(2, vf64, v65, fma_f64(v64[u], v59[u], splat_f64(-0.0011927539017611607)));
    LET(2, vf64, v66, fma_f64(v65[u], v59[u], splat_f64(-0.007385551028944407)));
    LET(2, vf64, v67, fma_f64(splat_f64(2.5870632274513765e-07), v59[u], splat_f64(9.404290409112452e-07)));
    LET(2, vf64, v68, fma_f64(v67[u], v59[u], splat_f64(4.376239327613957e-06)));
    LET(2, vf64, v69, fma_f64(v68[u], v59[u], splat_f64(2.0507437197010076e-05)));
    LET(2, vf64, v70, fma_f64(v69[u], v59[u], splat_f64(9.94574474283111e-05)));
    LET(2, vf64, v71, fma_f64(v70[u], v59[u], splat_f64(0.0005096695308092753)));
    LET(2, vf64, v72, fma_f64(v71[u], v59[u], splat_f64(0.0028905103304945477)));
    LET(2, vf64, v73, fma_f64(v72[u], v59[u], splat_f64(0.02058080842778848)));
    LET(2, vf64, v74, fma_f64(v66[u], v58[u], v73[u]));
    LET(2, vf64, v75, fma_f64(v74[u], v58[u], splat_f64(-0.06735230105319526)));
    LET(2, vf64, v76, fma_f64(v75[u], v58[u], splat_f64(0.3224670334241132)));
    LET(2, vf64, v77, v58[u] * v76[u]);
    LET(2, vf64, v78, v77[u] + splat_f64(0.42278433509846713));
    LET(2, vf64, v79, v4[u] - v7[u]);
    LET(2, vf64, v80, v78[u] * v79[u]);
    LET(2, vf64, v81, -v34[u]);
    LET(2, vf64, v82, v80[u] + v81[u]);
    LET(2, vf64, v83, select_f64(v5[u], v57[u], v82[u]));
    LET(2, vf64, v84, v83[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        EACH(2, v84[u] = select_f64(v2[u], rare_9e5ccffca42d(v83[u], v1[u]), v84[u]));
    }
    LET(2, vu64, v85, (vu64)v84[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v86, CONVERT((vf64)v85[u] < splat_f64(__builtin_inf()), vbool));
    LET(2, vbool, v87, ~v86[u]);
    LET(2, vbool, v88, CONVERT(v1[u] <= splat_f64(0.0), vbool));
    LET(2, vf64, v89, rint_f64(v1[u]));
    LET(2, vf64, v90, v1[u] - v89[u]);
    LET(2, vu64, v91, (vu64)v90[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v92, CONVERT((vf64)v91[u] == splat_f64(0.0), vbool));
    LET(2, vbool, v93, v88[u] & v92[u]);
    LET(2, vbool, v94, v87[u] | v93[u]);
    LET(2, vf64, v95, v84[u]);
    if (__builtin_expect(any(v94[0] | v94[1]), 0)) {
        LET(2, vbool, v96, CONVERT(v1[u] != v1[u], vbool));
        LET(2, vf64, v97, select_f64(v96[u], v1[u], splat_f64(__builtin_inf())));
        EACH(2, v95[u] = select_f64(v94[u], v97[u], v95[u]));
    }
    LET(2, vf32, v98, CONVERT(v95[u], vf32));
    EACH(2, out0[u] = v98[u]);
}

#include "../loops/run.02511111.h"
NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 212,
    .array_count = 2, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 1, 1, 0, (const int[]){0, 1}, step0_run},
    },
};

/* Draws int64 by poisson. */
#define WIDEST 8
#include "simd.h"
#include "philox.h"

#ifndef rare_df43f2a46e38
#define rare_df43f2a46e38 rare_df43f2a46e38
OUTLINE vf64 rare_df43f2a46e38(vbool x0, vf64 x1, vu64 x2, vu64 x3) {
    LET(1, vf64, v1, floor_f64(x1));
    LET(1, vf64, v2, select_f64(x0, splat_f64(0.0), v1[u]));
    LET(1, vf64, v3, sqrt_f64(x1));
    LET(1, vf64, v4, fma_f64(v3[u], splat_f64(2.53), splat_f64(0.931)));
    LET(1, vf64, v5, fma_f64(v4[u], splat_f64(0.02483), splat_f64(-0.059)));
    LET(1, vf64, v6, splat_f64(2.0) * v5[u]);
    LET(1, vu64, v7, x2 >> 12);
    LET(1, vu64, v8, v7[u] | (vu64)splat_f64(1.0));
    LET(1, vf64, v9, (vf64)v8[u] - splat_f64(1.5));
    LET(1, vu64, v10, x2 & splat_u64(4095));
    LET(1, vu64, v11, v10[u] | (vu64)splat_f64(1.0));
    LET(1, vf64, v12, fma_f64((vf64)v11[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
    LET(1, vf64, v13, v9[u] + v12[u]);
    LET(1, vu64, v14, (vu64)v13[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vf64, v15, splat_f64(0.5) - (vf64)v14[u]);
    LET(1, vf64, v16, v6[u] / v15[u]);
    LET(1, vf64, v17, v16[u] + v4[u]);
    LET(1, vf64, v18, x1 - v2[u]);
    LET(1, vf64, v19, v18[u] + splat_f64(0.43));
    LET(1, vf64, v20, fma_f64(v17[u], v13[u], v19[u]));
    LET(1, vf64, v21, floor_f64(v20[u]));
    LET(1, vf64, v22, v2[u] + v21[u]);
    LET(1, vf64, v23, v22[u] + splat_f64(1.0));
    LET(1, vbool, v24, CONVERT(splat_f64(0.5) < v23[u], vbool));
    LET(1, vbool, v25, CONVERT(splat_f64(0.0) < v15[u], vbool));
    LET(1, vbool, v26, v24[u] & v25[u]);
    LET(1, vu64, v27, x3 >> 12);
    LET(1, vu64, v28, v27[u] | (vu64)splat_f64(1.0));
    LET(1, vf64, v29, (vf64)v28[u] - splat_f64(1.0));
    LET(1, vu64, v30, x3 & splat_u64(4095));
    LET(1, vu64, v31, v30[u] | (vu64)splat_f64(1.0));
    LET(1, vf64, v32, fma_f64((vf64)v31[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
    LET(1, vf64, v33, v29[u] + v32[u]);
    LET(1, vf64, v34, v4[u] - splat_f64(3.4));
    LET(1, vf64, v35, fma_f64(v34[u], splat_f64(1.1239), splat_f64(1.1328)));
    LET(1, vf64, v36, v15[u] * v15[u]);
    LET(1, vf64, v37, v35[u] * v36[u]);
    LET(1, vf64, v38, v37[u] * v3[u]);
    LET(1, vf64, v39, v38[u] * splat_f64(2.5066282746310002));
    LET(1, vf64, v40, v4[u] - splat_f64(3.4));
    LET(1, vf64, v41, v15[u] * v15[u]);
    LET(1, vf64, v42, fma_f64(v4[u], v41[u], v5[u]));
    LET(1, vf64, v43, v40[u] * v42[u]);
    LET(1, vf64, v44, v39[u] / v43[u]);
    LET(1, vf64, v45, v33[u] * v44[u]);
    LET(1, vu64, v46, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(1, vu64, v47, (vu64)v45[u] + v46[u]);
    LET(1, vu64, v48, v47[u] >> 52);
    LET(1, vu64, v49, v48[u] | (vu64)splat_f64(4503599627370496.0));
    LET(1, vf64, v50, (vf64)v49[u] - splat_f64(4503599627371519.0));
    LET(1, vu64, v51, v47[u] & splat_u64(0xfffffffffffff));
    LET(1, vu64, v52, v51[u] + (vu64)splat_f64(0.7071067811865476));
    LET(1, vf64, v53, (vf64)v52[u] - splat_f64(1.0));
    LET(1, vf64, v54, v53[u] + splat_f64(2.0));
    LET(1, vf64, v55, v53[u] / v54[u]);
    LET(1, vf64, v56, v55[u] * v55[u]);
    LET(1, vf64, v57, fma_f64(splat_f64(0.147957394625273), v56[u], splat_f64(0.1531407529925017)));
    LET(1, vf64, v58, fma_f64(v57[u], v56[u], splat_f64(0.18183563177850418)));
    LET(1, vf64, v59, fma_f64(v58[u], v56[u], splat_f64(0.22222198599798693)));
    LET(1, vf64, v60, fma_f64(v59[u], v56[u], splat_f64(0.2857142874206733)));
    LET(1, vf64, v61, fma_f64(v60[u], v56[u], splat_f64(0.39999999999416536)));
    LET(1, vf64, v62, fma_f64(v61[u], v56[u], splat_f64(0.6666666666666734)));
    LET(1, vf64, v63, -v53[u]);
    LET(1, vf64, v64, fma_f64(v56[u], v62[u], v63[u]));
    LET(1, vf64, v65, fma_f64(v55[u], v64[u], v53[u]));
    LET(1, vf64, v66, fma_f64(v50[u], splat_f64(0.6931471805599453), v65[u]));
    LET(1, vf64, v67, splat_f64(0.5) - v23[u]);
    LET(1, vf64, v68, v21[u] + splat_f64(1.0));
    LET(1, vf64, v69, v68[u] - v18[u]);
    LET(1, vf64, v70, v69[u] / x1);
    LET(1, vf64, v71, splat_f64(1.0) + v70[u]);
    LET(1, vu64, v72, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(1, vu64, v73, (vu64)v71[u] + v72[u]);
    LET(1, vu64, v74, v73[u] >> 52);
    LET(1, vu64, v75, v74[u] | (vu64)splat_f64(4503599627370496.0));
    LET(1, vf64, v76, (vf64)v75[u] - splat_f64(4503599627371519.0));
    LET(1, vu64, v77, v73[u] & splat_u64(0xfffffffffffff));
    LET(1, vu64, v78, v77[u] + (vu64)splat_f64(0.7071067811865476));
    LET(1, vu64, v79, (vu64)(vf64)v78[u] - (vu64)v71[u]);
    LET(1, vu64, v80, v79[u] + (vu64)splat_f64(1.0));
    LET(1, vf64, v81, (vf64)v80[u] - splat_f64(1.0));
    LET(1, vf64, v82, fma_f64(v70[u], (vf64)v80[u], v81[u]));
    LET(1, vf64, v83, v82[u] + splat_f64(2.0));
    LET(1, vf64, v84, v82[u] / v83[u]);
    LET(1, vf64, v85, v84[u] * v84[u]);
    LET(1, vf64, v86, fma_f64(splat_f64(0.147957394625273), v85[u], splat_f64(0.1531407529925017)));
    LET(1, vf64, v87, fma_f64(v86[u], v85[u], splat_f64(0.18183563177850418)));
    LET(1, vf64, v88, fma_f64(v87[u], v85[u], splat_f64(0.22222198599798693)));
    LET(1, vf64, v89, fma_f64(v88[u], v85[u], splat_f64(0.2857142874206733)));
    LET(1, vf64, v90, fma_f64(v89[u], v85[u], splat_f64(0.39999999999416536)));
    LET(1, vf64, v91, fma_f64(v90[u], v85[u], splat_f64(0.6666666666666734)));
    LET(1, vf64, v92, -v82[u]);
    LET(1, vf64, v93, fma_f64(v85[u], v91[u], v92[u]));
    LET(1, vf64, v94, fma_f64(v84[u], v93[u], v82[u]));
    LET(1, vf64, v95, fma_f64(v76[u], splat_f64(0.6931471805599453), v94[u]));
    LET(1, vf64, v96, fma_f64(v67[u], v95[u], v69[u]));
    LET(1, vbool, v97, CONVERT(v23[u] == splat_f64(2.0), vbool));
    LET(1, vbool, v98, CONVERT(v23[u] == splat_f64(1.0), vbool));
    LET(1, vf64, v99, splat_f64(1.0) / v23[u]);
    LET(1, vf64, v100, v99[u] * v99[u]);
    LET(1, vf64, v101, v100[u] * v100[u]);
    LET(1, vf64, v102, fma_f64(splat_f64(-6.209730637310683), v101[u], splat_f64(-4.962917246318459)));
    LET(1, vf64, v103, fma_f64(v102[u], v101[u], splat_f64(-0.5349479588745709)));
    LET(1, vf64, v104, fma_f64(v103[u], v101[u], splat_f64(-0.026482259648561112)));
    LET(1, vf64, v105, fma_f64(v104[u], v101[u], splat_f64(-0.0019136676467272587)));
    LET(1, vf64, v106, fma_f64(v105[u], v101[u], splat_f64(-0.0005952370154291099)));
    LET(1, vf64, v107, fma_f64(splat_f64(8.127020264407152), v101[u], splat_f64(1.9092591079269496)));
    LET(1, vf64, v108, fma_f64(v107[u], v101[u], splat_f64(0.12288435368765976)));
    LET(1, vf64, v109, fma_f64(v108[u], v101[u], splat_f64(0.006282829392619365)));
    LET(1, vf64, v110, fma_f64(v109[u], v101[u], splat_f64(0.0008416702229053312)));
    LET(1, vf64, v111, fma_f64(v110[u], v101[u], splat_f64(0.0007936507853536728)));
    LET(1, vf64, v112, fma_f64(v106[u], v100[u], v111[u]));
    LET(1, vf64, v113, fma_f64(v112[u], v100[u], splat_f64(-0.002777777777747766)));
    LET(1, vf64, v114, fma_f64(v113[u], v100[u], splat_f64(0.0833333333333333)));
    LET(1, vf64, v115, v99[u] * v114[u]);
    LET(1, vf64, v116, select_f64(v98[u], splat_f64(0.08106146679532733), v115[u]));
    LET(1, vf64, v117, select_f64(v97[u], splat_f64(0.04134069595540946), v116[u]));
    LET(1, vf64, v118, v96[u] - v117[u]);
    LET(1, vbool, v119, CONVERT(v66[u] <= v118[u], vbool));
    LET(1, vbool, v120, v26[u] & v119[u]);
    LET(1, vf64, v121, select_f64(v120[u], v21[u], splat_f64(__builtin_nan(""))));
    return v121[0];
}
#endif

OUTLINE void body(const vu64 word0[2], const vu64 word1[2], const vf64 x0[2], vi64 z[2], vbool is_rejected[2]) {
    LET(2, vbool, v1, CONVERT(x0[u] < splat_f64(10.0), vbool));
    LET(2, vbool, v2, ~v1[u]);
    LET(2, vf64, v3, splat_f64(0.0));
    if (__builtin_expect(any(v1[0] | v1[1]), 0)) {
        LET(2, vf64, v4, -x0[u]);
        LET(2, vf64, v5, larger_f64(splat_f64(-749.9852493658608), v4[u]));
        LET(2, vf64, v6, fma_f64(v5[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
        LET(2, vf64, v7, v6[u] - splat_f64(6755399441056826.0));
        LET(2, vf64, v8, fma_f64(v7[u], splat_f64(-0.6931471805598903), v5[u]));
        LET(2, vf64, v9, fma_f64(v7[u], splat_f64(-5.497923018708371e-14), v8[u]));
        LET(2, vf64, v10, fma_f64(splat_f64(4.347781339226817e-26), v9[u], splat_f64(4.792334078517109e-25)));
        LET(2, vf64, v11, fma_f64(v10[u], v9[u], splat_f64(4.7804420521578594e-24)));
        LET(2, vf64, v12, fma_f64(v11[u], v9[u], splat_f64(4.302375387027218e-23)));
        LET(2, vf64, v13, fma_f64(v12[u], v9[u], splat_f64(3.441911645776783e-22)));
        LET(2, vf64, v14, fma_f64(v13[u], v9[u], splat_f64(2.4093381684630545e-21)));
        LET(2, vf64, v15, fma_f64(v14[u], v9[u], splat_f64(1.445602896652288e-20)));
        LET(2, vf64, v16, fma_f64(v15[u], v9[u], splat_f64(7.228014483220989e-20)));
        LET(2, vf64, v17, fma_f64(v16[u], v9[u], splat_f64(2.891205793294675e-19)));
        LET(2, vf64, v18, fma_f64(v17[u], v9[u], splat_f64(8.673617379884045e-19)));
        LET(2, vf64, v19, fma_f64(v18[u], v9[u], splat_f64(1.734723475976807e-18)));
        LET(2, vf64, v20, fma_f64(v19[u], v9[u], splat_f64(1.734723475976807e-18)));
        LET(2, vu64, v21, (vu64)v6[u] << 52);
        LET(2, vf64, v22, v20[u] * (vf64)v21[u]);
        LET(2, vbool, v23, CONVERT(x0[u] < splat_f64(10.0), vbool));
        LET(2, vu64, v24, word0[u] >> 12);
        LET(2, vu64, v25, v24[u] | (vu64)splat_f64(1.0));
        LET(2, vf64, v26, (vf64)v25[u] - splat_f64(1.0));
        LET(2, vu64, v27, word0[u] & splat_u64(4095));
        LET(2, vu64, v28, v27[u] | (vu64)splat_f64(1.0));
        LET(2, vf64, v29, fma_f64((vf64)v28[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
        LET(2, vf64, v30, v26[u] + v29[u]);
        LET(2, vf64, v31, v30[u] - v22[u]);
        LET(2, vf64, v32, select_f64(v23[u], v31[u], splat_f64(0.0)));
        LET(2, vf64, v33, splat_f64(0.0));
        LET(2, vf64, v34, v22[u]);
        LET(2, vf64, v35, v32[u]);
        for (;;) {
            LET(2, vbool, v36, CONVERT(splat_f64(0.0) < v35[u], vbool));
            LET(2, vbool, v37, CONVERT(splat_f64(1.3552527156068805e-20) < v34[u], vbool));
            LET(2, vbool, v38, v36[u] & v37[u]);
            if (!any(v38[0] | v38[1])) break;
            LET(2, vf64, v39, v33[u] + splat_f64(1.0));
            LET(2, vf64, v40, select_f64(v38[u], v39[u], v33[u]));
            LET(2, vf64, v41, v33[u] + splat_f64(1.0));
            LET(2, vf64, v42, x0[u] / v41[u]);
            LET(2, vf64, v43, v34[u] * v42[u]);
            LET(2, vf64, v44, select_f64(v38[u], v43[u], v34[u]));
            LET(2, vf64, v45, v35[u] - v43[u]);
            LET(2, vf64, v46, select_f64(v38[u], v45[u], v35[u]));
            EACH(2, v33[u] = v40[u]);
            EACH(2, v34[u] = v44[u]);
            EACH(2, v35[u] = v46[u]);
        }
        EACH(2, v3[u] = select_f64(v1[u], v33[u], v3[u]));
    }
    LET(2, vf64, v47, v3[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        EACH(2, v47[u] = select_f64(v2[u], rare_df43f2a46e38(v1[u], x0[u], word0[u], word1[u]), v47[u]));
    }
    LET(2, vf64, v48, floor_f64(x0[u]));
    LET(2, vbool, v49, CONVERT(v47[u] != v47[u], vbool));
    LET(2, vf64, v50, select_f64(v1[u], splat_f64(0.0), v48[u]));
    LET(2, vf64, v51, select_f64(v49[u], splat_f64(0.0), v47[u]));
    LET(2, vu64, v52, (vu64)v50[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v53, (vu64)v51[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v54, CONVERT((vf64)v52[u] < splat_f64(2251799813685248.0), vbool));
    LET(2, vbool, v55, CONVERT((vf64)v53[u] < splat_f64(2251799813685248.0), vbool));
    LET(2, vu64, v56, CONVERT(v54[u], vu64));
    LET(2, vu64, v57, CONVERT(v55[u], vu64));
    LET(2, vu64, v58, (vu64)v50[u] & v56[u]);
    LET(2, vu64, v59, (vu64)v51[u] & v57[u]);
    LET(2, vf64, v60, trunc_f64((vf64)v58[u]));
    LET(2, vf64, v61, trunc_f64((vf64)v59[u]));
    LET(2, vf64, v62, v60[u] + splat_f64(6755399441055744.0));
    LET(2, vf64, v63, v61[u] + splat_f64(6755399441055744.0));
    LET(2, vu64, v64, (vu64)v62[u] - (vu64)splat_f64(6755399441055744.0));
    LET(2, vu64, v65, (vu64)v63[u] - (vu64)splat_f64(6755399441055744.0));
    LET(2, vbool, v66, ~v54[u]);
    LET(2, vbool, v67, ~v55[u]);
    LET(2, vi64, v68, (vi64)v64[u]);
    if (__builtin_expect(any(v66[0] | v66[1]), 0)) {
        LET(2, vbool, v69, CONVERT(splat_f64(9.223372036854776e+18) <= v50[u], vbool));
        LET(2, vbool, v70, CONVERT(v50[u] < splat_f64(9.223372036854776e+18), vbool));
        LET(2, vf64, v71, larger_f64(v50[u], splat_f64(-9.223372036854776e+18)));
        LET(2, vf64, v72, select_f64(v70[u], v71[u], splat_f64(0.0)));
        LET(2, vi64, v73, CONVERT(v72[u], vi64));
        LET(2, vi64, v74, select_i64(v69[u], splat_i64(0x7fffffffffffffff), v73[u]));
        EACH(2, v68[u] = select_i64(v66[u], v74[u], v68[u]));
    }
    LET(2, vi64, v75, (vi64)v65[u]);
    if (__builtin_expect(any(v67[0] | v67[1]), 0)) {
        LET(2, vbool, v76, CONVERT(splat_f64(9.223372036854776e+18) <= v51[u], vbool));
        LET(2, vbool, v77, CONVERT(v51[u] < splat_f64(9.223372036854776e+18), vbool));
        LET(2, vf64, v78, larger_f64(v51[u], splat_f64(-9.223372036854776e+18)));
        LET(2, vf64, v79, select_f64(v77[u], v78[u], splat_f64(0.0)));
        LET(2, vi64, v80, CONVERT(v79[u], vi64));
        LET(2, vi64, v81, select_i64(v76[u], splat_i64(0x7fffffffffffffff), v80[u]));
        EACH(2, v75[u] = select_i64(v67[u], v81[u], v75[u]));
    }
    LET(2, vi64, v82, v68[u] + v75[u]);
    EACH(2, z[u] = v82[u]);
    EACH(2, is_rejected[u] = v49[u]);
}

typedef u64 word;
typedef u64 result;
enum { ROWS = 2, INPUTS = 1, GROUP = 2 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {8, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(2, vu64, word0, load_u64(words[0] + i + u * LANES));
        LET(2, vu64, word1, load_u64(words[1] + i + u * LANES));
        LET(2, vf64, x0, load_f64(x0_at + u * LANES * 8));
        x0_at += x0_step;
        vi64 z[2];
        vbool is_rejected[2];
        body(word0, word1, x0, z, is_rejected);
        EACH(2, store_i64(to + i + u * LANES, z[u]));
        EACH(2, *(vbool *)(flags + i + u * LANES) = is_rejected[u], any_rejected |= is_rejected[u]);
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.0b899572.h"
#include "../loops/kernel.656e61e8.h"

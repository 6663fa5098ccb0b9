/* Draws float64 by normal. */
#define WIDEST 8
#include "simd.h"
#include "philox.h"

INLINE void body(const vu64 word0[4], const vu64 other[4], const vu64 is_second[4], const vf64 x0[4], const vf64 x1[4], vf64 z[4], vbool is_rejected[4]) {
    LET(4, vbool, v1, CONVERT(is_second[u] == splat_u64(0), vbool));
    LET(4, vu64, v2, select_u64(v1[u], word0[u], other[u]));
    LET(4, vu64, v3, v2[u] >> 12);
    LET(4, vu64, v4, v3[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v5, (vf64)v4[u] - splat_f64(1.0));
    LET(4, vu64, v6, v2[u] & splat_u64(4095));
    LET(4, vu64, v7, v6[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v8, fma_f64((vf64)v7[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
    LET(4, vf64, v9, v5[u] + v8[u]);
    LET(4, vu64, v10, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
    LET(4, vu64, v11, (vu64)v9[u] + v10[u]);
    LET(4, vu64, v12, v11[u] >> 52);
    LET(4, vu64, v13, v12[u] | (vu64)splat_f64(4503599627370496.0));
    LET(4, vf64, v14, (vf64)v13[u] - splat_f64(4503599627371519.0));
    LET(4, vbool, v15, CONVERT(v14[u] == splat_f64(0.0), vbool));
    LET(4, vf64, v16, (vf64)v4[u] - splat_f64(2.0));
    LET(4, vf64, v17, v16[u] + v8[u]);
    LET(4, vu64, v18, v11[u] & splat_u64(0xfffffffffffff));
    LET(4, vu64, v19, v18[u] + (vu64)splat_f64(0.7071067811865476));
    LET(4, vf64, v20, (vf64)v19[u] - splat_f64(1.0));
    LET(4, vf64, v21, select_f64(v15[u], v17[u], v20[u]));
    LET(4, vf64, v22, v21[u] + splat_f64(2.0));
    LET(4, vf64, v23, v21[u] / v22[u]);
    LET(4, vf64, v24, v23[u] * v23[u]);
    LET(4, vf64, v25, fma_f64(splat_f64(0.147957394625273), v24[u], splat_f64(0.1531407529925017)));
    LET(4, vf64, v26, fma_f64(v25[u], v24[u], splat_f64(0.18183563177850418)));
    LET(4, vf64, v27, fma_f64(v26[u], v24[u], splat_f64(0.22222198599798693)));
    LET(4, vf64, v28, fma_f64(v27[u], v24[u], splat_f64(0.2857142874206733)));
    LET(4, vf64, v29, fma_f64(v28[u], v24[u], splat_f64(0.39999999999416536)));
    LET(4, vf64, v30, fma_f64(v29[u], v24[u], splat_f64(0.6666666666666734)));
    LET(4, vf64, v31, -v21[u]);
    LET(4, vf64, v32, fma_f64(v24[u], v30[u], v31[u]));
    LET(4, vf64, v33, fma_f64(v23[u], v32[u], v21[u]));
    LET(4, vf64, v34, fma_f64(v14[u], splat_f64(0.6931471805599453), v33[u]));
    LET(4, vf64, v35, splat_f64(-2.0) * v34[u]);
    LET(4, vf64, v36, sqrt_f64(v35[u]));
    LET(4, vu64, v37, word0[u] + splat_u64(0x4000000000000000));
    LET(4, vu64, v38, select_u64(v1[u], other[u], v37[u]));
    LET(4, vu64, v39, v38[u] << 1);
    LET(4, vbool, v40, CONVERT((vi64)v39[u] < splat_i64(0), vbool));
    LET(4, vu64, v41, CONVERT(v40[u], vu64));
    LET(4, vu64, v42, v38[u] ^ v41[u]);
    LET(4, vu64, v43, v42[u] & splat_u64(0x3fffffffffffffff));
    LET(4, vu64, v44, v43[u] >> 12);
    LET(4, vu64, v45, v44[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v46, (vf64)v45[u] - splat_f64(1.0));
    LET(4, vu64, v47, v43[u] & splat_u64(4095));
    LET(4, vu64, v48, v47[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v49, fma_f64((vf64)v48[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
    LET(4, vf64, v50, v46[u] + v49[u]);
    LET(4, vf64, v51, v50[u] * splat_f64(6.283185307179586));
    LET(4, vf64, v52, v51[u] * v51[u]);
    LET(4, vf64, v53, v51[u] * v52[u]);
    LET(4, vf64, v54, v52[u] * v52[u]);
    LET(4, vf64, v55, fma_f64(splat_f64(2.7198601327643457e-15), v54[u], splat_f64(1.605893596803033e-10)));
    LET(4, vf64, v56, fma_f64(v55[u], v54[u], splat_f64(2.755731921070342e-06)));
    LET(4, vf64, v57, fma_f64(splat_f64(-7.642878944130214e-13), v54[u], splat_f64(-2.505210681332864e-08)));
    LET(4, vf64, v58, fma_f64(v57[u], v54[u], splat_f64(-0.00019841269841208454)));
    LET(4, vf64, v59, fma_f64(v56[u], v52[u], v58[u]));
    LET(4, vf64, v60, fma_f64(v59[u], v52[u], splat_f64(0.0083333333333332)));
    LET(4, vf64, v61, fma_f64(v60[u], v52[u], splat_f64(-0.16666666666666666)));
    LET(4, vf64, v62, fma_f64(v53[u], v61[u], v51[u]));
    LET(4, vf64, v63, larger_f64(splat_f64(-1.0), v62[u]));
    LET(4, vf64, v64, smaller_f64(splat_f64(1.0), v63[u]));
    LET(4, vu64, v65, v38[u] & splat_u64(0x8000000000000000));
    LET(4, vu64, v66, (vu64)v64[u] ^ v65[u]);
    LET(4, vf64, v67, v36[u] * (vf64)v66[u]);
    LET(4, vf64, v68, fma_f64(x1[u], v67[u], x0[u]));
    EACH(4, z[u] = v68[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
}

typedef u64 word;
typedef u64 result;
enum { ROWS = 1, INPUTS = 2, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {8, 8, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    const char *x1_at = inputs[1].data;
    const int64_t x1_step = GROUP * inputs[1].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu64, word0, load_u64(words[0] + i + u * LANES));
        LET(4, vu64, other, swap_u64(word0[u], 1));
        LET(4, vu64, is_second, CONVERT(lane_numbers() & 1, vu64));
        LET(4, vf64, x0, load_f64(x0_at + u * LANES * 8));
        x0_at += x0_step;
        LET(4, vf64, x1, load_f64(x1_at + u * LANES * 8));
        x1_at += x1_step;
        vf64 z[4];
        vbool is_rejected[4];
        body(word0, other, is_second, x0, x1, z, is_rejected);
        EACH(4, store_f64(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

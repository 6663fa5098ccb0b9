/* Draws float32 by gamma. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

#ifndef rare_576d9ccaa97c
#define rare_576d9ccaa97c rare_576d9ccaa97c
OUTLINE vf32 rare_576d9ccaa97c(vu32 x0, vf32 x1) {
    LET(1, vu32, v1, x0 >> 9);
    LET(1, vu32, v2, v1[u] | (vu32)splat_f32(1.0f));
    LET(1, vf32, v3, (vf32)v2[u] - splat_f32(1.0f));
    LET(1, vu32, v4, x0 & splat_u32(511));
    LET(1, vu32, v5, v4[u] | (vu32)splat_f32(1.0f));
    LET(1, vf32, v6, fma_f32((vf32)v5[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(1, vf32, v7, v3[u] + v6[u]);
    LET(1, vu32, v8, (vu32)v7[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v9, (vi32)v8[u] >> 23);
    LET(1, vf32, v10, CONVERT(v9[u], vf32));
    LET(1, vbool, v11, CONVERT(v10[u] == splat_f32(0.0f), vbool));
    LET(1, vf32, v12, (vf32)v2[u] - splat_f32(2.0f));
    LET(1, vf32, v13, v12[u] + v6[u]);
    LET(1, vu32, v14, (vu32)v9[u] << 23);
    LET(1, vu32, v15, (vu32)v7[u] - v14[u]);
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, select_f32(v11[u], v13[u], v16[u]));
    LET(1, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v10[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vf32, v27, splat_f32(0.5f) * v26[u]);
    LET(1, vf32, v28, v27[u] / x1);
    LET(1, vf32, v29, larger_f32(splat_f32(-108.824104f), v28[u]));
    LET(1, vf32, v30, fma_f32(v29[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(1, vf32, v31, v30[u] - splat_f32(1.2583069e+07f));
    LET(1, vf32, v32, fma_f32(v31[u], splat_f32(-0.69314575f), v29[u]));
    LET(1, vf32, v33, fma_f32(v31[u], splat_f32(-1.4286068e-06f), v32[u]));
    LET(1, vf32, v34, fma_f32(splat_f32(1.2918046e-12f), v33[u], splat_f32(7.791686e-12f)));
    LET(1, vf32, v35, fma_f32(v34[u], v33[u], splat_f32(3.8805823e-11f)));
    LET(1, vf32, v36, fma_f32(v35[u], v33[u], splat_f32(1.5521931e-10f)));
    LET(1, vf32, v37, fma_f32(v36[u], v33[u], splat_f32(4.6566126e-10f)));
    LET(1, vf32, v38, fma_f32(v37[u], v33[u], splat_f32(9.313226e-10f)));
    LET(1, vf32, v39, fma_f32(v38[u], v33[u], splat_f32(9.313226e-10f)));
    LET(1, vu32, v40, (vu32)v30[u] << 23);
    LET(1, vf32, v41, v39[u] * (vf32)v40[u]);
    return v41[0];
}
#endif

INLINE void body(const vu32 word0[2], const vu32 word1[2], const vu32 word2[2], const vu32 word3[2], const vf32 x0[2], const vf32 x1[2], vf32 z[2], vbool is_rejected[2]) {
    LET(2, vu32, v1, word0[u] >> 9);
    LET(2, vu32, v2, word0[u] & splat_u32(511));
    LET(2, vu32, v3, v1[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v4, v2[u] | (vu32)splat_f32(1.0f));
    LET(2, vf32, v5, (vf32)v3[u] - splat_f32(1.0f));
    LET(2, vf32, v6, fma_f32((vf32)v4[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vu32, v7, word1[u] << 1);
    LET(2, vf32, v8, v5[u] + v6[u]);
    LET(2, vbool, v9, CONVERT((vi32)v7[u] < splat_i32(0), vbool));
    LET(2, vu32, v10, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v11, CONVERT(v9[u], vu32));
    LET(2, vu32, v12, word1[u] ^ v11[u]);
    LET(2, vi32, v13, (vi32)v10[u] >> 23);
    LET(2, vu32, v14, v12[u] & splat_u32(0x3fffffff));
    LET(2, vu32, v15, v14[u] >> 9);
    LET(2, vu32, v16, v14[u] & splat_u32(511));
    LET(2, vu32, v17, (vu32)v13[u] << 23);
    LET(2, vu32, v18, v15[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v19, v16[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v20, (vu32)v8[u] - v17[u]);
    LET(2, vf32, v21, CONVERT(v13[u], vf32));
    LET(2, vf32, v22, (vf32)v3[u] - splat_f32(2.0f));
    LET(2, vf32, v23, (vf32)v18[u] - splat_f32(1.0f));
    LET(2, vf32, v24, fma_f32((vf32)v19[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vbool, v25, CONVERT(v21[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v26, v22[u] + v6[u]);
    LET(2, vf32, v27, (vf32)v20[u] - splat_f32(1.0f));
    LET(2, vf32, v28, v23[u] + v24[u]);
    LET(2, vf32, v29, select_f32(v25[u], v26[u], v27[u]));
    LET(2, vf32, v30, v28[u] * splat_f32(6.2831855f));
    LET(2, vf32, v31, v29[u] + splat_f32(2.0f));
    LET(2, vf32, v32, v30[u] * v30[u]);
    LET(2, vf32, v33, v29[u] / v31[u]);
    LET(2, vf32, v34, fma_f32(splat_f32(2.5994661e-06f), v32[u], splat_f32(-0.00019806842f)));
    LET(2, vf32, v35, v33[u] * v33[u]);
    LET(2, vf32, v36, fma_f32(v34[u], v32[u], splat_f32(0.00833303f)));
    LET(2, vf32, v37, fma_f32(splat_f32(0.29870918f), v35[u], splat_f32(0.3997758f)));
    LET(2, vf32, v38, v30[u] * v32[u]);
    LET(2, vf32, v39, fma_f32(v36[u], v32[u], splat_f32(-0.16666658f)));
    LET(2, vf32, v40, fma_f32(v37[u], v35[u], splat_f32(0.66666776f)));
    LET(2, vf32, v41, -v29[u]);
    LET(2, vf32, v42, fma_f32(v38[u], v39[u], v30[u]));
    LET(2, vf32, v43, fma_f32(v35[u], v40[u], v41[u]));
    LET(2, vf32, v44, larger_f32(splat_f32(-1.0f), v42[u]));
    LET(2, vf32, v45, fma_f32(v33[u], v43[u], v29[u]));
    LET(2, vf32, v46, smaller_f32(splat_f32(1.0f), v44[u]));
    LET(2, vbool, v47, CONVERT(x0[u] < splat_f32(1.0f), vbool));
    LET(2, vf32, v48, fma_f32(v21[u], splat_f32(0.6931472f), v45[u]));
    LET(2, vu32, v49, word1[u] & splat_u32(0x80000000));
    LET(2, vf32, v50, select_f32(v47[u], splat_f32(0.6666667f), splat_f32(-0.33333334f)));
    LET(2, vf32, v51, splat_f32(-2.0f) * v48[u]);
    LET(2, vu32, v52, (vu32)v46[u] ^ v49[u]);
    LET(2, vf32, v53, x0[u] + v50[u]);
    LET(2, vf32, v54, sqrt_f32(v51[u]));
    LET(2, vf32, v55, sqrt_f32(v53[u]));
    LET(2, vf32, v56, v54[u] * (vf32)v52[u]);
    LET(2, vf32, v57, splat_f32(3.0f) * v55[u]);
    LET(2, vf32, v58, v56[u] / v57[u]);
    LET(2, vf32, v59, splat_f32(1.0f) + v58[u]);
    LET(2, vu32, v60, (vu32)v59[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v61, word2[u] >> 9);
    LET(2, vu32, v62, word2[u] & splat_u32(511));
    LET(2, vi32, v63, (vi32)v60[u] >> 23);
    LET(2, vu32, v64, v61[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v65, v62[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v66, (vu32)v63[u] << 23);
    LET(2, vf32, v67, (vf32)v64[u] - splat_f32(1.0f));
    LET(2, vf32, v68, fma_f32((vf32)v65[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vu32, v69, (vu32)v59[u] - v66[u]);
    LET(2, vf32, v70, v67[u] + v68[u]);
    LET(2, vu32, v71, (vu32)v70[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v72, (vu32)(vf32)v69[u] - (vu32)v59[u]);
    LET(2, vu32, v73, v72[u] + (vu32)splat_f32(1.0f));
    LET(2, vi32, v74, (vi32)v71[u] >> 23);
    LET(2, vf32, v75, (vf32)v73[u] - splat_f32(1.0f));
    LET(2, vu32, v76, (vu32)v74[u] << 23);
    LET(2, vf32, v77, fma_f32(v58[u], (vf32)v73[u], v75[u]));
    LET(2, vu32, v78, (vu32)v70[u] - v76[u]);
    LET(2, vf32, v79, v77[u] + splat_f32(2.0f));
    LET(2, vf32, v80, CONVERT(v74[u], vf32));
    LET(2, vf32, v81, (vf32)v64[u] - splat_f32(2.0f));
    LET(2, vf32, v82, v77[u] / v79[u]);
    LET(2, vbool, v83, CONVERT(v80[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v84, v81[u] + v68[u]);
    LET(2, vf32, v85, (vf32)v78[u] - splat_f32(1.0f));
    LET(2, vf32, v86, v82[u] * v82[u]);
    LET(2, vf32, v87, select_f32(v83[u], v84[u], v85[u]));
    LET(2, vf32, v88, fma_f32(splat_f32(0.29870918f), v86[u], splat_f32(0.3997758f)));
    LET(2, vf32, v89, v87[u] + splat_f32(2.0f));
    LET(2, vf32, v90, fma_f32(splat_f32(-0.14285715f), v58[u], splat_f32(0.16666667f)));
    LET(2, vf32, v91, fma_f32(v88[u], v86[u], splat_f32(0.66666776f)));
    LET(2, vf32, v92, -v77[u]);
    LET(2, vf32, v93, v87[u] / v89[u]);
    LET(2, vf32, v94, v58[u] * v58[u]);
    LET(2, vf32, v95, fma_f32(v90[u], v58[u], splat_f32(-0.2f)));
    LET(2, vf32, v96, fma_f32(v86[u], v91[u], v92[u]));
    LET(2, vf32, v97, fma_f32(splat_f32(0.33333334f), v58[u], splat_f32(-0.5f)));
    LET(2, vu32, v98, (vu32)v58[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v99, v93[u] * v93[u]);
    LET(2, vf32, v100, v94[u] * v94[u]);
    LET(2, vf32, v101, fma_f32(v95[u], v58[u], splat_f32(0.25f)));
    LET(2, vf32, v102, CONVERT(v63[u], vf32));
    LET(2, vf32, v103, fma_f32(v82[u], v96[u], v77[u]));
    LET(2, vf32, v104, fma_f32(v97[u], v58[u], splat_f32(1.0f)));
    LET(2, vf32, v105, fma_f32(splat_f32(1.0f), v58[u], splat_f32(3.0f)));
    LET(2, vf32, v106, splat_f32(1.0f) + v58[u]);
    LET(2, vf32, v107, fma_f32(splat_f32(0.29870918f), v99[u], splat_f32(0.3997758f)));
    LET(2, vf32, v108, v100[u] * v101[u]);
    LET(2, vf32, v109, fma_f32(v102[u], splat_f32(0.6931472f), v103[u]));
    LET(2, vf32, v110, v58[u] * v104[u]);
    LET(2, vbool, v111, CONVERT((vf32)v98[u] < splat_f32(0.015625f), vbool));
    LET(2, vf32, v112, fma_f32(v105[u], v58[u], splat_f32(3.0f)));
    LET(2, vf32, v113, v106[u] * v106[u]);
    LET(2, vf32, v114, fma_f32(v107[u], v99[u], splat_f32(0.66666776f)));
    LET(2, vf32, v115, -v87[u]);
    LET(2, vf32, v116, -v108[u]);
    LET(2, vf32, v117, v109[u] - v110[u]);
    LET(2, vf32, v118, v58[u] * v112[u]);
    LET(2, vf32, v119, v113[u] * v106[u]);
    LET(2, vf32, v120, fma_f32(v99[u], v114[u], v115[u]));
    LET(2, vf32, v121, select_f32(v111[u], v116[u], v117[u]));
    LET(2, vf32, v122, fma_f32(v53[u], v118[u], v53[u]));
    LET(2, vf32, v123, v53[u] * v119[u]);
    LET(2, vbool, v124, CONVERT(x0[u] < splat_f32(1.0f), vbool));
    LET(2, vf32, v125, fma_f32(v93[u], v120[u], v87[u]));
    LET(2, vf32, v126, splat_f32(3.0f) * v121[u]);
    LET(2, vf32, v127, select_f32(v111[u], v122[u], v123[u]));
    LET(2, vf32, v128, splat_f32(1.0f));
    if (__builtin_expect(any(v124[0] | v124[1]), 0)) {
        EACH(2, v128[u] = select_f32(v124[u], rare_576d9ccaa97c(word3[u], x0[u]), v128[u]));
    }
    LET(2, vf32, v129, fma_f32(v80[u], splat_f32(0.6931472f), v125[u]));
    LET(2, vf32, v130, v53[u] * v126[u]);
    LET(2, vf32, v131, v127[u] * v128[u]);
    LET(2, vbool, v132, CONVERT(splat_f32(-1.0f) < v58[u], vbool));
    LET(2, vbool, v133, CONVERT(v129[u] < v130[u], vbool));
    LET(2, vf32, v134, v131[u] / x1[u]);
    LET(2, vbool, v135, v132[u] & v133[u]);
    LET(2, vf32, v136, v134[u] * v128[u]);
    LET(2, vbool, v137, ~v135[u]);
    EACH(2, z[u] = v136[u]);
    EACH(2, is_rejected[u] = v137[u]);
}

typedef u32 word;
typedef u32 result;
enum { ROWS = 4, INPUTS = 2, GROUP = 2 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {4, 4, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    const char *x1_at = inputs[1].data;
    const int64_t x1_step = GROUP * inputs[1].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(2, vu32, word0, load_u32(words[0] + i + u * LANES));
        LET(2, vu32, word1, load_u32(words[1] + i + u * LANES));
        LET(2, vu32, word2, load_u32(words[2] + i + u * LANES));
        LET(2, vu32, word3, load_u32(words[3] + i + u * LANES));
        LET(2, vf32, x0, load_f32(x0_at + u * LANES * 4));
        x0_at += x0_step;
        LET(2, vf32, x1, load_f32(x1_at + u * LANES * 4));
        x1_at += x1_step;
        vf32 z[2];
        vbool is_rejected[2];
        body(word0, word1, word2, word3, x0, x1, z, is_rejected);
        EACH(2, store_f32(to + i + u * LANES, z[u]));
        EACH(2, *(vbool *)(flags + i + u * LANES) = is_rejected[u], any_rejected |= is_rejected[u]);
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.0b899572.h"
#include "../loops/kernel.656e61e8.h"

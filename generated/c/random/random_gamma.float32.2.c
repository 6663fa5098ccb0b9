/* Draws float32 by gamma. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
INLINE void body(const vu32 word0[2], const vu32 word1[2], const vu32 word2[2], const vu32 word3[2], const vf32 x0[2], const vf32 x1[2], vf32 z[2], vbool is_rejected[2]) {
    LET(2, vu32, v1, word0[u] >> 9);
    LET(2, vu32, v2, word0[u] & splat_u32(511));
    LET(2, vu32, v3, v1[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v4, v2[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v5, word1[u] << 1);
    LET(2, vf32, v6, (vf32)v3[u] - splat_f32(1.0f));
    LET(2, vf32, v7, fma_f32((vf32)v4[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vbool, v8, CONVERT((vi32)v5[u] < splat_i32(0), vbool));
    LET(2, vf32, v9, v6[u] + v7[u]);
    LET(2, vu32, v10, CONVERT(v8[u], vu32));
    LET(2, vu32, v11, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v12, word1[u] ^ v10[u]);
    LET(2, vu32, v13, (vu32)v9[u] + v11[u]);
    LET(2, vu32, v14, v12[u] & splat_u32(0x3fffffff));
    LET(2, vu32, v15, v13[u] >> 23);
    LET(2, vu32, v16, v14[u] >> 9);
    LET(2, vu32, v17, v14[u] & splat_u32(511));
    LET(2, vu32, v18, v15[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vu32, v19, v13[u] & splat_u32(0x7fffff));
    LET(2, vu32, v20, v16[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v21, v17[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v22, v19[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v23, (vf32)v18[u] - splat_f32(8.388735e+06f));
    LET(2, vf32, v24, (vf32)v3[u] - splat_f32(2.0f));
    LET(2, vf32, v25, (vf32)v20[u] - splat_f32(1.0f));
    LET(2, vf32, v26, fma_f32((vf32)v21[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vbool, v27, CONVERT(v23[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v28, v24[u] + v7[u]);
    LET(2, vf32, v29, (vf32)v22[u] - splat_f32(1.0f));
    LET(2, vf32, v30, v25[u] + v26[u]);
    LET(2, vf32, v31, select_f32(v27[u], v28[u], v29[u]));
    LET(2, vf32, v32, v30[u] * splat_f32(6.2831855f));
    LET(2, vf32, v33, v31[u] + splat_f32(2.0f));
    LET(2, vf32, v34, v32[u] * v32[u]);
    LET(2, vf32, v35, v31[u] / v33[u]);
    LET(2, vf32, v36, fma_f32(splat_f32(2.5994661e-06f), v34[u], splat_f32(-0.00019806842f)));
    LET(2, vf32, v37, v35[u] * v35[u]);
    LET(2, vf32, v38, fma_f32(v36[u], v34[u], splat_f32(0.00833303f)));
    LET(2, vf32, v39, fma_f32(splat_f32(0.29870918f), v37[u], splat_f32(0.3997758f)));
    LET(2, vf32, v40, v32[u] * v34[u]);
    LET(2, vf32, v41, fma_f32(v38[u], v34[u], splat_f32(-0.16666658f)));
    LET(2, vf32, v42, fma_f32(v39[u], v37[u], splat_f32(0.66666776f)));
    LET(2, vf32, v43, -v31[u]);
    LET(2, vf32, v44, fma_f32(v40[u], v41[u], v32[u]));
    LET(2, vf32, v45, fma_f32(v37[u], v42[u], v43[u]));
    LET(2, vf32, v46, larger_f32(splat_f32(-1.0f), v44[u]));
    LET(2, vf32, v47, fma_f32(v35[u], v45[u], v31[u]));
    LET(2, vf32, v48, smaller_f32(splat_f32(1.0f), v46[u]));
    LET(2, vbool, v49, CONVERT(x0[u] < splat_f32(1.0f), vbool));
    LET(2, vf32, v50, fma_f32(v23[u], splat_f32(0.6931472f), v47[u]));
    LET(2, vu32, v51, word1[u] & splat_u32(0x80000000));
    LET(2, vf32, v52, select_f32(v49[u], splat_f32(0.6666667f), splat_f32(-0.33333334f)));
    LET(2, vf32, v53, splat_f32(-2.0f) * v50[u]);
    LET(2, vu32, v54, (vu32)v48[u] ^ v51[u]);
    LET(2, vf32, v55, x0[u] + v52[u]);
    LET(2, vf32, v56, sqrt_f32(v53[u]));
    LET(2, vf32, v57, sqrt_f32(v55[u]));
    LET(2, vf32, v58, v56[u] * (vf32)v54[u]);
    LET(2, vf32, v59, splat_f32(3.0f) * v57[u]);
    LET(2, vf32, v60, v58[u] / v59[u]);
    LET(2, vf32, v61, splat_f32(1.0f) + v60[u]);
    LET(2, vu32, v62, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v63, (vu32)v61[u] + v62[u]);
    LET(2, vu32, v64, word2[u] >> 9);
    LET(2, vu32, v65, word2[u] & splat_u32(511));
    LET(2, vu32, v66, v63[u] & splat_u32(0x7fffff));
    LET(2, vu32, v67, v64[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v68, v65[u] | (vu32)splat_f32(1.0f));
    LET(2, vu32, v69, v66[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v70, (vf32)v67[u] - splat_f32(1.0f));
    LET(2, vf32, v71, fma_f32((vf32)v68[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
    LET(2, vf32, v72, v70[u] + v71[u]);
    LET(2, vu32, v73, (vu32)(vf32)v69[u] - (vu32)v61[u]);
    LET(2, vu32, v74, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v75, v73[u] + (vu32)splat_f32(1.0f));
    LET(2, vu32, v76, (vu32)v72[u] + v74[u]);
    LET(2, vu32, v77, v76[u] >> 23);
    LET(2, vf32, v78, (vf32)v75[u] - splat_f32(1.0f));
    LET(2, vu32, v79, v77[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vu32, v80, v76[u] & splat_u32(0x7fffff));
    LET(2, vf32, v81, fma_f32(v60[u], (vf32)v75[u], v78[u]));
    LET(2, vu32, v82, v80[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v83, v81[u] + splat_f32(2.0f));
    LET(2, vf32, v84, (vf32)v79[u] - splat_f32(8.388735e+06f));
    LET(2, vf32, v85, (vf32)v67[u] - splat_f32(2.0f));
    LET(2, vf32, v86, v81[u] / v83[u]);
    LET(2, vbool, v87, CONVERT(v84[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v88, v85[u] + v71[u]);
    LET(2, vf32, v89, (vf32)v82[u] - splat_f32(1.0f));
    LET(2, vf32, v90, v86[u] * v86[u]);
    LET(2, vf32, v91, select_f32(v87[u], v88[u], v89[u]));
    LET(2, vu32, v92, v63[u] >> 23);
    LET(2, vf32, v93, fma_f32(splat_f32(0.29870918f), v90[u], splat_f32(0.3997758f)));
    LET(2, vf32, v94, v91[u] + splat_f32(2.0f));
    LET(2, vf32, v95, fma_f32(splat_f32(-0.14285715f), v60[u], splat_f32(0.16666667f)));
    LET(2, vu32, v96, v92[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v97, fma_f32(v93[u], v90[u], splat_f32(0.66666776f)));
    LET(2, vf32, v98, -v81[u]);
    LET(2, vf32, v99, v91[u] / v94[u]);
    LET(2, vf32, v100, v60[u] * v60[u]);
    LET(2, vf32, v101, fma_f32(v95[u], v60[u], splat_f32(-0.2f)));
    LET(2, vf32, v102, fma_f32(v90[u], v97[u], v98[u]));
    LET(2, vf32, v103, fma_f32(splat_f32(0.33333334f), v60[u], splat_f32(-0.5f)));
    LET(2, vu32, v104, (vu32)v60[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v105, v99[u] * v99[u]);
    LET(2, vf32, v106, v100[u] * v100[u]);
    LET(2, vf32, v107, fma_f32(v101[u], v60[u], splat_f32(0.25f)));
    LET(2, vf32, v108, (vf32)v96[u] - splat_f32(8.388735e+06f));
    LET(2, vf32, v109, fma_f32(v86[u], v102[u], v81[u]));
    LET(2, vf32, v110, fma_f32(v103[u], v60[u], splat_f32(1.0f)));
    LET(2, vf32, v111, fma_f32(splat_f32(1.0f), v60[u], splat_f32(3.0f)));
    LET(2, vf32, v112, splat_f32(1.0f) + v60[u]);
    LET(2, vf32, v113, fma_f32(splat_f32(0.29870918f), v105[u], splat_f32(0.3997758f)));
    LET(2, vf32, v114, v106[u] * v107[u]);
    LET(2, vf32, v115, fma_f32(v108[u], splat_f32(0.6931472f), v109[u]));
    LET(2, vf32, v116, v60[u] * v110[u]);
    LET(2, vbool, v117, CONVERT((vf32)v104[u] < splat_f32(0.015625f), vbool));
    LET(2, vf32, v118, fma_f32(v111[u], v60[u], splat_f32(3.0f)));
    LET(2, vf32, v119, v112[u] * v112[u]);
    LET(2, vf32, v120, fma_f32(v113[u], v105[u], splat_f32(0.66666776f)));
    LET(2, vf32, v121, -v91[u]);
    LET(2, vf32, v122, -v114[u]);
    LET(2, vf32, v123, v115[u] - v116[u]);
    LET(2, vf32, v124, v60[u] * v118[u]);
    LET(2, vf32, v125, v119[u] * v112[u]);
    LET(2, vf32, v126, fma_f32(v105[u], v120[u], v121[u]));
    LET(2, vf32, v127, select_f32(v117[u], v122[u], v123[u]));
    LET(2, vf32, v128, fma_f32(v55[u], v124[u], v55[u]));
    LET(2, vf32, v129, v55[u] * v125[u]);
    LET(2, vbool, v130, CONVERT(x0[u] < splat_f32(1.0f), vbool));
    LET(2, vf32, v131, fma_f32(v99[u], v126[u], v91[u]));
    LET(2, vf32, v132, splat_f32(3.0f) * v127[u]);
    LET(2, vf32, v133, select_f32(v117[u], v128[u], v129[u]));
    LET(2, vf32, v134, splat_f32(1.0f));
    if (__builtin_expect(any(v130[0] | v130[1]), 0)) {
        LET(2, vu32, v135, word3[u] >> 9);
        LET(2, vu32, v136, v135[u] | (vu32)splat_f32(1.0f));
        LET(2, vf32, v137, (vf32)v136[u] - splat_f32(1.0f));
        LET(2, vu32, v138, word3[u] & splat_u32(511));
        LET(2, vu32, v139, v138[u] | (vu32)splat_f32(1.0f));
        LET(2, vf32, v140, fma_f32((vf32)v139[u], splat_f32(0.001953125f), splat_f32(-0.0019531249f)));
        LET(2, vf32, v141, v137[u] + v140[u]);
        LET(2, vu32, v142, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v143, (vu32)v141[u] + v142[u]);
        LET(2, vu32, v144, v143[u] >> 23);
        LET(2, vu32, v145, v144[u] | (vu32)splat_f32(8.388608e+06f));
        LET(2, vf32, v146, (vf32)v145[u] - splat_f32(8.388735e+06f));
        LET(2, vbool, v147, CONVERT(v146[u] == splat_f32(0.0f), vbool));
        LET(2, vf32, v148, (vf32)v136[u] - splat_f32(2.0f));
        LET(2, vf32, v149, v148[u] + v140[u]);
        LET(2, vu32, v150, v143[u] & splat_u32(0x7fffff));
        LET(2, vu32, v151, v150[u] + (vu32)splat_f32(0.70710677f));
        LET(2, vf32, v152, (vf32)v151[u] - splat_f32(1.0f));
        LET(2, vf32, v153, select_f32(v147[u], v149[u], v152[u]));
        LET(2, vf32, v154, v153[u] + splat_f32(2.0f));
        LET(2, vf32, v155, v153[u] / v154[u]);
        LET(2, vf32, v156, v155[u] * v155[u]);
        LET(2, vf32, v157, fma_f32(splat_f32(0.29870918f), v156[u], splat_f32(0.3997758f)));
        LET(2, vf32, v158, fma_f32(v157[u], v156[u], splat_f32(0.66666776f)));
        LET(2, vf32, v159, -v153[u]);
        LET(2, vf32, v160, fma_f32(v156[u], v158[u], v159[u]));
        LET(2, vf32, v161, fma_f32(v155[u], v160[u], v153[u]));
        LET(2, vf32, v162, fma_f32(v146[u], splat_f32(0.6931472f), v161[u]));
        LET(2, vf32, v163, splat_f32(0.5f) * v162[u]);
        LET(2, vf32, v164, v163[u] / x0[u]);
        LET(2, vbool, v165, CONVERT(splat_f32(-86.643394f) < v164[u], vbool));
        LET(2, vbool, v166, ~v165[u]);
        LET(2, vf32, v167, fma_f32(v164[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v168, v167[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v169, fma_f32(v168[u], splat_f32(-0.69314575f), v164[u]));
        LET(2, vf32, v170, fma_f32(v168[u], splat_f32(-1.4286068e-06f), v169[u]));
        LET(2, vf32, v171, fma_f32(splat_f32(0.0013870646f), v170[u], splat_f32(0.008366259f)));
        LET(2, vf32, v172, fma_f32(v171[u], v170[u], splat_f32(0.041667435f)));
        LET(2, vf32, v173, fma_f32(v172[u], v170[u], splat_f32(0.16666546f)));
        LET(2, vf32, v174, fma_f32(v173[u], v170[u], splat_f32(0.49999997f)));
        LET(2, vf32, v175, fma_f32(v174[u], v170[u], splat_f32(1.0f)));
        LET(2, vf32, v176, fma_f32(v175[u], v170[u], splat_f32(1.0f)));
        LET(2, vu32, v177, (vu32)v167[u] << 23);
        LET(2, vu32, v178, (vu32)v176[u] + v177[u]);
        LET(2, vf32, v179, (vf32)v178[u]);
        if (__builtin_expect(any(v166[0] | v166[1]), 0)) {
            EACH(2, v179[u] = select_f32(v166[u], rare_b1c959439e3a(v164[u]), v179[u]));
        }
        EACH(2, v134[u] = select_f32(v130[u], v179[u], v134[u]));
    }
    LET(2, vf32, v180, fma_f32(v84[u], splat_f32(0.6931472f), v131[u]));
    LET(2, vf32, v181, v55[u] * v132[u]);
    LET(2, vf32, v182, v133[u] * v134[u]);
    LET(2, vbool, v183, CONVERT(splat_f32(-1.0f) < v60[u], vbool));
    LET(2, vbool, v184, CONVERT(v180[u] < v181[u], vbool));
    LET(2, vf32, v185, v182[u] / x1[u]);
    LET(2, vbool, v186, v183[u] & v184[u]);
    LET(2, vf32, v187, v185[u] * v134[u]);
    LET(2, vbool, v188, ~v186[u]);
    EACH(2, z[u] = v187[u]);
    EACH(2, is_rejected[u] = v188[u]);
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

/* p_shares(float32, float32, float32) over windows */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
enum { INPUTS = 3, RESULTS = 1, ARRAYS = 6, IS_GRADIENT = 1 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true, true, false, true, true};

#include "../loops/windows_over.e2d47d1b.h"
enum { SIDE = 4, STRETCH = 16 * SIDE };
typedef u32 strip __attribute__((vector_size(16), aligned(sizeof(element))));

#include "../loops/next_plane.85386999.h"
INLINE void transpose(strip square[SIDE]) {
#pragma GCC unroll 4
    for (int round = 0; round < 2; round++) {
        strip zipped[SIDE];
        EACH_SIDE {
            const strip a = square[k / 2], b = square[(k + SIDE) / 2];
            zipped[k] = k % 2 ? ZIP(a, b, 2, 6, 3, 7) : ZIP(a, b, 0, 4, 1, 5);
        }
        EACH_SIDE square[k] = zipped[k];
    }
}

#include "../loops/separate.cfe7800b.h"
#include "../loops/axis_of_runs.ad94f225.h"
typedef struct { vf32 s0; } each_window_state;

#include "../loops/rare_f242103f1348.9d8fda8f.h"
#include "../loops/each_window_term.b5c15cc6.h"
INLINE void each_window_fold(const vf32 a0[1], const vf32 b0[1], vf32 out0[1]) {
    LET(1, vf32, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/rare_f242103f1348.9d8fda8f.h"
OUTLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], const vf32 in3[1], vf32 out0[1], vf32 out1[1]) {
    EACH(1, out0[u] = in0[u]);
    LET(1, vf32, v1, splat_f32(1.0f) / in2[u]);
    LET(1, vf32, v2, v1[u] - splat_f32(1.0f));
    LET(1, vbool, v3, CONVERT(v2[u] != splat_f32(2.0f), vbool));
    LET(1, vf32, v4, in3[u] * in3[u]);
    LET(1, vf32, v5, splat_f32(0.0f));
    if (any(v3[0])) {
        LET(1, vbool, v6, CONVERT(v2[u] != splat_f32(3.0f), vbool));
        LET(1, vf32, v7, v4[u] * in3[u]);
        LET(1, vf32, v8, splat_f32(0.0f));
        if (any(v6[0])) {
            LET(1, vu32, v9, (vu32)in3[u] & splat_u32(0x7fffffff));
            LET(1, vu32, v10, (vu32)(vf32)v9[u] + splat_u32(0x800000));
            LET(1, vbool, v11, CONVERT((vi32)v10[u] < splat_i32(0x1000000), vbool));
            LET(1, vu32, v12, (vu32)(vf32)v9[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v13, (vi32)v12[u] >> 23);
            LET(1, vf32, v14, CONVERT(v13[u], vf32));
            LET(1, vf32, v15, v14[u] * splat_f32(0.69314575f));
            LET(1, vu32, v16, (vu32)v13[u] << 23);
            LET(1, vu32, v17, (vu32)(vf32)v9[u] - v16[u]);
            LET(1, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
            LET(1, vf32, v19, (vf32)v17[u] + splat_f32(1.0f));
            LET(1, vf32, v20, splat_f32(1.0f) / v19[u]);
            LET(1, vf32, v21, v18[u] * v20[u]);
            LET(1, vf32, v22, v21[u] + v21[u]);
            LET(1, vf32, v23, v15[u] + v22[u]);
            LET(1, vf32, v24, v21[u] * v21[u]);
            LET(1, vf32, v25, v24[u] * v21[u]);
            LET(1, vf32, v26, v25[u] * splat_f32(0.6666667f));
            LET(1, vf32, v27, v23[u] + v26[u]);
            LET(1, vf32, v28, fma_f32(splat_f32(0.23419517f), v24[u], splat_f32(0.28547093f)));
            LET(1, vf32, v29, fma_f32(v28[u], v24[u], splat_f32(0.40000153f)));
            LET(1, vf32, v30, fma_f32(v29[u], v24[u], splat_f32(-1.9868216e-08f)));
            LET(1, vf32, v31, -v21[u]);
            LET(1, vf32, v32, fma_f32(v21[u], splat_f32(-2.0f), v18[u]));
            LET(1, vf32, v33, fma_f32(v31[u], v18[u], v32[u]));
            LET(1, vf32, v34, v33[u] * v20[u]);
            LET(1, vf32, v35, fma_f32(v24[u], v24[u], v24[u]));
            LET(1, vf32, v36, fma_f32(v34[u], v35[u], v34[u]));
            LET(1, vf32, v37, -v24[u]);
            LET(1, vf32, v38, fma_f32(v21[u], v21[u], v37[u]));
            LET(1, vf32, v39, -v25[u]);
            LET(1, vf32, v40, fma_f32(v24[u], v21[u], v39[u]));
            LET(1, vf32, v41, fma_f32(v38[u], v21[u], v40[u]));
            LET(1, vf32, v42, -v26[u]);
            LET(1, vf32, v43, fma_f32(v25[u], splat_f32(0.6666667f), v42[u]));
            LET(1, vf32, v44, fma_f32(v41[u], splat_f32(0.6666667f), v43[u]));
            LET(1, vf32, v45, fma_f32(v36[u], splat_f32(2.0f), v44[u]));
            LET(1, vf32, v46, fma_f32(v14[u], splat_f32(1.4286068e-06f), v45[u]));
            LET(1, vf32, v47, v23[u] - v15[u]);
            LET(1, vf32, v48, v22[u] - v47[u]);
            LET(1, vf32, v49, v27[u] - v23[u]);
            LET(1, vf32, v50, v26[u] - v49[u]);
            LET(1, vf32, v51, v48[u] + v50[u]);
            LET(1, vf32, v52, v46[u] + v51[u]);
            LET(1, vf32, v53, fma_f32(v25[u], v30[u], v52[u]));
            LET(1, vf32, v54, v27[u] + v53[u]);
            LET(1, vf32, v55, v54[u] * v2[u]);
            LET(1, vu32, v56, (vu32)v55[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v57, CONVERT((vf32)v56[u] < splat_f32(86.643394f), vbool));
            LET(1, vbool, v58, ~v57[u]);
            LET(1, vbool, v59, v11[u] | v58[u]);
            LET(1, vbool, v60, CONVERT(in3[u] < splat_f32(0.0f), vbool));
            LET(1, vbool, v61, v59[u] | v60[u]);
            LET(1, vbool, v62, CONVERT(v2[u] == splat_f32(2.0f), vbool));
            LET(1, vbool, v63, CONVERT(v2[u] == splat_f32(3.0f), vbool));
            LET(1, vbool, v64, v62[u] | v63[u]);
            LET(1, vbool, v65, CONVERT(v2[u] == splat_f32(0.5f), vbool));
            LET(1, vbool, v66, v64[u] | v65[u]);
            LET(1, vbool, v67, v61[u] | v66[u]);
            LET(1, vf32, v68, fma_f32(v55[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(1, vf32, v69, v68[u] - splat_f32(1.2582912e+07f));
            LET(1, vf32, v70, fma_f32(v69[u], splat_f32(-0.69314575f), v55[u]));
            LET(1, vf32, v71, fma_f32(v69[u], splat_f32(-1.4286068e-06f), v70[u]));
            LET(1, vf32, v72, v54[u] - v27[u]);
            LET(1, vf32, v73, v53[u] - v72[u]);
            LET(1, vf32, v74, -v55[u]);
            LET(1, vf32, v75, fma_f32(v54[u], v2[u], v74[u]));
            LET(1, vf32, v76, fma_f32(v73[u], v2[u], v75[u]));
            LET(1, vf32, v77, v71[u] + v76[u]);
            LET(1, vf32, v78, fma_f32(splat_f32(0.0013870646f), v77[u], splat_f32(0.008366259f)));
            LET(1, vf32, v79, fma_f32(v78[u], v77[u], splat_f32(0.041667435f)));
            LET(1, vf32, v80, fma_f32(v79[u], v77[u], splat_f32(0.16666546f)));
            LET(1, vf32, v81, fma_f32(v80[u], v77[u], splat_f32(0.49999997f)));
            LET(1, vf32, v82, fma_f32(v81[u], v77[u], splat_f32(1.0f)));
            LET(1, vf32, v83, fma_f32(v82[u], v77[u], splat_f32(1.0f)));
            LET(1, vu32, v84, (vu32)v68[u] << 23);
            LET(1, vu32, v85, (vu32)v83[u] + v84[u]);
            LET(1, vf32, v86, (vf32)v85[u]);
            if (__builtin_expect(any(v67[0]), 0)) {
                LET(1, vbool, v87, CONVERT(v2[u] == splat_f32(2.0f), vbool));
                LET(1, vbool, v88, CONVERT(v2[u] == splat_f32(3.0f), vbool));
                LET(1, vf32, v89, v4[u] * in3[u]);
                LET(1, vbool, v90, CONVERT(in3[u] == splat_f32(-__builtin_inf()), vbool));
                LET(1, vf32, v91, sqrt_f32(in3[u]));
                LET(1, vf32, v92, v91[u] + splat_f32(0.0f));
                LET(1, vf32, v93, select_f32(v90[u], splat_f32(__builtin_inf()), v92[u]));
                LET(1, vf32, v94, select_f32(v88[u], v89[u], v93[u]));
                LET(1, vf32, v95, select_f32(v87[u], v4[u], v94[u]));
                LET(1, vf32, v96, v95[u]);
                if (__builtin_expect(any(v61[0]), 0)) {
                    LET(1, vbool, v97, CONVERT(v2[u] == splat_f32(0.0f), vbool));
                    LET(1, vbool, v98, CONVERT(in3[u] == splat_f32(1.0f), vbool));
                    LET(1, vbool, v99, v97[u] | v98[u]);
                    LET(1, vbool, v100, CONVERT(in3[u] == splat_f32(-1.0f), vbool));
                    LET(1, vu32, v101, (vu32)v2[u] & splat_u32(0x7fffffff));
                    LET(1, vbool, v102, CONVERT((vf32)v101[u] == splat_f32(__builtin_inf()), vbool));
                    LET(1, vbool, v103, v100[u] & v102[u]);
                    LET(1, vbool, v104, v99[u] | v103[u]);
                    LET(1, vbool, v105, CONVERT(in3[u] < splat_f32(0.0f), vbool));
                    LET(1, vu32, v106, (vu32)in3[u] & splat_u32(0x7fffffff));
                    LET(1, vbool, v107, CONVERT((vf32)v106[u] < splat_f32(__builtin_inf()), vbool));
                    LET(1, vbool, v108, v105[u] & v107[u]);
                    LET(1, vf32, v109, rint_f32(v2[u]));
                    LET(1, vbool, v110, CONVERT(v109[u] == v2[u], vbool));
                    LET(1, vbool, v111, ~v110[u]);
                    LET(1, vbool, v112, v108[u] & v111[u]);
                    LET(1, vf32, v113, v2[u] * splat_f32(0.5f));
                    LET(1, vf32, v114, rint_f32(v113[u]));
                    LET(1, vf32, v115, v2[u] * splat_f32(0.5f));
                    LET(1, vbool, v116, CONVERT(v114[u] != v115[u], vbool));
                    LET(1, vbool, v117, v110[u] & v116[u]);
                    LET(1, vbool, v118, CONVERT((vi32)in3[u] < splat_i32(0), vbool));
                    LET(1, vbool, v119, v117[u] & v118[u]);
                    LET(1, vf32, v120, (vf32)v85[u]);
                    if (__builtin_expect(any(v59[0]), 0)) {
                        LET(1, vbool, v121, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
                        LET(1, vbool, v122, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
                        LET(1, vbool, v123, v121[u] & v122[u]);
                        LET(1, vbool, v124, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
                        LET(1, vbool, v125, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
                        LET(1, vf32, v126, select_f32(v125[u], v54[u], (vf32)v9[u]));
                        LET(1, vbool, v127, CONVERT((vf32)v9[u] == splat_f32(0.0f), vbool));
                        LET(1, vf32, v128, select_f32(v127[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                        LET(1, vf32, v129, select_f32(v124[u], v126[u], v128[u]));
                        LET(1, vf32, v130, v129[u] * v2[u]);
                        LET(1, vf32, v131, larger_f32(splat_f32(-129.9651f), v130[u]));
                        LET(1, vf32, v132, smaller_f32(splat_f32(129.9651f), v131[u]));
                        LET(1, vf32, v133, fma_f32(v132[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
                        LET(1, vf32, v134, v133[u] - splat_f32(1.2582912e+07f));
                        LET(1, vf32, v135, fma_f32(v134[u], splat_f32(-0.69314575f), v132[u]));
                        LET(1, vf32, v136, fma_f32(v134[u], splat_f32(-1.4286068e-06f), v135[u]));
                        LET(1, vu32, v137, (vu32)v130[u] & splat_u32(0x7fffffff));
                        LET(1, vbool, v138, CONVERT((vf32)v137[u] < splat_f32(129.9651f), vbool));
                        LET(1, vf32, v139, select_f32(v138[u], v76[u], splat_f32(0.0f)));
                        LET(1, vf32, v140, v136[u] + v139[u]);
                        LET(1, vf32, v141, fma_f32(splat_f32(0.0013870646f), v140[u], splat_f32(0.008366259f)));
                        LET(1, vf32, v142, fma_f32(v141[u], v140[u], splat_f32(0.041667435f)));
                        LET(1, vf32, v143, fma_f32(v142[u], v140[u], splat_f32(0.16666546f)));
                        LET(1, vf32, v144, fma_f32(v143[u], v140[u], splat_f32(0.49999997f)));
                        LET(1, vf32, v145, fma_f32(v144[u], v140[u], splat_f32(1.0f)));
                        LET(1, vf32, v146, fma_f32(v145[u], v140[u], splat_f32(1.0f)));
                        LET(1, vf32, v147, larger_f32(v134[u], splat_f32(-252.0f)));
                        LET(1, vf32, v148, smaller_f32(v147[u], splat_f32(252.0f)));
                        LET(1, vf32, v149, fma_f32(v148[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
                        LET(1, vf32, v150, v149[u] - splat_f32(1.2582912e+07f));
                        LET(1, vf32, v151, v150[u] + splat_f32(1.2583039e+07f));
                        LET(1, vu32, v152, (vu32)v151[u] << 23);
                        LET(1, vf32, v153, v146[u] * (vf32)v152[u]);
                        LET(1, vf32, v154, v148[u] - v150[u]);
                        LET(1, vf32, v155, v154[u] + splat_f32(1.2583039e+07f));
                        LET(1, vu32, v156, (vu32)v155[u] << 23);
                        LET(1, vf32, v157, v153[u] * (vf32)v156[u]);
                        LET(1, vf32, v158, v157[u]);
                        if (__builtin_expect(any(v123[0]), 0)) {
                            EACH(1, v158[u] = select_f32(v123[u], rare_f242103f1348((vf32)v9[u], v2[u]), v158[u]));
                        }
                        EACH(1, v120[u] = select_f32(v59[u], v158[u], v120[u]));
                    }
                    LET(1, vf32, v159, -v120[u]);
                    LET(1, vf32, v160, select_f32(v119[u], v159[u], v120[u]));
                    LET(1, vf32, v161, select_f32(v112[u], splat_f32(__builtin_nan("")), v160[u]));
                    LET(1, vf32, v162, select_f32(v104[u], splat_f32(1.0f), v161[u]));
                    LET(1, vf32, v163, select_f32(v66[u], v95[u], v162[u]));
                    EACH(1, v96[u] = select_f32(v61[u], v163[u], v96[u]));
                }
                EACH(1, v86[u] = select_f32(v67[u], v96[u], v86[u]));
            }
            EACH(1, v8[u] = v86[u]);
        } else {
            EACH(1, v8[u] = v7[u]);
        }
        EACH(1, v5[u] = v8[u]);
    } else {
        EACH(1, v5[u] = v4[u]);
    }
    LET(1, vf32, v164, in1[u] * v5[u]);
    EACH(1, out1[u] = v164[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf32[]){splat_f32(at.setting)}, (vf32[]){SOURCES(f32, at.array[0] + from + tap.offset)}, (vf32[]){LOCALS(f32, at.array[1] + to * 4)}, &term.s0);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &b.s0, &both.s0);
    return both;
}

#include "../loops/each_window_run4.5085b69e.h"
#include "../loops/each_window_halves4.4fe00510.h"
#include "../loops/each_window_run1.1568f480.h"
#include "../loops/each_window_halves1.163967fa.h"
INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf32 out4;
    vf32 out5;
    each_window_finish((vf32[]){LOCALS(f32, at.array[1] + to * 4)}, (vf32[]){LOCALS(f32, at.array[2] + to * 4)}, (vf32[]){splat_f32(at.setting)}, &state.s0, &out4, &out5);
    STORE(f32, at.array[4] + to * 4, out4);
    STORE(f32, at.array[5] + to * 4, out5);
}

#include "../loops/each_window_alike.b40692a6.h"
INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 4;
    at.array[2] = pieces[2] + target * 4;
    at.array[4] = pieces[4] + target * 4;
    at.array[5] = pieces[5] + target * 4;
    return at;
}

#include "../loops/each_window.a818a5cc.h"
/* The pass over each cell */

typedef struct { vf32 s0; } each_cell_state;

#include "../loops/rare_f242103f1348.9d8fda8f.h"
OUTLINE void each_cell_term(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], const vf32 in3[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v2, CONVERT(in0[u] < splat_f32(0.0f), vbool));
    LET(1, vf32, v3, in1[u] - splat_f32(1.0f));
    LET(1, vbool, v4, CONVERT(v3[u] != splat_f32(2.0f), vbool));
    LET(1, vu32, v5, (vu32)in0[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v6, (vf32)v5[u] / in2[u]);
    LET(1, vf32, v7, v6[u] * v6[u]);
    LET(1, vf32, v8, splat_f32(0.0f));
    if (any(v4[0])) {
        LET(1, vbool, v9, CONVERT(v3[u] != splat_f32(3.0f), vbool));
        LET(1, vf32, v10, v7[u] * v6[u]);
        LET(1, vf32, v11, splat_f32(0.0f));
        if (any(v9[0])) {
            LET(1, vu32, v12, (vu32)v6[u] & splat_u32(0x7fffffff));
            LET(1, vu32, v13, (vu32)(vf32)v12[u] + splat_u32(0x800000));
            LET(1, vbool, v14, CONVERT((vi32)v13[u] < splat_i32(0x1000000), vbool));
            LET(1, vu32, v15, (vu32)(vf32)v12[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v16, (vi32)v15[u] >> 23);
            LET(1, vf32, v17, CONVERT(v16[u], vf32));
            LET(1, vf32, v18, v17[u] * splat_f32(0.69314575f));
            LET(1, vu32, v19, (vu32)v16[u] << 23);
            LET(1, vu32, v20, (vu32)(vf32)v12[u] - v19[u]);
            LET(1, vf32, v21, (vf32)v20[u] - splat_f32(1.0f));
            LET(1, vf32, v22, (vf32)v20[u] + splat_f32(1.0f));
            LET(1, vf32, v23, splat_f32(1.0f) / v22[u]);
            LET(1, vf32, v24, v21[u] * v23[u]);
            LET(1, vf32, v25, v24[u] + v24[u]);
            LET(1, vf32, v26, v18[u] + v25[u]);
            LET(1, vf32, v27, v24[u] * v24[u]);
            LET(1, vf32, v28, v27[u] * v24[u]);
            LET(1, vf32, v29, v28[u] * splat_f32(0.6666667f));
            LET(1, vf32, v30, v26[u] + v29[u]);
            LET(1, vf32, v31, fma_f32(splat_f32(0.23419517f), v27[u], splat_f32(0.28547093f)));
            LET(1, vf32, v32, fma_f32(v31[u], v27[u], splat_f32(0.40000153f)));
            LET(1, vf32, v33, fma_f32(v32[u], v27[u], splat_f32(-1.9868216e-08f)));
            LET(1, vf32, v34, -v24[u]);
            LET(1, vf32, v35, fma_f32(v24[u], splat_f32(-2.0f), v21[u]));
            LET(1, vf32, v36, fma_f32(v34[u], v21[u], v35[u]));
            LET(1, vf32, v37, v36[u] * v23[u]);
            LET(1, vf32, v38, fma_f32(v27[u], v27[u], v27[u]));
            LET(1, vf32, v39, fma_f32(v37[u], v38[u], v37[u]));
            LET(1, vf32, v40, -v27[u]);
            LET(1, vf32, v41, fma_f32(v24[u], v24[u], v40[u]));
            LET(1, vf32, v42, -v28[u]);
            LET(1, vf32, v43, fma_f32(v27[u], v24[u], v42[u]));
            LET(1, vf32, v44, fma_f32(v41[u], v24[u], v43[u]));
            LET(1, vf32, v45, -v29[u]);
            LET(1, vf32, v46, fma_f32(v28[u], splat_f32(0.6666667f), v45[u]));
            LET(1, vf32, v47, fma_f32(v44[u], splat_f32(0.6666667f), v46[u]));
            LET(1, vf32, v48, fma_f32(v39[u], splat_f32(2.0f), v47[u]));
            LET(1, vf32, v49, fma_f32(v17[u], splat_f32(1.4286068e-06f), v48[u]));
            LET(1, vf32, v50, v26[u] - v18[u]);
            LET(1, vf32, v51, v25[u] - v50[u]);
            LET(1, vf32, v52, v30[u] - v26[u]);
            LET(1, vf32, v53, v29[u] - v52[u]);
            LET(1, vf32, v54, v51[u] + v53[u]);
            LET(1, vf32, v55, v49[u] + v54[u]);
            LET(1, vf32, v56, fma_f32(v28[u], v33[u], v55[u]));
            LET(1, vf32, v57, v30[u] + v56[u]);
            LET(1, vf32, v58, v57[u] * v3[u]);
            LET(1, vu32, v59, (vu32)v58[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v60, CONVERT((vf32)v59[u] < splat_f32(86.643394f), vbool));
            LET(1, vbool, v61, ~v60[u]);
            LET(1, vbool, v62, v14[u] | v61[u]);
            LET(1, vbool, v63, CONVERT(v6[u] < splat_f32(0.0f), vbool));
            LET(1, vbool, v64, v62[u] | v63[u]);
            LET(1, vbool, v65, CONVERT(v3[u] == splat_f32(2.0f), vbool));
            LET(1, vbool, v66, CONVERT(v3[u] == splat_f32(3.0f), vbool));
            LET(1, vbool, v67, v65[u] | v66[u]);
            LET(1, vbool, v68, CONVERT(v3[u] == splat_f32(0.5f), vbool));
            LET(1, vbool, v69, v67[u] | v68[u]);
            LET(1, vbool, v70, v64[u] | v69[u]);
            LET(1, vf32, v71, fma_f32(v58[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(1, vf32, v72, v71[u] - splat_f32(1.2582912e+07f));
            LET(1, vf32, v73, fma_f32(v72[u], splat_f32(-0.69314575f), v58[u]));
            LET(1, vf32, v74, fma_f32(v72[u], splat_f32(-1.4286068e-06f), v73[u]));
            LET(1, vf32, v75, v57[u] - v30[u]);
            LET(1, vf32, v76, v56[u] - v75[u]);
            LET(1, vf32, v77, -v58[u]);
            LET(1, vf32, v78, fma_f32(v57[u], v3[u], v77[u]));
            LET(1, vf32, v79, fma_f32(v76[u], v3[u], v78[u]));
            LET(1, vf32, v80, v74[u] + v79[u]);
            LET(1, vf32, v81, fma_f32(splat_f32(0.0013870646f), v80[u], splat_f32(0.008366259f)));
            LET(1, vf32, v82, fma_f32(v81[u], v80[u], splat_f32(0.041667435f)));
            LET(1, vf32, v83, fma_f32(v82[u], v80[u], splat_f32(0.16666546f)));
            LET(1, vf32, v84, fma_f32(v83[u], v80[u], splat_f32(0.49999997f)));
            LET(1, vf32, v85, fma_f32(v84[u], v80[u], splat_f32(1.0f)));
            LET(1, vf32, v86, fma_f32(v85[u], v80[u], splat_f32(1.0f)));
            LET(1, vu32, v87, (vu32)v71[u] << 23);
            LET(1, vu32, v88, (vu32)v86[u] + v87[u]);
            LET(1, vf32, v89, (vf32)v88[u]);
            if (__builtin_expect(any(v70[0]), 0)) {
                LET(1, vbool, v90, CONVERT(v3[u] == splat_f32(2.0f), vbool));
                LET(1, vbool, v91, CONVERT(v3[u] == splat_f32(3.0f), vbool));
                LET(1, vf32, v92, v7[u] * v6[u]);
                LET(1, vbool, v93, CONVERT(v6[u] == splat_f32(-__builtin_inf()), vbool));
                LET(1, vf32, v94, sqrt_f32(v6[u]));
                LET(1, vf32, v95, v94[u] + splat_f32(0.0f));
                LET(1, vf32, v96, select_f32(v93[u], splat_f32(__builtin_inf()), v95[u]));
                LET(1, vf32, v97, select_f32(v91[u], v92[u], v96[u]));
                LET(1, vf32, v98, select_f32(v90[u], v7[u], v97[u]));
                LET(1, vf32, v99, v98[u]);
                if (__builtin_expect(any(v64[0]), 0)) {
                    LET(1, vbool, v100, CONVERT(v3[u] == splat_f32(0.0f), vbool));
                    LET(1, vbool, v101, CONVERT(v6[u] == splat_f32(1.0f), vbool));
                    LET(1, vbool, v102, v100[u] | v101[u]);
                    LET(1, vbool, v103, CONVERT(v6[u] == splat_f32(-1.0f), vbool));
                    LET(1, vu32, v104, (vu32)v3[u] & splat_u32(0x7fffffff));
                    LET(1, vbool, v105, CONVERT((vf32)v104[u] == splat_f32(__builtin_inf()), vbool));
                    LET(1, vbool, v106, v103[u] & v105[u]);
                    LET(1, vbool, v107, v102[u] | v106[u]);
                    LET(1, vbool, v108, CONVERT(v6[u] < splat_f32(0.0f), vbool));
                    LET(1, vu32, v109, (vu32)v6[u] & splat_u32(0x7fffffff));
                    LET(1, vbool, v110, CONVERT((vf32)v109[u] < splat_f32(__builtin_inf()), vbool));
                    LET(1, vbool, v111, v108[u] & v110[u]);
                    LET(1, vf32, v112, rint_f32(v3[u]));
                    LET(1, vbool, v113, CONVERT(v112[u] == v3[u], vbool));
                    LET(1, vbool, v114, ~v113[u]);
                    LET(1, vbool, v115, v111[u] & v114[u]);
                    LET(1, vf32, v116, v3[u] * splat_f32(0.5f));
                    LET(1, vf32, v117, rint_f32(v116[u]));
                    LET(1, vf32, v118, v3[u] * splat_f32(0.5f));
                    LET(1, vbool, v119, CONVERT(v117[u] != v118[u], vbool));
                    LET(1, vbool, v120, v113[u] & v119[u]);
                    LET(1, vbool, v121, CONVERT((vi32)v6[u] < splat_i32(0), vbool));
                    LET(1, vbool, v122, v120[u] & v121[u]);
                    LET(1, vf32, v123, (vf32)v88[u]);
                    if (__builtin_expect(any(v62[0]), 0)) {
                        LET(1, vbool, v124, CONVERT(splat_f32(0.0f) < (vf32)v12[u], vbool));
                        LET(1, vbool, v125, CONVERT((vf32)v12[u] < splat_f32(1.1754944e-38f), vbool));
                        LET(1, vbool, v126, v124[u] & v125[u]);
                        LET(1, vbool, v127, CONVERT(splat_f32(0.0f) < (vf32)v12[u], vbool));
                        LET(1, vbool, v128, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
                        LET(1, vf32, v129, select_f32(v128[u], v57[u], (vf32)v12[u]));
                        LET(1, vbool, v130, CONVERT((vf32)v12[u] == splat_f32(0.0f), vbool));
                        LET(1, vf32, v131, select_f32(v130[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                        LET(1, vf32, v132, select_f32(v127[u], v129[u], v131[u]));
                        LET(1, vf32, v133, v132[u] * v3[u]);
                        LET(1, vf32, v134, larger_f32(splat_f32(-129.9651f), v133[u]));
                        LET(1, vf32, v135, smaller_f32(splat_f32(129.9651f), v134[u]));
                        LET(1, vf32, v136, fma_f32(v135[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
                        LET(1, vf32, v137, v136[u] - splat_f32(1.2582912e+07f));
                        LET(1, vf32, v138, fma_f32(v137[u], splat_f32(-0.69314575f), v135[u]));
                        LET(1, vf32, v139, fma_f32(v137[u], splat_f32(-1.4286068e-06f), v138[u]));
                        LET(1, vu32, v140, (vu32)v133[u] & splat_u32(0x7fffffff));
                        LET(1, vbool, v141, CONVERT((vf32)v140[u] < splat_f32(129.9651f), vbool));
                        LET(1, vf32, v142, select_f32(v141[u], v79[u], splat_f32(0.0f)));
                        LET(1, vf32, v143, v139[u] + v142[u]);
                        LET(1, vf32, v144, fma_f32(splat_f32(0.0013870646f), v143[u], splat_f32(0.008366259f)));
                        LET(1, vf32, v145, fma_f32(v144[u], v143[u], splat_f32(0.041667435f)));
                        LET(1, vf32, v146, fma_f32(v145[u], v143[u], splat_f32(0.16666546f)));
                        LET(1, vf32, v147, fma_f32(v146[u], v143[u], splat_f32(0.49999997f)));
                        LET(1, vf32, v148, fma_f32(v147[u], v143[u], splat_f32(1.0f)));
                        LET(1, vf32, v149, fma_f32(v148[u], v143[u], splat_f32(1.0f)));
                        LET(1, vf32, v150, larger_f32(v137[u], splat_f32(-252.0f)));
                        LET(1, vf32, v151, smaller_f32(v150[u], splat_f32(252.0f)));
                        LET(1, vf32, v152, fma_f32(v151[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
                        LET(1, vf32, v153, v152[u] - splat_f32(1.2582912e+07f));
                        LET(1, vf32, v154, v153[u] + splat_f32(1.2583039e+07f));
                        LET(1, vu32, v155, (vu32)v154[u] << 23);
                        LET(1, vf32, v156, v149[u] * (vf32)v155[u]);
                        LET(1, vf32, v157, v151[u] - v153[u]);
                        LET(1, vf32, v158, v157[u] + splat_f32(1.2583039e+07f));
                        LET(1, vu32, v159, (vu32)v158[u] << 23);
                        LET(1, vf32, v160, v156[u] * (vf32)v159[u]);
                        LET(1, vf32, v161, v160[u]);
                        if (__builtin_expect(any(v126[0]), 0)) {
                            EACH(1, v161[u] = select_f32(v126[u], rare_f242103f1348((vf32)v12[u], v3[u]), v161[u]));
                        }
                        EACH(1, v123[u] = select_f32(v62[u], v161[u], v123[u]));
                    }
                    LET(1, vf32, v162, -v123[u]);
                    LET(1, vf32, v163, select_f32(v122[u], v162[u], v123[u]));
                    LET(1, vf32, v164, select_f32(v115[u], splat_f32(__builtin_nan("")), v163[u]));
                    LET(1, vf32, v165, select_f32(v107[u], splat_f32(1.0f), v164[u]));
                    LET(1, vf32, v166, select_f32(v69[u], v98[u], v165[u]));
                    EACH(1, v99[u] = select_f32(v64[u], v166[u], v99[u]));
                }
                EACH(1, v89[u] = select_f32(v70[u], v99[u], v89[u]));
            }
            EACH(1, v11[u] = v89[u]);
        } else {
            EACH(1, v11[u] = v10[u]);
        }
        EACH(1, v8[u] = v11[u]);
    } else {
        EACH(1, v8[u] = v7[u]);
    }
    LET(1, vf32, v167, v8[u] * in3[u]);
    LET(1, vf32, v168, -v167[u]);
    LET(1, vf32, v169, select_f32(v2[u], v168[u], v167[u]));
    LET(1, vf32, v170, select_f32(v1[u], splat_f32(0.0f), v169[u]));
    EACH(1, out0[u] = v170[u]);
}

INLINE void each_cell_fold(const vf32 a0[1], const vf32 b0[1], vf32 out0[1]) {
    LET(1, vf32, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
}

INLINE void each_cell_finish(const vf32 in0[1], vf32 out0[1]) {
    EACH(1, out0[u] = in0[u]);
}

INLINE each_cell_state each_cell_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_cell_state term;
    each_cell_term((vf32[]){LOCALS(f32, at.array[0] + to * 4)}, (vf32[]){splat_f32(at.setting)}, (vf32[]){SOURCES(f32, at.array[4] + from + tap.offset)}, (vf32[]){SOURCES(f32, at.array[5] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.d92a9366.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out3;
    each_cell_finish(&state.s0, &out3);
    STORE(f32, at.array[3] + to * 4, out3);
}

#include "../loops/each_cell_alike.beff5838.h"
INLINE places each_cell_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[4] = pieces[4];
    at.array[5] = pieces[5];
    at.array[0] = pieces[0] + target * 4;
    at.array[3] = pieces[3] + target * 4;
    return at;
}

#include "../loops/each_cell.41ab137a.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.be1f86ce.h"
#include "../loops/kernel.2623b4b1.h"

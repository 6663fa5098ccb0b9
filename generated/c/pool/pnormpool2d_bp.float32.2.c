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

#include "../loops/separate.46398ece.h"
#include "../loops/axis_of_runs.dba829f3.h"
typedef struct { vf32 s0; } each_window_state;

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
#include "../loops/each_window_term.7f657282.h"
INLINE void each_window_fold(const vf32 a0[1], const vf32 b0[1], vf32 out0[1]) {
    LET(1, vf32, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
OUTLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], const vf32 in3[1], vf32 out0[1], vf32 out1[1]) {
    EACH(1, out0[u] = in0[u]);
    LET(1, vf32, v1, splat_f32(1.0f) / in2[u]);
    LET(1, vf32, v2, v1[u] - splat_f32(1.0f));
    LET(1, vbool, v3, CONVERT(v2[u] != splat_f32(2.0f), vbool));
    LET(1, vf32, v4, in3[u] * in3[u]);
    LET(1, vf32, v5, v4[u]);
    if (__builtin_expect(any(v3[0]), 0)) {
        LET(1, vbool, v6, CONVERT(v2[u] == splat_f32(3.0f), vbool));
        LET(1, vbool, v7, CONVERT(v2[u] == splat_f32(0.5f), vbool));
        LET(1, vbool, v8, v6[u] | v7[u]);
        LET(1, vbool, v9, CONVERT(splat_f32(0.0f) < in3[u], vbool));
        LET(1, vbool, v10, ~v9[u]);
        LET(1, vu32, v11, (vu32)in3[u] & splat_u32(0x7fffffff));
        LET(1, vu32, v12, (vu32)(vf32)v11[u] + splat_u32(0x800000));
        LET(1, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v14, (vu32)(vf32)v11[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v15, (vi32)v14[u] >> 23);
        LET(1, vf32, v16, CONVERT(v15[u], vf32));
        LET(1, vf32, v17, v16[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v18, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v19, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v20, select_f32(v18[u], v19[u], (vf32)v11[u]));
            LET(1, vu32, v21, (vu32)v20[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v22, (vi32)v21[u] >> 23);
            LET(1, vf32, v23, CONVERT(v22[u], vf32));
            LET(1, vf32, v24, v23[u] - splat_f32(24.0f));
            LET(1, vf32, v25, select_f32(v18[u], v24[u], v23[u]));
            EACH(1, v17[u] = select_f32(v13[u], v25[u], v17[u]));
        }
        LET(1, vf32, v26, v17[u] * splat_f32(0.69314575f));
        LET(1, vu32, v27, (vu32)v15[u] << 23);
        LET(1, vu32, v28, (vu32)(vf32)v11[u] - v27[u]);
        LET(1, vf32, v29, (vf32)v28[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v30, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v31, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v32, select_f32(v30[u], v31[u], (vf32)v11[u]));
            LET(1, vu32, v33, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v34, (vi32)v33[u] >> 23);
            LET(1, vu32, v35, (vu32)v34[u] << 23);
            LET(1, vu32, v36, (vu32)v32[u] - v35[u]);
            EACH(1, v29[u] = select_f32(v13[u], (vf32)v36[u], v29[u]));
        }
        LET(1, vf32, v37, v29[u] - splat_f32(1.0f));
        LET(1, vf32, v38, v29[u] + splat_f32(1.0f));
        LET(1, vf32, v39, splat_f32(1.0f) / v38[u]);
        LET(1, vf32, v40, v37[u] * v39[u]);
        LET(1, vf32, v41, v40[u] + v40[u]);
        LET(1, vf32, v42, v26[u] + v41[u]);
        LET(1, vf32, v43, v40[u] * v40[u]);
        LET(1, vf32, v44, v43[u] * v40[u]);
        LET(1, vf32, v45, v44[u] * splat_f32(0.6666667f));
        LET(1, vf32, v46, v42[u] + v45[u]);
        LET(1, vf32, v47, fma_f32(splat_f32(0.23419517f), v43[u], splat_f32(0.28547093f)));
        LET(1, vf32, v48, fma_f32(v47[u], v43[u], splat_f32(0.40000153f)));
        LET(1, vf32, v49, fma_f32(v48[u], v43[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v50, -v40[u]);
        LET(1, vf32, v51, fma_f32(v40[u], splat_f32(-2.0f), v37[u]));
        LET(1, vf32, v52, fma_f32(v50[u], v37[u], v51[u]));
        LET(1, vf32, v53, v52[u] * v39[u]);
        LET(1, vf32, v54, fma_f32(v43[u], v43[u], v43[u]));
        LET(1, vf32, v55, fma_f32(v53[u], v54[u], v53[u]));
        LET(1, vf32, v56, -v43[u]);
        LET(1, vf32, v57, fma_f32(v40[u], v40[u], v56[u]));
        LET(1, vf32, v58, -v44[u]);
        LET(1, vf32, v59, fma_f32(v43[u], v40[u], v58[u]));
        LET(1, vf32, v60, fma_f32(v57[u], v40[u], v59[u]));
        LET(1, vf32, v61, -v45[u]);
        LET(1, vf32, v62, fma_f32(v44[u], splat_f32(0.6666667f), v61[u]));
        LET(1, vf32, v63, fma_f32(v60[u], splat_f32(0.6666667f), v62[u]));
        LET(1, vf32, v64, fma_f32(v55[u], splat_f32(2.0f), v63[u]));
        LET(1, vf32, v65, fma_f32(v17[u], splat_f32(1.4286068e-06f), v64[u]));
        LET(1, vf32, v66, v42[u] - v26[u]);
        LET(1, vf32, v67, v41[u] - v66[u]);
        LET(1, vf32, v68, v46[u] - v42[u]);
        LET(1, vf32, v69, v45[u] - v68[u]);
        LET(1, vf32, v70, v67[u] + v69[u]);
        LET(1, vf32, v71, v65[u] + v70[u]);
        LET(1, vf32, v72, fma_f32(v44[u], v49[u], v71[u]));
        LET(1, vf32, v73, v46[u] + v72[u]);
        LET(1, vf32, v74, v73[u]);
        if (__builtin_expect(any(v13[0]), 0)) {
            LET(1, vbool, v75, CONVERT(splat_f32(0.0f) < (vf32)v11[u], vbool));
            LET(1, vbool, v76, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v77, select_f32(v76[u], v73[u], (vf32)v11[u]));
            LET(1, vbool, v78, CONVERT((vf32)v11[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v79, select_f32(v78[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v80, select_f32(v75[u], v77[u], v79[u]));
            EACH(1, v74[u] = select_f32(v13[u], v80[u], v74[u]));
        }
        LET(1, vf32, v81, v74[u] * v2[u]);
        LET(1, vu32, v82, (vu32)v81[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v83, CONVERT((vf32)v82[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v84, ~v83[u]);
        LET(1, vf32, v85, fma_f32(v81[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v86, v85[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v87, fma_f32(v86[u], splat_f32(-0.69314575f), v81[u]));
        LET(1, vf32, v88, fma_f32(v86[u], splat_f32(-1.4286068e-06f), v87[u]));
        LET(1, vf32, v89, v73[u] - v46[u]);
        LET(1, vf32, v90, v72[u] - v89[u]);
        LET(1, vf32, v91, -v81[u]);
        LET(1, vf32, v92, fma_f32(v74[u], v2[u], v91[u]));
        LET(1, vf32, v93, fma_f32(v90[u], v2[u], v92[u]));
        LET(1, vf32, v94, v88[u] + v93[u]);
        LET(1, vf32, v95, fma_f32(splat_f32(0.0013870646f), v94[u], splat_f32(0.008366259f)));
        LET(1, vf32, v96, fma_f32(v95[u], v94[u], splat_f32(0.041667435f)));
        LET(1, vf32, v97, fma_f32(v96[u], v94[u], splat_f32(0.16666546f)));
        LET(1, vf32, v98, fma_f32(v97[u], v94[u], splat_f32(0.49999997f)));
        LET(1, vf32, v99, fma_f32(v98[u], v94[u], splat_f32(1.0f)));
        LET(1, vf32, v100, fma_f32(v99[u], v94[u], splat_f32(1.0f)));
        LET(1, vu32, v101, (vu32)v85[u] << 23);
        LET(1, vu32, v102, (vu32)v100[u] + v101[u]);
        LET(1, vf32, v103, (vf32)v102[u]);
        if (__builtin_expect(any(v84[0]), 0)) {
            EACH(1, v103[u] = select_f32(v84[u], rare_258e2a69a350(v81[u], v93[u]), v103[u]));
        }
        LET(1, vbool, v104, CONVERT(v103[u] != v103[u], vbool));
        LET(1, vbool, v105, v10[u] | v104[u]);
        LET(1, vf32, v106, v103[u]);
        if (__builtin_expect(any(v105[0]), 0)) {
            EACH(1, v106[u] = select_f32(v105[u], rare_ffe0de6ba48c(v2[u], in3[u], v103[u]), v106[u]));
        }
        LET(1, vf32, v107, v106[u]);
        if (__builtin_expect(any(v8[0]), 0)) {
            LET(1, vbool, v108, CONVERT(v2[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v109, v4[u] * in3[u]);
            LET(1, vbool, v110, CONVERT(in3[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v111, sqrt_f32(in3[u]));
            LET(1, vf32, v112, v111[u] + splat_f32(0.0f));
            LET(1, vf32, v113, select_f32(v110[u], splat_f32(__builtin_inf()), v112[u]));
            LET(1, vf32, v114, select_f32(v108[u], v109[u], v113[u]));
            EACH(1, v107[u] = select_f32(v8[u], v114[u], v107[u]));
        }
        EACH(1, v5[u] = select_f32(v3[u], v107[u], v5[u]));
    }
    LET(1, vf32, v115, in1[u] * v5[u]);
    EACH(1, out1[u] = v115[u]);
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
INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting) {
    places at = {.length = length, .setting = setting};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 4;
    at.array[2] = pieces[2] + target * 4;
    at.array[4] = pieces[4] + target * 4;
    at.array[5] = pieces[5] + target * 4;
    return at;
}

#include "../loops/each_window.b02123f9.h"
/* The pass over each cell */

typedef struct { vf32 s0; } each_cell_state;

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
OUTLINE void each_cell_term(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], const vf32 in3[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] == splat_f32(0.0f), vbool));
    LET(1, vbool, v2, CONVERT(in0[u] < splat_f32(0.0f), vbool));
    LET(1, vf32, v3, in1[u] - splat_f32(1.0f));
    LET(1, vbool, v4, CONVERT(v3[u] != splat_f32(2.0f), vbool));
    LET(1, vu32, v5, (vu32)in0[u] & splat_u32(0x7fffffff));
    LET(1, vf32, v6, (vf32)v5[u] / in2[u]);
    LET(1, vf32, v7, v6[u] * v6[u]);
    LET(1, vf32, v8, v7[u]);
    if (__builtin_expect(any(v4[0]), 0)) {
        LET(1, vbool, v9, CONVERT(v3[u] == splat_f32(3.0f), vbool));
        LET(1, vbool, v10, CONVERT(v3[u] == splat_f32(0.5f), vbool));
        LET(1, vbool, v11, v9[u] | v10[u]);
        LET(1, vbool, v12, CONVERT(splat_f32(0.0f) < v6[u], vbool));
        LET(1, vbool, v13, ~v12[u]);
        LET(1, vu32, v14, (vu32)v6[u] & splat_u32(0x7fffffff));
        LET(1, vu32, v15, (vu32)(vf32)v14[u] + splat_u32(0x800000));
        LET(1, vbool, v16, CONVERT((vi32)v15[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v17, (vu32)(vf32)v14[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v18, (vi32)v17[u] >> 23);
        LET(1, vf32, v19, CONVERT(v18[u], vf32));
        LET(1, vf32, v20, v19[u]);
        if (__builtin_expect(any(v16[0]), 0)) {
            LET(1, vbool, v21, CONVERT((vf32)v14[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v22, (vf32)v14[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v23, select_f32(v21[u], v22[u], (vf32)v14[u]));
            LET(1, vu32, v24, (vu32)v23[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v25, (vi32)v24[u] >> 23);
            LET(1, vf32, v26, CONVERT(v25[u], vf32));
            LET(1, vf32, v27, v26[u] - splat_f32(24.0f));
            LET(1, vf32, v28, select_f32(v21[u], v27[u], v26[u]));
            EACH(1, v20[u] = select_f32(v16[u], v28[u], v20[u]));
        }
        LET(1, vf32, v29, v20[u] * splat_f32(0.69314575f));
        LET(1, vu32, v30, (vu32)v18[u] << 23);
        LET(1, vu32, v31, (vu32)(vf32)v14[u] - v30[u]);
        LET(1, vf32, v32, (vf32)v31[u]);
        if (__builtin_expect(any(v16[0]), 0)) {
            LET(1, vbool, v33, CONVERT((vf32)v14[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v34, (vf32)v14[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v35, select_f32(v33[u], v34[u], (vf32)v14[u]));
            LET(1, vu32, v36, (vu32)v35[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v37, (vi32)v36[u] >> 23);
            LET(1, vu32, v38, (vu32)v37[u] << 23);
            LET(1, vu32, v39, (vu32)v35[u] - v38[u]);
            EACH(1, v32[u] = select_f32(v16[u], (vf32)v39[u], v32[u]));
        }
        LET(1, vf32, v40, v32[u] - splat_f32(1.0f));
        LET(1, vf32, v41, v32[u] + splat_f32(1.0f));
        LET(1, vf32, v42, splat_f32(1.0f) / v41[u]);
        LET(1, vf32, v43, v40[u] * v42[u]);
        LET(1, vf32, v44, v43[u] + v43[u]);
        LET(1, vf32, v45, v29[u] + v44[u]);
        LET(1, vf32, v46, v43[u] * v43[u]);
        LET(1, vf32, v47, v46[u] * v43[u]);
        LET(1, vf32, v48, v47[u] * splat_f32(0.6666667f));
        LET(1, vf32, v49, v45[u] + v48[u]);
        LET(1, vf32, v50, fma_f32(splat_f32(0.23419517f), v46[u], splat_f32(0.28547093f)));
        LET(1, vf32, v51, fma_f32(v50[u], v46[u], splat_f32(0.40000153f)));
        LET(1, vf32, v52, fma_f32(v51[u], v46[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v53, -v43[u]);
        LET(1, vf32, v54, fma_f32(v43[u], splat_f32(-2.0f), v40[u]));
        LET(1, vf32, v55, fma_f32(v53[u], v40[u], v54[u]));
        LET(1, vf32, v56, v55[u] * v42[u]);
        LET(1, vf32, v57, fma_f32(v46[u], v46[u], v46[u]));
        LET(1, vf32, v58, fma_f32(v56[u], v57[u], v56[u]));
        LET(1, vf32, v59, -v46[u]);
        LET(1, vf32, v60, fma_f32(v43[u], v43[u], v59[u]));
        LET(1, vf32, v61, -v47[u]);
        LET(1, vf32, v62, fma_f32(v46[u], v43[u], v61[u]));
        LET(1, vf32, v63, fma_f32(v60[u], v43[u], v62[u]));
        LET(1, vf32, v64, -v48[u]);
        LET(1, vf32, v65, fma_f32(v47[u], splat_f32(0.6666667f), v64[u]));
        LET(1, vf32, v66, fma_f32(v63[u], splat_f32(0.6666667f), v65[u]));
        LET(1, vf32, v67, fma_f32(v58[u], splat_f32(2.0f), v66[u]));
        LET(1, vf32, v68, fma_f32(v20[u], splat_f32(1.4286068e-06f), v67[u]));
        LET(1, vf32, v69, v45[u] - v29[u]);
        LET(1, vf32, v70, v44[u] - v69[u]);
        LET(1, vf32, v71, v49[u] - v45[u]);
        LET(1, vf32, v72, v48[u] - v71[u]);
        LET(1, vf32, v73, v70[u] + v72[u]);
        LET(1, vf32, v74, v68[u] + v73[u]);
        LET(1, vf32, v75, fma_f32(v47[u], v52[u], v74[u]));
        LET(1, vf32, v76, v49[u] + v75[u]);
        LET(1, vf32, v77, v76[u]);
        if (__builtin_expect(any(v16[0]), 0)) {
            LET(1, vbool, v78, CONVERT(splat_f32(0.0f) < (vf32)v14[u], vbool));
            LET(1, vbool, v79, CONVERT((vf32)v14[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v80, select_f32(v79[u], v76[u], (vf32)v14[u]));
            LET(1, vbool, v81, CONVERT((vf32)v14[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v82, select_f32(v81[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v83, select_f32(v78[u], v80[u], v82[u]));
            EACH(1, v77[u] = select_f32(v16[u], v83[u], v77[u]));
        }
        LET(1, vf32, v84, v77[u] * v3[u]);
        LET(1, vu32, v85, (vu32)v84[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v86, CONVERT((vf32)v85[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v87, ~v86[u]);
        LET(1, vf32, v88, fma_f32(v84[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v89, v88[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v90, fma_f32(v89[u], splat_f32(-0.69314575f), v84[u]));
        LET(1, vf32, v91, fma_f32(v89[u], splat_f32(-1.4286068e-06f), v90[u]));
        LET(1, vf32, v92, v76[u] - v49[u]);
        LET(1, vf32, v93, v75[u] - v92[u]);
        LET(1, vf32, v94, -v84[u]);
        LET(1, vf32, v95, fma_f32(v77[u], v3[u], v94[u]));
        LET(1, vf32, v96, fma_f32(v93[u], v3[u], v95[u]));
        LET(1, vf32, v97, v91[u] + v96[u]);
        LET(1, vf32, v98, fma_f32(splat_f32(0.0013870646f), v97[u], splat_f32(0.008366259f)));
        LET(1, vf32, v99, fma_f32(v98[u], v97[u], splat_f32(0.041667435f)));
        LET(1, vf32, v100, fma_f32(v99[u], v97[u], splat_f32(0.16666546f)));
        LET(1, vf32, v101, fma_f32(v100[u], v97[u], splat_f32(0.49999997f)));
        LET(1, vf32, v102, fma_f32(v101[u], v97[u], splat_f32(1.0f)));
        LET(1, vf32, v103, fma_f32(v102[u], v97[u], splat_f32(1.0f)));
        LET(1, vu32, v104, (vu32)v88[u] << 23);
        LET(1, vu32, v105, (vu32)v103[u] + v104[u]);
        LET(1, vf32, v106, (vf32)v105[u]);
        if (__builtin_expect(any(v87[0]), 0)) {
            EACH(1, v106[u] = select_f32(v87[u], rare_258e2a69a350(v84[u], v96[u]), v106[u]));
        }
        LET(1, vbool, v107, CONVERT(v106[u] != v106[u], vbool));
        LET(1, vbool, v108, v13[u] | v107[u]);
        LET(1, vf32, v109, v106[u]);
        if (__builtin_expect(any(v108[0]), 0)) {
            EACH(1, v109[u] = select_f32(v108[u], rare_ffe0de6ba48c(v3[u], v6[u], v106[u]), v109[u]));
        }
        LET(1, vf32, v110, v109[u]);
        if (__builtin_expect(any(v11[0]), 0)) {
            LET(1, vbool, v111, CONVERT(v3[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v112, v7[u] * v6[u]);
            LET(1, vbool, v113, CONVERT(v6[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v114, sqrt_f32(v6[u]));
            LET(1, vf32, v115, v114[u] + splat_f32(0.0f));
            LET(1, vf32, v116, select_f32(v113[u], splat_f32(__builtin_inf()), v115[u]));
            LET(1, vf32, v117, select_f32(v111[u], v112[u], v116[u]));
            EACH(1, v110[u] = select_f32(v11[u], v117[u], v110[u]));
        }
        EACH(1, v8[u] = select_f32(v4[u], v110[u], v8[u]));
    }
    LET(1, vf32, v118, v8[u] * in3[u]);
    LET(1, vf32, v119, -v118[u]);
    LET(1, vf32, v120, select_f32(v2[u], v119[u], v118[u]));
    LET(1, vf32, v121, select_f32(v1[u], splat_f32(0.0f), v120[u]));
    EACH(1, out0[u] = v121[u]);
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
INLINE places each_cell_places(char *const *pieces, int64_t target, int64_t length, f64 setting) {
    places at = {.length = length, .setting = setting};
    at.array[4] = pieces[4];
    at.array[5] = pieces[5];
    at.array[0] = pieces[0] + target * 4;
    at.array[3] = pieces[3] + target * 4;
    return at;
}

#include "../loops/each_cell.b1c1996e.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.0405a3be.h"
#include "../loops/kernel.65affeff.h"

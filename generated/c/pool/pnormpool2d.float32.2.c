/* p_norm(float32, float32) over windows */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
enum { INPUTS = 2, RESULTS = 1, ARRAYS = 3, IS_GRADIENT = 0 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true, true};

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
OUTLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], vf32 out0[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / in0[u]);
    LET(1, vbool, v2, CONVERT(v1[u] != splat_f32(2.0f), vbool));
    LET(1, vf32, v3, in1[u] * in1[u]);
    LET(1, vf32, v4, v3[u]);
    if (__builtin_expect(any(v2[0]), 0)) {
        LET(1, vbool, v5, CONVERT(v1[u] == splat_f32(3.0f), vbool));
        LET(1, vbool, v6, CONVERT(v1[u] == splat_f32(0.5f), vbool));
        LET(1, vbool, v7, v5[u] | v6[u]);
        LET(1, vbool, v8, CONVERT(splat_f32(0.0f) < in1[u], vbool));
        LET(1, vbool, v9, ~v8[u]);
        LET(1, vu32, v10, (vu32)in1[u] & splat_u32(0x7fffffff));
        LET(1, vu32, v11, (vu32)(vf32)v10[u] + splat_u32(0x800000));
        LET(1, vbool, v12, CONVERT((vi32)v11[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v13, (vu32)(vf32)v10[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v14, (vi32)v13[u] >> 23);
        LET(1, vf32, v15, CONVERT(v14[u], vf32));
        LET(1, vf32, v16, v15[u]);
        if (__builtin_expect(any(v12[0]), 0)) {
            LET(1, vbool, v17, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v18, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v19, select_f32(v17[u], v18[u], (vf32)v10[u]));
            LET(1, vu32, v20, (vu32)v19[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v21, (vi32)v20[u] >> 23);
            LET(1, vf32, v22, CONVERT(v21[u], vf32));
            LET(1, vf32, v23, v22[u] - splat_f32(24.0f));
            LET(1, vf32, v24, select_f32(v17[u], v23[u], v22[u]));
            EACH(1, v16[u] = select_f32(v12[u], v24[u], v16[u]));
        }
        LET(1, vf32, v25, v16[u] * splat_f32(0.69314575f));
        LET(1, vu32, v26, (vu32)v14[u] << 23);
        LET(1, vu32, v27, (vu32)(vf32)v10[u] - v26[u]);
        LET(1, vf32, v28, (vf32)v27[u]);
        if (__builtin_expect(any(v12[0]), 0)) {
            LET(1, vbool, v29, CONVERT((vf32)v10[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v30, (vf32)v10[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v31, select_f32(v29[u], v30[u], (vf32)v10[u]));
            LET(1, vu32, v32, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
            LET(1, vi32, v33, (vi32)v32[u] >> 23);
            LET(1, vu32, v34, (vu32)v33[u] << 23);
            LET(1, vu32, v35, (vu32)v31[u] - v34[u]);
            EACH(1, v28[u] = select_f32(v12[u], (vf32)v35[u], v28[u]));
        }
        LET(1, vf32, v36, v28[u] - splat_f32(1.0f));
        LET(1, vf32, v37, v28[u] + splat_f32(1.0f));
        LET(1, vf32, v38, splat_f32(1.0f) / v37[u]);
        LET(1, vf32, v39, v36[u] * v38[u]);
        LET(1, vf32, v40, v39[u] + v39[u]);
        LET(1, vf32, v41, v25[u] + v40[u]);
        LET(1, vf32, v42, v39[u] * v39[u]);
        LET(1, vf32, v43, v42[u] * v39[u]);
        LET(1, vf32, v44, v43[u] * splat_f32(0.6666667f));
        LET(1, vf32, v45, v41[u] + v44[u]);
        LET(1, vf32, v46, fma_f32(splat_f32(0.23419517f), v42[u], splat_f32(0.28547093f)));
        LET(1, vf32, v47, fma_f32(v46[u], v42[u], splat_f32(0.40000153f)));
        LET(1, vf32, v48, fma_f32(v47[u], v42[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v49, -v39[u]);
        LET(1, vf32, v50, fma_f32(v39[u], splat_f32(-2.0f), v36[u]));
        LET(1, vf32, v51, fma_f32(v49[u], v36[u], v50[u]));
        LET(1, vf32, v52, v51[u] * v38[u]);
        LET(1, vf32, v53, fma_f32(v42[u], v42[u], v42[u]));
        LET(1, vf32, v54, fma_f32(v52[u], v53[u], v52[u]));
        LET(1, vf32, v55, -v42[u]);
        LET(1, vf32, v56, fma_f32(v39[u], v39[u], v55[u]));
        LET(1, vf32, v57, -v43[u]);
        LET(1, vf32, v58, fma_f32(v42[u], v39[u], v57[u]));
        LET(1, vf32, v59, fma_f32(v56[u], v39[u], v58[u]));
        LET(1, vf32, v60, -v44[u]);
        LET(1, vf32, v61, fma_f32(v43[u], splat_f32(0.6666667f), v60[u]));
        LET(1, vf32, v62, fma_f32(v59[u], splat_f32(0.6666667f), v61[u]));
        LET(1, vf32, v63, fma_f32(v54[u], splat_f32(2.0f), v62[u]));
        LET(1, vf32, v64, fma_f32(v16[u], splat_f32(1.4286068e-06f), v63[u]));
        LET(1, vf32, v65, v41[u] - v25[u]);
        LET(1, vf32, v66, v40[u] - v65[u]);
        LET(1, vf32, v67, v45[u] - v41[u]);
        LET(1, vf32, v68, v44[u] - v67[u]);
        LET(1, vf32, v69, v66[u] + v68[u]);
        LET(1, vf32, v70, v64[u] + v69[u]);
        LET(1, vf32, v71, fma_f32(v43[u], v48[u], v70[u]));
        LET(1, vf32, v72, v45[u] + v71[u]);
        LET(1, vf32, v73, v72[u]);
        if (__builtin_expect(any(v12[0]), 0)) {
            LET(1, vbool, v74, CONVERT(splat_f32(0.0f) < (vf32)v10[u], vbool));
            LET(1, vbool, v75, CONVERT((vf32)v10[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v76, select_f32(v75[u], v72[u], (vf32)v10[u]));
            LET(1, vbool, v77, CONVERT((vf32)v10[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v78, select_f32(v77[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v79, select_f32(v74[u], v76[u], v78[u]));
            EACH(1, v73[u] = select_f32(v12[u], v79[u], v73[u]));
        }
        LET(1, vf32, v80, v73[u] * v1[u]);
        LET(1, vu32, v81, (vu32)v80[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v82, CONVERT((vf32)v81[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v83, ~v82[u]);
        LET(1, vf32, v84, fma_f32(v80[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v85, v84[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v86, fma_f32(v85[u], splat_f32(-0.69314575f), v80[u]));
        LET(1, vf32, v87, fma_f32(v85[u], splat_f32(-1.4286068e-06f), v86[u]));
        LET(1, vf32, v88, v72[u] - v45[u]);
        LET(1, vf32, v89, v71[u] - v88[u]);
        LET(1, vf32, v90, -v80[u]);
        LET(1, vf32, v91, fma_f32(v73[u], v1[u], v90[u]));
        LET(1, vf32, v92, fma_f32(v89[u], v1[u], v91[u]));
        LET(1, vf32, v93, v87[u] + v92[u]);
        LET(1, vf32, v94, fma_f32(splat_f32(0.0013870646f), v93[u], splat_f32(0.008366259f)));
        LET(1, vf32, v95, fma_f32(v94[u], v93[u], splat_f32(0.041667435f)));
        LET(1, vf32, v96, fma_f32(v95[u], v93[u], splat_f32(0.16666546f)));
        LET(1, vf32, v97, fma_f32(v96[u], v93[u], splat_f32(0.49999997f)));
        LET(1, vf32, v98, fma_f32(v97[u], v93[u], splat_f32(1.0f)));
        LET(1, vf32, v99, fma_f32(v98[u], v93[u], splat_f32(1.0f)));
        LET(1, vu32, v100, (vu32)v84[u] << 23);
        LET(1, vu32, v101, (vu32)v99[u] + v100[u]);
        LET(1, vf32, v102, (vf32)v101[u]);
        if (__builtin_expect(any(v83[0]), 0)) {
            EACH(1, v102[u] = select_f32(v83[u], rare_258e2a69a350(v80[u], v92[u]), v102[u]));
        }
        LET(1, vbool, v103, CONVERT(v102[u] != v102[u], vbool));
        LET(1, vbool, v104, v9[u] | v103[u]);
        LET(1, vf32, v105, v102[u]);
        if (__builtin_expect(any(v104[0]), 0)) {
            EACH(1, v105[u] = select_f32(v104[u], rare_ffe0de6ba48c(v1[u], in1[u], v102[u]), v105[u]));
        }
        LET(1, vf32, v106, v105[u]);
        if (__builtin_expect(any(v7[0]), 0)) {
            LET(1, vbool, v107, CONVERT(v1[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v108, v3[u] * in1[u]);
            LET(1, vbool, v109, CONVERT(in1[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v110, sqrt_f32(in1[u]));
            LET(1, vf32, v111, v110[u] + splat_f32(0.0f));
            LET(1, vf32, v112, select_f32(v109[u], splat_f32(__builtin_inf()), v111[u]));
            LET(1, vf32, v113, select_f32(v107[u], v108[u], v112[u]));
            EACH(1, v106[u] = select_f32(v7[u], v113[u], v106[u]));
        }
        EACH(1, v4[u] = select_f32(v2[u], v106[u], v4[u]));
    }
    LET(1, vf32, v114, v4[u] * in2[u]);
    EACH(1, out0[u] = v114[u]);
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
    vf32 out2;
    each_window_finish((vf32[]){splat_f32(at.setting)}, &state.s0, (vf32[]){LOCALS(f32, at.array[1] + to * 4)}, &out2);
    STORE(f32, at.array[2] + to * 4, out2);
}

#include "../loops/each_window_alike.b40692a6.h"
INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting) {
    places at = {.length = length, .setting = setting};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 4;
    at.array[2] = pieces[2] + target * 4;
    return at;
}

#include "../loops/each_window.b02123f9.h"
#include "../loops/each_window_by_rows.f6021dfa.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.88b07383.h"
#include "../loops/kernel.65affeff.h"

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

/* Of an array [outer, area, inner], `width` planes from `first` on. Any past its `count` are filler. */
typedef struct { int64_t first, width, count, inner; } planes;

#if defined(__clang__)
#define ZIP(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define ZIP(a, b, ...) __builtin_shuffle(a, b, (strip){__VA_ARGS__})
#endif
#define EACH_SIDE _Pragma("GCC unroll 16") for (int k = 0; k < SIDE; k++)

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

#include "../loops/separate.d3075d89.h"
#include "../loops/list_taps.73169703.h"
typedef struct { vf32 s0; } each_window_state;

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
#include "../loops/each_window_term.ec85ef60.h"
INLINE void each_window_fold(const vf32 a0[1], const vf32 b0[1], vf32 out0[1]) {
    LET(1, vf32, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
}

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
OUTLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], const vf32 in2[1], vf32 out0[1]) {
    LET(1, vf32, v1, splat_f32(1.0f) / in0[u]);
    LET(1, vbool, v2, CONVERT(v1[u] != splat_f32(1.0f), vbool));
    LET(1, vf32, v3, in1[u]);
    if (__builtin_expect(any(v2[0]), 0)) {
        LET(1, vbool, v4, CONVERT(v1[u] != splat_f32(2.0f), vbool));
        LET(1, vf32, v5, in1[u] * in1[u]);
        LET(1, vf32, v6, v5[u]);
        if (__builtin_expect(any(v4[0]), 0)) {
            LET(1, vbool, v7, CONVERT(v1[u] == splat_f32(3.0f), vbool));
            LET(1, vbool, v8, CONVERT(v1[u] == splat_f32(0.5f), vbool));
            LET(1, vbool, v9, v7[u] | v8[u]);
            LET(1, vbool, v10, CONVERT(splat_f32(0.0f) < in1[u], vbool));
            LET(1, vbool, v11, ~v10[u]);
            LET(1, vu32, v12, (vu32)in1[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v13, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v12[u], vbool));
            LET(1, vbool, v14, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vbool, v15, v13[u] & v14[u]);
            LET(1, vbool, v16, ~v15[u]);
            LET(1, vu32, v17, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v18, (vu32)(vf32)v12[u] + v17[u]);
            LET(1, vu32, v19, v18[u] >> 23);
            LET(1, vu32, v20, v19[u] | (vu32)splat_f32(8.388608e+06f));
            LET(1, vf32, v21, (vf32)v20[u] - splat_f32(8.388735e+06f));
            LET(1, vf32, v22, v21[u]);
            if (__builtin_expect(any(v16[0]), 0)) {
                LET(1, vbool, v23, CONVERT((vf32)v12[u] < splat_f32(1.1754944e-38f), vbool));
                LET(1, vf32, v24, (vf32)v12[u] * splat_f32(1.6777216e+07f));
                LET(1, vf32, v25, select_f32(v23[u], v24[u], (vf32)v12[u]));
                LET(1, vu32, v26, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(1, vu32, v27, (vu32)v25[u] + v26[u]);
                LET(1, vu32, v28, v27[u] >> 23);
                LET(1, vu32, v29, v28[u] | (vu32)splat_f32(8.388608e+06f));
                LET(1, vf32, v30, (vf32)v29[u] - splat_f32(8.388735e+06f));
                LET(1, vf32, v31, v30[u] - splat_f32(24.0f));
                LET(1, vf32, v32, select_f32(v23[u], v31[u], v30[u]));
                EACH(1, v22[u] = select_f32(v16[u], v32[u], v22[u]));
            }
            LET(1, vf32, v33, v22[u] * splat_f32(0.69314575f));
            LET(1, vu32, v34, v18[u] & splat_u32(0x7fffff));
            LET(1, vu32, v35, v34[u] + (vu32)splat_f32(0.70710677f));
            LET(1, vf32, v36, (vf32)v35[u]);
            if (__builtin_expect(any(v16[0]), 0)) {
                LET(1, vbool, v37, CONVERT((vf32)v12[u] < splat_f32(1.1754944e-38f), vbool));
                LET(1, vf32, v38, (vf32)v12[u] * splat_f32(1.6777216e+07f));
                LET(1, vf32, v39, select_f32(v37[u], v38[u], (vf32)v12[u]));
                LET(1, vu32, v40, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
                LET(1, vu32, v41, (vu32)v39[u] + v40[u]);
                LET(1, vu32, v42, v41[u] & splat_u32(0x7fffff));
                LET(1, vu32, v43, v42[u] + (vu32)splat_f32(0.70710677f));
                EACH(1, v36[u] = select_f32(v16[u], (vf32)v43[u], v36[u]));
            }
            LET(1, vf32, v44, v36[u] - splat_f32(1.0f));
            LET(1, vf32, v45, v36[u] + splat_f32(1.0f));
            LET(1, vf32, v46, splat_f32(1.0f) / v45[u]);
            LET(1, vf32, v47, v44[u] * v46[u]);
            LET(1, vf32, v48, v47[u] + v47[u]);
            LET(1, vf32, v49, v33[u] + v48[u]);
            LET(1, vf32, v50, v47[u] * v47[u]);
            LET(1, vf32, v51, v50[u] * v47[u]);
            LET(1, vf32, v52, v51[u] * splat_f32(0.6666667f));
            LET(1, vf32, v53, v49[u] + v52[u]);
            LET(1, vf32, v54, fma_f32(splat_f32(0.23419517f), v50[u], splat_f32(0.28547093f)));
            LET(1, vf32, v55, fma_f32(v54[u], v50[u], splat_f32(0.40000153f)));
            LET(1, vf32, v56, fma_f32(v55[u], v50[u], splat_f32(-1.9868216e-08f)));
            LET(1, vf32, v57, -v47[u]);
            LET(1, vf32, v58, fma_f32(v47[u], splat_f32(-2.0f), v44[u]));
            LET(1, vf32, v59, fma_f32(v57[u], v44[u], v58[u]));
            LET(1, vf32, v60, v59[u] * v46[u]);
            LET(1, vf32, v61, fma_f32(v50[u], v50[u], v50[u]));
            LET(1, vf32, v62, fma_f32(v60[u], v61[u], v60[u]));
            LET(1, vf32, v63, -v50[u]);
            LET(1, vf32, v64, fma_f32(v47[u], v47[u], v63[u]));
            LET(1, vf32, v65, -v51[u]);
            LET(1, vf32, v66, fma_f32(v50[u], v47[u], v65[u]));
            LET(1, vf32, v67, fma_f32(v64[u], v47[u], v66[u]));
            LET(1, vf32, v68, -v52[u]);
            LET(1, vf32, v69, fma_f32(v51[u], splat_f32(0.6666667f), v68[u]));
            LET(1, vf32, v70, fma_f32(v67[u], splat_f32(0.6666667f), v69[u]));
            LET(1, vf32, v71, fma_f32(v62[u], splat_f32(2.0f), v70[u]));
            LET(1, vf32, v72, fma_f32(v22[u], splat_f32(1.4286068e-06f), v71[u]));
            LET(1, vf32, v73, v49[u] - v33[u]);
            LET(1, vf32, v74, v48[u] - v73[u]);
            LET(1, vf32, v75, v53[u] - v49[u]);
            LET(1, vf32, v76, v52[u] - v75[u]);
            LET(1, vf32, v77, v74[u] + v76[u]);
            LET(1, vf32, v78, v72[u] + v77[u]);
            LET(1, vf32, v79, fma_f32(v51[u], v56[u], v78[u]));
            LET(1, vf32, v80, v53[u] + v79[u]);
            LET(1, vf32, v81, v80[u]);
            if (__builtin_expect(any(v16[0]), 0)) {
                LET(1, vbool, v82, CONVERT(splat_f32(0.0f) < (vf32)v12[u], vbool));
                LET(1, vbool, v83, CONVERT((vf32)v12[u] < splat_f32(__builtin_inf()), vbool));
                LET(1, vf32, v84, select_f32(v83[u], v80[u], (vf32)v12[u]));
                LET(1, vbool, v85, CONVERT((vf32)v12[u] == splat_f32(0.0f), vbool));
                LET(1, vf32, v86, select_f32(v85[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                LET(1, vf32, v87, select_f32(v82[u], v84[u], v86[u]));
                EACH(1, v81[u] = select_f32(v16[u], v87[u], v81[u]));
            }
            LET(1, vf32, v88, v81[u] * v1[u]);
            LET(1, vu32, v89, (vu32)v88[u] & splat_u32(0x7fffffff));
            LET(1, vbool, v90, CONVERT((vf32)v89[u] < splat_f32(86.643394f), vbool));
            LET(1, vbool, v91, ~v90[u]);
            LET(1, vf32, v92, fma_f32(v88[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(1, vf32, v93, v92[u] - splat_f32(1.2582912e+07f));
            LET(1, vf32, v94, fma_f32(v93[u], splat_f32(-0.69314575f), v88[u]));
            LET(1, vf32, v95, fma_f32(v93[u], splat_f32(-1.4286068e-06f), v94[u]));
            LET(1, vf32, v96, v80[u] - v53[u]);
            LET(1, vf32, v97, v79[u] - v96[u]);
            LET(1, vf32, v98, -v88[u]);
            LET(1, vf32, v99, fma_f32(v81[u], v1[u], v98[u]));
            LET(1, vf32, v100, fma_f32(v97[u], v1[u], v99[u]));
            LET(1, vf32, v101, v95[u] + v100[u]);
            LET(1, vf32, v102, fma_f32(splat_f32(0.0013870646f), v101[u], splat_f32(0.008366259f)));
            LET(1, vf32, v103, fma_f32(v102[u], v101[u], splat_f32(0.041667435f)));
            LET(1, vf32, v104, fma_f32(v103[u], v101[u], splat_f32(0.16666546f)));
            LET(1, vf32, v105, fma_f32(v104[u], v101[u], splat_f32(0.49999997f)));
            LET(1, vf32, v106, fma_f32(v105[u], v101[u], splat_f32(1.0f)));
            LET(1, vf32, v107, fma_f32(v106[u], v101[u], splat_f32(1.0f)));
            LET(1, vu32, v108, (vu32)v92[u] << 23);
            LET(1, vu32, v109, (vu32)v107[u] + v108[u]);
            LET(1, vf32, v110, (vf32)v109[u]);
            if (__builtin_expect(any(v91[0]), 0)) {
                EACH(1, v110[u] = select_f32(v91[u], rare_258e2a69a350(v88[u], v100[u]), v110[u]));
            }
            LET(1, vbool, v111, CONVERT(v110[u] != v110[u], vbool));
            LET(1, vbool, v112, v11[u] | v111[u]);
            LET(1, vf32, v113, v110[u]);
            if (__builtin_expect(any(v112[0]), 0)) {
                EACH(1, v113[u] = select_f32(v112[u], rare_ffe0de6ba48c(v1[u], in1[u], v110[u]), v113[u]));
            }
            LET(1, vf32, v114, v113[u]);
            if (__builtin_expect(any(v9[0]), 0)) {
                LET(1, vbool, v115, CONVERT(v1[u] == splat_f32(3.0f), vbool));
                LET(1, vf32, v116, v5[u] * in1[u]);
                LET(1, vbool, v117, CONVERT(in1[u] == splat_f32(-__builtin_inf()), vbool));
                LET(1, vf32, v118, sqrt_f32(in1[u]));
                LET(1, vf32, v119, v118[u] + splat_f32(0.0f));
                LET(1, vf32, v120, select_f32(v117[u], splat_f32(__builtin_inf()), v119[u]));
                LET(1, vf32, v121, select_f32(v115[u], v116[u], v120[u]));
                EACH(1, v114[u] = select_f32(v9[u], v121[u], v114[u]));
            }
            EACH(1, v6[u] = select_f32(v4[u], v114[u], v6[u]));
        }
        EACH(1, v3[u] = select_f32(v2[u], v6[u], v3[u]));
    }
    LET(1, vf32, v122, v3[u] * in2[u]);
    EACH(1, out0[u] = v122[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf32[]){splat_f32(at.setting)}, (vf32[]){load_f32(at.array[0] + from + tap.offset)}, (vf32[]){load_f32(at.array[1] + to * 4)}, &term.s0);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &b.s0, &both.s0);
    return both;
}

INLINE void each_window_run4(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    EACH(4, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(4, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}

#include "../loops/each_window_halves4.f2e6951c.h"
INLINE void each_window_run1(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    EACH(1, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(1, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}

#include "../loops/each_window_halves1.673a1d00.h"
INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf32 out2;
    each_window_finish((vf32[]){splat_f32(at.setting)}, &state.s0, (vf32[]){load_f32(at.array[1] + to * 4)}, &out2);
    store_f32(at.array[2] + to * 4, out2);
}

#include "../loops/each_window_alike.bed7d365.h"
#include "../loops/shared.5047c165.h"
#include "../loops/band.87220a3b.h"
#include "../loops/kernel.773c9e84.h"

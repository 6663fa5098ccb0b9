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
        LET(1, vbool, v12, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v11[u], vbool));
        LET(1, vbool, v13, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v14, v12[u] & v13[u]);
        LET(1, vbool, v15, ~v14[u]);
        LET(1, vu32, v16, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v17, (vu32)(vf32)v11[u] + v16[u]);
        LET(1, vu32, v18, v17[u] >> 23);
        LET(1, vu32, v19, v18[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v20, (vf32)v19[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v21, v20[u]);
        if (__builtin_expect(any(v15[0]), 0)) {
            LET(1, vbool, v22, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v23, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v24, select_f32(v22[u], v23[u], (vf32)v11[u]));
            LET(1, vu32, v25, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v26, (vu32)v24[u] + v25[u]);
            LET(1, vu32, v27, v26[u] >> 23);
            LET(1, vu32, v28, v27[u] | (vu32)splat_f32(8.388608e+06f));
            LET(1, vf32, v29, (vf32)v28[u] - splat_f32(8.388735e+06f));
            LET(1, vf32, v30, v29[u] - splat_f32(24.0f));
            LET(1, vf32, v31, select_f32(v22[u], v30[u], v29[u]));
            EACH(1, v21[u] = select_f32(v15[u], v31[u], v21[u]));
        }
        LET(1, vf32, v32, v21[u] * splat_f32(0.69314575f));
        LET(1, vu32, v33, v17[u] & splat_u32(0x7fffff));
        LET(1, vu32, v34, v33[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v35, (vf32)v34[u]);
        if (__builtin_expect(any(v15[0]), 0)) {
            LET(1, vbool, v36, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v37, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v38, select_f32(v36[u], v37[u], (vf32)v11[u]));
            LET(1, vu32, v39, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v40, (vu32)v38[u] + v39[u]);
            LET(1, vu32, v41, v40[u] & splat_u32(0x7fffff));
            LET(1, vu32, v42, v41[u] + (vu32)splat_f32(0.70710677f));
            EACH(1, v35[u] = select_f32(v15[u], (vf32)v42[u], v35[u]));
        }
        LET(1, vf32, v43, v35[u] - splat_f32(1.0f));
        LET(1, vf32, v44, v35[u] + splat_f32(1.0f));
        LET(1, vf32, v45, splat_f32(1.0f) / v44[u]);
        LET(1, vf32, v46, v43[u] * v45[u]);
        LET(1, vf32, v47, v46[u] + v46[u]);
        LET(1, vf32, v48, v32[u] + v47[u]);
        LET(1, vf32, v49, v46[u] * v46[u]);
        LET(1, vf32, v50, v49[u] * v46[u]);
        LET(1, vf32, v51, v50[u] * splat_f32(0.6666667f));
        LET(1, vf32, v52, v48[u] + v51[u]);
        LET(1, vf32, v53, fma_f32(splat_f32(0.23419517f), v49[u], splat_f32(0.28547093f)));
        LET(1, vf32, v54, fma_f32(v53[u], v49[u], splat_f32(0.40000153f)));
        LET(1, vf32, v55, fma_f32(v54[u], v49[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v56, -v46[u]);
        LET(1, vf32, v57, fma_f32(v46[u], splat_f32(-2.0f), v43[u]));
        LET(1, vf32, v58, fma_f32(v56[u], v43[u], v57[u]));
        LET(1, vf32, v59, v58[u] * v45[u]);
        LET(1, vf32, v60, fma_f32(v49[u], v49[u], v49[u]));
        LET(1, vf32, v61, fma_f32(v59[u], v60[u], v59[u]));
        LET(1, vf32, v62, -v49[u]);
        LET(1, vf32, v63, fma_f32(v46[u], v46[u], v62[u]));
        LET(1, vf32, v64, -v50[u]);
        LET(1, vf32, v65, fma_f32(v49[u], v46[u], v64[u]));
        LET(1, vf32, v66, fma_f32(v63[u], v46[u], v65[u]));
        LET(1, vf32, v67, -v51[u]);
        LET(1, vf32, v68, fma_f32(v50[u], splat_f32(0.6666667f), v67[u]));
        LET(1, vf32, v69, fma_f32(v66[u], splat_f32(0.6666667f), v68[u]));
        LET(1, vf32, v70, fma_f32(v61[u], splat_f32(2.0f), v69[u]));
        LET(1, vf32, v71, fma_f32(v21[u], splat_f32(1.4286068e-06f), v70[u]));
        LET(1, vf32, v72, v48[u] - v32[u]);
        LET(1, vf32, v73, v47[u] - v72[u]);
        LET(1, vf32, v74, v52[u] - v48[u]);
        LET(1, vf32, v75, v51[u] - v74[u]);
        LET(1, vf32, v76, v73[u] + v75[u]);
        LET(1, vf32, v77, v71[u] + v76[u]);
        LET(1, vf32, v78, fma_f32(v50[u], v55[u], v77[u]));
        LET(1, vf32, v79, v52[u] + v78[u]);
        LET(1, vf32, v80, v79[u]);
        if (__builtin_expect(any(v15[0]), 0)) {
            LET(1, vbool, v81, CONVERT(splat_f32(0.0f) < (vf32)v11[u], vbool));
            LET(1, vbool, v82, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v83, select_f32(v82[u], v79[u], (vf32)v11[u]));
            LET(1, vbool, v84, CONVERT((vf32)v11[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v85, select_f32(v84[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v86, select_f32(v81[u], v83[u], v85[u]));
            EACH(1, v80[u] = select_f32(v15[u], v86[u], v80[u]));
        }
        LET(1, vf32, v87, v80[u] * v2[u]);
        LET(1, vu32, v88, (vu32)v87[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v89, CONVERT((vf32)v88[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v90, ~v89[u]);
        LET(1, vf32, v91, fma_f32(v87[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v92, v91[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v93, fma_f32(v92[u], splat_f32(-0.69314575f), v87[u]));
        LET(1, vf32, v94, fma_f32(v92[u], splat_f32(-1.4286068e-06f), v93[u]));
        LET(1, vf32, v95, v79[u] - v52[u]);
        LET(1, vf32, v96, v78[u] - v95[u]);
        LET(1, vf32, v97, -v87[u]);
        LET(1, vf32, v98, fma_f32(v80[u], v2[u], v97[u]));
        LET(1, vf32, v99, fma_f32(v96[u], v2[u], v98[u]));
        LET(1, vf32, v100, v94[u] + v99[u]);
        LET(1, vf32, v101, fma_f32(splat_f32(0.0013870646f), v100[u], splat_f32(0.008366259f)));
        LET(1, vf32, v102, fma_f32(v101[u], v100[u], splat_f32(0.041667435f)));
        LET(1, vf32, v103, fma_f32(v102[u], v100[u], splat_f32(0.16666546f)));
        LET(1, vf32, v104, fma_f32(v103[u], v100[u], splat_f32(0.49999997f)));
        LET(1, vf32, v105, fma_f32(v104[u], v100[u], splat_f32(1.0f)));
        LET(1, vf32, v106, fma_f32(v105[u], v100[u], splat_f32(1.0f)));
        LET(1, vu32, v107, (vu32)v91[u] << 23);
        LET(1, vu32, v108, (vu32)v106[u] + v107[u]);
        LET(1, vf32, v109, (vf32)v108[u]);
        if (__builtin_expect(any(v90[0]), 0)) {
            EACH(1, v109[u] = select_f32(v90[u], rare_258e2a69a350(v87[u], v99[u]), v109[u]));
        }
        LET(1, vbool, v110, CONVERT(v109[u] != v109[u], vbool));
        LET(1, vbool, v111, v10[u] | v110[u]);
        LET(1, vf32, v112, v109[u]);
        if (__builtin_expect(any(v111[0]), 0)) {
            EACH(1, v112[u] = select_f32(v111[u], rare_ffe0de6ba48c(v2[u], in3[u], v109[u]), v112[u]));
        }
        LET(1, vf32, v113, v112[u]);
        if (__builtin_expect(any(v8[0]), 0)) {
            LET(1, vbool, v114, CONVERT(v2[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v115, v4[u] * in3[u]);
            LET(1, vbool, v116, CONVERT(in3[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v117, sqrt_f32(in3[u]));
            LET(1, vf32, v118, v117[u] + splat_f32(0.0f));
            LET(1, vf32, v119, select_f32(v116[u], splat_f32(__builtin_inf()), v118[u]));
            LET(1, vf32, v120, select_f32(v114[u], v115[u], v119[u]));
            EACH(1, v113[u] = select_f32(v8[u], v120[u], v113[u]));
        }
        EACH(1, v5[u] = select_f32(v3[u], v113[u], v5[u]));
    }
    LET(1, vf32, v121, in1[u] * v5[u]);
    EACH(1, out1[u] = v121[u]);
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
    vf32 out4;
    vf32 out5;
    each_window_finish((vf32[]){load_f32(at.array[1] + to * 4)}, (vf32[]){load_f32(at.array[2] + to * 4)}, (vf32[]){splat_f32(at.setting)}, &state.s0, &out4, &out5);
    store_f32(at.array[4] + to * 4, out4);
    store_f32(at.array[5] + to * 4, out5);
}

#include "../loops/each_window_alike.bed7d365.h"
__attribute__((noinline)) static void each_window(const sweep s[3], span rows, int64_t width, int64_t length, f64 setting, const piece *pieces, kernel_tap *taps) {
    const int64_t columns = s[2].targets, period = s[2].period;
    for (int64_t row = rows.first; row < rows.end; row++)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += s[2].reaches[column].run * period) {
                    const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                    const int64_t count = a.count * b.count * c.count, target = ((row * s[1].targets + middle) * columns + column) * width;
                    places at = {.length = length ? length : count, .setting = setting};
                    at.array[0] = pieces[0].data;
                    at.array[1] = pieces[1].data + (target - pieces[1].origin) * 4;
                    at.array[2] = pieces[2].data + (target - pieces[2].origin) * 4;
                    at.array[4] = pieces[4].data + (target - pieces[4].origin) * 4;
                    at.array[5] = pieces[5].data + (target - pieces[5].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[0].origin * 4);
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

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
        LET(1, vbool, v15, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v14[u], vbool));
        LET(1, vbool, v16, CONVERT((vf32)v14[u] < splat_f32(__builtin_inf()), vbool));
        LET(1, vbool, v17, v15[u] & v16[u]);
        LET(1, vbool, v18, ~v17[u]);
        LET(1, vu32, v19, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(1, vu32, v20, (vu32)(vf32)v14[u] + v19[u]);
        LET(1, vu32, v21, v20[u] >> 23);
        LET(1, vu32, v22, v21[u] | (vu32)splat_f32(8.388608e+06f));
        LET(1, vf32, v23, (vf32)v22[u] - splat_f32(8.388735e+06f));
        LET(1, vf32, v24, v23[u]);
        if (__builtin_expect(any(v18[0]), 0)) {
            LET(1, vbool, v25, CONVERT((vf32)v14[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v26, (vf32)v14[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v27, select_f32(v25[u], v26[u], (vf32)v14[u]));
            LET(1, vu32, v28, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v29, (vu32)v27[u] + v28[u]);
            LET(1, vu32, v30, v29[u] >> 23);
            LET(1, vu32, v31, v30[u] | (vu32)splat_f32(8.388608e+06f));
            LET(1, vf32, v32, (vf32)v31[u] - splat_f32(8.388735e+06f));
            LET(1, vf32, v33, v32[u] - splat_f32(24.0f));
            LET(1, vf32, v34, select_f32(v25[u], v33[u], v32[u]));
            EACH(1, v24[u] = select_f32(v18[u], v34[u], v24[u]));
        }
        LET(1, vf32, v35, v24[u] * splat_f32(0.69314575f));
        LET(1, vu32, v36, v20[u] & splat_u32(0x7fffff));
        LET(1, vu32, v37, v36[u] + (vu32)splat_f32(0.70710677f));
        LET(1, vf32, v38, (vf32)v37[u]);
        if (__builtin_expect(any(v18[0]), 0)) {
            LET(1, vbool, v39, CONVERT((vf32)v14[u] < splat_f32(1.1754944e-38f), vbool));
            LET(1, vf32, v40, (vf32)v14[u] * splat_f32(1.6777216e+07f));
            LET(1, vf32, v41, select_f32(v39[u], v40[u], (vf32)v14[u]));
            LET(1, vu32, v42, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(1, vu32, v43, (vu32)v41[u] + v42[u]);
            LET(1, vu32, v44, v43[u] & splat_u32(0x7fffff));
            LET(1, vu32, v45, v44[u] + (vu32)splat_f32(0.70710677f));
            EACH(1, v38[u] = select_f32(v18[u], (vf32)v45[u], v38[u]));
        }
        LET(1, vf32, v46, v38[u] - splat_f32(1.0f));
        LET(1, vf32, v47, v38[u] + splat_f32(1.0f));
        LET(1, vf32, v48, splat_f32(1.0f) / v47[u]);
        LET(1, vf32, v49, v46[u] * v48[u]);
        LET(1, vf32, v50, v49[u] + v49[u]);
        LET(1, vf32, v51, v35[u] + v50[u]);
        LET(1, vf32, v52, v49[u] * v49[u]);
        LET(1, vf32, v53, v52[u] * v49[u]);
        LET(1, vf32, v54, v53[u] * splat_f32(0.6666667f));
        LET(1, vf32, v55, v51[u] + v54[u]);
        LET(1, vf32, v56, fma_f32(splat_f32(0.23419517f), v52[u], splat_f32(0.28547093f)));
        LET(1, vf32, v57, fma_f32(v56[u], v52[u], splat_f32(0.40000153f)));
        LET(1, vf32, v58, fma_f32(v57[u], v52[u], splat_f32(-1.9868216e-08f)));
        LET(1, vf32, v59, -v49[u]);
        LET(1, vf32, v60, fma_f32(v49[u], splat_f32(-2.0f), v46[u]));
        LET(1, vf32, v61, fma_f32(v59[u], v46[u], v60[u]));
        LET(1, vf32, v62, v61[u] * v48[u]);
        LET(1, vf32, v63, fma_f32(v52[u], v52[u], v52[u]));
        LET(1, vf32, v64, fma_f32(v62[u], v63[u], v62[u]));
        LET(1, vf32, v65, -v52[u]);
        LET(1, vf32, v66, fma_f32(v49[u], v49[u], v65[u]));
        LET(1, vf32, v67, -v53[u]);
        LET(1, vf32, v68, fma_f32(v52[u], v49[u], v67[u]));
        LET(1, vf32, v69, fma_f32(v66[u], v49[u], v68[u]));
        LET(1, vf32, v70, -v54[u]);
        LET(1, vf32, v71, fma_f32(v53[u], splat_f32(0.6666667f), v70[u]));
        LET(1, vf32, v72, fma_f32(v69[u], splat_f32(0.6666667f), v71[u]));
        LET(1, vf32, v73, fma_f32(v64[u], splat_f32(2.0f), v72[u]));
        LET(1, vf32, v74, fma_f32(v24[u], splat_f32(1.4286068e-06f), v73[u]));
        LET(1, vf32, v75, v51[u] - v35[u]);
        LET(1, vf32, v76, v50[u] - v75[u]);
        LET(1, vf32, v77, v55[u] - v51[u]);
        LET(1, vf32, v78, v54[u] - v77[u]);
        LET(1, vf32, v79, v76[u] + v78[u]);
        LET(1, vf32, v80, v74[u] + v79[u]);
        LET(1, vf32, v81, fma_f32(v53[u], v58[u], v80[u]));
        LET(1, vf32, v82, v55[u] + v81[u]);
        LET(1, vf32, v83, v82[u]);
        if (__builtin_expect(any(v18[0]), 0)) {
            LET(1, vbool, v84, CONVERT(splat_f32(0.0f) < (vf32)v14[u], vbool));
            LET(1, vbool, v85, CONVERT((vf32)v14[u] < splat_f32(__builtin_inf()), vbool));
            LET(1, vf32, v86, select_f32(v85[u], v82[u], (vf32)v14[u]));
            LET(1, vbool, v87, CONVERT((vf32)v14[u] == splat_f32(0.0f), vbool));
            LET(1, vf32, v88, select_f32(v87[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(1, vf32, v89, select_f32(v84[u], v86[u], v88[u]));
            EACH(1, v83[u] = select_f32(v18[u], v89[u], v83[u]));
        }
        LET(1, vf32, v90, v83[u] * v3[u]);
        LET(1, vu32, v91, (vu32)v90[u] & splat_u32(0x7fffffff));
        LET(1, vbool, v92, CONVERT((vf32)v91[u] < splat_f32(86.643394f), vbool));
        LET(1, vbool, v93, ~v92[u]);
        LET(1, vf32, v94, fma_f32(v90[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(1, vf32, v95, v94[u] - splat_f32(1.2582912e+07f));
        LET(1, vf32, v96, fma_f32(v95[u], splat_f32(-0.69314575f), v90[u]));
        LET(1, vf32, v97, fma_f32(v95[u], splat_f32(-1.4286068e-06f), v96[u]));
        LET(1, vf32, v98, v82[u] - v55[u]);
        LET(1, vf32, v99, v81[u] - v98[u]);
        LET(1, vf32, v100, -v90[u]);
        LET(1, vf32, v101, fma_f32(v83[u], v3[u], v100[u]));
        LET(1, vf32, v102, fma_f32(v99[u], v3[u], v101[u]));
        LET(1, vf32, v103, v97[u] + v102[u]);
        LET(1, vf32, v104, fma_f32(splat_f32(0.0013870646f), v103[u], splat_f32(0.008366259f)));
        LET(1, vf32, v105, fma_f32(v104[u], v103[u], splat_f32(0.041667435f)));
        LET(1, vf32, v106, fma_f32(v105[u], v103[u], splat_f32(0.16666546f)));
        LET(1, vf32, v107, fma_f32(v106[u], v103[u], splat_f32(0.49999997f)));
        LET(1, vf32, v108, fma_f32(v107[u], v103[u], splat_f32(1.0f)));
        LET(1, vf32, v109, fma_f32(v108[u], v103[u], splat_f32(1.0f)));
        LET(1, vu32, v110, (vu32)v94[u] << 23);
        LET(1, vu32, v111, (vu32)v109[u] + v110[u]);
        LET(1, vf32, v112, (vf32)v111[u]);
        if (__builtin_expect(any(v93[0]), 0)) {
            EACH(1, v112[u] = select_f32(v93[u], rare_258e2a69a350(v90[u], v102[u]), v112[u]));
        }
        LET(1, vbool, v113, CONVERT(v112[u] != v112[u], vbool));
        LET(1, vbool, v114, v13[u] | v113[u]);
        LET(1, vf32, v115, v112[u]);
        if (__builtin_expect(any(v114[0]), 0)) {
            EACH(1, v115[u] = select_f32(v114[u], rare_ffe0de6ba48c(v3[u], v6[u], v112[u]), v115[u]));
        }
        LET(1, vf32, v116, v115[u]);
        if (__builtin_expect(any(v11[0]), 0)) {
            LET(1, vbool, v117, CONVERT(v3[u] == splat_f32(3.0f), vbool));
            LET(1, vf32, v118, v7[u] * v6[u]);
            LET(1, vbool, v119, CONVERT(v6[u] == splat_f32(-__builtin_inf()), vbool));
            LET(1, vf32, v120, sqrt_f32(v6[u]));
            LET(1, vf32, v121, v120[u] + splat_f32(0.0f));
            LET(1, vf32, v122, select_f32(v119[u], splat_f32(__builtin_inf()), v121[u]));
            LET(1, vf32, v123, select_f32(v117[u], v118[u], v122[u]));
            EACH(1, v116[u] = select_f32(v11[u], v123[u], v116[u]));
        }
        EACH(1, v8[u] = select_f32(v4[u], v116[u], v8[u]));
    }
    LET(1, vf32, v124, v8[u] * in3[u]);
    LET(1, vf32, v125, -v124[u]);
    LET(1, vf32, v126, select_f32(v2[u], v125[u], v124[u]));
    LET(1, vf32, v127, select_f32(v1[u], splat_f32(0.0f), v126[u]));
    EACH(1, out0[u] = v127[u]);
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
    each_cell_term((vf32[]){load_f32(at.array[0] + to * 4)}, (vf32[]){splat_f32(at.setting)}, (vf32[]){load_f32(at.array[4] + from + tap.offset)}, (vf32[]){load_f32(at.array[5] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.c09b0038.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out3;
    each_cell_finish(&state.s0, &out3);
    store_f32(at.array[3] + to * 4, out3);
}

#include "../loops/each_cell_alike.1f31e99d.h"
__attribute__((noinline)) static void each_cell(const sweep s[3], span rows, int64_t width, int64_t length, f64 setting, const piece *pieces, kernel_tap *taps) {
    const int64_t columns = s[2].targets, period = s[2].period;
    for (int64_t row = rows.first; row < rows.end; row++)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += s[2].reaches[column].run * period) {
                    const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                    const int64_t count = a.count * b.count * c.count, target = ((row * s[1].targets + middle) * columns + column) * width;
                    places at = {.length = length ? length : count, .setting = setting};
                    at.array[4] = pieces[4].data;
                    at.array[5] = pieces[5].data;
                    at.array[0] = pieces[0].data + (target - pieces[0].origin) * 4;
                    at.array[3] = pieces[3].data + (target - pieces[3].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[4].origin * 4);
                    if (width == LANES) each_cell_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_cell_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

#include "../loops/band.294f9583.h"
#include "../loops/kernel.773c9e84.h"

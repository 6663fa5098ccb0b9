/* peak(float64) over windows */
#define WIDEST 8
#include "simd.h"

typedef u64 element;
enum { INPUTS = 1, RESULTS = 1, ARRAYS = 2, IS_GRADIENT = 0 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true};

#include "../loops/windows_over.e2d47d1b.h"
enum { SIDE = 2, STRETCH = 16 * SIDE };
typedef u64 strip __attribute__((vector_size(16), aligned(sizeof(element))));

#include "../loops/next_plane.85386999.h"
INLINE void transpose(strip square[SIDE]) {
#pragma GCC unroll 4
    for (int round = 0; round < 1; round++) {
        strip zipped[SIDE];
        EACH_SIDE {
            const strip a = square[k / 2], b = square[(k + SIDE) / 2];
            zipped[k] = k % 2 ? ZIP(a, b, 1, 3) : ZIP(a, b, 0, 2);
        }
        EACH_SIDE square[k] = zipped[k];
    }
}

#include "../loops/separate.cfe7800b.h"
#include "../loops/axis_of_runs.ad94f225.h"
typedef struct { vf64 s0; vf64 s1; } each_window_state;

INLINE void each_window_term(const vf64 in0[1], vf64 out0[1], vf64 out1[1]) {
    LET(1, vu64, v1, (vu64)in0[u] & splat_u64(0x7fffffffffffffff));
    EACH(1, out0[u] = (vf64)v1[u]);
    EACH(1, out1[u] = in0[u]);
}

INLINE void each_window_fold(const vf64 a0[1], const vf64 a1[1], const vf64 b0[1], const vf64 b1[1], vf64 out0[1], vf64 out1[1]) {
    LET(1, vf64, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
    LET(1, vf64, v2, larger_f64(a1[u], b1[u]));
    EACH(1, out1[u] = v2[u]);
}

INLINE void each_window_finish(const vf64 in0[1], const vf64 in1[1], vf64 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] != in0[u], vbool));
    LET(1, vf64, v2, select_f64(v1[u], in0[u], in1[u]));
    EACH(1, out0[u] = v2[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf64[]){SOURCES(f64, at.array[0] + from + tap.offset)}, &term.s0, &term.s1);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &a.s1, &b.s0, &b.s1, &both.s0, &both.s1);
    return both;
}

#include "../loops/each_window_run4.5085b69e.h"
static void each_window_halves4(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[4];
    if (count > LONGEST_RUN) {
        each_window_state later[4];
        each_window_halves4(result, at, taps, count / 2, from, to);
        each_window_halves4(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(4, state[u] = each_window_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_window_run4(state, dense, taps, count, from, to);
    } else EACH(4, state[u] = (each_window_state){splat_f64(0.0), splat_f64(-__builtin_inf())});
    EACH(4, result[u] = state[u]);
}

#include "../loops/each_window_run1.1568f480.h"
static void each_window_halves1(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[1];
    if (count > LONGEST_RUN) {
        each_window_state later[1];
        each_window_halves1(result, at, taps, count / 2, from, to);
        each_window_halves1(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(1, state[u] = each_window_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_window_run1(state, dense, taps, count, from, to);
    } else EACH(1, state[u] = (each_window_state){splat_f64(0.0), splat_f64(-__builtin_inf())});
    EACH(1, result[u] = state[u]);
}

INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf64 out1;
    each_window_finish(&state.s0, &state.s1, &out1);
    STORE(f64, at.array[1] + to * 8, out1);
}

#include "../loops/each_window_by_rows.a89c6c8d.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.c1560731.h"
#include "../loops/kernel.2623b4b1.h"

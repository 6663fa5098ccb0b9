/* peak(uint16) over windows */
#define WIDEST 2
#include "simd.h"

typedef u16 element;
enum { INPUTS = 1, RESULTS = 1, ARRAYS = 2, IS_GRADIENT = 0 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true};

#include "../loops/windows_over.e2d47d1b.h"
enum { SIDE = 8, STRETCH = 16 * SIDE };
typedef u16 strip __attribute__((vector_size(16), aligned(sizeof(element))));

#include "../loops/next_plane.85386999.h"
INLINE void transpose(strip square[SIDE]) {
#pragma GCC unroll 4
    for (int round = 0; round < 3; round++) {
        strip zipped[SIDE];
        EACH_SIDE {
            const strip a = square[k / 2], b = square[(k + SIDE) / 2];
            zipped[k] = k % 2 ? ZIP(a, b, 4, 12, 5, 13, 6, 14, 7, 15) : ZIP(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
        }
        EACH_SIDE square[k] = zipped[k];
    }
}

#include "../loops/separate.cfe7800b.h"
#include "../loops/axis_of_runs.ad94f225.h"
typedef struct { vu16 s0; } each_window_state;

INLINE void each_window_term(const vu16 in0[1], vu16 out0[1]) {
    EACH(1, out0[u] = in0[u]);
}

INLINE void each_window_fold(const vu16 a0[1], const vu16 b0[1], vu16 out0[1]) {
    LET(1, vu16, v1, larger_u16(a0[u], b0[u]));
    EACH(1, out0[u] = v1[u]);
}

INLINE void each_window_finish(const vu16 in0[1], vu16 out0[1]) {
    EACH(1, out0[u] = in0[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vu16[]){SOURCES(u16, at.array[0] + from + tap.offset)}, &term.s0);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &b.s0, &both.s0);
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
    } else EACH(4, state[u] = (each_window_state){splat_u16(0)});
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
    } else EACH(1, state[u] = (each_window_state){splat_u16(0)});
    EACH(1, result[u] = state[u]);
}

INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vu16 out1;
    each_window_finish(&state.s0, &out1);
    STORE(u16, at.array[1] + to * 2, out1);
}

#include "../loops/each_window_by_rows.1f1213ae.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.c1560731.h"
#include "../loops/kernel.2623b4b1.h"

/* largest_size(float32) over windows */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
enum { INPUTS = 1, RESULTS = 1, ARRAYS = 2, IS_GRADIENT = 0 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true};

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

INLINE void each_window_term(const vf32 in0[1], vf32 out0[1]) {
    LET(1, vu32, v1, (vu32)in0[u] & splat_u32(0x7fffffff));
    EACH(1, out0[u] = (vf32)v1[u]);
}

INLINE void each_window_fold(const vf32 a0[1], const vf32 b0[1], vf32 out0[1]) {
    LET(1, vf32, v1, larger_f32(a0[u], b0[u]));
    EACH(1, out0[u] = v1[u]);
}

INLINE void each_window_finish(const vf32 in0[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(splat_f32(0.0f) < in0[u], vbool));
    LET(1, vf32, v2, smaller_f32(in0[u], splat_f32(3.4028235e+38f)));
    LET(1, vf32, v3, select_f32(v1[u], v2[u], splat_f32(1.0f)));
    EACH(1, out0[u] = v3[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf32[]){SOURCES(f32, at.array[0] + from + tap.offset)}, &term.s0);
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
    vf32 out1;
    each_window_finish(&state.s0, &out1);
    STORE(f32, at.array[1] + to * 4, out1);
}

#include "../loops/each_window_alike.b40692a6.h"
#include "../loops/each_window_by_rows.c042e8d9.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.c1560731.h"
#include "../loops/kernel.2623b4b1.h"

/* peak(float16) over windows */
#define WIDEST 4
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
typedef struct { vf32 s0; vf32 s1; } each_window_state;

INLINE void each_window_term(const vf32 in0[1], vf32 out0[1], vf32 out1[1]) {
    LET(1, vu32, v1, (vu32)in0[u] & splat_u32(0x7fffffff));
    EACH(1, out0[u] = (vf32)v1[u]);
    EACH(1, out1[u] = in0[u]);
}

INLINE void each_window_fold(const vf32 a0[1], const vf32 a1[1], const vf32 b0[1], const vf32 b1[1], vf32 out0[1], vf32 out1[1]) {
    LET(1, vf32, v1, a0[u] + b0[u]);
    EACH(1, out0[u] = v1[u]);
    LET(1, vf32, v2, larger_f32(a1[u], b1[u]));
    EACH(1, out1[u] = v2[u]);
}

INLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] != in0[u], vbool));
    LET(1, vf32, v2, select_f32(v1[u], in0[u], in1[u]));
    EACH(1, out0[u] = v2[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf32[]){SOURCES(f16, at.array[0] + from + tap.offset)}, &term.s0, &term.s1);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &a.s1, &b.s0, &b.s1, &both.s0, &both.s1);
    return both;
}

#include "../loops/each_window_run4.5085b69e.h"
#include "../loops/each_window_halves4.47986fcb.h"
#include "../loops/each_window_run1.1568f480.h"
#include "../loops/each_window_halves1.815e8397.h"
INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf32 out1;
    each_window_finish(&state.s0, &state.s1, &out1);
    STORE(f16, at.array[1] + to * 2, out1);
}

#include "../loops/each_window_by_rows.1f1213ae.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.c1560731.h"
#include "../loops/kernel.2623b4b1.h"

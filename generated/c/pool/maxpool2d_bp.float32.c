/* to_the_winner(float32, float32) over windows */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
enum { INPUTS = 2, RESULTS = 1, ARRAYS = 5, IS_GRADIENT = 1 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true, false, true, true};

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
typedef struct { vf32 s0; vi32 s1; } each_window_state;

INLINE void each_window_term(const vf32 in0[1], const vi32 in1[1], vf32 out0[1], vi32 out1[1]) {
    EACH(1, out0[u] = in0[u]);
    EACH(1, out1[u] = in1[u]);
}

INLINE void each_window_fold(const vf32 a0[1], const vi32 a1[1], const vf32 b0[1], const vi32 b1[1], vf32 out0[1], vi32 out1[1]) {
    LET(1, vbool, v1, CONVERT(b0[u] <= a0[u], vbool));
    LET(1, vbool, v2, ~v1[u]);
    LET(1, vbool, v3, CONVERT(a0[u] == a0[u], vbool));
    LET(1, vbool, v4, v2[u] & v3[u]);
    LET(1, vf32, v5, select_f32(v4[u], b0[u], a0[u]));
    EACH(1, out0[u] = v5[u]);
    LET(1, vi32, v6, select_i32(v4[u], b1[u], a1[u]));
    EACH(1, out1[u] = v6[u]);
}

INLINE void each_window_finish(const vi32 in0[1], const vf32 in1[1], vi32 out0[1], vf32 out1[1]) {
    EACH(1, out0[u] = in0[u]);
    EACH(1, out1[u] = in1[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vf32[]){SOURCES(f32, at.array[0] + from + tap.offset)}, (vi32[]){splat_i32(tap.position)}, &term.s0, &term.s1);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &a.s1, &b.s0, &b.s1, &both.s0, &both.s1);
    return both;
}

#include "../loops/each_window_run4.5085b69e.h"
#include "../loops/each_window_halves4.44814f57.h"
#include "../loops/each_window_run1.1568f480.h"
#include "../loops/each_window_halves1.a9d1a0b9.h"
INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vi32 out3;
    vf32 out4;
    each_window_finish(&state.s1, (vf32[]){LOCALS(f32, at.array[1] + to * 4)}, &out3, &out4);
    STORE(i32, at.array[3] + to * 4, out3);
    STORE(f32, at.array[4] + to * 4, out4);
}

#include "../loops/each_window_alike.b40692a6.h"
INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 4;
    at.array[3] = pieces[3] + target * 4;
    at.array[4] = pieces[4] + target * 4;
    return at;
}

#include "../loops/each_window.a818a5cc.h"
/* The pass over each cell */

typedef struct { vf32 s0; } each_cell_state;

INLINE void each_cell_term(const vi32 in0[1], const vi32 in1[1], const vf32 in2[1], vf32 out0[1]) {
    LET(1, vbool, v1, CONVERT(in0[u] == in1[u], vbool));
    LET(1, vf32, v2, select_f32(v1[u], in2[u], splat_f32(0.0f)));
    EACH(1, out0[u] = v2[u]);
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
    each_cell_term((vi32[]){splat_i32(tap.position)}, (vi32[]){SOURCES(i32, at.array[3] + from + tap.offset)}, (vf32[]){SOURCES(f32, at.array[4] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.d92a9366.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out2;
    each_cell_finish(&state.s0, &out2);
    STORE(f32, at.array[2] + to * 4, out2);
}

#include "../loops/each_cell_alike.beff5838.h"
INLINE places each_cell_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[3] = pieces[3];
    at.array[4] = pieces[4];
    at.array[2] = pieces[2] + target * 4;
    return at;
}

#include "../loops/each_cell.41ab137a.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.be1f86ce.h"
#include "../loops/kernel.2623b4b1.h"

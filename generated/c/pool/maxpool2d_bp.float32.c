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
    each_window_term((vf32[]){load_f32(at.array[0] + from + tap.offset)}, (vi32[]){splat_i32(tap.position)}, &term.s0, &term.s1);
    return term;
}

INLINE each_window_state each_window_append(each_window_state a, each_window_state b) {
    each_window_state both;
    each_window_fold(&a.s0, &a.s1, &b.s0, &b.s1, &both.s0, &both.s1);
    return both;
}

INLINE void each_window_run4(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    EACH(4, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(4, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}

#include "../loops/each_window_halves4.b0bc6387.h"
INLINE void each_window_run1(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    EACH(1, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(1, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}

#include "../loops/each_window_halves1.d226812f.h"
INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vi32 out3;
    vf32 out4;
    each_window_finish(&state.s1, (vf32[]){load_f32(at.array[1] + to * 4)}, &out3, &out4);
    store_i32(at.array[3] + to * 4, out3);
    store_f32(at.array[4] + to * 4, out4);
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
                    at.array[3] = pieces[3].data + (target - pieces[3].origin) * 4;
                    at.array[4] = pieces[4].data + (target - pieces[4].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[0].origin * 4);
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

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
    each_cell_term((vi32[]){splat_i32(tap.position)}, (vi32[]){load_i32(at.array[3] + from + tap.offset)}, (vf32[]){load_f32(at.array[4] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.c09b0038.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out2;
    each_cell_finish(&state.s0, &out2);
    store_f32(at.array[2] + to * 4, out2);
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
                    at.array[3] = pieces[3].data;
                    at.array[4] = pieces[4].data;
                    at.array[2] = pieces[2].data + (target - pieces[2].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[3].origin * 4);
                    if (width == LANES) each_cell_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_cell_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

#include "../loops/band.294f9583.h"
#include "../loops/kernel.773c9e84.h"

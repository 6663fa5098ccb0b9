/* equal_shares(float32) over windows */
#define WIDEST 4
#include "simd.h"

typedef u32 element;
enum { INPUTS = 1, RESULTS = 1, ARRAYS = 3, IS_GRADIENT = 1 };
/* The inputs, the results, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {true, false, true};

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
typedef struct { } each_window_state;

INLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], vf32 out0[1]) {
    LET(1, vf32, v1, in0[u] / in1[u]);
    EACH(1, out0[u] = v1[u]);
}

INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf32 out2;
    each_window_finish((vf32[]){load_f32(at.array[0] + to * 4)}, (vf32[]){splat_f32(at.length)}, &out2);
    store_f32(at.array[2] + to * 4, out2);
}

/* Targets with the same taps, a vector at a time. A pixel's last vector overlaps the one before. */
INLINE void each_window_alike(places at, const kernel_tap *taps, int64_t count, int64_t pixels, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = pixels * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane) * 0, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 0, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[4];
        EACH(4, each_window_write(at, state[u], to[u]));
    }
    for (; left >= 1; left -= 1) {
        int64_t from[1], to[1];
        EACH(1,
             if (plane + LANES < width) from[u] = (next_from + plane) * 0, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 0, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[1];
        EACH(1, each_window_write(at, state[u], to[u]));
    }
}

__attribute__((noinline)) static void each_window(const sweep s[3], span rows, int64_t width, int64_t length, f64 setting, const piece *pieces, kernel_tap *taps) {
    const int64_t columns = s[2].targets, period = s[2].period;
    for (int64_t row = rows.first; row < rows.end; row++)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += s[2].reaches[column].run * period) {
                    const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                    const int64_t count = a.count * b.count * c.count, target = ((row * s[1].targets + middle) * columns + column) * width;
                    places at = {.length = length ? length : count, .setting = setting};
                    at.array[0] = pieces[0].data + (target - pieces[0].origin) * 4;
                    at.array[2] = pieces[2].data + (target - pieces[2].origin) * 4;
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

/* The pass over each cell */

typedef struct { vf32 s0; } each_cell_state;

INLINE void each_cell_term(const vf32 in0[1], vf32 out0[1]) {
    EACH(1, out0[u] = in0[u]);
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
    each_cell_term((vf32[]){load_f32(at.array[2] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.c09b0038.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out1;
    each_cell_finish(&state.s0, &out1);
    store_f32(at.array[1] + to * 4, out1);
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
                    at.array[2] = pieces[2].data;
                    at.array[1] = pieces[1].data + (target - pieces[1].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[2].origin * 4);
                    if (width == LANES) each_cell_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_cell_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

#include "../loops/band.294f9583.h"
#include "../loops/kernel.773c9e84.h"

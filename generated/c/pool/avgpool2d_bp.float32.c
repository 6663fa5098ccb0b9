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
typedef struct { } each_window_state;

INLINE void each_window_finish(const vf32 in0[1], const vf32 in1[1], vf32 out0[1]) {
    LET(1, vf32, v1, in0[u] / in1[u]);
    EACH(1, out0[u] = v1[u]);
}

INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vf32 out2;
    each_window_finish((vf32[]){LOCALS(f32, at.array[0] + to * 4)}, (vf32[]){splat_f32(at.length)}, &out2);
    STORE(f32, at.array[2] + to * 4, out2);
}

/* Targets with the same taps, in `lines` of `width`, a vector at a time. A line's last vector overlaps the one before. */
INLINE void each_window_alike(places at, int spacing, const kernel_tap *taps, int64_t count, int64_t lines, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = lines * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    at.spacing = spacing;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 0, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 0, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[4];
        EACH(4, each_window_write(at, state[u], to[u]));
    }
    for (; left >= 1; left -= 1) {
        int64_t from[1], to[1];
        EACH(1,
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 0, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 0, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[1];
        EACH(1, each_window_write(at, state[u], to[u]));
    }
}

INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[0] = pieces[0] + target * 4;
    at.array[2] = pieces[2] + target * 4;
    return at;
}

OUTLINE void each_window(const sweep s[3], const span box[3], int64_t width, int64_t length, f64 setting, char *const *pieces, kernel_tap *taps, bool fetches) {
    const int along = axis_of_runs(s, box, width), outer = !along, middle = along == 2 ? 1 : 2;
    const int64_t end = box[along].end, period = s[along].period;
    int64_t from_step = s[along].advance * width, to_step = period * width, place[3];
    for (int k = along + 1; k < 3; k++) from_step *= s[k].sources, to_step *= s[k].targets;
    for (place[outer] = box[outer].first; place[outer] < box[outer].end; place[outer]++)
        for (place[middle] = box[middle].first; place[middle] < box[middle].end; place[middle]++)
            for (int64_t phase = box[along].first; phase < MIN(box[along].first + period, end); phase++)
                for (int64_t first = phase, run; first < end; first += run * period) {
                    place[along] = first, run = s[along].reaches[first].run;
                    const reach a = s[0].reaches[place[0]], b = s[1].reaches[place[1]], c = s[2].reaches[place[2]];
                    const int64_t count = a.count * b.count * c.count, target = (place[0] * s[1].targets + place[1]) * s[2].targets + place[2];
                    const places at = each_window_places(pieces, target * width, length ? length : count, setting, fetches);
                    if (width == LANES) each_window_alike(at, 1, taps, count, run, LANES, from_step, to_step);
                    else each_window_alike(at, 1, taps, count, run, width, from_step, to_step);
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
    each_cell_term((vf32[]){SOURCES(f32, at.array[2] + from + tap.offset)}, &term.s0);
    return term;
}

#include "../loops/each_cell_halves1.d92a9366.h"
INLINE void each_cell_write(places at, each_cell_state state, int64_t to) {
    vf32 out1;
    each_cell_finish(&state.s0, &out1);
    STORE(f32, at.array[1] + to * 4, out1);
}

#include "../loops/each_cell_alike.beff5838.h"
INLINE places each_cell_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[2] = pieces[2];
    at.array[1] = pieces[1] + target * 4;
    return at;
}

#include "../loops/each_cell.41ab137a.h"
#include "../loops/exchange_rows.44e57f66.h"
#include "../loops/pool.be1f86ce.h"
#include "../loops/kernel.2623b4b1.h"

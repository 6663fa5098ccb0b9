/* peak(uint16) over windows */
#define WIDEST 2
#include "simd.h"

typedef u16 element;
enum { INPUTS = 1, ARRAYS = 2, IS_GRADIENT = 0 };
enum { SIDE = 8, PLANES = MAX(LANES, SIDE), LONGEST_RUN = 32 };
/* The inputs, the result, and then any notes on each window. */
static const bool PER_WINDOW[ARRAYS] = {false, true};

typedef struct { int64_t cells, windows, taps, stride, dilation, padding, common_factor; } axis;
typedef struct { int64_t outer, inner, band, length, tap_room, cell_room, window_room; axis axes[3]; } geometry;

/* Along one axis, a target's first source, its tap, and how many it has. Counting in periods,
 * `run` targets from here on have the same taps. */
typedef struct { int64_t source, tap, count, run; } reach;
typedef struct { reach *reaches; int64_t targets, sources, taps, source_step, tap_step, period, advance; } sweep;

typedef struct { char *const *data; const geometry *shape; sweep windows[3], cells[3]; int64_t bands; } job;
typedef struct { int64_t first, end; } span;
typedef struct { int64_t offset, position; } kernel_tap; /* The offset is in bytes. */
/* Where a band of an array starts, and which element of the image that is. */
typedef struct { char *data; int64_t origin; } piece;
typedef struct { char *array[ARRAYS]; int64_t length; } places;

static void find_runs(const sweep *along) {
    for (int64_t k = along->targets; k--;) {
        reach *here = &along->reaches[k];
        const reach *next = k + along->period < along->targets ? here + along->period : 0;
        here->run = next && next->tap == here->tap && next->count == here->count ? next->run + 1 : 1;
    }
}

static void find_reaches(axis a, reach *table, sweep *windows, sweep *cells) {
    *windows = (sweep){table, a.windows, a.cells, a.taps, a.dilation, 1, 1, a.stride};
    *cells = (sweep){table + a.windows, a.cells, a.windows, a.taps, -a.dilation / a.common_factor, a.stride / a.common_factor, a.stride, 1};
    if (IS_GRADIENT) __builtin_memset(cells->reaches, 0, a.cells * sizeof(reach));
    for (int64_t w = 0; w < a.windows; w++) {
        const int64_t start = w * a.stride - a.padding;
        const int64_t first = start < 0 ? (a.dilation - 1 - start) / a.dilation : 0;
        const int64_t end = start + (a.taps - 1) * a.dilation < a.cells ? a.taps : (a.cells - start + a.dilation - 1) / a.dilation;
        table[w] = first < end ? (reach){start + first * a.dilation, first, end - first} : (reach){0};
        for (int64_t tap = first; IS_GRADIENT && tap < end; tap++) {
            reach *cell = &cells->reaches[start + tap * a.dilation];
            *cell = (reach){w, tap, cell->count + 1};
        }
    }
    find_runs(windows);
    if (IS_GRADIENT) find_runs(cells);
}

INLINE void list_taps(kernel_tap *taps, const sweep s[3], reach a, reach b, reach c, int64_t width, int64_t origin) {
    for (int64_t i = 0; i < a.count; i++)
        for (int64_t j = 0; j < b.count; j++) {
            const int64_t line = (a.source + i * s[0].source_step) * s[1].sources + b.source + j * s[1].source_step;
            const int64_t position = (a.tap + i * s[0].tap_step) * s[1].taps + b.tap + j * s[1].tap_step;
            kernel_tap tap = {(line * s[2].sources + c.source) * width - origin, position * s[2].taps + c.tap};
            for (int64_t k = 0; k < c.count; k++, tap.offset += s[2].source_step * width, tap.position += s[2].tap_step) *taps++ = tap;
        }
}

/* The pass over each window */

typedef struct { vu16 s0; } each_window_state;

INLINE void each_window_term(const vu16 in0[1], vu16 out0[1]) {
    EACH(1, out0[u] = in0[u]);
}

INLINE void each_window_fold(const vu16 a0[1], const vu16 b0[1], vu16 out0[1]) {
    LET(1, vu16, v1, larger_u16(a0[u], b0[u]));
    EACH(1, out0[u] = v1[u]);
}

INLINE each_window_state each_window_read(places at, kernel_tap tap, int64_t from, int64_t to) {
    each_window_state term;
    each_window_term((vu16[]){load_u16(at.array[0] + from + tap.offset)}, &term.s0);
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

static void each_window_halves4(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[4];
    if (count > LONGEST_RUN) {
        each_window_state later[4];
        each_window_halves4(result, at, taps, count / 2, from, to);
        each_window_halves4(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(4, state[u] = each_window_append(result[u], later[u]));
    } else if (count) each_window_run4(state, *at, taps, count, from, to);
    else EACH(4, state[u] = (each_window_state){splat_u16(0)});
    EACH(4, result[u] = state[u]);
}

INLINE void each_window_run1(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    EACH(1, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(1, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}

static void each_window_halves1(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[1];
    if (count > LONGEST_RUN) {
        each_window_state later[1];
        each_window_halves1(result, at, taps, count / 2, from, to);
        each_window_halves1(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(1, state[u] = each_window_append(result[u], later[u]));
    } else if (count) each_window_run1(state, *at, taps, count, from, to);
    else EACH(1, state[u] = (each_window_state){splat_u16(0)});
    EACH(1, result[u] = state[u]);
}

INLINE void each_window_finish(const vu16 in0[1], vu16 out0[1]) {
    EACH(1, out0[u] = in0[u]);
}

INLINE void each_window_write(places at, each_window_state state, int64_t to) {
    vu16 out1;
    each_window_finish(&state.s0, &out1);
    store_u16(at.array[1] + to * 2, out1);
}

/* Targets with the same taps, a vector at a time. A pixel's last vector overlaps the one before. */
INLINE void each_window_alike(places at, const kernel_tap *taps, int64_t count, int64_t pixels, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = pixels * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane) * 2, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 2, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[4];
        if (__builtin_expect(count > 0 && count <= LONGEST_RUN, 1)) each_window_run4(state, at, taps, count, from, to);
        else {
            /* Copies, so that the usual path keeps the originals in registers. */
            const places kept = at;
            each_window_state whole[4];
            LET(4, int64_t, kept_from, from[u]);
            LET(4, int64_t, kept_to, to[u]);
            each_window_halves4(whole, &kept, taps, count, kept_from, kept_to);
            EACH(4, state[u] = whole[u]);
        }
        EACH(4, each_window_write(at, state[u], to[u]));
    }
    for (; left >= 1; left -= 1) {
        int64_t from[1], to[1];
        EACH(1,
             if (plane + LANES < width) from[u] = (next_from + plane) * 2, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 2, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[1];
        if (__builtin_expect(count > 0 && count <= LONGEST_RUN, 1)) each_window_run1(state, at, taps, count, from, to);
        else {
            /* Copies, so that the usual path keeps the originals in registers. */
            const places kept = at;
            each_window_state whole[1];
            LET(1, int64_t, kept_from, from[u]);
            LET(1, int64_t, kept_to, to[u]);
            each_window_halves1(whole, &kept, taps, count, kept_from, kept_to);
            EACH(1, state[u] = whole[u]);
        }
        EACH(1, each_window_write(at, state[u], to[u]));
    }
}

__attribute__((noinline)) static void each_window(const sweep s[3], span rows, int64_t width, int64_t length, const piece *pieces, kernel_tap *taps) {
    const int64_t columns = s[2].targets, period = s[2].period;
    for (int64_t row = rows.first; row < rows.end; row++)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += s[2].reaches[column].run * period) {
                    const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                    const int64_t count = a.count * b.count * c.count, target = ((row * s[1].targets + middle) * columns + column) * width;
                    places at = {.length = length ? length : count};
                    at.array[0] = pieces[0].data;
                    at.array[1] = pieces[1].data + (target - pieces[1].origin) * 2;
                    list_taps(taps, s, a, b, c, width * 2, pieces[0].origin * 2);
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}

/* Planes, to and from their interleaved form */

typedef element strip __attribute__((vector_size(16), aligned(sizeof(element))));

#if defined(__clang__)
#define ZIP(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define ZIP(a, b, ...) __builtin_shuffle(a, b, (strip){__VA_ARGS__})
#endif
#define EACH_SIDE _Pragma("GCC unroll 16") for (int k = 0; k < SIDE; k++)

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

INLINE void exchange(element *const *planes, element *mixed, int64_t pixels, int64_t step, bool is_reading) {
    if (step > 1 || pixels < SIDE) {
        for (int k = 0; k < PLANES; k++)
            for (int64_t p = 0; p < pixels; p++) {
                if (is_reading) mixed[p * PLANES + k] = planes[k][p * step];
                else planes[k][p * step] = mixed[p * PLANES + k];
            }
        return;
    }
    for (int64_t next = 0; next < pixels; next += SIDE) {
        const int64_t p = MIN(next, pixels - SIDE);
#pragma GCC unroll 1
        for (int first = 0; first < PLANES; first += SIDE) {
            element *block = mixed + p * PLANES + first;
            strip square[SIDE];
            EACH_SIDE square[k] = *(strip *)(is_reading ? planes[first + k] + p : block + k * PLANES);
            transpose(square);
            EACH_SIDE *(strip *)(is_reading ? block + k * PLANES : planes[first + k] + p) = square[k];
        }
    }
}

/* The last group repeats its last plane. */
static void interleave(const geometry *g, char *array, int64_t group, int64_t area, span pixels, char *mixed, bool is_reading) {
    element *planes[PLANES];
    for (int k = 0; k < PLANES; k++) {
        const int64_t plane = MIN(group * PLANES + k, g->outer * g->inner - 1);
        const int64_t image = g->inner > 1 ? plane / g->inner : plane;
        planes[k] = (element *)array + (image * (area - 1) + pixels.first) * g->inner + plane;
    }
    if (is_reading) exchange(planes, (element *)mixed, pixels.end - pixels.first, g->inner, true);
    else exchange(planes, (element *)mixed, pixels.end - pixels.first, g->inner, false);
}

/* Tasks */

static span clipped(int64_t first, int64_t end, int64_t size) {
    first = MIN(MAX(first, 0), size);
    return (span){first, MAX(MIN(end, size), first)};
}

static void band(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry *g = work->shape;
    const axis a = g->axes[0];
    const int64_t group = index / work->bands, first = index % work->bands * g->band, halo = (a.taps - 1) * a.dilation;
    const span own = clipped(first, first + g->band, IS_GRADIENT ? a.cells : a.windows);
    span windows = own;
    if (IS_GRADIENT) windows = clipped((own.first + a.padding - halo + a.stride - 1) / a.stride, (own.end - 1 + a.padding) / a.stride + 1, a.windows);
    const span cells = IS_GRADIENT ? clipped(own.first - halo, own.end + halo, a.cells)
                                   : clipped(own.first * a.stride - a.padding, (own.end - 1) * a.stride - a.padding + halo + 1, a.cells);

    const bool is_mixed = g->inner < LANES;
    const int64_t width = is_mixed ? PLANES : g->inner;
    kernel_tap *taps = (kernel_tap *)workspace;
    workspace += g->tap_room;
    piece pieces[ARRAYS];
    span pixels[ARRAYS];
    int64_t areas[ARRAYS];
    for (int k = 0; k < ARRAYS; k++) {
        const sweep *s = PER_WINDOW[k] ? work->windows : work->cells;
        const span rows = k == INPUTS ? own : PER_WINDOW[k] ? windows : cells;
        const int64_t row = s[1].targets * s[2].targets;
        pixels[k] = (span){rows.first * row, rows.end * row}, areas[k] = s[0].targets * row;
        pieces[k] = (piece){workspace, pixels[k].first * width};
        workspace += PER_WINDOW[k] ? g->window_room : g->cell_room;
        if (k <= INPUTS && !is_mixed) pieces[k].data = work->data[k] + (group * areas[k] + pixels[k].first) * width * sizeof(element);
        else if (k < INPUTS) interleave(g, work->data[k], group, areas[k], pixels[k], pieces[k].data, true);
    }
    each_window(work->windows, windows, width, g->length, pieces, taps);
    if (is_mixed) interleave(g, work->data[INPUTS], group, areas[INPUTS], pixels[INPUTS], pieces[INPUTS].data, false);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    job work = {data, g, .bands = PIECES(IS_GRADIENT ? g->axes[0].cells : g->axes[0].windows, g->band)};
    reach *table = (reach *)data[INPUTS + 1];
    for (int k = 0; k < 3; k++) {
        find_reaches(g->axes[k], table, &work.windows[k], &work.cells[k]);
        table += g->axes[k].cells + g->axes[k].windows;
    }
    const int64_t groups = g->inner < LANES ? PIECES(g->outer * g->inner, PLANES) : g->outer;
    host->parallel(host, band, &work, groups * work.bands);
    return false;
}

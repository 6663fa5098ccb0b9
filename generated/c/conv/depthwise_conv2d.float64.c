/* add_product(float64) over a stencil */
#define WIDEST 8
#include "simd.h"

typedef f64 element;
typedef vf64 vector;
enum { IS_GRADIENT = 0 };
#define IDENTITY splat_f64(0.0)

INLINE void step(const vf64 so_far[1], const vf64 x[1], const vf64 w[1], vf64 z[1]) {
    LET(1, vf64, v1, fma_f64(x[u], w[u], so_far[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void merge(const vf64 a[1], const vf64 b[1], vf64 z[1]) {
    LET(1, vf64, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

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
#include "../loops/fetch.71ad2227.h"
/* Runs a statement for each tap and vector `u`, with the tap's `weight` and the pixels' sources `x`. */
#define IN_GROUPS(taps, ...)                                                                           \
    for (; left >= taps; left -= taps) {                                                               \
        const element *line = source;                                                                  \
        element *tap = first;                                                                          \
        int64_t lines = across.count;                                                                  \
        do EACH(2,                                                                                     \
            vector sources[PIXELS + SHARED];                                                           \
            const element *from = line;                                                                \
            element *weights = tap;                                                                    \
            UNROLLED for (int j = 0; j < taps; j++) {                                                  \
                UNROLLED for (int q = j ? j + pixels - 1 : 0; q < j + pixels; q++) {                   \
                    if (q) STEP(from, apart);                                                          \
                    sources[q] = load_f64(from + u * LANES);                                           \
                    if (taps > 1) HOLD(sources[q]);                                                    \
                }                                                                                      \
                if (j) STEP(weights, along.weight);                                                    \
                vector *const x = sources + j, *const weight = (vector *)weights + u;                  \
                __VA_ARGS__;                                                                           \
            });                                                                                        \
        while (STEP(line, across.source), STEP(tap, across.weight), --lines);                          \
        STEP(source, taps * along.source), STEP(first, taps * along.weight);                           \
    }
#define EACH_TAP(...)                                                                                  \
    int64_t left = along.count;                                                                        \
    if (pixels > 1 && along.source == apart) IN_GROUPS(SHARED, __VA_ARGS__)                            \
    IN_GROUPS(1, __VA_ARGS__)

INLINE void fold_run(int pixels, vector state[][2], const element *source, int64_t apart, element *first, tap_axis along, tap_axis across) {
    EACH_TAP(vector w = *weight; HOLD(w); EACH_PIXEL step(&state[p][u], &x[p], &w, &state[p][u]))
}

/* Adds to each tap's sum the products of the cells and the windows that it joins. */
INLINE void correlate(int pixels, vector cells[][2], const element *source, int64_t apart, element *first, tap_axis along, tap_axis across) {
    EACH_TAP(vector sum = cells[0][u] * x[0]; EACH_PIXEL if (p) sum = fma_f64(cells[p][u], x[p], sum); *weight += sum)
}

#include "../loops/whole_tiles_later_runs.ff115c18.h"
/* `block` and `tap` say where the first tile's weights are. */
OUTLINE void whole_tiles(slab *s, const series *given, int64_t from, int64_t to, int64_t block, int64_t tap) {
    enum { pixels = PIXELS };
    const series each = *given;
    const bool is_long = each.along.count * each.across.count > LONGEST_RUN, streams = s->streams;
    tap_axis along = each.along, across = each.across;
    along.count = MIN(along.count, LONGEST_RUN), across.count = MIN(across.count, each.lines_in_run);
    const element *source = s->source + from;
    element *result = s->result + to, *weights = s->weights + block + tap;
    const int64_t bias = s->block_step - BLOCK - tap;
    for (int64_t k = each.tiles.count; k; k--, STEP(source, each.tiles.source), STEP(result, each.tiles.target), STEP(weights, each.tiles.weight)) {
        vector state[pixels][2];
        LET(2, vector, start, IS_GRADIENT ? IDENTITY : ((vector *)(weights + bias))[u]);
        EACH_PIXEL EACH(2, state[p][u] = start[u]);
        fold_run(pixels, state, source, each.pixels.source, weights, along, across);
        if (is_long) {
            vector whole[pixels][2]; /* So that the usual path keeps its state in registers. */
            EACH_PIXEL EACH(2, whole[p][u] = state[p][u]);
            whole_tiles_later_runs(whole, given, source, weights);
            EACH_PIXEL EACH(2, state[p][u] = whole[p][u]);
        }
        element *target = result;
        if (streams) EACH_PIXEL { EACH(2, stream_f64(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        else EACH_PIXEL { EACH(2, store_f64(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        if (pixels > 1) fetch(&s->next_sources), fetch(&s->next_targets);
        if (!IS_GRADIENT) continue;
        const element *cell = s->image + (result - s->result);
        EACH_PIXEL { EACH(2, state[p][u] = load_f64(cell + u * LANES)); STEP(cell, each.pixels.target); }
        correlate(pixels, state, source, each.pixels.source, s->sums + (weights - s->weights), each.along, each.across);
    }
}

#include "../loops/single_pixels_later_runs.c8a0a87f.h"
/* `block` and `tap` say where the first tile's weights are. */
OUTLINE void single_pixels(slab *s, const series *given, int64_t from, int64_t to, int64_t block, int64_t tap) {
    enum { pixels = 1 };
    const series each = *given;
    const bool is_long = each.along.count * each.across.count > LONGEST_RUN, streams = s->streams;
    tap_axis along = each.along, across = each.across;
    along.count = MIN(along.count, LONGEST_RUN), across.count = MIN(across.count, each.lines_in_run);
    const element *source = s->source + from;
    element *result = s->result + to, *weights = s->weights + block + tap;
    const int64_t bias = s->block_step - BLOCK - tap;
    for (int64_t k = each.tiles.count; k; k--, STEP(source, each.tiles.source), STEP(result, each.tiles.target), STEP(weights, each.tiles.weight)) {
        vector state[pixels][2];
        LET(2, vector, start, IS_GRADIENT ? IDENTITY : ((vector *)(weights + bias))[u]);
        EACH_PIXEL EACH(2, state[p][u] = start[u]);
        fold_run(pixels, state, source, each.pixels.source, weights, along, across);
        if (is_long) {
            vector whole[pixels][2]; /* So that the usual path keeps its state in registers. */
            EACH_PIXEL EACH(2, whole[p][u] = state[p][u]);
            single_pixels_later_runs(whole, given, source, weights);
            EACH_PIXEL EACH(2, state[p][u] = whole[p][u]);
        }
        element *target = result;
        if (streams) EACH_PIXEL { EACH(2, stream_f64(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        else EACH_PIXEL { EACH(2, store_f64(target + u * LANES, state[p][u])); STEP(target, each.pixels.target); }
        if (pixels > 1) fetch(&s->next_sources), fetch(&s->next_targets);
        if (!IS_GRADIENT) continue;
        const element *cell = s->image + (result - s->result);
        EACH_PIXEL { EACH(2, state[p][u] = load_f64(cell + u * LANES)); STEP(cell, each.pixels.target); }
        correlate(pixels, state, source, each.pixels.source, s->sums + (weights - s->weights), each.along, each.across);
    }
}

/* One target, for where there are too few for a block. */
INLINE element fold_one(const element *source, const element *weights, element start, tap_axis along, tap_axis across) {
    vector whole = splat_f64(start), run = IDENTITY;
    for (int64_t i = 0, count = 0; i < across.count; i++, source += across.source, weights += across.weight)
        for (int64_t j = 0; j < along.count; j++) {
            step(&run, (vector[]){load_one_f64(source + j * along.source)}, (const vector *)(weights + j * along.weight), &run);
            if (__builtin_expect(++count == LONGEST_RUN, 0)) merge(&whole, &run, &whole), run = IDENTITY, count = 0;
        }
    merge(&whole, &run, &whole);
    return whole[0];
}

/* A walk takes one vector of planes along some lines of targets, which have SHARED taps that way. It
 * loads each source once, and adds it to the sums of all the targets that are under way.
 * The `tiles` of its series are the lines, and it has `taps` across them. */
enum { WALKED_LINES = REGISTER == 64 ? 2 : 1 };
#define EACH_OF(k, count) UNROLLED for (int k = 0; k < (count); k++)

INLINE void walk(const int lines, const int taps, const bool is_lone, slab *s, const series *each, const element *source, element *result, const element *weights, vector start) {
    const int64_t next_line = each->across.source, line_apart = each->tiles.target;
    const target_axis pixels = each->pixels;
    const bool streams = s->streams, fetches = s->next_sources.step;
    vector w[SHARED][SHARED], sums[WALKED_LINES][SHARED], x;
    EACH_OF(j, SHARED) EACH_OF(i, taps) w[j][i] = *(const vector *)(weights + j * each->along.weight + i * each->across.weight);
    EACH_OF(l, lines) EACH_OF(j, SHARED) sums[l][j] = start;
#define TAKE_SOURCES(under_way)                                                                        \
    EACH_OF(q, lines + taps - 1) {                                                                     \
        x = is_lone ? load_one_f64(source + q * next_line) : load_f64(source + q * next_line);         \
        HOLD(x);                                                                                       \
        EACH_OF(l, lines) EACH_OF(j, under_way) if (q >= l && q - l < taps) step(&sums[l][j], &x, &w[j][q - l], &sums[l][j]); \
    }                                                                                                  \
    STEP(source, pixels.source)
#define MOVE_ON EACH_OF(l, lines) sums[l][2] = sums[l][1], sums[l][1] = sums[l][0], sums[l][0] = start
    TAKE_SOURCES(1);
    MOVE_ON;
    TAKE_SOURCES(2);
    MOVE_ON;
    for (int64_t left = pixels.count; left; left--, STEP(result, pixels.target)) {
        TAKE_SOURCES(SHARED);
        EACH_OF(l, lines) {
            if (is_lone) store_one_f64(result + l * line_apart, sums[l][2]);
            else if (streams) stream_f64(result + l * line_apart, sums[l][2]);
            else store_f64(result + l * line_apart, sums[l][2]);
        }
        MOVE_ON;
        if (fetches && left % (2 * PIXELS / lines) == 0) fetch(&s->next_sources), fetch(&s->next_targets);
    }
}

#include "../loops/sweep_band.29b178f7.h"
/* The weights and the bias of BLOCK planes, whose channels go round `cycle` from `channel` on. */
static void pack(element *packed, const job *work, span cycle, int64_t channel) {
    const int64_t taps = work->along[0].taps * work->along[1].taps;
    for (int64_t tap = 0; tap < taps + !IS_GRADIENT; tap++, packed += BLOCK) {
        const element *row = tap < taps ? (element *)work->data[WEIGHTS] + tap * work->shape->channels : (element *)work->data[BIAS];
        if (channel + BLOCK <= cycle.end) EACH(2, ((vector *)packed)[u] = load_f64(row + channel + u * LANES));
        else if (cycle.first + 1 == cycle.end) EACH(2, ((vector *)packed)[u] = splat_f64(row[channel]));
        else for (int64_t k = 0, c = channel; k < BLOCK; k++, c = c + 1 < cycle.end ? c + 1 : cycle.first) packed[k] = row[c];
    }
}

#include "../loops/kernel.42d4ecbb.h"

/* windows of float64 @ float64 + bias -> float64 */
#define WIDEST 8
#include "simd.h"
#include "lanes.h"

typedef f64 number;
typedef vf64 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f64.cabca8d6.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.dfa3d00d.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.4cf429a2.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.23b6830f.h"
#include "../loops/multiply.6cd623fb.h"
#include "../loops/clip.4e5b8b4a.h"
/* A vector of neighbours, or of every second element. Nothing after the last is read. */
INLINE vector load_spaced(const char *from, const int spacing) {
    if (spacing == 1) return load_f64(from);
    const vbool picks = 2 * lane_numbers() % LANES - (lane_numbers() >= LANES / 2);
    const vector mixed = select_f64(lane_numbers() % 2 != 0, load_f64(from + (LANES - 1) * sizeof(number)), load_f64(from));
    return PICK(mixed, mixed, picks);
}

/* Likewise for only `count` of them, and zeros. */
INLINE vector load_few(const char *from, const int spacing, mask count) {
    const vbool first = load_marked(from, lane_numbers() < spacing * (count - 1) + 1);
    if (spacing == 1) return (vector)first;
    const vbool both[] = {first, load_marked(from + sizeof first, lane_numbers() + LANES < 2 * count - 1)};
    return load_spaced((const char *)both, 2);
}

/* Each may overrun by part of a vector, which the next one writes over. */
OUTLINE void pack_columns(const layout *given, char *to, i64 pitch, const char *from, i64 length, i64 step) {
    for (i64 j = 0; j < given->columns; j++, to += pitch * sizeof(strip), from += given->b_column)
        for (i64 k = 0; k < length; k += LANES) store_f64(to + k * sizeof(number), fetch_f64(from, step, k, length));
}

#define EACH_DOT(columns) UNROLLED for (int r = 0; r < NARROW_ROWS; r++) UNROLLED for (int j = 0; j < columns; j++)

/* Adds the terms up to `end`, each of them a vector or its first `used` lanes. */
INLINE void add_dots(const int columns, const int spacing, vector (*totals)[NARROW_COLUMNS], const block *task, const char *const *row,
                     const term *terms, const term *end, const bool is_partial) {
    const vbool is_used = lane_numbers() < (mask)task->used;
    while (terms < end) {
        vector run[NARROW_ROWS][NARROW_COLUMNS], x[NARROW_ROWS];
        EACH_DOT(columns) run[r][j] = (vector){0};
        _Pragma("GCC unroll 2") for (const term *const stop = terms + MIN(RUN, end - terms); terms < stop; terms++) {
            UNROLLED for (int r = 0; r < NARROW_ROWS; r++) x[r] = is_partial ? load_few(row[r] + terms->a, spacing, task->used) : load_spaced(row[r] + terms->a, spacing);
            UNROLLED for (int j = 0; j < columns; j++) {
                vector y = load_f64((const char *)(task->panels + j * task->pitch) + terms->b);
                if (is_partial) y = (vector)((vbool)y & is_used);
                HOLD(y);
                UNROLLED for (int r = 0; r < NARROW_ROWS; r++) run[r][j] = fma_f64(x[r], y, run[r][j]);
            }
        }
        EACH_DOT(columns) totals[r][j] += run[r][j];
    }
}

INLINE void dot_tile(const int columns, const int spacing, const block *task, strip *sums, const char *const *row, i64 count) {
    const term *const partial = task->terms + count - task->partial_terms;
    vector totals[NARROW_ROWS][NARROW_COLUMNS];
    EACH_DOT(columns) totals[r][j] = (vector){0};
    add_dots(columns, spacing, totals, task, row, task->terms, partial, false);
    add_dots(columns, spacing, totals, task, row, partial, task->terms + count, true);
    EACH_DOT(columns) {
        vector x = totals[r][j];
        UNROLLED for (int distance = LANES / 2; distance; distance /= 2) x += swap_f64(x, distance);
        sums[r].half[j / LANES][j % LANES] = x[0];
    }
}

#include "../loops/list_terms.5e97ff65.h"
/* Lists where the cache lines of a whole slab of b lie. Returns their number. */
static i64 list_lines(const layout *given, i64 columns, i64 *lines) {
    i64 size[AXES + 1] = {[AXES] = columns}, stride[AXES + 1] = {[AXES] = given->b_column}, stretch = 8, count = 0;
    for (int k = 0; k < AXES; k++) size[k] = given->axes[k].slab, stride[k] = given->axes[k].b;
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k];
        if (stride[which] == stretch) stretch *= size[which], size[which] = 1;
    }
    for (i64 at = 0; at < stretch + LINE - 1 && count < MOST_LINES; at += LINE) lines[count++] = MIN(at, stretch - 1);
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k], before = count;
        for (; count < MIN(before * size[which], MOST_LINES); count++) lines[count] = lines[count - before] + stride[which];
    }
    return count;
}

INLINE void fetch_next_slab(block *task) {
    if (__builtin_expect(task->lines_left < LINES_A_RUN, 1)) return;
    UNROLLED for (int k = 0; k < LINES_A_RUN; k++) __builtin_prefetch((char *)(task->next_slab + task->lines[k]), 0, 2);
    task->lines += LINES_A_RUN, task->lines_left -= LINES_A_RUN;
}

/* As `multiply_tile`, with a table of terms in place of even steps. */
INLINE void sum_tile(const form tile, block *task, strip *sums, const i64 *starts, const char *panel, i64 count) {
    static const strip zeros[ROWS];
    const strip *before = zeros;
    const term *terms = task->terms;
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = task->job->data[A] + starts[r];
    if (tile.rows * tile.halves == 2 * ROWS)
        for (; count >= RUN; count -= RUN, terms += RUN, before = sums) {
            strip run[ROWS];
            EACH_SUM(tile) run[r].half[u] = load_one_f64(row[r] + terms->a) * ((const strip *)(panel + terms->b))->half[u];
            _Pragma("GCC unroll 32") for (int k = 1; k < RUN; k++) {
                add_term(tile, run, row, terms[k].a, (const strip *)(panel + terms[k].b), 0);
                if (k == RUN / 2) fetch_next_slab(task);
            }
            EACH_SUM(tile) {
                sums[r].half[u] = before[r].half[u] + run[r].half[u];
                __asm__("" ::: "memory");
            }
        }
    for (; count > 0; count -= RUN, before = sums) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        fetch_next_slab(task);
        /* A way out after each term keeps GCC from shuffling and spilling the sums. */
        for (const term *const end = terms + MIN(RUN, count);;) {
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
        }
        EACH_SUM(tile) sums[r + p].half[u] = before[r + p].half[u] + run[r + p].half[u];
        __asm__("" ::: "memory");
    }
}

/* The same for 3 or 4 vectors, which lie in two panels. The second's sums follow the first's. */
INLINE void sum_broad_tile(const int rows, const int vectors, block *task, strip *sums, const i64 *starts, const char *panel, i64 count) {
#define EACH_BROAD_SUM UNROLLED for (int r = 0; r < rows; r++) UNROLLED for (int v = 0; v < vectors; v++)
    static const strip zeros[2 * ROWS];
    const strip *before = zeros;
    const term *terms = task->terms;
    const char *row[ROWS];
    const i64 apart = task->pitch * sizeof(strip);
    UNROLLED for (int r = 0; r < rows; r++) {
        row[r] = task->job->data[A] + starts[r], sums[rows + r].half[1] = (vector){0};
        __asm__("" : "+r"(row[r])); /* Or GCC would add its parts up again for each term. */
    }
    block *volatile kept = task; /* In memory, as the rows need the registers. */
    for (; count > 0; count -= RUN, before = sums) {
        vector run[ROWS][4], y[4];
        EACH_BROAD_SUM run[r][v] = (vector){0};
        fetch_next_slab(kept), fetch_next_slab(kept);
        _Pragma("GCC unroll 2") for (const term *const end = terms + MIN(RUN, count); terms < end; terms++) {
            const char *b = panel + terms->b;
            UNROLLED for (int v = 0; v < vectors; v++) y[v] = ((const strip *)(b + v / 2 * apart))->half[v % 2];
            EACH_BROAD_SUM run[r][v] = fma_f64(load_one_f64(row[r] + terms->a), y[v], run[r][v]);
        }
        EACH_BROAD_SUM sums[v / 2 * rows + r].half[v % 2] = before[v / 2 * rows + r].half[v % 2] + run[r][v];
        __asm__("" ::: "memory");
    }
}

#include "../loops/sum_terms.7a53a97a.h"
/* Asks for the lines that a tile will be stored in. */
INLINE void fetch_targets(const convolution *job, const i64 *starts, i64 rows, i64 column) {
    const i64 step = job->given->z_column;
    const uintptr_t z = (uintptr_t)job->data[Z] + column * step;
    if (step == 8) for (i64 r = 0; r < rows; r++) __builtin_prefetch((char *)(z + starts[r]), 1);
    else for (i64 j = 0; j < MIN(COLUMNS, job->given->columns - column); j++) __builtin_prefetch((char *)(z + starts[rows - 1] + j * step + LINE / 2), 1);
}

INLINE void finish(const convolution *job, const i64 *starts, strip *sums, i64 rows, i64 column) {
    const i64 columns = job->given->columns, step = job->given->z_column, used = MIN(COLUMNS, columns - column);
    char *z = job->data[Z] + column * step;
    LET(2, vector, bias, fetch_f64(job->data[BIAS], job->given->bias_column, column + u * LANES, columns));
    if (step == 8 && used == COLUMNS) {
        for (i64 r = 0; r < rows; r++) EACH(2, store_f64(z + starts[r] + u * LANES * 8, sums[r].half[u] + bias[u]));
        return;
    }
    if (step == 8 && used > 8) {
        for (i64 r = 0; r < rows; r++) EACH(2, put_f64(z + starts[r], 8, u * LANES, used, sums[r].half[u] + bias[u]));
        return;
    }
    enum { SIDE = 16 / sizeof(number) };
    bool is_planar = rows >= SIDE && used == COLUMNS;
    for (i64 r = 1; r < rows; r++) is_planar &= starts[r] == starts[r - 1] + (i64)sizeof(number);
    if (is_planar) {
        for (i64 r = 0; r < rows; r++) EACH(2, sums[r].half[u] += bias[u]);
        for (i64 next = 0; next < rows; next += SIDE) {
            const i64 r = MIN(next, rows - SIDE);
            UNROLLED for (int j = 0; j < COLUMNS; j += SIDE) copy_square(z + starts[r] + j * step, step, (char *)(sums + r) + j * sizeof(number), sizeof(strip));
        }
        return;
    }
    /* A column at a time, since its rows are likely to be neighbours. */
    char tile[ROWS][COLUMNS * 8];
    i64 at[ROWS];
    UNROLLED for (int r = 0; r < ROWS; r++) {
        const i64 own = MIN(r, rows - 1);
        at[r] = starts[own];
        EACH(2, store_f64(tile[r] + u * LANES * 8, sums[own].half[u] + bias[u]));
    }
    for (i64 j = 0; j < used; j++)
        UNROLLED for (int r = 0; r < ROWS; r++) __builtin_memcpy(z + j * step + at[r], tile[r] + j * 8, 8);
}

enum { PIXEL_VECTORS = 4, PIXEL_COLUMNS = 3 };
#define EACH_VECTOR(columns) UNROLLED for (int j = 0; j < columns; j++) UNROLLED for (int v = 0; v < PIXEL_VECTORS; v++)

INLINE void pixel_tile(const int columns, const int spacing, vector (*sums)[PIXEL_VECTORS], const char *const *a, const char *panel, const term *terms, i64 count) {
    const char *from[PIXEL_VECTORS];
    EACH_VECTOR(columns) from[v] = a[v], sums[j][v] = (vector){0};
    for (; count > 0; count -= RUN) {
        vector run[PIXEL_COLUMNS][PIXEL_VECTORS], y[PIXEL_COLUMNS];
        EACH_VECTOR(columns) run[j][v] = (vector){0};
        _Pragma("GCC unroll 1") for (const term *const end = terms + MIN(RUN, count); terms < end; terms++) {
            UNROLLED for (int j = 0; j < columns; j++) y[j] = load_one_f64(panel + terms->b + j * sizeof(number));
            UNROLLED for (int v = 0; v < PIXEL_VECTORS; v++) {
                vector x = load_spaced(from[v] + terms->a, spacing);
                HOLD(x);
                UNROLLED for (int j = 0; j < columns; j++) run[j][v] = fma_f64(x, y[j], run[j][v]);
            }
        }
        EACH_VECTOR(columns) sums[j][v] += run[j][v];
        __asm__("" ::: "memory");
    }
}

/* Sums and ends all the columns, for the vectors of targets that start at these places. */
OUTLINE void sum_pixels(block *task, const char *const *a, char *const *z, i64 count) {
    const layout *given = task->job->given;
    const axis *line = given->axes + AXES - 1;
    const bool is_dense = line->a_target == sizeof(number);
    const i64 step = line->target_step * line->z;
    for (i64 first = 0, columns; first < task->columns; first += columns) {
        const char *panel = (const char *)task->panels + first * sizeof(number);
        union { vector of[PIXEL_COLUMNS][PIXEL_VECTORS]; strip all[PIXEL_COLUMNS * PIXEL_VECTORS / 2]; } sums;
        switch (columns = task->columns - first == 4 ? 2 : MIN(PIXEL_COLUMNS, task->columns - first)) {
        case 1: is_dense ? pixel_tile(1, 1, sums.of, a, panel, task->terms, count) : pixel_tile(1, 2, sums.of, a, panel, task->terms, count); break;
        case 2: is_dense ? pixel_tile(2, 1, sums.of, a, panel, task->terms, count) : pixel_tile(2, 2, sums.of, a, panel, task->terms, count); break;
        case 3: is_dense ? pixel_tile(3, 1, sums.of, a, panel, task->terms, count) : pixel_tile(3, 2, sums.of, a, panel, task->terms, count); break;
        }
        carry(sums.all, columns * PIXEL_VECTORS / 2, task->held, task->level_size, task->slab, task->is_last);
        task->held += columns * PIXEL_VECTORS / 2;
        for (i64 j = 0, column = task->left + first; task->is_last && j < columns; j++, column++) {
            const vector bias = load_one_f64(task->job->data[BIAS] + column * given->bias_column);
            for (int v = 0; v < PIXEL_VECTORS; v++) {
                char *to = z[v] + column * given->z_column, lanes[LANES * 8];
                store_f64(step == 8 ? to : lanes, sums.of[j][v] + bias);
                if (step != 8) UNROLLED EACH_LANE __builtin_memcpy(to + lane * step, lanes + lane * 8, 8);
            }
        }
    }
}

#include "../loops/kernel.c83a09fe.h"

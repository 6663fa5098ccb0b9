/* multipliers(uint64) */
#define WIDEST 8
#include "simd.h"
#include "lanes.h"

typedef u64 number;
typedef vu64 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_u64.242ced4b.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.dfa3d00d.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.87fd4abc.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_u64(row[r] + at), y = b[p * pitch].half[u];
        run[r + p].half[u] = x * y + run[r + p].half[u];
    }
}

#include "../loops/multiply_tile.3d3e9b43.h"
#include "../loops/multiply.6cd623fb.h"
typedef struct {
    __typeof__(pack_panels) *pack;
    __typeof__(multiply) *packed;
    void (*by_rows)(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const char *b, i64 row_step, i64 depth);
    void (*by_columns)(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 column_step, i64 row_step, i64 depth, vector *parts);
} multipliers;

enum { PANEL_BYTES = COLUMNS * 8 };

/* Adds x[k] times row k of b to a few panels of a run. */
INLINE void add_scaled(const int terms, const int panels, strip *run, const vector *x, const char *b, i64 b_step) {
    const form tile = {1, panels, 2};
    strip sum[2];
    EACH_SUM(tile) sum[p].half[u] = run[p].half[u];
    UNROLLED for (int k = 0; k < terms; k++) EACH_SUM(tile) {
        const vector y = load_u64(b + k * b_step + (2 * p + u) * PANEL_BYTES / 2);
        sum[p].half[u] = x[k] * y + sum[p].half[u];
    }
    EACH_SUM(tile) run[p].half[u] = sum[p].half[u];
}

INLINE void sweep(const int terms, strip *run, i64 panels, const char *a, i64 a_step, const char *b, i64 b_step) {
    vector x[8];
    UNROLLED for (int k = 0; k < terms; k++) x[k] = load_one_u64(a + k * a_step);
    for (; panels >= 2; panels -= 2, run += 2, b += 2 * PANEL_BYTES) add_scaled(terms, 2, run, x, b, b_step);
    if (panels) add_scaled(terms, 1, run, x, b, b_step);
}

#include "../loops/multiply_row.b7032e1f.h"
/* Adds the run that starts at term `first` to a tile. */
INLINE void add_run(const form tile, strip *sums, const char *const *a, i64 a_step, const char *b, i64 b_step, i64 first, i64 terms) {
    const char *row[ROWS];
    strip run[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = a[r];
    EACH_SUM(tile) run[r].half[u] = (vector){0};
    _Pragma("GCC unroll 1") for (i64 at = first * a_step; terms; terms--, at += a_step, b += b_step) {
        UNROLLED for (int line = 0; line < PANEL_BYTES; line += 64) __builtin_prefetch(b + 2 * PANEL_BYTES + line);
        strip y;
        EACH(2, y.half[u] = load_u64(b + u * PANEL_BYTES / 2));
        add_term(tile, run, row, at, &y, 0);
    }
    static const strip zeros[ROWS];
    const strip *before = first ? sums : zeros;
    EACH_SUM(tile) sums[r].half[u] = before[r].half[u] + run[r].half[u];
}

/* A few rows times half a panel take several runs side by side, or each multiplication would wait for the last. */
enum { SLIM_ROWS = 3, SLIM_RUNS = 4 };
#define EACH_RUN(rows) UNROLLED for (int j = 0; j < SLIM_RUNS; j++) UNROLLED for (int r = 0; r < rows; r++)

INLINE void multiply_slim(const int rows, strip *sums, const char *const *a, i64 a_step, const char *b, i64 b_step, i64 depth) {
    for (int r = 0; r < rows; r++) sums[r] = (strip){0};
    for (i64 first = 0; first < depth; first += SLIM_RUNS * RUN) {
        vector run[SLIM_RUNS][SLIM_ROWS];
        EACH_RUN(rows) run[j][r] = (vector){0};
        _Pragma("GCC unroll 1") for (i64 k = first; k < first + RUN; k++) EACH_RUN(rows) {
            const vector x = load_one_u64(a[r] + (k + j * RUN) * a_step), y = load_u64(b + (k + j * RUN) * b_step);
            run[j][r] = x * y + run[j][r];
        }
        EACH_RUN(rows) sums[r].half[0] += run[j][r];
    }
}

#include "../loops/multiply_in_place.a07caff3.h"
INLINE void add_vectors(const int rows, vector (*run)[DOT_COLUMNS], const char *const *row, const char *const *column, i64 k, i64 skipped) {
    const vbool is_new = lane_numbers() >= (mask)skipped;
    vector x[DOT_ROWS], y;
    UNROLLED for (int r = 0; r < rows; r++) {
        x[r] = load_u64(row[r] + k * sizeof(number));
        if (skipped) x[r] = select_u64(is_new, x[r], (vector){0});
        HOLD(x[r]);
    }
    EACH_DOT(rows) {
        if (!r) {
            y = load_u64(column[j] + k * 8);
            if (skipped) y = select_u64(is_new, y, (vector){0});
            HOLD(y);
        }
        run[r][j] = x[r] * y + run[r][j];
    }
}

#include "../loops/dot_tile.2170546f.h"
/* Lane j of the result is the sum of the lanes of parts[j]. */
INLINE vector sum_lanes(const vector *parts) {
    vector level[LANES];
    _Pragma("GCC unroll 8") for (int distance = 1; distance < LANES; distance *= 2, parts = level) {
        const vbool is_upper = (lane_numbers() & (mask)distance) != 0;
        UNROLLED for (int j = 0; j < LANES / 2 / distance; j++) {
            const vector x = parts[2 * j], y = parts[2 * j + 1];
            level[j] = select_u64(is_upper, y, x) + swap_u64(select_u64(is_upper, x, y), distance);
        }
    }
    return level[0];
}

#include "../loops/multiply_by_dots.e5c2554f.h"
NF_EXPORT const multipliers kernel = {pack_panels, multiply, multiply_in_place, multiply_by_dots};

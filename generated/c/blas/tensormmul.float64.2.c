/* copy(float64 @ float64) -> float64 */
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
typedef struct {
    __typeof__(pack_panels) *pack;
    __typeof__(multiply) *packed;
    void (*by_rows)(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const char *b, i64 row_step, i64 depth);
    void (*by_columns)(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 column_step, i64 row_step, i64 depth, vector *parts);
} multipliers;

INLINE void ending(const vf64 x0[2], vf64 z[2]) {
    EACH(2, z[u] = x0[u]);
}

enum { A, B, Z, EXTRA, OPERANDS = EXTRA + 0, PARTS = OPERANDS };
enum { BLOCK_ROWS = 528, BAND = 48 };

#include "../loops/stretch.03f8dfaa.h"
#include "../loops/find_rows.b09b784a.h"
#define EACH_END UNROLLED for (int k = Z; k < OPERANDS; k++)

/* Ends a whole strip, at `column` of plain rows. */
INLINE void end_strip(const strip *sums, char *const *row, const axis *across, i64 column) {
    vf64 z[2];
    ending(sums->half, z);
    EACH(2, store_f64(row[Z] + (column + u * LANES) * 8, z[u]));
}

/* Ends a strip in each of some rows, with any steps, from `column` up to the last of `columns`. */
OUTLINE void end_panel(const strip *sums, i64 rows, char *const *first, const axis *down, const axis *across, i64 column, i64 columns) {
    const i64 count = MIN(COLUMNS, columns - column), row_step = down->step[Z], step = across->step[Z];
    char ended[BAND][COLUMNS * 8], *to = first[Z] + column * step;
    for (i64 r = 0; r < rows; r++) {
        vf64 z[2];
        ending(sums[r].half, z);
#if REGISTER == 64 && WIDEST >= 4 && WIDEST == 8
        if (step == WIDEST) {
            EACH(2, if (count > u * LANES) STORE_FIRST(to + r * row_step + u * REGISTER, count - u * LANES, z[u]));
            if (r + 1 == rows) return;
            continue;
        }
#endif
        EACH(2, store_f64(ended[r] + u * LANES * 8, z[u]));
    }
    if (step != 8) {
        for (i64 r = 0; r < rows; r++, to += row_step)
            _Pragma("GCC unroll 4") for (i64 j = 0; j < count; j++) __builtin_memcpy(to + j * step, ended[r] + j * 8, 8);
        return;
    }
    /* Two pieces, which may overlap, cover each row. */
    UNROLLED for (int piece = LANES * 8; piece >= 8; piece /= 2) {
        const i64 second = count * 8 - piece;
        if (second < 0) continue;
        for (i64 r = 0; r < rows; r++, to += row_step) __builtin_memcpy(to, ended[r], piece), __builtin_memcpy(to + second, ended[r] + second, piece);
        return;
    }
}

#include "../loops/prefetch.4db00973.h"
#include "../loops/multiply_by_rows.93d0b483.h"
/* Packs some columns of a slab of b. */
INLINE void pack_columns(const product *job, strip *to, const char *b, i64 start, i64 depth, i64 columns) {
    for (i64 k = 0, length; k < depth; k += length) {
        length = stretch(&job->depth, start + k, depth - k);
        job->multiply.pack(to + k, job->pitch, b + offset(&job->depth, start + k, B), length, job->depth.axes->step[B], columns, job->columns.axes->step[B]);
    }
}

#include "../loops/multiply_block.0d22e1ee.h"
#include "../loops/cost.bd68f3c4.h"
#include "../loops/kernel.de73d2bf.h"

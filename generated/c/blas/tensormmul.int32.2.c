/* copy(int32 @ int32) -> int32 */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

typedef i32 number;
typedef vi32 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_i32.35c73db8.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.c24c01cf.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.a27f43ad.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_i32(row[r] + at), y = b[p * pitch].half[u];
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

INLINE void ending(const vi32 x0[2], vi32 z[2]) {
    EACH(2, z[u] = x0[u]);
}

enum { A, B, Z, EXTRA, OPERANDS = EXTRA + 0, PARTS = OPERANDS };
enum { BLOCK_ROWS = 528, BAND = 48 };

#include "../loops/stretch.03f8dfaa.h"
/* Points `row` at a band of a's rows, packed unless they can be read as they are. Returns their step. */
static i64 find_rows(const product *job, const char **row, number *packed, const char *a, i64 top, i64 rows, i64 start, i64 depth) {
    const i64 step = job->depth.axes->step[A];
    if (!depth) {
        for (i64 r = 0; r < rows; r++) row[r] = a;
        return 0;
    }
    if (stretch(&job->depth, start, depth) == depth) {
        const char *first = a + offset(&job->depth, start, A);
        const i64 row_step = job->rows.axes->step[A];
        for (i64 r = 0; r < rows;) {
            const char *next = first + offset(&job->rows, top + r, A);
            for (const i64 end = r + stretch(&job->rows, top + r, rows - r); r < end; next += row_step) row[r++] = next;
        }
        if (step == sizeof(number)) return step;
        const bool may_step = job->reading != BY_COLUMNS;
        if (may_step && depth * __builtin_llabs(step) <= 8192) return step;
        if (may_step && row_step == sizeof(number) && stretch(&job->rows, top, rows) == rows && rows >= ROWS) {
            const char *corner = row[0];
            /* The last tile overlaps the one before it, rather than read past the end. */
            for (i64 k = 0; k < depth; k++)
                for (i64 r = 0; r < rows; r += ROWS) {
                    const char *from = corner + MIN(r, rows - ROWS) * sizeof(number) + k * step;
                    __builtin_prefetch(from + 8 * step);
                    __builtin_memcpy(packed + r * depth + k * ROWS, from, ROWS * sizeof(number));
                }
            for (i64 r = 0; r < rows; r += ROWS)
                for (i64 i = r; i < MIN(r + ROWS, rows); i++) row[i] = (char *)(packed + r * depth + i - MIN(r, rows - ROWS));
            return ROWS * sizeof(number);
        }
    }
    for (i64 r = 0; r < rows; r++, packed += depth) {
        const char *whole = a + offset(&job->rows, top + r, A);
        for (i64 k = 0, length; k < depth; k += length) {
            const char *from = whole + offset(&job->depth, start + k, A);
            length = stretch(&job->depth, start + k, depth - k);
            if (step && step != sizeof(number)) {
                UNROLLED for (i64 i = 0; i < length; i++) __builtin_memcpy(packed + k + i, from + i * step, sizeof(number));
                continue;
            }
            for (i64 i = 0; i < length; i += LANES) store_i32(packed + k + i, fetch_i32(from, step, i, length));
        }
        row[r] = (char *)packed;
    }
    return sizeof(number);
}

#define EACH_END UNROLLED for (int k = Z; k < OPERANDS; k++)

/* Ends a whole strip, at `column` of plain rows. */
INLINE void end_strip(const strip *sums, char *const *row, const axis *across, i64 column) {
    vi32 z[2];
    ending(sums->half, z);
    EACH(2, store_i32(row[Z] + (column + u * LANES) * 4, z[u]));
}

/* Ends a strip in each of some rows, with any steps, from `column` up to the last of `columns`. */
OUTLINE void end_panel(const strip *sums, i64 rows, char *const *first, const axis *down, const axis *across, i64 column, i64 columns) {
    const i64 count = MIN(COLUMNS, columns - column), row_step = down->step[Z], step = across->step[Z];
    char ended[BAND][COLUMNS * 4], *to = first[Z] + column * step;
    for (i64 r = 0; r < rows; r++) {
        vi32 z[2];
        ending(sums[r].half, z);
#if REGISTER == 64 && WIDEST >= 4 && WIDEST == 4
        if (step == WIDEST) {
            EACH(2, if (count > u * LANES) STORE_FIRST(to + r * row_step + u * REGISTER, count - u * LANES, z[u]));
            if (r + 1 == rows) return;
            continue;
        }
#endif
        EACH(2, store_i32(ended[r] + u * LANES * 4, z[u]));
    }
    if (step != 4) {
        for (i64 r = 0; r < rows; r++, to += row_step)
            _Pragma("GCC unroll 4") for (i64 j = 0; j < count; j++) __builtin_memcpy(to + j * step, ended[r] + j * 4, 4);
        return;
    }
    /* Two pieces, which may overlap, cover each row. */
    UNROLLED for (int piece = LANES * 4; piece >= 4; piece /= 2) {
        const i64 second = count * 4 - piece;
        if (second < 0) continue;
        for (i64 r = 0; r < rows; r++, to += row_step) __builtin_memcpy(to, ended[r], piece), __builtin_memcpy(to + second, ended[r] + second, piece);
        return;
    }
}

#include "../loops/prefetch.4db00973.h"
#include "../loops/multiply_packed.a34c8ce9.h"
#include "../loops/multiply_by_rows.19f9b2ab.h"
/* Packs some columns of a slab of b. */
INLINE void pack_columns(const product *job, strip *to, const char *b, i64 start, i64 depth, i64 columns) {
    for (i64 k = 0, length; k < depth; k += length) {
        length = stretch(&job->depth, start + k, depth - k);
        job->multiply.pack(to + k, job->pitch, b + offset(&job->depth, start + k, B), length, job->depth.axes->step[B], columns, job->columns.axes->step[B]);
    }
}

#include "../loops/multiply_block.11545238.h"
#include "../loops/cost.bd68f3c4.h"
#include "../loops/kernel.ade889b6.h"

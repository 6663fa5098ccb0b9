/* Scatter by plus: int32 -> int32 */
#define WIDEST 4
#include "simd.h"

typedef vi32 element;
typedef vi32 state;
typedef vi32 result;
enum { X_SIZE = 4, STATE_SIZE = 4, Z_SIZE = 4 };
#define IDENTITY splat_i32(0)

INLINE void enter_body(const vi32 x[1], vi32 z[1]) {
    EACH(1, z[u] = x[u]);
}

INLINE void leave_body(const vi32 a[1], vi32 z[1]) {
    EACH(1, z[u] = a[u]);
}

INLINE void combine_body(const vi32 a[1], const vi32 b[1], vi32 z[1]) {
    LET(1, vi32, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

INLINE state combine(state a, state b) {
    state z;
    combine_body(&a, &b, &z);
    return z;
}

/* Each of these moves a whole vector, or one element. */
INLINE state read_element(const char *from, bool whole) {
    const element x = whole ? load_i32(from) : load_one_i32(from);
    state z;
    enter_body(&x, &z);
    return z;
}

INLINE void write_result(char *to, state a, bool whole) {
    result z;
    leave_body(&a, &z);
    whole ? store_i32(to, z) : store_one_i32(to, z);
}

/* A running result. Where the fold can settle, `recent` is emptied into `settled` now and then. */
typedef struct { state recent; } running;
#define NOTHING_YET (running){IDENTITY}

INLINE state value_of(running so_far) { return so_far.recent; }
INLINE running settle(running so_far) { return so_far; }

INLINE running extend(running so_far, state x) {
    so_far.recent = combine(so_far.recent, x);
    return so_far;
}

#include "../loops/finds_stray.93c82084.h"
#include "../loops/shared.b1586709.h"
enum { COUNTS = 0, CELL_SIZE = STATE_SIZE * 1, RUN = 16 };
enum { CELLS_CAN_BE_Z = 1 };

typedef enum { FROM_IDENTITY, FROM_ONE_VALUE, FROM_ARRAY } start_kind;

/* Whole rows, or some columns of one row. */
typedef struct {
    int64_t rows, width;
    char *cells, *z;
    int64_t *counts;
    const char *start;
    start_kind kind;
} tile;

#include "../loops/write_cell.10111885.h"
INLINE void fold_into(char *row, int64_t width, int64_t j, state x, bool whole) {
    write_cell(row, width, j, settle(extend(read_cell(row, width, j, whole), x)), whole);
}

INLINE state read_update(const char *from, bool whole) {
    const state x = read_element(from, whole);
    state z;
    term_body(&x, &z);
    return z;
}

INLINE void absorb(const tile to, int64_t r, const char *update, int64_t width) {
    char *row = to.cells + r * width * CELL_SIZE;
    if (COUNTS) to.counts[r]++;
    EACH_COLUMN(width, fold_into(row, width, j, read_update(update + j * X_SIZE, whole), whole));
}

#include "../loops/absorb_run.26af7f36.h"
/* Whole runs of rows are opened and closed as one long row, where cells are single values or rows are single cells. */
#define ROWS_AT_ONCE(to, rows) (rows)

INLINE running read_in_run(const tile from, const char *run, int64_t span, int64_t j, bool whole) {
    return read_cell(run, span, j, whole);
}

INLINE void write_in_run(const tile to, char *run, int64_t span, int64_t j, running cell, bool whole) {
    write_cell(run, span, j, cell, whole);
}

#include "../loops/open_rows.d9539c57.h"
#include "../loops/close_rows.cecab64a.h"
/* A row of one element is not worth a call. */
INLINE void open_row(const tile *to, int64_t r) {
    if (to->width > 1) return open_rows(to, r, r + 1);
    running cell = NOTHING_YET;
    if (to->kind != FROM_IDENTITY) cell.recent = read_element(to->start + (to->kind == FROM_ARRAY) * r * X_SIZE, false);
    if (COUNTS) to->counts[r] = 0;
    write_cell(to->cells + r * CELL_SIZE, 1, 0, cell, false);
}

INLINE void close_row(const tile *from, int64_t r) {
    if (from->width > 1) return close_rows(from, r, r + 1);
    close_cell(read_cell(from->cells + r * CELL_SIZE, 1, 0, false), splat_f32(COUNTS ? from->counts[r] : 0), from->z + r * Z_SIZE, false);
}

#include "../loops/fold_once.4c9c7ace.h"
/* Where few rows change, the others need no cells. Those that count or settle are the dearest to open and close. */
INLINE bool changes_few(int64_t updates, int64_t rows, int64_t width) {
    return !CELLS_CAN_BE_Z && updates * (width > 1 ? width + 32 : COUNTS ? 2 : 8) < rows * width / 2;
}

#include "../loops/write_unchanged.c0e96abb.h"
#include "../loops/merge_rows.789227a8.h"
#include "../loops/absorb_range.57fbe580.h"
/* Parts */

static tile part_of(const job *work, int64_t part) {
    const int64_t first = part * work->part_rows, width = work->at.width;
    int64_t *counts = (int64_t *)(work->room + PIECES(work->at.part_cells * CELL_SIZE, 8) * 8);
    return (tile){work->rows, width, work->room + first * width * CELL_SIZE, work->z, COUNTS ? counts + first : 0, work->start, part ? FROM_IDENTITY : work->at.start_kind};
}

#include "../loops/fold_part.d0a6a46a.h"
#include "../loops/fold_tiles.75ad1f8e.h"
#include "../loops/fold_plane.71d9e170.h"
#include "../loops/kernel.b8c1fedc.h"

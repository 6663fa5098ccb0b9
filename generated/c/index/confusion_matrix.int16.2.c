/* Scatter by plus: int16 -> int16 */
#define WIDEST 8
#include "simd.h"

typedef vi16 element;
typedef vi32 state;
typedef vi16 result;
enum { X_SIZE = 2, STATE_SIZE = 4, Z_SIZE = 2 };
#define IDENTITY splat_i32(0)

INLINE void enter_body(const vi16 x[1], vi32 z[1]) {
    LET(1, vi32, v1, i32_from_i16(x[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void leave_body(const vi32 a[1], vi16 z[1]) {
    LET(1, vi16, v1, i16_from_i32(a[u]));
    EACH(1, z[u] = v1[u]);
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
    const element x = whole ? load_i16(from) : load_one_i16(from);
    state z;
    enter_body(&x, &z);
    return z;
}

INLINE void write_result(char *to, state a, bool whole) {
    result z;
    leave_body(&a, &z);
    whole ? store_i16(to, z) : store_one_i16(to, z);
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

enum { RANK = 2, LOCATED = 1 << 14 };

typedef struct {
    char *const *coordinates;
    const int64_t *sizes;
    int64_t count;
    int64_t *places; /* Or NULL, only to check them. */
    bool has_stray;
} locator;

INLINE void place_body(const vi64 x0[1], const vi64 size0[1], const vu64 x1[1], const vi64 size1[1], vi64 place[1], vbool is_stray[1]) {
    LET(1, vi64, v1, x0[u] * size1[u]);
    LET(1, vi64, v2, v1[u] + (vi64)x1[u]);
    EACH(1, place[u] = v2[u]);
    LET(1, vbool, v3, CONVERT(x0[u] < splat_i64(0), vbool));
    LET(1, vbool, v4, CONVERT(x0[u] < size0[u], vbool));
    LET(1, vbool, v5, ~v4[u]);
    LET(1, vbool, v6, v3[u] | v5[u]);
    LET(1, vbool, v7, CONVERT((vi64)x1[u] < splat_i64(0), vbool));
    LET(1, vbool, v8, CONVERT((vi64)x1[u] < size1[u], vbool));
    LET(1, vbool, v9, ~v8[u]);
    LET(1, vbool, v10, v7[u] | v9[u]);
    LET(1, vbool, v11, v6[u] | v10[u]);
    EACH(1, is_stray[u] = v11[u]);
}

/* Returns the lanes that are out of range. */
INLINE vbool locate_at(const char *const *coordinates, const vi64 *sizes, int64_t i, int64_t *to, bool whole) {
    const vi64 x0 = whole ? load_i64(coordinates[0] + i * 8) : load_one_i64(coordinates[0] + i * 8);
    const vu64 x1 = whole ? load_u64(coordinates[1] + i * 8) : load_one_u64(coordinates[1] + i * 8);
    vi64 place;
    vbool is_stray;
    place_body(&x0, &sizes[0], &x1, &sizes[1], &place, &is_stray);
    if (to) whole ? store_i64(to + i, place) : store_one_i64(to + i, place);
    return is_stray;
}

/* Finds `n` places from the `first` on, and notes any that is out of range. */
INLINE void locate(locator *among, int64_t first, int64_t n, int64_t *to) {
    const char *coordinates[RANK] = {among->coordinates[0] + first * 8, among->coordinates[1] + first * 8};
    vi64 sizes[RANK];
    for (int a = 0; a < RANK; a++) sizes[a] = splat_i64(among->sizes[a]);
    vbool is_stray = {0};
    int64_t i = 0;
    for (; i + LANES <= n; i += LANES) is_stray |= locate_at(coordinates, sizes, i, to, true);
    for (; i < n; i++) is_stray |= locate_at(coordinates, sizes, i, to, false);
    if (any(is_stray)) __atomic_store_n(&among->has_stray, true, __ATOMIC_RELAXED);
}

static void locate_piece(void *context, int64_t task, char *workspace) {
    locator *among = context;
    const int64_t first = task * LOCATED, n = MIN(LOCATED, among->count - first);
    among->places ? locate(among, first, n, among->places + first) : locate(among, first, n, 0);
}

static bool finds_stray(locator *among, const nf_host *host) {
    host->parallel(host, locate_piece, among, PIECES(among->count, LOCATED));
    return among->has_stray;
}

enum { PART = 1 << 15, MOST_PARTS = 32, TASK = 1 << 14, BATCH = 256, CELL_SIZE = STATE_SIZE * 1 };

typedef struct {
    int64_t count, width, updates_row, capacity, has_start;
} layout;

typedef struct {
    layout at;
    locator *among;
    const char *updates, *start;
    char *z, *cells;
    int64_t parts, part_bytes, slices, first, rows;
} job;

/* A row's cells are `width` recent results and then, if the fold settles, as many settled ones. */
INLINE running read_cell(const char *row, int64_t width, int64_t j, bool whole) {
    const char *recent_at = row + (0 * width + j) * STATE_SIZE;
    const state recent = whole ? load_i32(recent_at) : load_one_i32(recent_at);
    return (running){recent};
}

INLINE void write_cell(char *row, int64_t width, int64_t j, running cell, bool whole) {
    char *recent_at = row + (0 * width + j) * STATE_SIZE;
    whole ? store_i32(recent_at, cell.recent) : store_one_i32(recent_at, cell.recent);
}

#define EACH_COLUMN(width, ...)                                                    \
    do {                                                                           \
        int64_t j = 0;                                                             \
        for (const bool whole = true; j + LANES <= (width); j += LANES) { __VA_ARGS__; } \
        for (const bool whole = false; j < (width); j++) { __VA_ARGS__; }          \
    } while (0)

INLINE void absorb(const job *work, char *cells, int64_t low, int64_t high, const int64_t *places, int64_t k, int64_t n, int64_t width) {
    const char *update = work->updates + k * work->at.updates_row;
    for (int64_t i = 0; i < n; i++, update += work->at.updates_row) {
        const int64_t place = places[i] - work->first;
        if ((u64)(place - low) >= (u64)(high - low)) continue;
        char *row = cells + place * width * CELL_SIZE;
        EACH_COLUMN(width, write_cell(row, width, j, settle(extend(read_cell(row, width, j, whole), read_element(update + j * X_SIZE, whole))), whole));
    }
}

/* Where cells are plain, whole runs of rows are handled as one long row. */
#define ROWS_AT_ONCE(rows) (rows)

static void fill_cells(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t part = task / work.slices, slice = task % work.slices, width = work.at.width;
    const int64_t low = work.rows * slice / work.slices, high = work.rows * (slice + 1) / work.slices;
    char *cells = work.cells + part * work.part_bytes;
    for (int64_t r = low, span = ROWS_AT_ONCE(high - low) * width; r < high; r += ROWS_AT_ONCE(high - low)) {
        char *row = cells + r * width * CELL_SIZE;
        if (work.at.has_start && !part)
            EACH_COLUMN(span, running cell = NOTHING_YET; cell.recent = read_element(work.start + ((work.first + r) * width + j) * X_SIZE, whole);
                        write_cell(row, span, j, cell, whole));
        else EACH_COLUMN(span, write_cell(row, span, j, NOTHING_YET, whole));
    }
    for (int64_t k = work.at.count * part / work.parts, end = work.at.count * (part + 1) / work.parts; k < end; k += BATCH) {
        int64_t places[BATCH], n = MIN(BATCH, end - k);
        locate(work.among, k, n, places);
        width == 1 ? absorb(&work, cells, low, high, places, k, n, 1) : absorb(&work, cells, low, high, places, k, n, width);
    }
}

static void write_rows(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t width = work.at.width, low = task * PIECES(TASK, width), high = MIN(low + PIECES(TASK, width), work.rows);
    for (int64_t r = low, span = ROWS_AT_ONCE(high - low) * width; r < high; r += ROWS_AT_ONCE(high - low)) {
        const char *row = work.cells + r * width * CELL_SIZE;
        EACH_COLUMN(span, running cell = read_cell(row, span, j, whole);
                    for (int64_t part = 1; part < work.parts; part++) cell = settle(extend(cell, value_of(read_cell(row + part * work.part_bytes, span, j, whole))));
                    write_result(work.z + ((work.first + r) * width + j) * Z_SIZE, value_of(cell), whole));
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    locator among = {data + 5, (const int64_t *)data[4], at.count};
    job work = {at, &among, data[0], data[1], data[2], data[3]};
    int64_t rows = 1;
    for (int a = 0; a < RANK; a++) rows *= among.sizes[a];
    if (!rows || !at.width) return finds_stray(&among, host);

    /* Parts keep to their own cache lines, and have far more updates than cells. */
    const int64_t padded = PIECES(rows * at.width, 128) * 128;
    const int64_t worthwhile = MIN(MIN(at.count * at.width / MAX(PART, 4 * padded), at.capacity / padded), MOST_PARTS);
    work.parts = MAX(worthwhile, 1);
    work.part_bytes = padded * CELL_SIZE;
    /* Every slice reads all the places, which must be a small share of its work. */
    work.slices = work.parts == 1 && (at.width >= 8 || rows > 8 * at.count) ? host->threads : 1;
    const bool cells_are_z = false;
    const int64_t band = cells_are_z ? rows : at.capacity / at.width;
    if (cells_are_z) work.cells = work.z;
    /* Otherwise the first band's pass is the check, since it does not touch z. */
    if (cells_are_z && finds_stray(&among, host)) return true;
    for (; work.first < rows; work.first += band) {
        work.rows = MIN(band, rows - work.first);
        host->parallel(host, fill_cells, &work, work.parts * work.slices);
        if (among.has_stray) return true;
        if (!cells_are_z) host->parallel(host, write_rows, &work, PIECES(work.rows, PIECES(TASK, at.width)));
    }
    return false;
}

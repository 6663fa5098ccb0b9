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

enum { BATCH = 256, LOCATED = 1 << 14, AT_ONCE = REGISTER / 8 };

/* A register of places, whatever a kernel's own lanes are. */
typedef i64 wide_places __attribute__((vector_size(REGISTER), aligned(8)));
typedef i32 narrow_places __attribute__((vector_size(REGISTER / 2), aligned(4)));

/* `count` signed integers for each axis, of 4 or 8 bytes each. */
typedef struct {
    int64_t count, rank;
    struct { int64_t itemsize, stride, from_end; } axes[];
} coordinate_lists;

typedef struct {
    const coordinate_lists *lists;
    const int64_t *sizes;
    char *const *coordinates;
    int64_t *places; /* Or NULL, only to check them. */
    bool has_stray;
} locator;

/* From what `places.operands` adds to a kernel's views and parameters. */
INLINE locator locator_of(char *const *data, const int64_t *parameters) {
    return (locator){(const coordinate_lists *)parameters, (const int64_t *)data[0], data + 1};
}

/* Adds one axis to the places. The result is negative if a coordinate is out of range. */
INLINE int64_t add_axis(const char *from, int itemsize, int64_t stride, int64_t size, int64_t wrap, int64_t n, int64_t *to, bool is_first) {
    int64_t i = 0, signs = 0;
    if (stride == itemsize) {
        wide_places lane_signs = {0};
        for (; i + AT_ONCE <= n; i += AT_ONCE) {
            wide_places at = itemsize == 8 ? *(const wide_places *)(from + i * 8) : CONVERT(*(const narrow_places *)(from + i * 4), wide_places);
            at += (at < 0) & wrap;
            lane_signs |= at | (size - 1 - at);
            *(wide_places *)(to + i) = is_first ? at : *(wide_places *)(to + i) * size + at;
        }
        for (int lane = 0; lane < AT_ONCE; lane++) signs |= lane_signs[lane];
    }
    for (; i < n; i++) {
        int64_t at = itemsize == 8 ? *(const i64 *)(from + i * stride) : *(const i32 *)(from + i * stride);
        at += at >> 63 & wrap;
        signs |= at | (size - 1 - at);
        to[i] = is_first ? at : to[i] * size + at;
    }
    return signs;
}

/* Finds `n` places from the `first` on. If any is out of range, notes that and returns false. */
OUTLINE bool locate(locator *among, int64_t first, int64_t n, int64_t *to) {
    int64_t signs = 0;
    for (int64_t a = 0; a < among->lists->rank; a++) {
        const int64_t stride = among->lists->axes[a].stride, size = among->sizes[a], wrap = among->lists->axes[a].from_end * size;
        const char *from = among->coordinates[a] + first * stride;
        if (among->lists->axes[a].itemsize == 8) signs |= a ? add_axis(from, 8, stride, size, wrap, n, to, false) : add_axis(from, 8, stride, size, wrap, n, to, true);
        else signs |= a ? add_axis(from, 4, stride, size, wrap, n, to, false) : add_axis(from, 4, stride, size, wrap, n, to, true);
    }
    if (signs < 0) __atomic_store_n(&among->has_stray, true, __ATOMIC_RELAXED);
    return signs >= 0;
}

static void locate_piece(void *context, int64_t task, char *workspace) {
    locator *among = context;
    int64_t unwanted[BATCH];
    for (int64_t k = task * LOCATED, end = MIN(k + LOCATED, among->lists->count); k < end; k += BATCH)
        locate(among, k, MIN(BATCH, end - k), among->places ? among->places + k : unwanted);
}

static bool finds_stray(locator *among, const nf_host *host) {
    host->parallel(host, locate_piece, among, PIECES(among->lists->count, LOCATED));
    return among->has_stray;
}

/* Column j of a row, a `whole` vector at a time and then singly. */
#define EACH_COLUMN(width, ...)                                                          \
    do {                                                                                 \
        int64_t j = 0;                                                                   \
        for (const bool whole = true; j + LANES <= (width); j += LANES) { __VA_ARGS__; } \
        for (const bool whole = false; j < (width); j++) { __VA_ARGS__; }                \
    } while (0)

enum { COUNTS = 0, CELL_SIZE = STATE_SIZE * 1, RUN = 16 };

typedef enum { FROM_IDENTITY, FROM_ONE_VALUE, FROM_ARRAY } start_kind;

/* Whole rows, or some columns of one row. */
typedef struct {
    int64_t rows, width;
    char *cells, *z;
    int64_t *counts;
    const char *start;
    start_kind kind;
} tile;

INLINE void term_body(const vi32 x[1], vi32 z[1]) {
    EACH(1, z[u] = x[u]);
}

INLINE void finish_body(const vi32 x[1], const vf32 count[1], vi32 z[1]) {
    EACH(1, z[u] = x[u]);
}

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

/* RUN single elements for one cell are folded first, or each would wait for the last. */
INLINE void absorb_run(const tile to, int64_t r, const char *updates) {
    state x = read_update(updates, true);
    _Pragma("GCC unroll 8") for (int j = LANES; j < RUN; j += LANES) x = combine(x, read_update(updates + j * X_SIZE, true));
    _Pragma("GCC unroll 8") for (int distance = 1; distance < LANES; distance *= 2) x = combine(x, swap_i32(x, distance));
    fold_into(to.cells + r * CELL_SIZE, 1, 0, x, false);
    if (COUNTS) to.counts[r] += RUN;
}

/* Where cells are single values, whole runs of rows are handled as one long row. */
#define ROWS_AT_ONCE(rows) (rows)

OUTLINE void open_rows(const tile *given, int64_t low, int64_t high) {
    const tile to = *given;
    const int64_t rows = ROWS_AT_ONCE(high - low), span = rows * to.width;
    running cell = NOTHING_YET;
    if (to.kind == FROM_ONE_VALUE) cell.recent = read_element(to.start, false);
    if (COUNTS) __builtin_memset(to.counts + low, 0, (high - low) * sizeof *to.counts);
    for (int64_t r = low; r < high; r += rows) {
        char *row = to.cells + r * to.width * CELL_SIZE;
        if (to.kind != FROM_ARRAY) {
            EACH_COLUMN(span, write_cell(row, span, j, cell, whole));
            continue;
        }
        const char *start = to.start + r * to.width * X_SIZE;
        if (row != start) __builtin_memcpy(row, start, span * X_SIZE);
    }
}

INLINE void close_cell(const char *row, int64_t span, int64_t j, vf32 count, char *z, bool whole) {
    const state folded = value_of(read_cell(row, span, j, whole));
    state finished;
    finish_body(&folded, &count, &finished);
    write_result(z + j * Z_SIZE, finished, whole);
}

OUTLINE void close_rows(const tile *given, int64_t low, int64_t high) {
    const tile from = *given;
    const int64_t rows = COUNTS && from.width > 1 ? 1 : ROWS_AT_ONCE(high - low), span = rows * from.width;
    for (int64_t r = low; r < high; r += rows) {
        const char *row = from.cells + r * from.width * CELL_SIZE;
        char *z = from.z + r * from.width * Z_SIZE;
        vf32 count = splat_f32(COUNTS ? from.counts[r] : 0);
        if (COUNTS && rows > 1) EACH_COLUMN(span, _Pragma("GCC unroll 16") EACH_LANE count[lane] = from.counts[r + j + lane * whole]; close_cell(row, span, j, count, z, whole));
        else EACH_COLUMN(span, close_cell(row, span, j, count, z, whole));
    }
}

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
    close_cell(from->cells + r * CELL_SIZE, 1, 0, splat_f32(COUNTS ? from->counts[r] : 0), from->z + r * Z_SIZE, false);
}

/* What the tile is before any update. In place, that is nothing to do. */
static void write_unchanged(const tile to) {
    const state start = to.kind == FROM_ONE_VALUE ? read_element(to.start, false) : IDENTITY;
    const vf32 none = {0};
    state first;
    finish_body(&start, &none, &first);
    if (to.kind != FROM_ARRAY) EACH_COLUMN(to.rows * to.width, write_result(to.z + j * Z_SIZE, first, whole));
    else if (to.z != to.start) __builtin_memcpy(to.z, to.start, to.rows * to.width * X_SIZE);
}

/* Folds in the same rows of another part, which lies `apart` rows further on. */
static void merge_rows(const tile to, int64_t low, int64_t high, int64_t apart) {
    const int64_t rows = ROWS_AT_ONCE(high - low), span = rows * to.width;
    for (int64_t r = low; COUNTS && r < high; r++) to.counts[r] += to.counts[r + apart];
    for (int64_t r = low; r < high; r += rows) {
        char *row = to.cells + r * to.width * CELL_SIZE;
        EACH_COLUMN(span, fold_into(row, span, j, value_of(read_cell(row + apart * to.width * CELL_SIZE, span, j, whole)), whole));
    }
}

enum { PART = 1 << 15, MOST_PARTS = 32, FEW_ROWS = 256, WAYS = 4, BLOCK = 1 << 14, WIDE = 8, WIDE_TILE = 1 << 11, AHEAD = 8, CACHE_LINE = 64 };
enum { CACHED = 1 << 22 }; /* Bytes that a shared cache can be trusted to hold. */
enum { CELLS_CAN_BE_Z = 1 };

typedef struct {
    int64_t width, updates_row, tile_cells, part_cells, has_runs, most_tiles, start_kind, is_sorted, drops;
} layout;

typedef struct {
    layout at;
    locator *among;
    const char *updates, *start;
    char *z, *room;
    int64_t rows, count;
    int64_t parts, ways, slices, part_rows;
    int64_t shift, strips;     /* A tile has 2^shift rows. A row too long for one is cut into strips. */
    int64_t first_tile, tiles; /* Those of this round. */
    int64_t block, blocks, *starts, entry_size;
    char *entries;
} job;

/* Updates `k` up to `end`, for a tile that begins at row `first` and column `left`. False on a stray. */
static bool absorb_range(const job *work, const tile to, int64_t first, int64_t left, int64_t k, int64_t end) {
    const int64_t stride = work->at.updates_row;
    for (int64_t n; k < end; k += n) {
        int64_t places[BATCH];
        const char *updates = work->updates + k * stride + left * X_SIZE;
        n = MIN(BATCH - k % BATCH, end - k);
        if (!locate(work->among, k, n, places)) return false;
#define IN_TILE(i) ((u64)(places[i] - first) < (u64)to.rows)
        if (work->at.width > 1) {
            for (int64_t i = 0; i < n; i++)
                if (IN_TILE(i)) absorb(to, places[i] - first, updates + i * stride, to.width);
            continue;
        }
        if (!work->at.is_sorted && work->ways == 1) {
            _Pragma("GCC unroll 4") for (int64_t i = 0; i < n; i++)
                if (IN_TILE(i)) absorb(to, places[i] - first, updates + i * stride, 1);
            continue;
        }
        for (int64_t i = 0; i < n;) {
            const int64_t stop = work->at.is_sorted ? MIN(i + RUN - (k + i) % RUN, n) : n;
            if (work->at.is_sorted && stop - i == RUN && places[i] == places[stop - 1] && IN_TILE(i)) absorb_run(to, places[i] - first, updates + i * X_SIZE), i = stop;
            const int64_t apart = work->ways > 1 ? work->part_rows : 0;
            for (; i < stop; i++)
                if (IN_TILE(i)) absorb(to, places[i] - first + i % WAYS * apart, updates + i * stride, 1);
        }
    }
    return true;
}

/* Parts */

static tile part_of(const job *work, int64_t part) {
    const int64_t first = part * work->part_rows, width = work->at.width;
    int64_t *counts = (int64_t *)(work->room + PIECES(work->at.part_cells * CELL_SIZE, 8) * 8);
    return (tile){work->rows, width, work->room + first * width * CELL_SIZE, work->z, COUNTS ? counts + first : 0, work->start, part ? FROM_IDENTITY : work->at.start_kind};
}

/* With very few cells, neighbouring updates go to several parts, so that they need not wait for each other. */
static void fold_part(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const int64_t part = task / work->slices, slice = task % work->slices;
    const int64_t low = work->rows * slice / work->slices, high = work->rows * (slice + 1) / work->slices;
    tile to;
    for (int64_t way = work->ways - 1; way >= 0; way--) to = part_of(work, part * work->ways + way), open_rows(&to, low, high);
    to.rows = high - low, to.cells += low * to.width * CELL_SIZE;
    if (COUNTS) to.counts += low;
    const int64_t k = work->count * part / work->parts, end = work->count * (part + 1) / work->parts;
    absorb_range(work, to, low, 0, k, end);
}

static void merge_parts(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const tile all = part_of(work, 0);
    const int64_t low = task << work->shift, high = MIN((task + 1) << work->shift, work->rows);
    for (int64_t part = 1; part < work->parts * work->ways; part++) merge_rows(all, low, high, part * work->part_rows);
    close_rows(&all, low, high);
}

/* Dealing single elements costs about three times as much as folding them in cache. So unless many threads
   share that cost, one folds them all. Each row's come in the same order either way. */
static bool is_worth_folding_alone(const job *work, int threads) {
    const int64_t bytes = work->rows * (CELL_SIZE + COUNTS * sizeof(int64_t));
    return work->at.width == 1 && work->at.most_tiles && threads <= 3 && bytes * threads <= CACHED && bytes <= 8 * work->count;
}

static bool fold_alone(const job *work) {
    int64_t *counts = (int64_t *)(work->room + PIECES(work->rows * CELL_SIZE, 8) * 8);
    const tile all = {work->rows, 1, work->room, work->z, counts, work->start, work->at.start_kind};
    open_rows(&all, 0, all.rows);
    if (!absorb_range(work, all, 0, 0, 0, work->count)) return true;
    close_rows(&all, 0, all.rows);
    return false;
}

/* Tiles */

/* An update that has been dealt is an entry: its row in the tile, and then as little as finds its value.
   Entries pass through main memory, so every byte counts. */
typedef enum { NOTHING, ELEMENT, NUMBER } cargo;
#define ENTRY_SIZE(cargo) (int64_t)(sizeof(u16) + ((cargo) == NOTHING ? 0 : (cargo) == ELEMENT ? X_SIZE : 6))
#define CARGO_OF(work) ((work)->at.width > 1 ? NUMBER : (work)->at.updates_row ? ELEMENT : NOTHING)
#define WITH_CARGO(work, function, ...) \
    (CARGO_OF(work) == NUMBER ? function(__VA_ARGS__, NUMBER) : CARGO_OF(work) == ELEMENT ? function(__VA_ARGS__, ELEMENT) : function(__VA_ARGS__, NOTHING))

INLINE void write_entry(char *entry, u16 row, const char *update, u64 number, cargo carried) {
    if (carried == NUMBER) return (void)__builtin_memcpy(entry, &(u64){row | number << 16}, sizeof(u64));
    __builtin_memcpy(entry, &row, sizeof row);
    if (carried == ELEMENT) __builtin_memcpy(entry + sizeof row, update, X_SIZE);
}

/* Were another thread to change the indices between two passes, an entry could hold anything. */
INLINE int64_t row_of(const char *entry, const tile to) {
    u16 row;
    __builtin_memcpy(&row, entry, sizeof row);
    return MIN(row, to.rows - 1);
}

INLINE int64_t number_of(const char *entry, int64_t count) {
    u64 bits;
    __builtin_memcpy(&bits, entry, sizeof bits);
    return MIN((int64_t)(bits >> 16), count - 1);
}

/* Where a block's entries for each tile begin, and then where they all end. */
#define STARTS_OF(work, block) ((work)->starts + (block) * ((work)->tiles + 2))

/* Counts the updates from `k` up to `end` for each tile or, once `next` says where they go, moves them there. */
INLINE void deal(const job *work, int64_t *next, int64_t k, int64_t end, bool moves, cargo carried) {
    const int64_t shift = work->shift, first = work->first_tile << shift, rows = MIN(work->tiles << shift, work->rows - first), stride = work->at.updates_row;
    const char *updates = work->updates;
    char *entries = work->entries;
    for (; k < end; k += BATCH) {
        int64_t places[BATCH], n = MIN(BATCH, end - k);
        if (!locate(work->among, k, n, places)) return;
        for (int64_t at = k * ENTRY_SIZE(carried); !moves && at < (k + n) * ENTRY_SIZE(carried); at += CACHE_LINE) __builtin_prefetch(entries + at, 1);
        /* In two loops, or each count would wait to learn where the last entry went. */
        int64_t spots[BATCH];
        _Pragma("GCC unroll 4") for (int64_t i = 0; i < n; i++) {
            const u64 place = places[i] - first;
            const int64_t at = place < (u64)rows ? next[place >> shift]++ : end;
            if (moves) spots[i] = at;
        }
        _Pragma("GCC unroll 4") for (int64_t i = 0; i < n * moves; i++)
            if (spots[i] < end) write_entry(entries + spots[i] * ENTRY_SIZE(carried), places[i] & ((1 << shift) - 1), updates + (k + i) * stride, k + i, carried);
    }
}

/* Sorts a block of updates by tile, while it is in cache. Each tile's stay in order. */
INLINE void sort_block(const job *work, int64_t block, cargo carried) {
    const int64_t k = block * work->block, end = MIN(k + work->block, work->count);
    int64_t *starts = __builtin_memset(STARTS_OF(work, block), 0, (work->tiles + 2) * sizeof *starts);
    deal(work, starts + 2, k, end, false, carried);
    starts[0] = starts[1] = k;
    for (int64_t t = 2; t <= work->tiles; t++) starts[t] += starts[t - 1];
    deal(work, starts + 1, k, end, true, carried);
}

static void deal_block(void *context, int64_t block, char *workspace) { WITH_CARGO((job *)context, sort_block, context, block); }

/* A tile's entries in each block run from `entry` to `end`. */
#define EACH_BLOCK(work, t, size, ...)                                                               \
    for (int64_t block = 0; block < (work)->blocks; block++) {                                       \
        const int64_t *starts = STARTS_OF(work, block) + (t);                                        \
        const char *entry = (work)->entries + MIN(starts[0], (work)->count) * (size);                \
        const char *const end = (work)->entries + MIN(starts[1], (work)->count) * (size);            \
        __VA_ARGS__;                                                                                 \
    }

INLINE void absorb_entries(const job *work, const tile to, int64_t t, int64_t left, cargo carried) {
    const char *updates = work->updates + left * X_SIZE;
    const int64_t stride = work->at.updates_row, count = work->count, fetched = MIN(to.width * X_SIZE, 4 * CACHE_LINE), size = ENTRY_SIZE(carried);
    EACH_BLOCK(work, t, size, {
        /* Each block's entries are too few for the processor to see them coming. */
        const int64_t *following = STARTS_OF(work, MIN(block + 1, work->blocks - 1)) + t;
        for (int64_t at = following[0] * size; at < following[1] * size; at += CACHE_LINE) __builtin_prefetch(work->entries + at);
        for (; carried != NUMBER && entry < end; entry += size) absorb(to, row_of(entry, to), carried == ELEMENT ? entry + sizeof(u16) : updates, 1);
        for (; carried == NUMBER && entry < end; entry += size) {
            const char *coming = updates + number_of(entry + MIN(AHEAD * size, end - entry - size), count) * stride;
            for (int64_t at = 0; at < fetched + CACHE_LINE; at += CACHE_LINE) __builtin_prefetch(coming + MIN(at, fetched - 1));
            absorb(to, row_of(entry, to), updates + number_of(entry, count) * stride, to.width);
        }
    })
}

/* Among sorted places, the first that is not below `place`. */
static int64_t search(const job *work, int64_t place) {
    int64_t low = 0, high = work->count;
    for (int64_t found; low < high;) {
        const int64_t middle = (low + high) / 2;
        locate(work->among, middle, 1, &found);
        if (found < place) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void fold_tile(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const int64_t t = task / work->strips, first = (work->first_tile + t) << work->shift;
    const int64_t left = task % work->strips * work->at.tile_cells, offset = first * work->at.width + left;
    tile to = {MIN(1 << work->shift, work->rows - first), MIN(work->at.width - left, work->at.tile_cells), workspace, work->z + offset * Z_SIZE,
               (int64_t *)(workspace + PIECES(work->at.tile_cells * CELL_SIZE, 8) * 8), work->start, work->at.start_kind};
    if (to.kind == FROM_ARRAY) to.start += offset * X_SIZE;
    if (!work->block) {
        /* With no check ahead of it, a lone tile keeps its cells apart, so that a stray leaves z as it was. */
        const bool is_all = to.rows == work->rows;
        if (CELLS_CAN_BE_Z && (work->at.is_sorted || work->strips > 1)) to.cells = to.z;
        open_rows(&to, 0, to.rows);
        const bool is_valid = absorb_range(work, to, first, left, is_all ? 0 : search(work, first), is_all ? work->count : search(work, first + to.rows));
        if (is_valid && to.cells != to.z) close_rows(&to, 0, to.rows);
        return;
    }
    if (CELLS_CAN_BE_Z) to.cells = to.z;
    /* Where few rows change, the others need no cells. */
    const int64_t size = work->entry_size;
    int64_t bytes = 0;
    EACH_BLOCK(work, t, size, bytes += end - entry; __builtin_prefetch(entry));
    const bool is_sparse = !CELLS_CAN_BE_Z && bytes / size * (to.width > 1 ? to.width + 32 : COUNTS ? 2 : 8) < to.rows * to.width / 2;
    if (is_sparse) write_unchanged(to);
    if (is_sparse) EACH_BLOCK(work, t, size, for (; entry < end; entry += size) open_row(&to, row_of(entry, to)))
    else open_rows(&to, 0, to.rows);
    WITH_CARGO(work, absorb_entries, work, to, t, left);
    if (is_sparse) EACH_BLOCK(work, t, size, for (; entry < end; entry += size) close_row(&to, row_of(entry, to)))
    else if (!CELLS_CAN_BE_Z) close_rows(&to, 0, to.rows);
}

static bool fold_tiles(job *work, const nf_host *host) {
    const layout at = work->at;
    /* Wide rows are worth dealing just so that every thread has some. */
    while (at.most_tiles && at.width >= WIDE && host->threads > 1 && work->shift && (work->rows >> work->shift) < 2 * host->threads) work->shift--;
    const int64_t tiles = ((work->rows - 1) >> work->shift) + 1;
    const bool deals = tiles > 1 && !at.is_sorted;
    work->strips = at.width > at.tile_cells ? PIECES(at.width, at.tile_cells) : 1;
    if (!deals && !at.is_sorted && work->strips > 1 && finds_stray(work->among, host)) return true;
    if (deals) {
        work->block = MAX(BLOCK, 64 * MIN(at.most_tiles, tiles)), work->blocks = PIECES(work->count, work->block);
        work->entry_size = ENTRY_SIZE(CARGO_OF(work)), work->entries = work->room;
        work->starts = (int64_t *)(work->room + PIECES(work->count * work->entry_size, 8) * 8);
    }
    for (; work->first_tile < tiles; work->first_tile += work->tiles) {
        work->tiles = deals ? MIN(at.most_tiles, tiles - work->first_tile) : tiles;
        if (deals) host->parallel(host, deal_block, work, work->blocks);
        if (work->among->has_stray) return true;
        host->parallel(host, fold_tile, work, work->tiles * work->strips);
    }
    return work->among->has_stray;
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    locator among = locator_of(data + 4, parameters + sizeof at / sizeof *parameters);
    job work = {at, &among, data[0], data[1], data[2], data[3], .rows = 1, .count = among.lists->count, .ways = 1};
    for (int64_t a = 0; a < among.lists->rank; a++) work.rows *= among.sizes[a];
    const int64_t unbounded = INT64_MAX;
    if (at.drops) among.sizes = &unbounded;
    if (!work.rows || !at.width) return finds_stray(&among, host);
    const bool is_one_tile = !at.most_tiles && !at.is_sorted;
    const int64_t most_cells = at.width < WIDE ? 16384 : WIDE_TILE;
    while (1 << work.shift < work.rows && (is_one_tile || 2 * at.width << work.shift <= most_cells)) work.shift++;

    /* Parts keep to their own cache lines, and have far more updates than cells. */
    if (at.part_cells && at.width <= at.tile_cells) {
        work.ways = at.width == 1 && work.rows <= FEW_ROWS && !at.is_sorted ? WAYS : 1;
        work.part_rows = work.rows + PIECES(128, at.width * CELL_SIZE) + COUNTS * (at.width < 64) * 16;
        work.parts = MIN(MIN(work.count * at.width / PART, at.part_cells / (work.part_rows * at.width * work.ways)), MOST_PARTS);
    }
    if (work.parts > 1) {
        work.slices = at.width < WIDE ? 1 : MIN(PIECES(host->threads, work.parts), work.rows);
        host->parallel(host, fold_part, &work, work.parts * work.slices);
        if (!among.has_stray) host->parallel(host, merge_parts, &work, PIECES(work.rows, 1 << work.shift));
        return among.has_stray;
    }
    work.ways = 1;
    return is_worth_folding_alone(&work, host->threads) ? fold_alone(&work) : fold_tiles(&work, host);
}

/* Gather of 8-byte elements */
#define WIDEST 8
#include "simd.h"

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

enum { SIZE = 8, TASK_BYTES = 1 << 16, ROW_COST = 16, CACHE_LINE = 64, AHEAD = 8 };

typedef struct { int64_t size, stride; } axis;

/* Axes of x that count as one, in C order. There is at least one. */
typedef struct {
    int64_t rank;
    axis axes[];
} group;

typedef struct {
    const char *x;
    locator *among;
    char *z;
    int64_t rows, count, places_step, row_bytes, rows_per_task;
    const group *outer, *indexed, *inner;
    bool streams;
} job;

static const group *after(const group *axes) { return (const group *)(axes->axes + axes->rank); }

INLINE int64_t offset_of(const group *axes, int64_t place) {
    int64_t offset = 0;
    for (int64_t a = axes->rank - 1; a > 0; a--) offset += place % axes->axes[a].size * axes->axes[a].stride, place /= axes->axes[a].size;
    return offset + place * axes->axes[0].stride;
}

static char *copy_strided(char *to, const char *from, const axis *axes, int64_t rank) {
    const axis first = *axes;
    if (rank == 1 && first.stride == SIZE) return (char *)__builtin_memcpy(to, from, first.size * SIZE) + first.size * SIZE;
    if (rank == 1)
        for (int64_t i = 0; i < first.size; i++, to += SIZE) __builtin_memcpy(to, from + i * first.stride, SIZE);
    else
        for (int64_t i = 0; i < first.size; i++) to = copy_strided(to, from + i * first.stride, axes + 1, rank - 1);
    return to;
}

/* Rows of `move` to 2 * `move` bytes take two moves, which may overlap. */
INLINE void copy_short_rows(char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t bytes, int move) {
    _Pragma("GCC unroll 4") for (int64_t k = 0; k < n; k++, z += bytes) {
        const char *row = x + places[k] * stride;
        __builtin_memcpy(z, row, move);
        if (bytes > move) __builtin_memcpy(z + bytes - move, row + bytes - move, move);
    }
}

INLINE void prefetch_row(const char *row, int64_t bytes) {
    bytes = MIN(bytes, 4 * CACHE_LINE);
    for (int64_t at = 0; at < bytes; at += CACHE_LINE) __builtin_prefetch(row + at);
    __builtin_prefetch(row + bytes - 1);
}

/* Writes aligned vectors past the cache. One that two rows share is put together first. */
static void stream_rows(char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t bytes) {
    int64_t at = -(uintptr_t)z % REGISTER;
    __builtin_memcpy(z, x + places[0] * stride, at);
    for (int64_t k = 0; k < n; k++, z += bytes, at -= bytes) {
        const char *row = x + places[k] * stride;
        prefetch_row(x + places[MIN(k + AHEAD, n - 1)] * stride, bytes);
        for (; at + REGISTER <= bytes; at += REGISTER) stream(z + at, row + at, REGISTER);
        if (k + 1 == n) __builtin_memcpy(z + at, row + at, bytes - at);
        else if (at < bytes) {
            char seam[2 * REGISTER];
            __builtin_memcpy(seam, row + bytes - REGISTER, REGISTER);
            __builtin_memcpy(seam + REGISTER, x + places[k + 1] * stride, REGISTER);
            stream(z + at, seam + REGISTER - (bytes - at), REGISTER), at += REGISTER;
        }
    }
}

INLINE void copy_rows(const job *work, char *z, const char *x, const int64_t *places, int64_t n) {
    const int64_t bytes = work->row_bytes, stride = work->indexed->axes->stride;
    if (work->indexed->rank == 1 && work->inner->rank == 1 && work->inner->axes->stride == SIZE) {
        if (bytes == SIZE) return copy_short_rows(z, x, places, n, stride, SIZE, SIZE);
        if (bytes <= 16) return copy_short_rows(z, x, places, n, stride, bytes, 8);
        if (bytes <= 32) return copy_short_rows(z, x, places, n, stride, bytes, 16);
        if (bytes <= 64) return copy_short_rows(z, x, places, n, stride, bytes, 32);
        if (bytes <= 128) return copy_short_rows(z, x, places, n, stride, bytes, 64);
        if (work->streams) return stream_rows(z, x, places, n, stride, bytes);
        for (int64_t k = 0; k < n; k++, z += bytes) {
            prefetch_row(x + places[MIN(k + AHEAD, n - 1)] * stride, bytes);
            __builtin_memcpy(z, x + places[k] * stride, bytes);
        }
        return;
    }
    for (int64_t k = 0; k < n; k++) z = copy_strided(z, x + offset_of(work->indexed, places[k]), work->inner->axes, work->inner->rank);
}

static void gather_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    int64_t row = task * work.rows_per_task, outer = row / work.count, k = row % work.count;
    int64_t places[BATCH], first_found = -1, found = 0;
    for (int64_t end = MIN(row + work.rows_per_task, work.rows), n; row < end; row += n) {
        const int64_t first = outer * work.places_step + k;
        n = MIN(MIN(work.count - k, end - row), BATCH);
        /* A short list of places serves one outer index after another. */
        if ((first != first_found || n > found) && !locate(work.among, first_found = first, found = n, places)) return;
        copy_rows(&work, work.z + row * work.row_bytes, work.x + offset_of(work.outer, outer), places, n);
        if ((k += n) == work.count) outer++, k = 0;
    }
    if (work.streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {data[0], 0, data[1], parameters[0], parameters[1], parameters[2], parameters[3]};
    work.outer = (const group *)(parameters + 5), work.indexed = after(work.outer), work.inner = after(work.indexed);
    locator among = locator_of(data + 2, (const int64_t *)after(work.inner));
    work.among = &among;
    const bool is_empty = !work.rows || !work.row_bytes;
    /* Places are checked as they are found. For `out`, that is too late unless they are one batch. */
    const bool has_out = parameters[4];
    const bool is_one_batch = among.lists->count <= BATCH && !work.places_step && work.rows * (work.row_bytes + ROW_COST) <= TASK_BYTES;
    if ((is_empty || (has_out && !is_one_batch)) && finds_stray(&among, host)) return true;
    if (is_empty) return false;
    work.rows_per_task = PIECES(TASK_BYTES, work.row_bytes + ROW_COST);
    work.streams = 2 * work.rows * work.row_bytes > host->streams_from;
    host->parallel(host, gather_piece, &work, PIECES(work.rows, work.rows_per_task));
    return among.has_stray;
}

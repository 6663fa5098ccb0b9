/* Gather of 4-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 4, TASK_BYTES = 1 << 15, CACHE_LINE = 64, AHEAD = 8 };

typedef struct { int64_t size, stride; } axis;

/* Axes of x that count as one, in C order. There is at least one. */
typedef struct {
    int64_t rank;
    axis axes[];
} group;

typedef struct {
    const char *x;
    const int64_t *places;
    char *z;
    int64_t rows, count, places_step, row_bytes, rows_per_task;
    const group *outer, *indexed, *inner;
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
    for (int64_t k = 0; k < n; k++, z += bytes) {
        const char *row = x + places[k] * stride;
        __builtin_memcpy(z, row, move);
        if (bytes > move) __builtin_memcpy(z + bytes - move, row + bytes - move, move);
    }
}

INLINE void copy_rows(const job *work, char *z, const char *x, const int64_t *places, int64_t n) {
    const int64_t bytes = work->row_bytes, stride = work->indexed->axes->stride;
    if (work->indexed->rank == 1 && work->inner->rank == 1 && work->inner->axes->stride == SIZE) {
        if (bytes == SIZE) return copy_short_rows(z, x, places, n, stride, SIZE, SIZE);
        if (bytes <= 8) return copy_short_rows(z, x, places, n, stride, bytes, 4);
        if (bytes <= 16) return copy_short_rows(z, x, places, n, stride, bytes, 8);
        if (bytes <= 32) return copy_short_rows(z, x, places, n, stride, bytes, 16);
        if (bytes <= 64) return copy_short_rows(z, x, places, n, stride, bytes, 32);
        if (bytes <= 128) return copy_short_rows(z, x, places, n, stride, bytes, 64);
        for (int64_t k = 0; k < n; k++, z += bytes) {
            const char *coming = x + places[MIN(k + AHEAD, n - 1)] * stride;
            for (int64_t at = 0; at < MIN(bytes, 4 * CACHE_LINE); at += CACHE_LINE) __builtin_prefetch(coming + at);
            __builtin_memcpy(z, x + places[k] * stride, bytes);
        }
        return;
    }
    for (int64_t k = 0; k < n; k++) z = copy_strided(z, x + offset_of(work->indexed, places[k]), work->inner->axes, work->inner->rank);
}

static void gather_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    int64_t row = task * work.rows_per_task, outer = row / work.count, k = row % work.count;
    for (const int64_t end = MIN(row + work.rows_per_task, work.rows); row < end; outer++, k = 0) {
        const int64_t n = MIN(work.count - k, end - row);
        copy_rows(&work, work.z + row * work.row_bytes, work.x + offset_of(work.outer, outer), work.places + outer * work.places_step + k, n);
        row += n;
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {data[0], (const int64_t *)data[1], data[2], parameters[0], parameters[1], parameters[2], parameters[3]};
    if (!work.rows || !work.row_bytes) return false;
    work.outer = (const group *)(parameters + 4), work.indexed = after(work.outer), work.inner = after(work.indexed);
    work.rows_per_task = PIECES(TASK_BYTES, work.row_bytes);
    host->parallel(host, gather_piece, &work, PIECES(work.rows, work.rows_per_task));
    return false;
}

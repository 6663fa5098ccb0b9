/* Tally of beats: float32 */
#define WIDEST 4 /* A lane must hold the count of a run. */
#include "simd.h"

enum { SIZE = 4, TASK = 1 << 16, GROUP = 4 * LANES, LONGEST_RUN = 512, AHEAD = 4, CACHE_LINE = 64 };
typedef vf32 element;

typedef struct {
    int64_t rows, n, x_row, limit;
} layout;

typedef struct {
    layout at;
    const char *x, *pivots;
    bool *z;
    int64_t rows_per_task;
} job;

INLINE void body(const vf32 x[1], const vf32 pivot[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(x[u] <= pivot[u], vbool));
    LET(1, vbool, v2, ~v1[u]);
    EACH(1, z[u] = v2[u]);
}

/* -1 in the lanes that meet the condition. */
INLINE vbool meets(element x, element pivot) {
    vbool z;
    body(&x, &pivot, &z);
    return z;
}

INLINE int64_t count_of(vbool marks) {
#pragma GCC unroll 6
    for (int distance = LANES / 2; distance; distance /= 2) marks += swap_bool(marks, distance);
    return -(int64_t)marks[0];
}

INLINE bool stays_under(const char *x, int64_t n, element pivot, int64_t limit) {
    int64_t i = 0, count = 0;
    /* Ever longer runs: most rows reach the limit at once or never. */
    for (int64_t run = GROUP; i + GROUP <= n; run = MIN(2 * run, LONGEST_RUN)) {
        vbool marks = {0};
        for (const int64_t last = MIN(i + run, n) - GROUP; i <= last; i += GROUP)
            EACH(4, marks += meets(load_f32(x + (i + u * LANES) * SIZE), pivot));
        if ((count += count_of(marks)) >= limit) return false;
    }
    if (n < LANES) {
        for (; i < n; i++) count -= meets(load_one_f32(x + i * SIZE), pivot)[0];
        return count < limit;
    }
    vbool marks = {0};
    for (; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        marks += meets(load_f32(x + at * SIZE), pivot) & (lane_numbers() >= (mask)(i - at));
    }
    return count + count_of(marks) < limit;
}

static void tally_rows(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    for (int64_t r = task * work.rows_per_task, end = MIN(r + work.rows_per_task, work.at.rows); r < end; r++) {
        /* Only the start of most rows is read, so the processor cannot see the next ones coming. */
        const char *coming = work.x + MIN(r + AHEAD, work.at.rows - 1) * work.at.x_row;
        for (int at = 0; at < GROUP * SIZE + CACHE_LINE; at += CACHE_LINE) __builtin_prefetch(coming + at);
        work.z[r] = stays_under(work.x + r * work.at.x_row, work.at.n, load_one_f32(work.pivots + r * SIZE), work.at.limit);
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, data[0], data[1], (bool *)data[2]};
    work.rows_per_task = PIECES(TASK, work.at.n + GROUP);
    host->parallel(host, tally_rows, &work, PIECES(work.at.rows, work.rows_per_task));
    return false;
}

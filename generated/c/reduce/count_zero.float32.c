/* Search of float32 by is_zero: count */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

enum { SIZE = 4, GROUP = 4 * LANES, PIECE = (1 << 16) / SIZE, MOST_PIECES = 64 };
typedef vbool traced;

/* A slice is `runs` dense runs of `n` elements. Strides are in bytes, and serve every input. */
typedef struct {
    int64_t slices, slice_stride, runs, run_stride, n;
} layout;

typedef struct { const char *x[1]; } place;

INLINE void body(const vf32 x0[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(x0[u] == splat_f32(0.0f), vbool));
    EACH(1, z[u] = v1[u]);
}

INLINE place moved(place from, int64_t bytes) {
    for (int k = 0; k < 1; k++) from.x[k] += bytes;
    return from;
}

/* The condition or score of a vector of elements, or of one. */
INLINE traced traced_at(place run, int64_t i, bool whole) {
    const vf32 x0 = (whole ? load_f32 : load_one_f32)(run.x[0] + i * SIZE);
    traced z;
    body(&x0, &z);
    return z;
}

typedef int64_t finding;
#define NOTHING_YET 0
INLINE finding join(finding a, finding b) { return a + b; }
INLINE bool is_final(finding found) { return false; }
INLINE int64_t answer(finding found) { return found; }
INLINE int64_t position_of(finding found) { return 0; }

/* Of lanes from 0 to 127. */
INLINE int64_t sum_of(vbool counts) {
    typedef u64 words __attribute__((vector_size(REGISTER)));
    const words pairs = ((words)counts + ((words)counts >> 8)) & 0x00FF00FF00FF00FF;
    u64 sum = 0;
    for (int k = 0; k < REGISTER / 8; k++) sum += pairs[k];
    return sum * 0x0001000100010001 >> 48;
}

INLINE finding search_run(place run, int64_t from, int64_t n) {
    int64_t i = 0, count = 0;
    for (; n < LANES && i < n; i++) count -= traced_at(run, i, false)[0];
    while (i < n) {
        vbool counts = {0};
        for (const int64_t last = MIN(i + 30 * GROUP, n) - GROUP; i <= last; i += GROUP) {
            LET(4, vbool, group, traced_at(run, i + u * LANES, true));
            counts -= (group[0] + group[1]) + (group[2] + group[3]);
        }
        for (; i < n && i + GROUP > n; i += LANES) {
            const int64_t at = MIN(i, n - LANES);
            counts -= traced_at(run, at, true) & (lane_numbers() >= (mask)(i - at));
        }
        count += sum_of(counts);
    }
    return count;
}

typedef struct {
    layout at;
    place start;
    int64_t *z;
    int64_t per_task;
    /* Where threads share one slice. */
    int64_t first_final;
    finding *pieces;
} job;

INLINE finding search_range(const layout *at, place slice, int64_t from, int64_t to) {
    int64_t run = from ? from / at->n : 0, n = MIN((run + 1) * at->n, to) - from;
    place next = moved(slice, run * at->run_stride + (from - run * at->n) * SIZE);
    for (finding so_far = NOTHING_YET;;) {
        so_far = join(so_far, search_run(next, from, n));
        if ((from += n) == to || is_final(so_far)) return so_far;
        next = moved(slice, ++run * at->run_stride), n = MIN(at->n, to - from);
    }
}

/* Answers slices from `first`, and returns the next, once they end or `budget` elements are read. */
static int64_t search_slices(const job *given, int64_t first, int64_t end, int64_t budget) {
    const job work = *given;
    const int64_t length = work.at.runs * work.at.n;
    for (; first < end && budget > 0; first++) {
        const finding found = search_range(&work.at, moved(work.start, first * work.at.slice_stride), 0, length);
        work.z[first] = answer(found);
        budget -= GROUP + (is_final(found) ? position_of(found) : length);
    }
    return first;
}

static void search_later_slices(void *context, int64_t task, char *workspace) {
    const job *work = context;
    search_slices(work, (task + 1) * work->per_task, MIN((task + 2) * work->per_task, work->at.slices), INT64_MAX);
}

/* Piece 0 is short, and the others share the rest. A piece after a final finding is skipped. */
static void search_piece(job *work, int64_t piece) {
    int64_t first_final = __atomic_load_n(&work->first_final, __ATOMIC_RELAXED);
    if (piece > first_final) return;
    const int64_t to = PIECE + piece * work->per_task;
    work->pieces[piece] = search_range(&work->at, work->start, piece ? to - work->per_task : 0, MIN(to, work->at.runs * work->at.n));
    while (is_final(work->pieces[piece]) && piece < first_final &&
           !__atomic_compare_exchange_n(&work->first_final, &first_final, piece, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
}

static void search_later_piece(void *context, int64_t task, char *workspace) { search_piece(context, task + 1); }

/* Threads cost more than a search that ends at once, so they are called only after a first piece. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, { {data[0]} }, (void *)data[1]};
    const int64_t length = work.at.runs * work.at.n;
    if (length <= 4 * PIECE) {
        work.per_task = search_slices(&work, 0, work.at.slices, PIECE);
        if (work.per_task < work.at.slices) host->parallel(host, search_later_slices, &work, (work.at.slices - 1) / work.per_task);
        return false;
    }
    finding pieces[1 + MOST_PIECES];
    work.pieces = pieces, work.per_task = PIECES(length, MOST_PIECES * PIECE) * PIECE;
    const int64_t later = PIECES(length - PIECE, work.per_task);
    for (int64_t slice = 0; slice < work.at.slices; slice++) {
        if (slice) work.start = moved(work.start, work.at.slice_stride);
        work.first_final = later;
        search_piece(&work, 0);
        if (work.first_final) host->parallel(host, search_later_piece, &work, later);
        for (int64_t k = 1; k <= work.first_final; k++) pieces[0] = join(pieces[0], pieces[k]);
        work.z[slice] = answer(pieces[0]);
    }
    return false;
}

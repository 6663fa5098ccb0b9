/* Search of bool by is_zero: never */
#define WIDEST 1
#include "simd.h"
#include "lanes.h"

enum { SIZE = 1, GROUP = 4 * LANES, PIECE = (1 << 16) / SIZE, MOST_PIECES = 64 };
typedef vbool traced;

/* A slice is `runs` dense runs of `n` elements. Strides are in bytes, and serve every input. */
typedef struct {
    int64_t slices, slice_stride, runs, run_stride, n;
} layout;

typedef struct { const char *x[1]; } place;

INLINE void body(const vbool x0[1], vbool z[1]) {
    LET(1, vbool, v1, ~x0[u]);
    EACH(1, z[u] = v1[u]);
}

INLINE place moved(place from, int64_t bytes) {
    for (int k = 0; k < 1; k++) from.x[k] += bytes;
    return from;
}

/* The condition or score of a vector of elements, or of one. */
INLINE traced traced_at(place run, int64_t i, bool whole) {
    const vbool x0 = (whole ? load_bool : load_one_bool)(run.x[0] + i * SIZE);
    traced z;
    body(&x0, &z);
    return z;
}

/* The first position that meets the condition. */
typedef int64_t finding;
#define NOTHING_YET -1
INLINE bool is_final(finding found) { return found >= 0; }
INLINE finding join(finding a, finding b) { return b; }
INLINE int64_t answer(finding found) { return found < 0; }
INLINE int64_t position_of(finding found) { return found; }

/* The first of n elements that is sought, or n. */
INLINE int64_t first_sought(place run, int64_t n) {
#define IS_SOUGHT(i, whole) traced_at(run, i, whole)
    int64_t i = 0;
    if (n < LANES) {
        while (i < n && !IS_SOUGHT(i, false)[0]) i++;
        return i;
    }
    vbool marks = IS_SOUGHT(0, true);
    if (any(marks)) return first_lane(marks);
    for (i = LANES; i + GROUP <= n; i += GROUP) {
        LET(4, vbool, group, IS_SOUGHT(i + u * LANES, true));
        if (any((group[0] | group[1]) | (group[2] | group[3]))) break;
    }
    for (; i < n; i += LANES) {
        i = MIN(i, n - LANES);
        if (any(marks = IS_SOUGHT(i, true))) return i + first_lane(marks);
    }
    return n;
}

INLINE finding search_run(place run, int64_t from, int64_t n) {
    const int64_t i = first_sought(run, n);
    return i < n ? from + i : NOTHING_YET;
}

typedef struct {
    layout at;
    place start;
    bool *z;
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

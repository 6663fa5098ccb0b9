/* Repeats cells of 4-byte elements. */
#define WIDEST 4
#include "simd.h"
#include <stddef.h>

typedef vu32 vector;
#define load load_u32
#define store store_u32


#include "../loops/store_part.e9072c38.h"
#define load_one load_one_u32

enum { SIZE = 4, TASK_BYTES = 64 << 10 };

INLINE int64_t tasks_for(int64_t bytes, const nf_host *host) {
    return host->threads > 1 ? MAX(MIN(bytes / TASK_BYTES, 16 * host->threads), 1) : 1;
}

typedef struct {
    int64_t first, end;
} share;

INLINE share share_of(int64_t count, int64_t task, int64_t tasks) {
    if (tasks == 1) return (share){0, count};
    const int64_t each = PIECES(count, tasks);
    return (share){MIN(task * each, count), MIN((task + 1) * each, count)};
}

#include "../loops/copy_cell.bfe8778d.h"
#include "../loops/fill_run.fdf9e8cb.h"
typedef struct {
    int64_t measures, writes; /* The two halves of the work, which an allocation may come between. */
    int64_t rows, n, cell;
    int64_t is_uniform, piece, pieces;
    int64_t least, most; /* The lengths that a row of the result may have. */
} layout;

typedef struct {
    layout given;
    const int64_t *counts;
    int64_t *ends; /* Where each piece of the counts ends in a row of the result. */
    const char *x;
    char *z;
    int64_t tasks;
} job;

/* A count that is negative, or large enough for the sum to overflow, gives -1. */
static void add_up(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const share own = share_of(job->given.pieces, task, job->tasks);
    for (int64_t piece = own.first; piece < own.end; piece++) {
        uint64_t sum = 0, bits = 0;
        const int64_t *count = job->counts + piece * job->given.piece, *end = job->counts + MIN((piece + 1) * job->given.piece, job->given.n);
#pragma GCC unroll 4
        for (; count < end; count++) sum += *count, bits |= *count;
        job->ends[piece] = bits >> 49 ? -1 : (int64_t)sum;
    }
}

static bool finds_fault(job *job, const nf_host *host) {
    const layout *given = &job->given;
    int64_t length = 0;
    if (given->is_uniform) {
        if (*job->counts < 0 || *job->counts > (int64_t)1 << 48 || __builtin_mul_overflow(*job->counts, given->n, &length)) return true;
        *job->ends = length;
    } else {
        job->tasks = tasks_for(given->n * sizeof(int64_t), host);
        host->parallel(host, add_up, job, job->tasks);
        for (int64_t *end = job->ends; end < job->ends + given->pieces; end++)
            if (*end < 0 || (*end = length += *end) > given->most) return true;
    }
    return length < given->least || length > given->most;
}

/* The cell that a row of the result has at `*place`, which becomes the copies of it before that. */
static int64_t find(const job *job, int64_t *place) {
    int64_t k = 0;
    if (job->given.is_uniform) return k = *place / *job->counts, *place %= *job->counts, k;
    while (job->ends[k] <= *place) k++;
    if (k) *place -= job->ends[k - 1];
    for (k *= job->given.piece; job->counts[k] <= *place; k++) *place -= job->counts[k];
    return k;
}

enum { SHORT_RUNS = 32 };

INLINE void repeat_cells(const job *job, share own, int64_t cell, bool is_uniform) {
    const int64_t n = job->given.n, length = job->ends[job->given.pieces - 1], *counts = job->counts, uniform = *counts;
    int64_t done = own.first ? own.first % length : 0, k = done ? find(job, &done) : 0;
    const char *from = job->x + ((own.first ? own.first / length * n : 0) + k) * cell, *const x_end = job->x + job->given.rows * n * cell;
    char *to = job->z + own.first * cell, *const end = job->z + own.end * cell;
    bool stretches = cell == SIZE && is_uniform && uniform <= LANES / 2;
    for (int64_t count = counts[is_uniform ? 0 : k] - done;; from += cell) {
        char *const stop = to + MIN(count * cell, end - to);
        if (cell == SIZE) {
            fill_run(to, stop, end, load_one(from));
        } else if (cell <= REGISTER && MIN(end - stop, x_end - from) >= REGISTER) {
            for (const vector x = load(from); to < stop; to += cell) store(to, x);
        } else {
            for (; to < stop; to += cell) copy_cell(to, from, cell);
        }
        if ((to = stop) == end) return;
        if (stretches) {
            const int64_t taken = stretch(to, from + SIZE, (end - to) / (uniform * SIZE), uniform);
            from += taken * SIZE, to += taken * uniform * SIZE, stretches = false;
            if (to == end) return;
        }
        /* Far from the end, short runs take one store each, and only `to` links them. */
        while (cell == SIZE && !is_uniform && end - to > SHORT_RUNS * REGISTER) {
            const int64_t first = k + 1 == n ? 0 : k + 1, last = MIN(first + SHORT_RUNS, n);
            int64_t next = first;
#pragma GCC unroll 4
            for (; next < last && (u64)(count = counts[next]) <= LANES; next++) store(to, load_one(from += SIZE)), to += count * SIZE;
            if (next > first) k = next - 1;
            if (next < last) break;
        }
        count = is_uniform ? uniform : counts[k = k + 1 == n ? 0 : k + 1];
    }
}

static void repeat_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout *given = &job->given;
    const share own = share_of(given->rows * job->ends[given->pieces - 1], task, job->tasks);
    if (own.first == own.end) return;
    if (given->cell != SIZE) repeat_cells(job, own, given->cell, given->is_uniform);
    else if (given->is_uniform) repeat_cells(job, own, SIZE, true);
    else repeat_cells(job, own, SIZE, false);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job job = {*(const layout *)parameters, (const int64_t *)data[0], (int64_t *)data[1]};
    if (job.given.measures && finds_fault(&job, host)) return true;
    if (!job.given.writes || !job.given.cell) return false;
    job.x = data[2], job.z = data[3];
    job.tasks = tasks_for(job.given.rows * job.ends[job.given.pieces - 1] * job.given.cell, host);
    host->parallel(host, repeat_share, &job, job.tasks);
    return false;
}

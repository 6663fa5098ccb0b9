/* Reverses sequences of 4-byte elements, up to their lengths. */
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
/* The array is cells[outer][far][between][near]. Of far and near, one is the batch and one the steps. */
typedef struct {
    int64_t cells, cell, far, between, near, steps_are_near;
} layout;

typedef struct {
    layout given;
    const int64_t *lengths;
    const char *x;
    char *z;
    int64_t tasks;
} job;

/* Steps `first` to `end` of one sequence. */
INLINE void along_steps(char *to, const char *from, int64_t first, int64_t end, int64_t length, int64_t cell) {
    const int64_t turned = MAX(MIN(length, end), first);
    if (cell == SIZE && turned - first >= LANES) {
        const vbool picks = (mask)(LANES - 1) - lane_numbers();
        for (int64_t next = first; next < turned; next += LANES) {
            const int64_t step = MIN(next, turned - LANES);
            const vector x = load(from + (length - LANES - step) * SIZE);
            store(to + step * SIZE, PICK(x, x, picks));
        }
    } else {
        for (int64_t step = first; step < turned; step++) copy_cell(to + step * cell, from + (length - 1 - step) * cell, cell);
    }
    if (turned < end) copy_cell(to + turned * cell, from + turned * cell, (end - turned) * cell);
}

/* One step of sequences `first` to `end`. */
INLINE void across_batch(char *to, const char *from, int64_t first, int64_t end, const int64_t *lengths, int64_t step, int64_t pitch, int64_t cell) {
    for (int64_t b = first; b < end; b++)
        copy_cell(to + b * cell, from + b * cell + ((lengths[b] - 1 - 2 * step) & -(int64_t)(step < lengths[b])) * pitch, cell);
}

INLINE void reverse_rows(const job *job, share own, int64_t cell) {
    const layout given = job->given;
    int64_t row = 0, first = 0, between = 0, far = 0;
    if (own.first) row = own.first / given.near, first = own.first % given.near, between = row % given.between, far = row / given.between % given.far;
    for (int64_t at = row * given.near; at < own.end; at += given.near, first = 0) {
        const int64_t end = MIN(given.near, own.end - at);
        if (given.steps_are_near) along_steps(job->z + at * cell, job->x + at * cell, first, end, job->lengths[far], cell);
        else across_batch(job->z + at * cell, job->x + at * cell, first, end, job->lengths, far, given.between * given.near * cell, cell);
        if (++between == given.between) between = 0, far = far + 1 == given.far ? 0 : far + 1;
    }
}

static void reverse_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const share own = share_of(job->given.cells, task, job->tasks);
    job->given.cell == SIZE ? reverse_rows(job, own, SIZE) : reverse_rows(job, own, job->given.cell);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    job job = {given, (const int64_t *)data[0], data[1], data[2], tasks_for(given.cells * given.cell, host)};
    const uint64_t batch = given.steps_are_near ? given.far : given.near, steps = given.steps_are_near ? given.near : given.far;
    for (uint64_t b = 0; b < batch; b++)
        if ((uint64_t)job.lengths[b] > steps) return true;
    if (given.cells && given.cell) host->parallel(host, reverse_share, &job, job.tasks);
    return false;
}

/* Marks the start of each row of 1-byte elements, up to its int64 length. */
#define WIDEST 1
#include "simd.h"
#include <stddef.h>

typedef vu8 vector;
#define load load_u8
#define store store_u8


#include "../loops/store_part.e9072c38.h"
#define load_one load_one_u8

enum { SIZE = 1, TASK_BYTES = 64 << 10 };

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

#include "../loops/copy_cell.0b02f2b8.h"
#include "../loops/fill_run.fdf9e8cb.h"
typedef struct {
    const i64 *lengths;
    char *z;
    int64_t rows, width, tasks;
    vector mark;
} job;

static void mark_share(void *context, int64_t task, char *workspace) {
    const job work = *(const job *)context;
    const share own = share_of(work.rows * work.width, task, work.tasks);
    char *to = work.z + own.first * SIZE, *const end = work.z + own.end * SIZE;
    int64_t row = own.first ? own.first / work.width : 0;
    for (char *start = work.z + row * work.width * SIZE; to < end; row++, to = start += work.width * SIZE) {
        const int64_t length = MIN((uint64_t)MAX(work.lengths[row], 0), (uint64_t)work.width);
        char *const stop = MIN(start + work.width * SIZE, end), *const edge = MAX(MIN(start + length * SIZE, stop), to);
        fill_run(to, edge, end, work.mark);
        fill_run(edge, stop, end, (vector){0});
    }
}

/* Given the widest that the rows may be, it only checks the width. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const int64_t rows = parameters[0], widest = parameters[1], width = *(const int64_t *)data[0];
    if (widest >= 0) return (uint64_t)width > (uint64_t)widest;
    job job = {(const void *)data[1], data[3], rows, width, tasks_for(rows * width * SIZE, host), load_one(data[2])};
    host->parallel(host, mark_share, &job, job.tasks);
    return false;
}

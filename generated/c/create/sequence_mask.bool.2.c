/* Marks the start of each row of 1-byte elements, up to its int64 length. */
#define WIDEST 1
#include "simd.h"
#include <stddef.h>

typedef vu8 vector;
#define load load_u8
#define load_one load_one_u8
#define store store_u8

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

/* One cell of any size. The last two moves may overlap. */
INLINE void copy_cell(char *to, const char *from, int64_t cell) {
    if (cell == SIZE) return (void)__builtin_memcpy(to, from, SIZE);
    if (cell > 16 * REGISTER) return (void)__builtin_memcpy(to, from, cell);
    if (cell >= REGISTER) {
        for (int64_t at = 0; at < cell - REGISTER; at += REGISTER) store(to + at, load(from + at));
        return store(to + cell - REGISTER, load(from + cell - REGISTER));
    }
    if (REGISTER > 32 && cell >= 32) {
        __builtin_memcpy(to, from, 32);
        return (void)__builtin_memcpy(to + cell - 32, from + cell - 32, 32);
    }
    if (REGISTER > 16 && cell >= 16) {
        __builtin_memcpy(to, from, 16);
        return (void)__builtin_memcpy(to + cell - 16, from + cell - 16, 16);
    }
    if (REGISTER > 8 && cell >= 8) {
        __builtin_memcpy(to, from, 8);
        return (void)__builtin_memcpy(to + cell - 8, from + cell - 8, 8);
    }
    if (REGISTER > 4 && cell >= 4) {
        __builtin_memcpy(to, from, 4);
        return (void)__builtin_memcpy(to + cell - 4, from + cell - 4, 4);
    }
    if (REGISTER > 2 && cell >= 2) {
        __builtin_memcpy(to, from, 2);
        return (void)__builtin_memcpy(to + cell - 2, from + cell - 2, 2);
    }
}

/* Writes `count` copies of each of some of n dense elements, for a count up to LANES / 2.
 * Returns how many it took, having spoilt nothing past the copies of all n. */
INLINE int64_t stretch(char *to, const char *from, int64_t n, int count) {
    if (n < 4 * LANES) return 0;
    const int each = LANES / count;
    vbool picks = {0};
    EACH_LANE picks[lane] = lane / count;
    int64_t done = 0;
#pragma GCC unroll 2
    for (; done + LANES <= n; done += each, to += each * count * SIZE) {
        const vector x = load(from + done * SIZE);
        store(to, PICK(x, x, picks));
    }
    return done;
}

/* Fills up to `stop` with the element in every lane of x. It may spoil what follows, up to `end`. */
INLINE void fill_run(char *to, char *stop, const char *end, vector x) {
    if (end - stop >= REGISTER) {
        do store(to, x);
        while ((to += REGISTER) < stop);
        return;
    }
    for (; stop - to >= REGISTER; to += REGISTER) store(to, x);
    for (; to < stop; to += SIZE) __builtin_memcpy(to, &x, SIZE);
}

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

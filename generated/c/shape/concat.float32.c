/* Moves elements of 4 bytes between a matrix and its columns, which are arrays of their own. */
#define WIDEST 4
#include "simd.h"
#include <stddef.h>

typedef vu32 vector;
#define load load_u32
#define load_one load_one_u32
#define store store_u32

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
#include "../loops/fill_run.4a0a9918.h"
#include "../loops/flipped.ec735b81.h"
#include "../loops/move.9d9c37c4.h"
typedef struct {
    int64_t start; /* Bytes into a row of the whole. The next part's start is this one's end. */
    int64_t pitch;
} part;

typedef struct {
    int64_t joins, count, rows, row_bytes, pitch;
    int64_t weaves; /* A few dense vectors, whose elements take turns in a dense whole. */
    int64_t tile_rows, tile_bytes, tiles_across, tiles;
    part parts[];
} layout;

typedef struct {
    const layout *layout;
    char *whole, *const *parts;
    int64_t tasks;
} job;

/* Vector number `out` of the whole, from a vector of each part; or of the parts, from the whole's. */
INLINE vector woven(const vector *given, int count, int out, bool joins) {
    vector made = given[0];
#pragma GCC unroll 4
    for (int next = 1; next < count; next++) {
        vbool picks = {0};
#pragma GCC unroll 64
        EACH_LANE {
            const int place = joins ? out * LANES + lane : lane * count + out;
            const int origin = joins ? place % count : place / LANES, at = joins ? place / count : place % LANES;
            picks[lane] = origin == next ? LANES + at : next == 1 ? at : lane;
        }
        made = PICK(made, given[next], picks);
    }
    return made;
}

/* There are at least LANES rows. */
INLINE void weave(const job *job, int64_t first, int64_t end, int count, bool joins) {
    char *parts[4], *const whole = job->whole;
    for (int k = 0; k < count; k++) parts[k] = job->parts[k];
    for (int64_t next = first; next < end; next += LANES) {
        const int64_t at = MIN(next, end - LANES) * SIZE;
        vector given[4];
#pragma GCC unroll 4
        for (int k = 0; k < count; k++) given[k] = load(joins ? parts[k] + at : whole + at * count + k * REGISTER);
#pragma GCC unroll 4
        for (int k = 0; k < count; k++) store(joins ? whole + at * count + k * REGISTER : parts[k] + at, woven(given, count, k, joins));
    }
}

static void move_tile(const job *job, int64_t row, int64_t rows, int64_t start, int64_t end) {
    const layout *all = job->layout;
    if (all->weaves && rows >= LANES) {
        if (all->count == 2) return all->joins ? weave(job, row, row + rows, 2, true) : weave(job, row, row + rows, 2, false);
        if (all->count == 3) return all->joins ? weave(job, row, row + rows, 3, true) : weave(job, row, row + rows, 3, false);
        if (all->count == 4) return all->joins ? weave(job, row, row + rows, 4, true) : weave(job, row, row + rows, 4, false);
    }
    int64_t k = 0;
    for (int64_t after = start ? all->count : 0; after - k > 1;) {
        const int64_t middle = (k + after) / 2;
        *(all->parts[middle].start <= start ? &k : &after) = middle;
    }
    for (const part *each = all->parts + k; start < end; start = (++each)->start, k++) {
        const int64_t cell = MIN(each[1].start, end) - start;
        const nf_operand in_whole = {job->whole + row * all->pitch + start, 0, all->pitch};
        const nf_operand in_part = {job->parts[k] + row * each->pitch + start - each->start, 0, each->pitch};
        const block b = {all->joins ? in_whole : in_part, all->joins ? in_part : in_whole, 1, rows};
        if (rows == 1 && cell <= 16 * REGISTER) copy_cell(b.to.data, b.from.data, cell);
        else move(b, cell, NULL);
    }
}

static void move_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout *all = job->layout;
    const share own = share_of(all->tiles, task, job->tasks);
    for (int64_t tile = own.first; tile < own.end; tile++) {
        const int64_t down = all->tiles_across == 1 ? tile : tile / all->tiles_across;
        const int64_t row = down * all->tile_rows, start = (tile - down * all->tiles_across) * all->tile_bytes;
        move_tile(job, row, MIN(all->tile_rows, all->rows - row), start, MIN(start + all->tile_bytes, all->row_bytes));
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout *all = (const layout *)parameters;
    job job = {all, data[0], data + 1, tasks_for(all->rows * all->row_bytes, host)};
    host->parallel(host, move_share, &job, job.tasks);
    return false;
}

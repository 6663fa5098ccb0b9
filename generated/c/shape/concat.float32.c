/* Moves elements of 4 bytes between a matrix and its columns, which are arrays of their own. */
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
#include "../loops/flipped.e416b6d6.h"
#include "../loops/move_fields.af130a4f.h"
#include "../loops/move_out.c24aec0b.h"
typedef struct {
    int64_t start; /* Bytes into a row of the whole, were it dense. The next part's start is this one's end. */
    int64_t pitch, step;
} part;

typedef struct {
    int64_t joins, count, rows, row_bytes, pitch, step;
    int64_t weaves; /* A few dense vectors, whose elements take turns in a dense whole. */
    int64_t tile_rows, tile_bytes, tiles_across, tiles;
    part parts[];
} layout;

typedef struct {
    const layout *layout;
    char *whole, *const *parts;
    int64_t tasks;
    bool streams;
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
INLINE void weave(const job *job, char *whole, int64_t first, int64_t rows, int count, bool joins) {
    char *parts[4];
    for (int k = 0; k < count; k++) parts[k] = job->parts[k] + first * SIZE;
    for (int64_t next = 0; next < rows; next += LANES) {
        const int64_t at = MIN(next, rows - LANES) * SIZE;
        vector given[4];
#pragma GCC unroll 4
        for (int k = 0; k < count; k++) given[k] = load(joins ? parts[k] + at : whole + at * count + k * REGISTER);
#pragma GCC unroll 4
        for (int k = 0; k < count; k++) store(joins ? whole + at * count + k * REGISTER : parts[k] + at, woven(given, count, k, joins));
    }
}

/* `whole` is where the whole's first row in the tile starts. */
static void move_tile(const job *job, char *whole, int64_t row, int64_t rows, int64_t start, int64_t end) {
    const layout *all = job->layout;
    if (all->weaves && rows >= LANES) {
        if (all->count == 2) return all->joins ? weave(job, whole, row, rows, 2, true) : weave(job, whole, row, rows, 2, false);
        if (all->count == 3) return all->joins ? weave(job, whole, row, rows, 3, true) : weave(job, whole, row, rows, 3, false);
        if (all->count == 4) return all->joins ? weave(job, whole, row, rows, 4, true) : weave(job, whole, row, rows, 4, false);
    }
    int64_t k = 0;
    for (int64_t after = start ? all->count : 0; after - k > 1;) {
        const int64_t middle = (k + after) / 2;
        *(all->parts[middle].start <= start ? &k : &after) = middle;
    }
    for (const part *each = all->parts + k; start < end; start = (++each)->start, k++) {
        const int64_t bytes = MIN(each[1].start, end) - start;
        const nf_operand in_whole = {whole + start / SIZE * all->step, all->pitch, all->step};
        const nf_operand in_part = {job->parts[k] + row * each->pitch + (start - each->start) / SIZE * each->step, each->pitch, each->step};
        const nf_operand to = all->joins ? in_whole : in_part, from = all->joins ? in_part : in_whole;
        if (bytes > SIZE && (to.step != SIZE || from.step != SIZE)) move_out((block){to, from, rows, bytes / SIZE}, SIZE, NULL, job->streams);
        else if (rows == 1 && bytes <= 16 * REGISTER) copy_cell(to.data, from.data, bytes);
        else move_out((block){flipped(to), flipped(from), 1, rows}, bytes, NULL, job->streams);
    }
}

/* Joins whole rows in cache, and then writes them past it. */
OUTLINE void join_staged(job job, int64_t row, int64_t rows) {
    _Alignas(64) char stage[STAGE];
    const int64_t bytes = rows * job.layout->pitch;
    job.streams = false;
    move_tile(&job, stage, row, rows, 0, job.layout->pitch);
    stream_cell(job.whole + row * job.layout->pitch, stage, bytes, -1);
}

static void move_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout *all = job->layout;
    const share own = share_of(all->tiles, task, job->tasks);
    const bool may_stage = job->streams && all->joins && all->tiles_across == 1 && all->pitch == all->row_bytes && all->step == SIZE;
    for (int64_t tile = own.first; tile < own.end; tile++) {
        const int64_t down = all->tiles_across == 1 ? tile : tile / all->tiles_across;
        const int64_t row = down * all->tile_rows, start = (tile - down * all->tiles_across) * all->tile_bytes;
        const int64_t rows = MIN(all->tile_rows, all->rows - row), bytes = rows * all->row_bytes;
        if (may_stage && bytes >= SHORTEST_STREAM && bytes <= STAGE) join_staged(*job, row, rows);
        else move_tile(job, job->whole + row * all->pitch, row, rows, start, MIN(start + all->tile_bytes, all->row_bytes));
    }
    if (job->streams) finish_streaming();
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout *all = (const layout *)parameters;
    const int64_t bytes = all->rows * all->row_bytes;
    job job = {all, data[0], data + 1, tasks_for(bytes, host), is_worth_streaming(bytes, bytes, host->streams_from)};
    host->parallel(host, move_share, &job, job.tasks);
    return false;
}

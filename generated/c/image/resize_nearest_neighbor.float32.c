/* Copies the pixels of listed rows and columns. */
#define WIDEST 1
#include "simd.h"

typedef struct {
    int64_t images, image_step, row_bytes, cell, new_height, new_width;
} layout;

typedef struct {
    layout given;
    const char *x;
    char *z;
    const int64_t *rows, *columns; /* Offsets in bytes. */
    int64_t band, width, safe;     /* A task's rows; the bytes in a move; the columns that may take one. */
    bool streams;
} job;

enum { TASK_BYTES = 1 << 16, LONGEST_MOVE = 32, SHORTEST_STREAM = 1024 };

/* A move may be wider than a cell, since the next one overwrites what spills. */
INLINE void move_cells(char *to, const char *from, const int64_t *columns, int64_t count, int64_t cell, int width) {
#pragma GCC unroll 4
    for (int64_t j = 0; j < count; j++) __builtin_memcpy(to + j * cell, from + columns[j], width);
}

static void pick_row(const job *job, char *to, const char *from) {
    const int64_t cell = job->given.cell, safe = job->safe;
    switch (job->width) {
    case 1: move_cells(to, from, job->columns, safe, cell, 1); break;
    case 2: move_cells(to, from, job->columns, safe, cell, 2); break;
    case 4: move_cells(to, from, job->columns, safe, cell, 4); break;
    case 8: move_cells(to, from, job->columns, safe, cell, 8); break;
    case 16: move_cells(to, from, job->columns, safe, cell, 16); break;
    case 32: move_cells(to, from, job->columns, safe, cell, 32); break;
    }
    for (int64_t j = safe; j < job->given.new_width; j++) __builtin_memcpy(to + j * cell, from + job->columns[j], cell);
}

static void stream_row(char *to, const char *from, int64_t bytes) {
    int64_t at = MIN(to_alignment(to, 1, 64), bytes);
    __builtin_memcpy(to, from, at);
    for (; at + 64 <= bytes; at += 64)
        for (int k = 0; k < 64; k += LANES) stream_u8(to + at + k, load_u8(from + at + k));
    __builtin_memcpy(to + at, from + at, bytes - at);
}

static void pick_band(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout given = job->given;
    const int64_t bytes = given.new_width * given.cell, first = task * job->band, end = MIN(first + job->band, given.images * given.new_height);
    const char *previous = 0;
    for (int64_t row = first, image = first / given.new_height, i = first % given.new_height; row < end; row++) {
        const char *from = job->x + image * given.image_step + job->rows[i];
        char *to = job->z + row * bytes;
        if (from != previous) pick_row(job, job->streams ? workspace : to, from);
        if (job->streams) stream_row(to, workspace, bytes);
        else if (from == previous) __builtin_memcpy(to, to - bytes, bytes);
        previous = from;
        if (++i == given.new_height) i = 0, image++;
    }
    if (job->streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    job job = {given, data[0], data[1], (const int64_t *)data[2], (const int64_t *)data[3], .width = 1};
    const int64_t bytes = given.new_width * given.cell;
    job.band = 4 * PIECES(TASK_BYTES / 4, bytes);
    const int64_t rows = given.images * given.new_height;
    job.streams = bytes >= SHORTEST_STREAM && is_worth_streaming(rows * MIN(given.row_bytes, bytes), rows * bytes, host->streams_from);
    while (job.width < given.cell) job.width *= 2;
    job.safe = job.width > LONGEST_MOVE ? 0 : given.new_width - (job.width > given.cell);
    while (job.safe && job.columns[job.safe - 1] + job.width > given.row_bytes) job.safe--;
    host->parallel(host, pick_band, &job, PIECES(rows, job.band));
    return false;
}

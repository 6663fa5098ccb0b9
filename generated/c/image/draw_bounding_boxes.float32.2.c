/* Paints the outlines of rectangles on dense images, in order. */
#define WIDEST 1
#include "simd.h"

typedef struct {
    int64_t images, height, width, cell, count, colours;
} layout;

typedef struct {
    layout given;
    const int64_t *edges;
    const char *colours;
    char *z;
} job;

/* Cells `first` to `last` of a line, as far as those are among its `length`. */
static void paint(char *line, int64_t step, int64_t first, int64_t last, int64_t length, const char *colour, int64_t cell) {
    first = MAX(first, 0), last = MIN(last, length - 1);
    /* Two moves that overlap, for a cell of `width` to twice that many bytes. */
#define IN_TWO_MOVES(width) \
    for (int64_t at = first; at <= last; at++) { \
        __builtin_memcpy(line + at * step, colour, width); \
        __builtin_memcpy(line + at * step + cell - width, colour + cell - width, width); \
    }
    if (cell > 16) IN_TWO_MOVES(cell)
    else if (cell >= 8) IN_TWO_MOVES(8)
    else if (cell >= 4) IN_TWO_MOVES(4)
    else if (cell >= 2) IN_TWO_MOVES(2)
    else IN_TWO_MOVES(1)
}

static void paint_image(void *context, int64_t n, char *workspace) {
    const job *job = context;
    const layout given = job->given;
    const int64_t cell = given.cell, row = given.width * cell;
    char *image = job->z + n * given.height * row;
    for (int64_t k = 0; k < given.count; k++) {
        const int64_t *edges = job->edges + 4 * (n * given.count + k), top = edges[0], left = edges[1], bottom = edges[2], right = edges[3];
        const char *colour = job->colours + k % given.colours * cell;
        if (top > bottom || left > right) continue;
        for (int side = 0; side < 4; side += 2) {
            const int64_t y = edges[side], x = edges[side + 1];
            if (0 <= y && y < given.height) paint(image + y * row, cell, left, right, given.width, colour, cell);
            if (0 <= x && x < given.width) paint(image + x * cell, row, top, bottom, given.height, colour, cell);
        }
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job job = {*(const layout *)parameters, (const int64_t *)data[0], data[1], data[2]};
    if (job.given.images && job.given.cell) host->parallel(host, paint_image, &job, job.given.images);
    return false;
}

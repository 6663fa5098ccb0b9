/* Compress of 1-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 1 };

typedef struct {
    int64_t count, piece;
    int64_t *starts; /* Where each piece's elements go; then, how many there are in all. */
    const u8 *flags;
    const char *x;
    char *values;
    int64_t *positions;
} job;

static void count_piece(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const int64_t end = MIN((task + 1) * work->piece, work->count);
    int64_t i = task * work->piece, flagged = 0;
    for (u64 eight; i + 8 <= end; i += 8) __builtin_memcpy(&eight, work->flags + i, 8), flagged += eight * 0x0101010101010101 >> 56;
    for (; i < end; i++) flagged += work->flags[i];
    work->starts[task + 1] = flagged;
}

/* Without a branch: an element that is not flagged is overwritten by the next. */
static void fill_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t end = work.starts[task + 1];
    for (int64_t i = task * work.piece, at = work.starts[task]; at < end; at += work.flags[i++]) {
        __builtin_memcpy(work.values + at * SIZE, work.x + i * SIZE, SIZE);
        work.positions[at] = i;
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {parameters[0], parameters[1], (int64_t *)data[0], (const u8 *)data[1]};
    const int64_t pieces = PIECES(work.count, work.piece), fills = parameters[2];
    if (fills) {
        work.x = data[2], work.values = data[3], work.positions = (int64_t *)data[4];
        host->parallel(host, fill_piece, &work, pieces);
    } else {
        host->parallel(host, count_piece, &work, pieces);
        work.starts[0] = 0;
        for (int64_t piece = 0; piece < pieces; piece++) work.starts[piece + 1] += work.starts[piece];
    }
    return false;
}

/* Partition of 4-byte elements */
#define WIDEST 4
#include "simd.h"

enum { SIZE = 4, FEW_ROWS = 256 };

#include "../loops/shared.b1586709.h"
typedef vu32 vector;
#define load load_u32
#define store store_u32


#include "../loops/store_part.e9072c38.h"
#include "../loops/copy_strip.a9422984.h"
typedef enum { COUNT, TO_LISTS, FROM_LISTS, BY_STRIPS } phase;

typedef struct {
    int64_t phase, count, lists, pieces, piece_step, row_bytes;
} layout;

typedef struct {
    layout at;
    const int64_t *places;
    int64_t *starts; /* For each piece, where its rows begin in each list; then, the lists' lengths. */
    char *x;
    char *const *lists;
} job;

#define START_OF(piece) (work.at.count * (piece) / work.at.pieces)

static void count_piece(void *context, int64_t piece, char *workspace) {
    const job work = *(job *)context;
    int64_t *counts = __builtin_memset(work.starts + (piece + 1) * work.at.piece_step, 0, work.at.lists * sizeof *counts);
    IN_FOURS(START_OF(piece), START_OF(piece + 1), work.places[i], counts[spot]++);
}

INLINE void move_rows(const job work, int64_t piece, int64_t bytes, bool to_lists) {
    int64_t *next = work.starts + piece * work.at.piece_step;
    IN_FOURS(START_OF(piece), START_OF(piece + 1), (intptr_t)(work.lists[work.places[i]] + next[work.places[i]]++ * bytes), {
        char *row = work.x + i * bytes, *listed = (char *)spot;
        __builtin_memcpy(to_lists ? listed : row, to_lists ? row : listed, bytes);
    });
}

static void move_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    if (work->at.row_bytes != SIZE) move_rows(*work, piece, work->at.row_bytes, work->at.phase == TO_LISTS);
    else if (work->at.phase == TO_LISTS) move_rows(*work, piece, SIZE, true);
    else move_rows(*work, piece, SIZE, false);
}

/* A few long rows, of any layout, on their way to the lists. */
typedef struct {
    const group *row;
    int64_t count, width;
    char *from[FEW_ROWS], *to[FEW_ROWS];
} long_rows;

static void move_strip(void *context, int64_t strip, char *workspace) {
    const long_rows *rows = context;
    for (int64_t k = 0; k < rows->count; k++) copy_strip(rows->to[k], rows->from[k], rows->row, strip, rows->width);
}

static void move_by_strips(const job work, const group *outer, const nf_host *host) {
    long_rows rows = {after(outer), work.at.count, strip_width(after(outer))};
    for (int64_t k = 0; k < rows.count; k++) {
        rows.from[k] = work.x + offset_of(outer, k);
        rows.to[k] = work.lists[work.places[k]] + work.starts[work.places[k]]++ * work.at.row_bytes;
    }
    host->parallel(host, move_strip, &rows, PIECES(last_of(rows.row).size, rows.width));
}

/* Taking rows back refuses lists whose lengths, which follow the layout, are not those counted. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    job work = {at, (const int64_t *)data[0], (int64_t *)data[1], data[2], data + 3};
    const int64_t *counted = work.starts + at.pieces * at.piece_step, *rest = parameters + sizeof at / sizeof *parameters;
    if (at.phase == BY_STRIPS) return move_by_strips(work, (const group *)rest, host), false;
    if (at.phase == FROM_LISTS && __builtin_memcmp(counted, rest, at.lists * sizeof *counted)) return true;
    host->parallel(host, at.phase == COUNT ? count_piece : move_piece, &work, at.pieces);
    if (at.phase != COUNT) return false;
    __builtin_memset(work.starts, 0, at.lists * sizeof *work.starts);
    for (int64_t *before = work.starts; before < counted; before += at.piece_step)
        for (int64_t list = 0; list < at.lists; list++) before[at.piece_step + list] += before[list];
    return false;
}

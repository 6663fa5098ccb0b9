/* Partition of 4-byte elements */
#define WIDEST 8
#include "simd.h"

enum { SIZE = 4 };

typedef enum { COUNT, TO_LISTS, FROM_LISTS } phase;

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

#define EACH_ROW for (int64_t k = work.at.count * piece / work.at.pieces, end = work.at.count * (piece + 1) / work.at.pieces; k < end; k++)

static void count_piece(void *context, int64_t piece, char *workspace) {
    const job work = *(job *)context;
    int64_t *counts = __builtin_memset(work.starts + (piece + 1) * work.at.piece_step, 0, work.at.lists * sizeof *counts);
    EACH_ROW counts[work.places[k]]++;
}

INLINE void move_rows(const job work, int64_t piece, int64_t bytes, bool to_lists) {
    int64_t *next = work.starts + piece * work.at.piece_step;
    EACH_ROW {
        const int64_t place = work.places[k];
        char *row = work.x + k * bytes, *listed = work.lists[place] + next[place]++ * bytes;
        __builtin_memcpy(to_lists ? listed : row, to_lists ? row : listed, bytes);
    }
}

static void move_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    if (work->at.row_bytes != SIZE) move_rows(*work, piece, work->at.row_bytes, work->at.phase == TO_LISTS);
    else if (work->at.phase == TO_LISTS) move_rows(*work, piece, SIZE, true);
    else move_rows(*work, piece, SIZE, false);
}

/* Taking rows back refuses lists whose lengths, which follow the layout, are not those counted. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout at = *(const layout *)parameters;
    job work = {at, (const int64_t *)data[0], (int64_t *)data[1], data[2], data + 3};
    const int64_t *counted = work.starts + at.pieces * at.piece_step, *lengths = parameters + sizeof at / sizeof *parameters;
    if (at.phase == FROM_LISTS && __builtin_memcmp(counted, lengths, at.lists * sizeof *counted)) return true;
    host->parallel(host, at.phase == COUNT ? count_piece : move_piece, &work, at.pieces);
    if (at.phase != COUNT) return false;
    __builtin_memset(work.starts, 0, at.lists * sizeof *work.starts);
    for (int64_t *before = work.starts; before < counted; before += at.piece_step)
        for (int64_t list = 0; list < at.lists; list++) before[at.piece_step + list] += before[list];
    return false;
}

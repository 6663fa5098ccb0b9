/* Moves elements of 4 bytes by runs along each axis. */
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
#include "../loops/shared.07eef7e4.h"
#include "../loops/flipped.e416b6d6.h"
#include "../loops/move_fields.af130a4f.h"
#include "../loops/move_out.c24aec0b.h"
#include "../loops/kernel.59c739c5.h"

/* Moves elements of 1 bytes by runs along each axis. */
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
#include "../loops/shared.07eef7e4.h"
#include "../loops/flipped.e416b6d6.h"
static void move_fields(TAKES_BLOCK, int64_t cell, const vector *fill) {
    block b = GIVEN_BLOCK;
    const int64_t advances = b.from.data ? -1 : 0; /* A mask for offsets into the source's cells. */
    if (!advances) b.from = (nf_operand){(char *)fill};
    if (b.to.row == b.n * b.to.step && b.from.row == b.n * b.from.step) b.n *= b.rows, b.rows = 1;
    if (b.to.step == cell && (b.from.step == cell || !advances)) cell *= b.n, b.n = 1;
    if (cell == SIZE && b.to.step == SIZE && b.n >= LANES) {
        if (b.from.step == -SIZE) return move_picked(b, -1);
        if (b.from.step == 2 * SIZE) return move_picked(b, 2);
        if (b.from.step == -2 * SIZE) return move_picked(b, -2);
    }
    if (advances && !b.from.step && b.to.step == cell && b.n > 1) {
        if (cell == SIZE && (b.n >= LANES || b.to.row == b.n * SIZE)) return move_spread(b);
        if (cell < 128 && b.n >= 128) return move_periodic(b, cell);
    }
    const int64_t reach = MAX(b.from.step, -b.from.step);
#if SPELLS_OUT
    const int64_t span = (b.n - 1) * reach + SIZE;
    if (cell == SIZE && b.to.step == SIZE && SHORTEST_ROW + 2 * (SIZE == 1) <= b.n && b.n < LANES && span <= 2 * REGISTER && reach % SIZE == 0) return move_masked(b, span);
#endif
    if (SIZE < 4 && b.to.step == cell && cell <= reach && reach <= 8 && b.n >= 64) b = move_packed(b, cell, reach);
    if (b.n == 1 || (b.n < 8 && b.rows > b.n && cell < 64)) b = (block){flipped(b.to), flipped(b.from), b.n, b.rows};

    if (cell > 2 * REGISTER) return advances ? move_long(b, cell, -1) : move_long(b, cell, 0);
    if (REGISTER >= 64 && cell >= 64) return move_short(b, cell, advances, MIN(64, REGISTER));
    if (REGISTER >= 32 && cell >= 32) return move_short(b, cell, advances, MIN(32, REGISTER));
    if (REGISTER >= 16 && cell >= 16) return move_short(b, cell, advances, MIN(16, REGISTER));
    if (REGISTER >= 8 && cell >= 8) return move_short(b, cell, advances, MIN(8, REGISTER));
    if (REGISTER >= 4 && cell >= 4) return move_short(b, cell, advances, MIN(4, REGISTER));
    if (REGISTER >= 2 && cell >= 2) return move_short(b, cell, advances, MIN(2, REGISTER));
    move_short(b, SIZE, advances, SIZE);
}

#include "../loops/move_out.c24aec0b.h"
#include "../loops/kernel.59c739c5.h"

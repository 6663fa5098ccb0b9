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

/* Rows of cells. A source of NULL data stands for the fill value. */
typedef struct {
    nf_operand to, from;
    int64_t rows, n;
} block;

#define EACH_CELL(b)                                                                                  \
    for (int64_t r = 0; r < b.rows; r++)                                                              \
        for (int64_t i = 0, to = r * b.to.row, from = r * b.from.row; i < b.n; i++, to += b.to.step, from += b.from.step)

/* Cells of `width` to 2 * `width` bytes, as two moves that overlap. */
INLINE void move_short(block b, int64_t cell, int64_t advances, int width) {
    const int64_t last = cell - width;
    if (!last) {
        for (int64_t r = 0; r < b.rows; r++) {
            char *to = b.to.data + r * b.to.row;
            const char *from = b.from.data + r * b.from.row;
#pragma GCC unroll 4
            for (int64_t i = 0; i < b.n; i++) __builtin_memcpy(to + i * b.to.step, from + i * b.from.step, width);
        }
        return;
    }
    EACH_CELL(b) {
        __builtin_memcpy(b.to.data + to, b.from.data + from, width);
        __builtin_memcpy(b.to.data + to + last, b.from.data + from + (last & advances), width);
    }
}

INLINE void move_vector(char *to, const char *from, int64_t at, int64_t advances) {
    store(to + at, load(from + (at & advances)));
}

/* Between its first vector and its last, a cell is stored aligned. */
INLINE void move_long(block b, int64_t cell, int64_t advances) {
    EACH_CELL(b) {
        char *target = b.to.data + to;
        const char *source = b.from.data + from;
        move_vector(target, source, 0, advances);
        int64_t at = REGISTER - (uintptr_t)target % REGISTER;
        for (; at < cell - 2 * REGISTER; at += 2 * REGISTER) EACH(2, move_vector(target, source, at + u * REGISTER, advances));
        if (at < cell - REGISTER) move_vector(target, source, at, advances);
        move_vector(target, source, cell - REGISTER, advances);
    }
}

/* Dense rows from every `gap`th element, for a gap of -1, 2 or -2. No load passes a row's last element. */
INLINE void move_picked(block b, int gap) {
    const vbool lane = lane_numbers(), back = (mask)(LANES - 1) - lane, is_late = lane >= (mask)(LANES / 2);
    const vbool picks = gap > 0 ? lane + lane : gap == -1 ? back : (back + back + 1) ^ (mask)LANES;
    const vbool last_picks = gap == -1 ? picks : gap > 0 ? picks - is_late : picks + is_late;
    const int64_t last = (b.n - LANES) * SIZE, next = gap == -1 ? 0 : gap / 2 * REGISTER;
    for (int64_t r = 0; r < b.rows; r++) {
        char *target = b.to.data + r * b.to.row;
        const char *source = b.from.data + r * b.from.row - (gap < 0) * (REGISTER - SIZE);
        for (int64_t at = 0; at < last; at += REGISTER) {
            const vector x = load(source + gap * at), y = load(source + gap * at + next);
            store(target + at, PICK(x, y, picks));
        }
        const vector x = load(source + gap * last), y = load(source + gap * last + next - gap / 2 * SIZE);
        store(target + last, PICK(x, y, last_picks));
    }
}

/* Dense rows from tiny cells that lie close together, 16 bytes of source at a time.
 * Returns the last few cells of each row, where 16 bytes would reach past its end. */
INLINE block move_packed(block b, int64_t cell, int64_t reach) {
    const int64_t step = b.from.step, each = (16 - cell) / reach + 1, back = step < 0 ? 16 - cell : 0;
    const int64_t turns = (b.n * cell - 16) / (each * cell) + 1;
    u8 picks[16] = {0};
    for (int64_t i = 0; i < each; i++)
        for (int64_t k = 0; k < cell; k++) picks[i * cell + k] = back + i * step + k;
    for (int64_t r = 0; r < b.rows; r++) {
        char *target = b.to.data + r * b.to.row;
        const char *source = b.from.data + r * b.from.row - back;
#pragma GCC unroll 4
        for (int64_t turn = 0; turn < turns; turn++) pick_bytes(target + turn * each * cell, source + turn * each * step, picks);
    }
    const int64_t done = turns * each;
    b.to.data += done * cell, b.from.data += done * step, b.n -= done;
    return b;
}

/* Dense rows, each of one element. If they follow one another, a row may spill into the next. */
INLINE void move_spread(block b) {
    const int64_t bytes = b.n * SIZE, spills = b.to.row == bytes;
    int64_t r = spills && b.from.row == SIZE && b.n <= LANES / 2 ? stretch(b.to.data, b.from.data, b.rows, b.n) : 0;
    for (char *to = b.to.data + r * b.to.row; r < b.rows; r++, to += b.to.row)
        fill_run(to, to + bytes, spills ? b.to.data + b.rows * bytes : to + bytes, load_one(b.from.data + r * b.from.row));
}

/* Long dense rows, each of one short cell. The start of a row is copied along the rest of it. */
INLINE void move_periodic(block b, int64_t cell) {
    const int64_t bytes = b.n * cell, period = 64 * cell * PIECES(64, cell);
    for (int64_t r = 0; r < b.rows; r++) {
        char *row = b.to.data + r * b.to.row;
        copy_cell(row, b.from.data + r * b.from.row, cell);
        for (int64_t done = cell, more; done < bytes; done += more)
            __builtin_memcpy(row + done, row, more = MIN(MIN(done, period), bytes - done));
    }
}

INLINE nf_operand flipped(nf_operand tile) { return (nf_operand){tile.data, tile.step, tile.row}; }

/* `cell` is the bytes that are dense on both sides, and move as one. */
static void move(block b, int64_t cell, const vector *fill) {
    const int64_t advances = b.from.data ? -1 : 0; /* A mask for offsets into the source's cells. */
    if (!advances) b.from = (nf_operand){(char *)fill};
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
    if (SIZE < 4 && b.to.step == cell && cell <= reach && reach <= 8 && b.n >= 64) b = move_packed(b, cell, reach);
    if (b.n == 1 || (b.n < 8 && b.rows > b.n && cell < 64)) b = (block){flipped(b.to), flipped(b.from), b.n, b.rows};

    if (cell > 2 * REGISTER) return advances ? move_long(b, cell, -1) : move_long(b, cell, 0);
    if (REGISTER >= 64 && cell >= 64) return move_short(b, cell, advances, MIN(64, REGISTER));
    if (REGISTER >= 32 && cell >= 32) return move_short(b, cell, advances, MIN(32, REGISTER));
    if (REGISTER >= 16 && cell >= 16) return move_short(b, cell, advances, MIN(16, REGISTER));
    if (REGISTER >= 8 && cell >= 8) return move_short(b, cell, advances, MIN(8, REGISTER));
    move_short(b, cell, advances, SIZE);
}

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

/* Moves elements of 1 bytes by runs along each axis. */
#define WIDEST 1
#include "simd.h"
#include <stddef.h>

typedef vu8 vector;
#define load load_u8
#define load_one load_one_u8
#define store store_u8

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
    if (REGISTER > 4 && cell >= 4) {
        __builtin_memcpy(to, from, 4);
        return (void)__builtin_memcpy(to + cell - 4, from + cell - 4, 4);
    }
    if (REGISTER > 2 && cell >= 2) {
        __builtin_memcpy(to, from, 2);
        return (void)__builtin_memcpy(to + cell - 2, from + cell - 2, 2);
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

typedef struct {
    int64_t length, target, target_step, source, source_step, fills;
} run;

/* The next axis follows its runs. */
typedef struct {
    int64_t cells; /* For each position along it. */
    int64_t run_count;
    run runs[];
} axis;

typedef struct {
    int64_t cell, cells, rank;
    int64_t batched, most_rows; /* The axis that goes several rows at a time. */
} nest;

typedef struct {
    nest nest;
    const axis *axes;
    char *source, *target;
    int64_t tasks;
    vector fill;
} job;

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
    if (REGISTER >= 4 && cell >= 4) return move_short(b, cell, advances, MIN(4, REGISTER));
    if (REGISTER >= 2 && cell >= 2) return move_short(b, cell, advances, MIN(2, REGISTER));
    move_short(b, cell, advances, SIZE);
}

INLINE block along_run(const block *b, const run *each, int64_t first, int64_t end) {
    block part = *b;
    part.to.data += each->target + first * each->target_step;
    part.from.data = each->fills || !b->from.data ? NULL : b->from.data + each->source + first * each->source_step;
    part.to.step = each->target_step, part.from.step = each->source_step, part.n = end - first;
    return part;
}

/* Moves the whole innermost axis, if it is two dense runs whose elements alternate in the target. */
static bool move_alternating(const job *job, const axis *along, const block *b) {
    const run *even = along->runs + (along->runs[0].target > along->runs[1].target), *odd = along->runs + (even == along->runs);
    const int64_t n = odd->length;
    if (odd->target != even->target + SIZE || n < LANES || even->length < n || job->nest.cell != SIZE || !b->from.data) return false;
    for (const run *each = along->runs; each < along->runs + 2; each++)
        if (each->target_step != 2 * SIZE || each->source_step != SIZE || each->fills) return false;
    const vbool lane = lane_numbers(), picks = (lane >> 1) + (-(lane & 1) & (mask)LANES);
    const block evens = along_run(b, even, 0, n);
    const int64_t apart = odd->source - even->source;
    for (int64_t r = 0; r < evens.rows; r++)
        for (int64_t next = 0; next < n; next += LANES) {
            const int64_t at = MIN(next, n - LANES) * SIZE;
            const char *source = evens.from.data + r * evens.from.row + at;
            char *target = evens.to.data + r * evens.to.row + 2 * at;
            const vector x = load(source), y = load(source + apart);
            const vbool later = picks + (mask)(LANES / 2);
            store(target, PICK(x, y, picks));
            store(target + REGISTER, PICK(x, y, later));
        }
    if (even->length > n) move(along_run(b, even, n, even->length), SIZE, NULL);
    return true;
}

/* Moves cells `first` to `end` of the axes from `level` in, for each row of `b`. */
static void walk(const job *job, const axis *along, int level, const block *b, int64_t first, int64_t end) {
    const int64_t cells = along->cells;
    const axis *inner = (const axis *)(along->runs + along->run_count);
    const bool is_innermost = level == job->nest.rank - 1;
    if (is_innermost && along->run_count == 2 && first <= 0 && end >= along->runs[0].length + along->runs[1].length &&
        move_alternating(job, along, b))
        return;
    for (const run *each = along->runs; end > 0 && each < along->runs + along->run_count; each++) {
        const int64_t all = each->length * cells, stop = MIN(end, all);
        for (int64_t i = first > 0 ? first / cells : 0; i * cells < stop;) {
            block part = along_run(b, each, i, stop);
            if (is_innermost) {
                move(part, job->nest.cell, &job->fill);
                break;
            }
            int64_t rows = 1;
            if (level == job->nest.batched && i * cells >= first) {
                rows = MAX(MIN(job->nest.most_rows, (stop == all ? each->length : stop / cells) - i), 1);
                part.to.row = each->target_step, part.from.row = each->source_step, part.rows = rows;
            }
            walk(job, inner, level + 1, &part, first - i * cells, stop - i * cells);
            i += rows;
        }
        first -= all, end -= all;
    }
}

static void move_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const share own = share_of(job->nest.cells, task, job->tasks);
    const block whole = { {job->target}, {job->source}, 1};
    walk(job, job->axes, 0, &whole, own.first, own.end);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const nest *given = (const nest *)parameters;
    job job = {*given, (const axis *)(given + 1), data[0], data[1], tasks_for(given->cells * given->cell, host), load_one(data[2])};
    host->parallel(host, move_share, &job, job.tasks);
    return false;
}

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
    const int64_t last = cell - width, last_from = last & advances;
    for (int64_t r = 0; r < b.rows; r++) {
        char *to = b.to.data + r * b.to.row;
        const char *from = b.from.data + r * b.from.row;
        if (!last) {
#pragma GCC unroll 4
            for (int64_t i = 0; i < b.n; i++) __builtin_memcpy(to + i * b.to.step, from + i * b.from.step, width);
            continue;
        }
#pragma GCC unroll 2
        for (int64_t i = 0; i < b.n; i++) {
            __builtin_memcpy(to + i * b.to.step, from + i * b.from.step, width);
            __builtin_memcpy(to + i * b.to.step + last, from + i * b.from.step + last_from, width);
        }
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

#if SPELLS_OUT
/* Dense rows shorter than a vector, each from elements that lie within `span` bytes, which is at most two vectors. */
INLINE void move_masked(block b, int64_t span) {
    const int64_t back = b.from.step < 0 ? span - SIZE : 0;
    const vbool picks = lane_numbers() * (mask)(b.from.step / SIZE) + (mask)(back / SIZE);
    const u64 low = first_bytes(span), high = first_bytes(span - REGISTER), written = first_bytes(b.n * SIZE);
    for (int64_t r = 0; r < b.rows; r++) {
        const char *source = b.from.data + r * b.from.row - back;
        const vector x = load_part(source, low), y = high ? load_part(source + REGISTER, high) : x;
        store_part(b.to.data + r * b.to.row, PICK(x, y, picks), written);
    }
}
#endif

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

/* A block is passed field by field. Copied whole, as a vector, it would wait for every earlier store to reach the cache. */
#define FIELDS(b) (b).to.data, (b).to.row, (b).to.step, (b).from.data, (b).from.row, (b).from.step, (b).rows, (b).n
#define TAKES_BLOCK char *target, int64_t to_row, int64_t to_step, char *source, int64_t from_row, int64_t from_step, int64_t row_count, int64_t cell_count
#define GIVEN_BLOCK (block){ {target, to_row, to_step}, {source, from_row, from_step}, row_count, cell_count}


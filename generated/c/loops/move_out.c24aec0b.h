/* `cell` is the bytes that are dense on both sides, and move as one. */
INLINE void move(block b, int64_t cell, const vector *fill) { move_fields(FIELDS(b), cell, fill); }

enum { SHORTEST_STREAM = 1024, STAGE = 16384 };

/* Streaming stores are weakly ordered. */
INLINE void finish_streaming(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

/* Writes the whole cache lines of a long cell past the cache, and its ends as usual. */
OUTLINE void stream_cell(char *to, const char *from, int64_t cell, int64_t advances) {
    const int64_t first = -(uintptr_t)to % 64, end = first + (cell - first) / 64 * 64;
    for (int64_t at = 0; at < first; at += SIZE) __builtin_memcpy(to + at, from + (at & advances), SIZE);
    for (int64_t at = first; at < end; at += 64)
        for (int k = 0; k < 64; k += REGISTER) stream(to + at + k, from + ((at + k) & advances), REGISTER);
    for (int64_t at = end; at < cell; at += SIZE) __builtin_memcpy(to + at, from + (at & advances), SIZE);
}

/* As `move`, past the cache where the target is dense for long. Short cells are put together in cache first. */
static void stream_fields(TAKES_BLOCK, int64_t cell, const vector *fill) {
    block b = GIVEN_BLOCK;
    if (b.to.step == cell && (b.from.step == cell || !b.from.data)) b.to.step = cell *= b.n, b.n = 1;
    if (cell >= SHORTEST_STREAM) {
        EACH_CELL(b) stream_cell(b.to.data + to, b.from.data ? b.from.data + from : (const char *)fill, cell, b.from.data ? -1 : 0);
        return;
    }
    const int64_t row_bytes = b.n * cell;
    if (!b.from.data || b.to.step != cell || (b.to.row == row_bytes ? b.rows : 1) * row_bytes < SHORTEST_STREAM) return move(b, cell, fill);
    if (cell == SIZE && !b.from.step && row_bytes >= SHORTEST_STREAM) {
        for (int64_t r = 0; r < b.rows; r++) {
            const vector x = load_one(b.from.data + r * b.from.row);
            stream_cell(b.to.data + r * b.to.row, (const char *)&x, row_bytes, 0);
        }
        return;
    }
    const int64_t n = PIECES(b.n, PIECES(b.n, STAGE / cell)), rows = n == b.n && b.to.row == n * cell ? MIN(STAGE / b.to.row, b.rows) : 1;
    _Alignas(64) char stage[STAGE];
    for (int64_t r = 0; r < b.rows; r += rows)
        for (int64_t i = 0; i < b.n; i += n) {
            const nf_operand from = {b.from.data + r * b.from.row + i * b.from.step, b.from.row, b.from.step};
            const block piece = { {stage, n * cell, cell}, from, MIN(rows, b.rows - r), MIN(n, b.n - i)};
            const int64_t bytes = piece.rows * piece.n * cell;
            char *const to = b.to.data + r * b.to.row + i * cell;
            move(piece, cell, NULL);
            bytes < 64 ? copy_cell(to, stage, bytes) : stream_cell(to, stage, bytes, -1);
        }
}

INLINE void move_out(block b, int64_t cell, const vector *fill, bool streams) { (streams ? stream_fields : move_fields)(FIELDS(b), cell, fill); }


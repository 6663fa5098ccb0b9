/* Ends sums[p * rows + r], which belong to row top + r of a block, from panel `first` on. */
INLINE void finish(const product *job, char *const *block, const strip *sums, i64 top, i64 rows, i64 first, i64 columns) {
    const axis across = *job->columns.axes, down = *job->rows.axes;
    const i64 plain = job->has_plain_rows ? columns / COLUMNS : 0;
    for (i64 r = 0, count; r < rows; r += count) {
        char *row[OPERANDS];
        EACH_END row[k] = block[k] + offset(&job->rows, top + r, k);
        count = stretch(&job->rows, top + r, rows - r);
        for (i64 p = plain; p * COLUMNS < columns; p++) end_panel(sums + p * rows + r, count, row, job->rows.axes, job->columns.axes, p * COLUMNS, columns);
        for (i64 i = r; first < plain && i < r + count; i++) {
            for (i64 p = first; p < plain; p++) end_strip(sums + p * rows + i, row, &across, p * COLUMNS);
            EACH_END row[k] += down.step[k];
        }
    }
}

/* With one run of terms, ending sums takes as long as making them, so full tiles end in their registers. */
OUTLINE void multiply_shallow(const product *job, char *const *block, i64 top, i64 panels, const char *const *a, i64 a_step, const strip *b) {
    const form tile = {ROWS, 1, 2};
    const axis across = *job->columns.axes;
    const i64 depth = job->depth.size;
    const char *from[ROWS];
    char *row[ROWS][OPERANDS];
    UNROLLED for (int r = 0; r < ROWS; r++) {
        from[r] = a[r];
        EACH_END row[r][k] = block[k] + offset(&job->rows, top + r, k);
    }
    for (i64 j = 0; j < panels * COLUMNS; j += COLUMNS, b += job->pitch) {
        strip run[ROWS];
        EACH_SUM(tile) run[r].half[u] = (vector){0};
        _Pragma("GCC unroll 1") for (i64 k = 0, at = 0; k < depth; k++, at += a_step) add_term(tile, run, from, at, b + k, 0);
        EACH_SUM(tile) run[r].half[u] += (vector){0}; /* As in any other tile, no sum is -0. */
        UNROLLED for (int r = 0; r < ROWS; r++) end_strip(run + r, row[r], &across, j);
    }
}

/* Some bytes from each of a tile's rows, which are asked for a little at a time before they are needed. */
typedef struct { const char *next; i64 step, bytes; } upcoming;

INLINE void prefetch(upcoming *rows, i64 bytes) {
    for (; bytes > 0 && rows->bytes > 0; bytes -= 64, rows->bytes -= 64, rows->next += 64)
        UNROLLED for (int r = 0; r < ROWS; r++) __builtin_prefetch(rows->next + r * rows->step);
}

/* Some rows of a band, with a slab of their terms. */
typedef struct {
    const char *const *a;
    i64 a_step, top, count, depth;
} group;


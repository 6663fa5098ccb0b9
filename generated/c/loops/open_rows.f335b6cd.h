OUTLINE void open_rows(const tile *given, int64_t low, int64_t high) {
    const tile to = *given;
    const int64_t rows = ROWS_AT_ONCE(to, high - low), span = rows * to.width;
    running cell = NOTHING_YET;
    if (to.kind == FROM_ONE_VALUE) cell.recent = read_element(to.start, false);
    if (COUNTS) __builtin_memset(to.counts + low, 0, (high - low) * sizeof *to.counts);
    for (int64_t r = low; r < high; r += rows) {
        char *row = to.cells + r * to.width * CELL_SIZE;
        if (to.kind != FROM_ARRAY) {
            EACH_COLUMN(span, write_in_run(to, row, span, j, cell, whole));
            continue;
        }
        const char *start = to.start + r * to.width * X_SIZE;
        EACH_COLUMN(span, cell.recent = read_element(start + j * X_SIZE, whole); write_in_run(to, row, span, j, cell, whole));
    }
}


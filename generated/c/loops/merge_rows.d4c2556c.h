/* Folds in the same rows of another part, which lies `apart` rows further on. */
static void merge_rows(const tile to, int64_t low, int64_t high, int64_t apart) {
    const int64_t rows = ROWS_AT_ONCE(high - low), span = rows * to.width;
    for (int64_t r = low; COUNTS && r < high; r++) to.counts[r] += to.counts[r + apart];
    for (int64_t r = low; r < high; r += rows) {
        char *row = to.cells + r * to.width * CELL_SIZE;
        EACH_COLUMN(span, fold_into(row, span, j, value_of(read_cell(row + apart * to.width * CELL_SIZE, span, j, whole)), whole));
    }
}


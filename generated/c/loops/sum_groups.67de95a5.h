INLINE void dot_tile(const int columns, strip *sums, const char *const *row, const char *panel, const term *terms, i64 count) {
    vector totals[NARROW_ROWS][NARROW_COLUMNS];
    EACH_DOT(columns) totals[r][j] = (vector){0};
    for (; count > 0; count -= RUN / VECTORS) {
        vector run[NARROW_ROWS][NARROW_COLUMNS];
        EACH_DOT(columns) run[r][j] = (vector){0};
        for (const term *const end = terms + MIN(RUN / VECTORS, count); terms < end; terms++)
            UNROLLED for (int v = 0; v < VECTORS; v++) {
                const vector *y = (const vector *)(panel + terms->b) + v * columns;
                EACH_DOT(columns) run[r][j] = fma_f32(load_f32(row[r] + terms->a + v * sizeof(vector)), y[j], run[r][j]);
            }
        EACH_DOT(columns) totals[r][j] += run[r][j];
    }
    EACH_DOT(columns) {
        vector x = totals[r][j];
        UNROLLED for (int distance = LANES / 2; distance; distance /= 2) x += swap_f32(x, distance);
        sums[r].half[0][j] = x[0];
    }
}

/* As `sum_terms`. Spare rows of a tile repeat the last. */
OUTLINE void sum_groups(i64 rows, i64 columns, strip *sums, const char *a, const i64 *starts, const char *panel, const term *terms, i64 count) {
    _Static_assert(ROWS % NARROW_ROWS == 0, "whole tiles fit in `sums`");
    UNROLLED for (int r = 0; r < ROWS; r++) EACH(2, sums[r].half[u] = (vector){0});
    for (i64 top = 0; count && top < rows; top += NARROW_ROWS) {
        const char *row[NARROW_ROWS];
        UNROLLED for (int r = 0; r < NARROW_ROWS; r++) row[r] = a + starts[MIN(top + r, rows - 1)];
        switch (columns) {
        case 1: dot_tile(1, sums + top, row, panel, terms, count); break;
        case 2: dot_tile(2, sums + top, row, panel, terms, count); break;
        case 3: dot_tile(3, sums + top, row, panel, terms, count); break;
        case 4: dot_tile(4, sums + top, row, panel, terms, count); break;
        }
    }
}


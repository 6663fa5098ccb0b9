/* Adds the terms up to `end`, each of them a vector or its first `used` lanes. */
INLINE void add_dots(const int columns, const int spacing, vector (*totals)[NARROW_COLUMNS], const block *task, const char *const *row,
                     const term *terms, const term *end, const bool is_partial) {
    const vbool is_used = lane_numbers() < (mask)task->used;
    while (terms < end) {
        vector run[NARROW_ROWS][NARROW_COLUMNS], x[NARROW_ROWS];
        EACH_DOT(columns) run[r][j] = (vector){0};
        _Pragma("GCC unroll 2") for (const term *const stop = terms + MIN(RUN, end - terms); terms < stop; terms++) {
            UNROLLED for (int r = 0; r < NARROW_ROWS; r++) x[r] = is_partial ? load_few(row[r] + terms->a, spacing, task->used) : load_spaced(row[r] + terms->a, spacing);
            UNROLLED for (int j = 0; j < columns; j++) {
                vector y = load_f32((const char *)(task->panels + j * task->pitch) + terms->b);
                if (is_partial) y = (vector)((vbool)y & is_used);
                HOLD(y);
                UNROLLED for (int r = 0; r < NARROW_ROWS; r++) run[r][j] = fma_f32(x[r], y, run[r][j]);
            }
        }
        EACH_DOT(columns) totals[r][j] += run[r][j];
    }
}

INLINE void dot_tile(const int columns, const int spacing, const block *task, strip *sums, const char *const *row, i64 count) {
    const term *const partial = task->terms + count - task->partial_terms;
    vector totals[NARROW_ROWS][NARROW_COLUMNS];
    EACH_DOT(columns) totals[r][j] = (vector){0};
    add_dots(columns, spacing, totals, task, row, task->terms, partial, false);
    add_dots(columns, spacing, totals, task, row, partial, task->terms + count, true);
    EACH_DOT(columns) {
        vector x = totals[r][j];
        UNROLLED for (int distance = LANES / 2; distance; distance /= 2) x += swap_f32(x, distance);
        sums[r].half[j / LANES][j % LANES] = x[0];
    }
}


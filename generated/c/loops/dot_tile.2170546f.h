INLINE void dot_tile(const int rows, vector *parts, const char *const *a, const char *const *b, i64 depth) {
    const char *row[DOT_ROWS], *column[DOT_COLUMNS];
    EACH_DOT(rows) row[r] = a[r], column[j] = b[j];
    for (i64 start = 0, k = 0; start < depth; start += RUN * LANES) {
        const i64 end = MIN(start + RUN * LANES, depth);
        vector run[DOT_ROWS][DOT_COLUMNS];
        EACH_DOT(rows) run[r][j] = (vector){0};
        _Pragma("GCC unroll 1") for (; k + LANES <= end; k += LANES) add_vectors(rows, run, row, column, k, 0);
        /* The last vector overlaps the one before it, rather than read past the end. */
        if (k < end) add_vectors(rows, run, row, column, end - LANES, k + LANES - end);
        if (start) EACH_DOT(rows) run[r][j] += parts[r * COLUMNS + j];
        EACH_DOT(rows) parts[r * COLUMNS + j] = run[r][j];
        __asm__("" ::: "memory");
    }
}


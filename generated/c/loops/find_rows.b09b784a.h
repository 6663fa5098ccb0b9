/* Points `row` at a band of a's rows, packed unless they can be read as they are. Returns their step. */
static i64 find_rows(const product *job, const char **row, number *packed, const char *a, i64 top, i64 rows, i64 start, i64 depth) {
    const i64 step = job->depth.axes->step[A];
    if (!depth) {
        for (i64 r = 0; r < rows; r++) row[r] = a;
        return 0;
    }
    if (stretch(&job->depth, start, depth) == depth) {
        const char *first = a + offset(&job->depth, start, A);
        const i64 row_step = job->rows.axes->step[A];
        for (i64 r = 0; r < rows;) {
            const char *next = first + offset(&job->rows, top + r, A);
            for (const i64 end = r + stretch(&job->rows, top + r, rows - r); r < end; next += row_step) row[r++] = next;
        }
        if (step == sizeof(number)) return step;
        const bool may_step = job->reading != BY_COLUMNS;
        if (may_step && depth * __builtin_llabs(step) <= 8192) return step;
        if (may_step && row_step == sizeof(number) && stretch(&job->rows, top, rows) == rows && rows >= ROWS) {
            const char *corner = row[0];
            /* The last tile overlaps the one before it, rather than read past the end. */
            for (i64 k = 0; k < depth; k++)
                for (i64 r = 0; r < rows; r += ROWS) {
                    const char *from = corner + MIN(r, rows - ROWS) * sizeof(number) + k * step;
                    __builtin_prefetch(from + 8 * step);
                    __builtin_memcpy(packed + r * depth + k * ROWS, from, ROWS * sizeof(number));
                }
            for (i64 r = 0; r < rows; r += ROWS)
                for (i64 i = r; i < MIN(r + ROWS, rows); i++) row[i] = (char *)(packed + r * depth + i - MIN(r, rows - ROWS));
            return ROWS * sizeof(number);
        }
    }
    for (i64 r = 0; r < rows; r++, packed += depth) {
        const char *whole = a + offset(&job->rows, top + r, A);
        for (i64 k = 0, length; k < depth; k += length) {
            const char *from = whole + offset(&job->depth, start + k, A);
            length = stretch(&job->depth, start + k, depth - k);
            if (step && step != sizeof(number)) {
                UNROLLED for (i64 i = 0; i < length; i++) __builtin_memcpy(packed + k + i, from + i * step, sizeof(number));
                continue;
            }
            for (i64 i = 0; i < length; i += LANES) store_f64(packed + k + i, fetch_f64(from, step, i, length));
        }
        row[r] = (char *)packed;
    }
    return sizeof(number);
}


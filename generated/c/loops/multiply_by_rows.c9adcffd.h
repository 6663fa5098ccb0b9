/* A last, partial panel is read whole where b goes on past it. Elsewhere it is packed, once its rows are in cache. */
INLINE void multiply_by_rows(const product *job, const group *rows, strip *sums, const char *b, i64 columns, strip *packed, i64 rows_after) {
    const i64 whole = columns / COLUMNS, step = job->depth.axes->step[B];
    const i64 rest = step > 0 && rows_after * step >= COLUMNS * 2 ? 0 : columns % COLUMNS;
    job->multiply.by_rows(rows->count, columns - rest, sums, rows->a, rows->a_step, b, step, rows->depth);
    if (!rest) return;
    job->multiply.pack(packed, 0, b + whole * COLUMNS * 2, rows->depth, step, rest, 2);
    for (i64 r = 0, count; r < rows->count; r += count)
        job->multiply.packed(count = tile_rows(rows->count - r), rest, sums + whole * rows->count + r, rows->a + r, rows->a_step, packed, rows->depth);
}


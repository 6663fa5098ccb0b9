/* Multiplies by packed panels, a tile at a time. Meanwhile the next tile's part of a comes into cache,
 * and so do `z_bytes` of this one's rows of z. */
INLINE void multiply_packed(const product *job, const group *rows, strip *sums, const strip *b, i64 columns, const char *z, i64 z_bytes) {
    const i64 *step = job->rows.axes->step, panels = PIECES(columns, COLUMNS);
    for (i64 r = 0, count; r < rows->count; r += count) {
        count = tile_rows(rows->count - r);
        upcoming next_a = {0}, next_z = {0};
        /* Asking for memory past an array's end is slow. */
        if (rows->depth > RUN && job->rows.count == 1 && rows->top + r + count + ROWS <= job->rows.size) {
            if (rows->a_step == sizeof(number)) next_a = (upcoming){rows->a[r] + count * step[A], step[A], rows->depth * rows->a_step + 63};
            next_z = (upcoming){z + (rows->top + r) * step[Z], step[Z], z_bytes};
        }
        for (i64 p = 0; p < panels; p++) {
            prefetch(&next_a, p + 1 == panels ? next_a.bytes : 128);
            prefetch(&next_z, COLUMNS * 1);
            job->multiply.packed(count, columns - p * COLUMNS, sums + p * rows->count + r, rows->a + r, rows->a_step, b + p * job->pitch, rows->depth);
        }
    }
}

/* A last, partial panel is read whole where b goes on past it. Elsewhere it is packed, once its rows are in cache. */
INLINE void multiply_by_rows(const product *job, const group *rows, strip *sums, const char *b, i64 columns, strip *packed, i64 rows_after) {
    const i64 whole = columns / COLUMNS, step = job->depth.axes->step[B];
    const i64 rest = step > 0 && rows_after * step >= COLUMNS * 1 ? 0 : columns % COLUMNS;
    job->multiply.by_rows(rows->count, columns - rest, sums, rows->a, rows->a_step, b, step, rows->depth);
    if (!rest) return;
    job->multiply.pack(packed, 0, b + whole * COLUMNS * 1, rows->depth, step, rest, 1);
    for (i64 r = 0, count; r < rows->count; r += count)
        job->multiply.packed(count = tile_rows(rows->count - r), rest, sums + whole * rows->count + r, rows->a + r, rows->a_step, packed, rows->depth);
}


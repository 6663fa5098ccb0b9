/* The panels that a tile takes at once. A lone row needs several, or each multiplication would wait
 * for the last. With 32 registers, other tiles take two, unless a lone vector would be left. */
INLINE i64 panels_at_once(i64 rows, i64 columns, i64 count) {
    if (rows == 1 && columns >= WIDE * COLUMNS && count) return WIDE;
    return REGISTER == 64 && count && columns > COLUMNS && PIECES(columns, LANES) != 5 ? 2 : 1;
}

/* sums[r] = the terms of the row at a + starts[r], times a panel of which at most `columns` are in use. */
OUTLINE void sum_terms(block *task, i64 rows, i64 columns, strip *sums, const i64 *starts, const char *panel, i64 count) {
    const i64 panels = panels_at_once(rows, columns, count);
    if (panels == WIDE) return sum_tile((form){1, WIDE, 2}, task, sums, starts, panel, count);
    if (panels == 2) switch (rows) {
    case 1: return columns > 3 * LANES ? sum_broad_tile(1, 4, task, sums, starts, panel, count) : sum_broad_tile(1, 3, task, sums, starts, panel, count);
    case 2: return columns > 3 * LANES ? sum_broad_tile(2, 4, task, sums, starts, panel, count) : sum_broad_tile(2, 3, task, sums, starts, panel, count);
    case 3: return columns > 3 * LANES ? sum_broad_tile(3, 4, task, sums, starts, panel, count) : sum_broad_tile(3, 3, task, sums, starts, panel, count);
    case 4: return columns > 3 * LANES ? sum_broad_tile(4, 4, task, sums, starts, panel, count) : sum_broad_tile(4, 3, task, sums, starts, panel, count);
    case 5: return columns > 3 * LANES ? sum_broad_tile(5, 4, task, sums, starts, panel, count) : sum_broad_tile(5, 3, task, sums, starts, panel, count);
    case 6: return columns > 3 * LANES ? sum_broad_tile(6, 4, task, sums, starts, panel, count) : sum_broad_tile(6, 3, task, sums, starts, panel, count);
    }
    if (columns <= LANES && rows == ROWS && count) {
        UNROLLED for (int r = 0; r < ROWS; r++) sums[r].half[1] = (vector){0};
        return sum_tile((form){ROWS, 1, 1}, task, sums, starts, panel, count);
    }
    switch (count ? rows : 0) {
    case 1: return sum_tile((form){1, 1, 2}, task, sums, starts, panel, count);
    case 2: return sum_tile((form){2, 1, 2}, task, sums, starts, panel, count);
    case 3: return sum_tile((form){3, 1, 2}, task, sums, starts, panel, count);
    case 4: return sum_tile((form){4, 1, 2}, task, sums, starts, panel, count);
    case 5: return sum_tile((form){5, 1, 2}, task, sums, starts, panel, count);
    case 6: return sum_tile((form){6, 1, 2}, task, sums, starts, panel, count);
    default: __builtin_memset(sums, 0, rows * sizeof *sums);
    }
}


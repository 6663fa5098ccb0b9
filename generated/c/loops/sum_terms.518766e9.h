/* A lone row takes several panels at once, or each multiplication would wait for the last. */
INLINE bool is_wide(i64 rows, i64 columns, i64 count) { return rows == 1 && columns >= WIDE * COLUMNS && count; }

/* sums[r] = the terms of the row at a + starts[r], times a panel of which at most `columns` are in use. */
OUTLINE void sum_terms(block *task, i64 rows, i64 columns, strip *sums, const i64 *starts, const char *panel, i64 count) {
    if (is_wide(rows, columns, count)) return sum_tile((form){1, WIDE, 2}, task, sums, starts, panel, count);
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


static const char *gathered(char *to, const char *from, i64 step, i64 count) {
    UNROLLED for (i64 k = 0; k < count; k++) __builtin_memcpy(to + k * 4, from + k * step, 4);
    return to;
}

/* For contiguous rows of a, at least a vector long. Columns of b that have gaps are gathered, behind the parts. */
OUTLINE void multiply_by_dots(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 b_step, i64 term_step, i64 depth, vector *parts) {
    char *room = (char *)(parts + rows * COLUMNS);
    for (i64 left = 0; left < columns; left += COLUMNS, sums += rows) {
        if (columns - left < COLUMNS) __builtin_memset(parts, 0, rows * COLUMNS * sizeof *parts);
        for (i64 j = 0; j < MIN(COLUMNS, columns - left); j += DOT_COLUMNS) {
            const char *column[DOT_COLUMNS];
            for (int i = 0; i < DOT_COLUMNS; i++) column[i] = b + MIN(left + j + i, columns - 1) * b_step;
            if (term_step != 4)
                for (int i = 0; i < DOT_COLUMNS; i++)
                    column[i] = left + j + i < columns ? gathered(room + i * depth * 4, column[i], term_step, depth) : room;
            for (i64 r = 0, count; r < rows; r += count)
                switch (count = rows - r == 4 ? 2 : MIN(DOT_ROWS, rows - r)) {
                case 1: dot_tile(1, parts + r * COLUMNS + j, a + r, column, depth); break;
                case 2: dot_tile(2, parts + r * COLUMNS + j, a + r, column, depth); break;
                case 3: dot_tile(3, parts + r * COLUMNS + j, a + r, column, depth); break;
                }
        }
        for (i64 half = 0; half < 2 * rows; half++) sums[half / 2].half[half % 2] = sum_lanes(parts + half * LANES);
    }
}


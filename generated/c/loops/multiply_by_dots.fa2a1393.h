/* For contiguous rows of a and columns of b, at least a vector long. */
OUTLINE void multiply_by_dots(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 b_step, i64 depth, vector *parts) {
    for (i64 left = 0; left < columns; left += COLUMNS, sums += rows) {
        if (columns - left < COLUMNS) __builtin_memset(parts, 0, rows * COLUMNS * sizeof *parts);
        for (i64 j = 0; j < MIN(COLUMNS, columns - left); j += DOT_COLUMNS) {
            const char *column[DOT_COLUMNS];
            for (int i = 0; i < DOT_COLUMNS; i++) column[i] = b + MIN(left + j + i, columns - 1) * b_step;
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

NF_EXPORT const multipliers kernel = {pack_panels, multiply, multiply_in_place, multiply_by_dots};

/* Copies dense columns to dense rows, a square at a time. The last squares overlap the ones before. */
OUTLINE void copy_squares(char *z, i64 row, const char *x, i64 step, i64 rows, i64 columns) {
    for (i64 right = 0; right < columns; right += 4)
        for (i64 down = 0; down < rows; down += 4) {
            const i64 r = MIN(down, rows - 4), c = MIN(right, columns - 4);
            copy_square(z + r * row + c * sizeof(number), row, x + c * step + r * sizeof(number), step);
        }
}

/* Copies by squares if the layouts allow that, and says whether they did. */
INLINE bool copy_across(matrix z, matrix x, i64 rows, i64 columns) {
    if (x.row == sizeof(number) && z.step == sizeof(number) && MIN(rows, columns) >= 4) return copy_squares(z.data, z.row, x.data, x.step, rows, columns), true;
    return false;
}

OUTLINE void fetch_rows(matrix z, matrix x, i64 rows, i64 columns) {
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) store_f32(from(z, r, c).data, fetch_f32(x.data + r * x.row, x.step, c, columns));
}

OUTLINE void put_rows(matrix z, matrix x, i64 rows, i64 columns) {
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) put_f32(z.data + r * z.row, z.step, c, columns, load_f32(from(x, r, c).data));
}


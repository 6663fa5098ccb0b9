/* For a b with contiguous rows, which is swept a run of rows at a time. Its last panel may be read whole. */
OUTLINE void multiply_in_place(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const char *b, i64 b_step, i64 depth) {
    const i64 panels = PIECES(columns, COLUMNS);
    if (columns && columns <= LANES && depth % (SLIM_RUNS * RUN) == 0)
        switch (rows) {
        case 1: return multiply_slim(1, sums, a, a_step, b, b_step, depth);
        case 2: return multiply_slim(2, sums, a, a_step, b, b_step, depth);
        case 3: return multiply_slim(3, sums, a, a_step, b, b_step, depth);
        }
    if (rows == 1) return multiply_row(panels, sums, a[0], a_step, b, b_step, depth);
    for (i64 k = 0; k < depth; k += RUN, b += RUN * b_step)
        for (i64 p = 0; p < panels; p++)
            for (i64 r = 0, count; r < rows; r += count)
                switch (count = tile_rows(rows - r)) {
                case 2: add_run((form){2, 1, 2}, sums + p * rows + r, a + r, a_step, b + p * PANEL_BYTES, b_step, k, MIN(RUN, depth - k)); break;
                case 3: add_run((form){3, 1, 2}, sums + p * rows + r, a + r, a_step, b + p * PANEL_BYTES, b_step, k, MIN(RUN, depth - k)); break;
                case 4: add_run((form){4, 1, 2}, sums + p * rows + r, a + r, a_step, b + p * PANEL_BYTES, b_step, k, MIN(RUN, depth - k)); break;
                case 5: add_run((form){5, 1, 2}, sums + p * rows + r, a + r, a_step, b + p * PANEL_BYTES, b_step, k, MIN(RUN, depth - k)); break;
                case 6: add_run((form){6, 1, 2}, sums + p * rows + r, a + r, a_step, b + p * PANEL_BYTES, b_step, k, MIN(RUN, depth - k)); break;
                }
}

/* Dot products run their vectors along the depth, so each lane holds a part of one sum. */
enum { DOT_ROWS = 3, DOT_COLUMNS = MIN(4, COLUMNS) };
#define EACH_DOT(rows) UNROLLED for (int j = 0; j < DOT_COLUMNS; j++) UNROLLED for (int r = 0; r < rows; r++)


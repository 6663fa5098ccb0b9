INLINE void dot_rows(number *z, matrix a, i64 rows, const number *x, i64 depth) {
    for (i64 r = 0; r < rows; r += 4) {
        LET(4, const char *, row, a.data + MIN(r + u, rows - 1) * a.row);
        LET(4, vector, sum, (vector){0});
        i64 k = 0;
        for (; k + LANES <= depth; k += LANES) EACH(4, sum[u] = fma_f32(load_f32(row[u] + k * sizeof *x), load_f32(x + k), sum[u]));
        if (k < depth) EACH(4, sum[u] += fetch_f32(row[u], sizeof *x, k, depth) * fetch_f32((const char *)x, sizeof *x, k, depth));
        EACH(4, ACROSS_LANES(sum[u], sum[u] + y); z[r + u] = sum[u][0]);
    }
}

/* The last vectors overlap the ones before them, rather than read past the end. */
INLINE void add_columns(number *z, matrix a, i64 rows, const number *x, i64 depth) {
    for (i64 r = 0; r < rows; r += 4 * LANES) {
        LET(4, i64, at, MIN(r + u * LANES, rows - LANES));
        LET(4, vector, sum, (vector){0});
        for (i64 k = 0; k < depth; k++) EACH(4, sum[u] = fma_f32(load_f32(a.data + k * a.step + at[u] * sizeof *x), load_one_f32(x + k), sum[u]));
        EACH(4, store_f32(z + at[u], sum[u]));
    }
}

/* z = a @ x, halving a long depth. `spare` has room for another z at each halving. */
OUTLINE void multiply_vector(number *z, matrix a, i64 rows, const number *x, i64 depth, number *spare) {
    const bool has_dense_rows = a.step == sizeof(number);
    if (depth <= (has_dense_rows ? RUN * LANES : RUN)) return has_dense_rows ? dot_rows(z, a, rows, x, depth) : add_columns(z, a, rows, x, depth);
    const i64 half = PIECES(depth, 2 * RUN) * RUN;
    multiply_vector(z, a, rows, x, half, spare);
    multiply_vector(spare, from(a, 0, half), rows, x + half, depth - half, spare + PIECES(rows, COLUMNS) * COLUMNS);
    for (i64 r = 0; r < rows; r += LANES) store_f32(z + r, load_f32(z + r) + load_f32(spare + r));
}

static void attend_alone(head *h, i64 query) {
    const layout *shape = h->shape;
    const i64 seen = h->seen, strips = PIECES(seen, COLUMNS);
    number *scores = (number *)h->weights, *row = (number *)h->panel, *spare = (number *)h->room, scale = h->scale;
    const matrix as_row = {(char *)row, 0, sizeof(number)}, as_column = {(char *)scores, sizeof(number), sizeof(number)};
    load_rows(as_row, from(h->of[QUERIES], query, 0), 1, shape->width);
    multiply_vector(scores, h->of[KEYS], seen, row, shape->width, spare);
    for (i64 j = seen; j < (strips + 1) * COLUMNS; j++) scores[j] = HIDDEN;
    if (h->is_biased) {
        for (i64 j = 0; j < seen; j++) scores[j] *= scale;
        scale = 1;
    }
    if (h->is_biased || h->is_by_query) add_mask(h, as_column, query, 1, (stretch){0, shape->keys});

    const strip peaks = largest(h->weights, strips);
    vector peak = larger_f32(peaks.half[0], peaks.half[1]);
    ACROSS_LANES(peak, larger_f32(peak, y));
    const strip totals = exponentiate_below((strip){ {peak, peak} }, h->weights, strips, scale);
    vector total = totals.half[0] + totals.half[1];
    ACROSS_LANES(total, total + y);
    normalise((strip){ {total, total} }, h->weights, strips);

    if (shape->has_weights) store_by_key(h, transposed(from(h->of[WEIGHTS], query, 0)), as_column, 1);
    multiply_vector(row, transposed(h->of[VALUES]), shape->value_width, scores, seen, spare);
    store_rows(from(h->of[Z], query, 0), as_row, 1, shape->value_width);
}


/* For a task that will see so many of the head's queries. */
static void open_head(head *h, const attention *job, i64 index, i64 queries, char *workspace) {
    const layout *shape = job->shape;
    h->shape = shape, h->room = workspace, h->scale = job->scale;
    for (int k = 0; k < OPERANDS; k++) h->of[k] = (matrix){job->data[k], shape->row[k], shape->step[k]};
    for (const axis *each = shape->axes; index; index /= each++->size)
        for (int k = 0; k < OPERANDS; k++) h->of[k].data += index % each->size * each->step[k];
    find_seen_keys(h);
    h->may_stop_short = h->is_by_query && shape->mask_kind == FLAGS && h->seen && shape->queries > COLUMNS
        && is_finite(h->of[QUERIES], shape->queries, shape->width) && is_finite(h->of[KEYS], shape->keys, shape->width)
        && is_finite(h->of[VALUES], shape->keys, shape->value_width);
    h->panel = take(h, MAX(shape->width, shape->value_width) * sizeof(strip));
    h->weights = take(h, (h->seen + 2) * sizeof(strip));
    h->of[KEYS] = seen_rows(h, h->of[KEYS], shape->width, queries);
    h->of[VALUES] = seen_rows(h, h->of[VALUES], shape->value_width, queries);
}

INLINE void add_strips(strip *sums, const strip *more, i64 count) {
    for (i64 r = 0; r < count; r++) EACH(2, sums[r].half[u] += more[r].half[u]);
}

/* sums = a @ panel. A long depth is halved, so that errors grow slowly. */
OUTLINE void multiply_rows(strip *sums, matrix a, i64 rows, const strip *panel, i64 depth, i64 columns) {
    /* Terms that lie pages apart go a run at a time, along a wide band, while the next run comes into cache. */
    const bool is_spread = a.step >= 4096 && a.row == sizeof(number);
    if (depth > (is_spread ? RUN : DEPTH)) {
        const i64 piece = depth > DEPTH ? PIECES(depth, 2 * RUN) * RUN : RUN, band = is_spread ? 3 * BAND : BAND;
        for (i64 first = 0; first < rows; first += band) {
            const i64 count = MIN(band, rows - first);
            strip rest[count];
            for (i64 k = 0; k < depth; k += piece) {
                for (i64 next = k + RUN; piece == RUN && next < MIN(k + 2 * RUN, depth); next++)
                    for (i64 r = 0; r < count; r += 64 / sizeof(number)) __builtin_prefetch(from(a, first + r, next).data, 0, 2);
                multiply_rows(k ? rest : sums + first, from(a, first, k), count, panel + k, MIN(piece, depth - k), columns);
                if (k) add_strips(sums + first, rest, count);
            }
        }
        return;
    }
    for (i64 first = 0, count; first < rows; first += count) {
        const char *row[ROWS];
        count = tile_rows(rows - first);
        UNROLLED for (int r = 0; r < ROWS; r++) row[r] = a.data + MIN(first + r, rows - 1) * a.row;
        multiply(count, columns, sums + first, row, a.step, panel, depth);
    }
}

/* sums[key] = that key's row of `by_key`, times each of `count` rows of `by_query`. */
INLINE void compare(const head *h, strip *sums, matrix by_key, matrix by_query, i64 count, i64 width) {
    load_panel(h->panel, transposed(by_query), width, count);
    multiply_rows(sums, by_key, h->reach, h->panel, width, count);
}

/* Each of `count` rows of z = the rows of `by_key`, times that query's lane of `factors`. */
INLINE void blend(const head *h, matrix z, matrix by_key, const strip *factors, i64 count, i64 width) {
    multiply_rows(h->panel, transposed(by_key), width, factors, h->reach, count);
    store_rows(transposed(z), as_matrix(h->panel), width, count);
}

/* Sets h->reach for `count` queries from `first`, and gives the keys that only some of them see. */
INLINE stretch find_reach(head *h, i64 first, i64 count) {
    const i64 keys = h->shape->keys;
    h->reach = h->seen;
    if (!h->may_stop_short) return (stretch){0, h->is_by_query ? keys : 0};
    stretch mixed = {keys, 0};
    for (i64 i = first; i < first + count; i++) {
        const matrix flags = from(h->of[MASK], i, 0);
        mixed.start = count_alike(flags.data, flags.step, mixed.start, true);
        mixed.end = keys - count_alike(from(flags, 0, keys - 1).data, -flags.step, keys - mixed.end, false);
    }
    for (const stretch *each = h->stretches; each < h->stretches + h->stretch_count; each++) h->reach -= MAX(each->end - MAX(each->start, mixed.end), 0);
    return mixed;
}

/* Adds the mask of `count` queries from `first` to scores[key, query], for the keys in `range`. */
OUTLINE void add_mask(const head *h, matrix scores, i64 first, i64 count, stretch range) {
    const i64 kind = h->shape->mask_kind;
    const matrix mask = from(h->of[MASK], first, 0);
    for (const stretch *each = h->stretches; each < h->stretches + h->stretch_count; each++) {
        for (i64 j = MAX(each->start, range.start); j < MIN(each->end, range.end); j++)
            for (i64 i = 0; i < count; i++) ((number *)from(scores, j - each->start, 0).data)[i] += bias_at(from(mask, i, j).data, kind);
        scores = from(scores, each->end - each->start, 0);
    }
}


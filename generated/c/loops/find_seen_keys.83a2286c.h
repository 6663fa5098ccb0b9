/* From an operand to the workspace, whose rows are whole vectors, and back. */
INLINE void load_rows(matrix z, matrix x, i64 rows, i64 columns) {
    if (!copy_across(z, x, rows, columns)) fetch_rows(z, x, rows, columns);
}

INLINE void store_rows(matrix z, matrix x, i64 rows, i64 columns) {
    if (!copy_across(transposed(z), transposed(x), columns, rows)) put_rows(z, x, rows, columns);
}

INLINE void load_panel(strip *panel, matrix x, i64 rows, i64 columns) {
    for (i64 half = columns / LANES; half < 2; half++)
        for (i64 r = 0; r < rows; r++) panel[r].half[half] = (vector){0};
    load_rows(as_matrix(panel), x, rows, columns);
}

/* Gives each key its row of z: the next of `rows`, or zeros if it is padding. */
OUTLINE void store_by_key(const head *h, matrix z, matrix rows, i64 columns) {
    static const strip zeros;
    for (i64 k = 0, done = 0;; k++) {
        const stretch next = k < h->stretch_count ? h->stretches[k] : (stretch){h->shape->keys};
        if (done < next.start) store_rows(from(z, done, 0), (matrix){(char *)&zeros, 0, sizeof(number)}, next.start - done, columns);
        if (k == h->stretch_count) return;
        store_rows(from(z, next.start, 0), rows, next.end - next.start, columns);
        rows = from(rows, next.end - next.start, 0), done = next.end;
    }
}

INLINE number bias_at(const char *mask, i64 kind) {
    static const number of_flag[] = {HIDDEN, 0};
    return kind == FLAGS ? of_flag[*mask != 0] : *(const number *)mask;
}

/* How many of up to `most` flags in a row have this value. */
INLINE i64 count_alike(const char *flags, i64 step, i64 most, bool value) {
    i64 count = 0;
    for (u64 eight; (step == 1 || step == -1) && count + 8 <= most; count += 8) {
        __builtin_memcpy(&eight, flags + (step > 0 ? count : -count - 7), 8);
        if (eight != value * 0x0101010101010101u) break;
    }
    while (count < most && (flags[count * step] != 0) == value) count++;
    return count;
}

/* Looks from the last query back, since that one sees every key of a causal mask. */
static void find_seen_keys(head *h) {
    const layout *shape = h->shape;
    const matrix mask = h->of[MASK];
    h->stretches = take(h, (shape->keys / 2 + 1) * sizeof(stretch));
    h->biases = take(h, shape->keys * sizeof(number));
    h->is_by_query = shape->queries > 1 && mask.row;
    h->is_biased = h->is_by_query && shape->mask_kind == BIASES;
    h->seen = h->stretch_count = 0;
    const i64 last = h->is_by_query ? shape->queries - 1 : 0;
    if (!shape->queries || !shape->keys) return;
    if (shape->mask_kind == NO_MASK) {
        h->stretches[h->stretch_count++] = (stretch){0, h->seen = shape->keys};
        return;
    }
    for (i64 j = 0; j < shape->keys; j++) {
        const i64 start = j;
        if (shape->mask_kind == FLAGS) j += count_alike(from(mask, last, j).data, mask.step, shape->keys - j, true);
        for (; j < shape->keys; j++) {
            number bias = HIDDEN;
            for (i64 i = last; i >= 0 && bias == HIDDEN; i--) bias = bias_at(from(mask, i, j).data, shape->mask_kind);
            if (bias == HIDDEN) break;
            h->biases[h->seen + j - start] = h->is_by_query ? 0 : bias;
            h->is_biased |= bias != 0;
        }
        if (j > start) h->stretches[h->stretch_count++] = (stretch){start, j}, h->seen += j - start;
    }
}


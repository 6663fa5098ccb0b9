/* As `sum_terms`. Spare rows of a tile repeat the last. */
OUTLINE void sum_dots(const block *task, i64 rows, strip *sums, const i64 *starts, i64 count) {
    _Static_assert(ROWS % NARROW_ROWS == 0, "whole tiles fit in `sums`");
    const layout *given = task->job->given;
    const bool is_dense = given->axes[given->order[AXES - 1]].a_tap == sizeof(number);
    UNROLLED for (int r = 0; r < ROWS; r++) EACH(2, sums[r].half[u] = (vector){0});
    for (i64 top = 0; count && top < rows; top += NARROW_ROWS) {
        const char *row[NARROW_ROWS];
        UNROLLED for (int r = 0; r < NARROW_ROWS; r++) row[r] = task->job->data[A] + starts[MIN(top + r, rows - 1)];
        switch (task->columns) {
        case 1: is_dense ? dot_tile(1, 1, task, sums + top, row, count) : dot_tile(1, 2, task, sums + top, row, count); break;
        case 2: is_dense ? dot_tile(2, 1, task, sums + top, row, count) : dot_tile(2, 2, task, sums + top, row, count); break;
        case 3: is_dense ? dot_tile(3, 1, task, sums + top, row, count) : dot_tile(3, 2, task, sums + top, row, count); break;
        case 4: is_dense ? dot_tile(4, 1, task, sums + top, row, count) : dot_tile(4, 2, task, sums + top, row, count); break;
        }
    }
}

/* Packs in b's own order, so that it is read in long stretches. Sets the bytes between taps. */
static void pack_slab(const layout *given, const box *slab, const char *b, i64 columns, char *to, i64 pitch, i64 *apart) {
    const i64 unit = given->is_narrow ? sizeof(number) : sizeof(strip);
    i64 size[AXES], at[AXES] = {0}, length = 1, step = 0, bytes = unit;
    bool is_merging = true;
    for (int k = AXES - 1; k >= 0; k--) {
        const i64 which = given->order[k], stride = given->axes[which].b;
        size[k] = slab->size[which], apart[which] = bytes, bytes *= size[k];
        b += slab->start[which] * stride;
        if (length == 1) step = stride;
        if ((is_merging &= size[k] == 1 || stride == length * step)) length *= size[k], size[k] = 1;
    }
    do {
        const char *from = b;
        for (int k = 0; k < AXES; k++) from += at[k] * given->axes[given->order[k]].b;
        if (given->is_narrow) pack_columns(given, to, pitch, from, length, step);
        else pack_panels((strip *)to, pitch, from, length, step, columns, given->b_column);
        to += length * unit;
    } while (advance(at, size));
}

/* Follows `count` terms with copies of them, each a step on from the last. Returns how many there are then. */
INLINE i64 repeat_terms(term *terms, i64 count, i64 times, term step) {
    /* Doubling makes the inner loop long, even from one term. */
    for (i64 done = count; done < count * times; done *= 2, step.a *= 2, step.b *= 2) {
        const i64 more = MIN(done, count * times - done);
        _Pragma("GCC unroll 4") for (i64 t = 0; t < more; t++) terms[done + t] = (term){terms[t].a + step.a, terms[t].b + step.b};
    }
    return count * times;
}

/* Lists the taps that are in both the spans and the slab, in the order of packing. Returns their number. */
static i64 list_terms(block *task, const span *const *spans, const box *slab, const i64 *apart) {
    const layout *given = task->job->given;
    term *terms = task->terms;
    i64 taps[AXES], count = 1;
    terms[0] = (term){0, 0};
    for (int k = 0; k < AXES; k++) {
        const axis *along = given->axes + k;
        span part = *spans[k];
        const i64 skipped = clip(&part.tap, &part.taps, along->tap_step, slab->start[k], slab->start[k] + slab->size[k]);
        if (!(taps[k] = part.taps)) return 0;
        terms[0].a += part.a + skipped * along->a_tap;
        terms[0].b += (part.tap - slab->start[k]) * apart[k];
    }
    for (int k = AXES - 1 - given->is_narrow; k >= 0; k--) {
        const i64 which = given->order[k];
        count = repeat_terms(terms, count, taps[which], (term){given->axes[which].a_tap, given->axes[which].tap_step * apart[which]});
    }
    if (!given->is_narrow) return count;
    /* The vectors' axis comes outermost, so that the partial ones are together. */
    const i64 which = given->order[AXES - 1];
    task->used = taps[which] % LANES, task->partial_terms = task->used ? count : 0;
    return repeat_terms(terms, count, PIECES(taps[which], LANES), (term){LANES * given->axes[which].a_tap, sizeof(vector)});
}


/* Packs in b's own order, so that it is read in long stretches. Sets the bytes between taps. */
static void pack_slab(const layout *given, const box *slab, const char *b, i64 columns, char *to, i64 pitch, i64 *apart) {
    const i64 unit = term_bytes(given);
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
        if (given->is_narrow) pack_groups(given, (vector *)to, from, length, step);
        else pack_panels((strip *)to, pitch, from, length, step, columns, given->b_column);
        to += length * unit;
    } while (advance(at, size));
}

/* Lists the taps that are in both the spans and the slab, in the order of packing. Returns their number. */
static i64 list_terms(const layout *given, const span *const *spans, const box *slab, const i64 *apart, term *terms) {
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
    for (int k = AXES - 1; k >= 0; k--) {
        const i64 which = given->order[k];
        const term step = {given->axes[which].a_tap, given->axes[which].tap_step * apart[which]};
        term shift = step;
        for (i64 copy = 1; copy < taps[which]; copy++, shift.a += step.a, shift.b += step.b)
            for (i64 t = 0; t < count; t++) terms[copy * count + t] = (term){terms[t].a + shift.a, terms[t].b + shift.b};
        count *= taps[which];
    }
    return count;
}


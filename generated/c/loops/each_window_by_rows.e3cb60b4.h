/* Targets with the same taps, in `lines` of `width`, a vector at a time. A line's last vector overlaps the one before. */
INLINE void each_window_alike(places at, int spacing, const kernel_tap *taps, int64_t count, int64_t lines, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = lines * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    at.spacing = spacing;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 1, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 1, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[4];
        if (__builtin_expect(count > 0 && count <= LONGEST_RUN, 1)) each_window_run4(state, at, taps, count, from, to);
        else {
            /* Copies, so that the usual path keeps the originals in registers. */
            const places kept = at;
            each_window_state whole[4];
            LET(4, int64_t, kept_from, from[u]);
            LET(4, int64_t, kept_to, to[u]);
            each_window_halves4(whole, &kept, taps, count, kept_from, kept_to);
            EACH(4, state[u] = whole[u]);
        }
        EACH(4, each_window_write(at, state[u], to[u]));
    }
    for (; left >= 1; left -= 1) {
        int64_t from[1], to[1];
        EACH(1,
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 1, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 1, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
        each_window_state state[1];
        if (__builtin_expect(count > 0 && count <= LONGEST_RUN, 1)) each_window_run1(state, at, taps, count, from, to);
        else {
            /* Copies, so that the usual path keeps the originals in registers. */
            const places kept = at;
            each_window_state whole[1];
            LET(1, int64_t, kept_from, from[u]);
            LET(1, int64_t, kept_to, to[u]);
            each_window_halves1(whole, &kept, taps, count, kept_from, kept_to);
            EACH(1, state[u] = whole[u]);
        }
        EACH(1, each_window_write(at, state[u], to[u]));
    }
}

INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting) {
    places at = {.length = length, .setting = setting};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 1;
    return at;
}

OUTLINE void each_window(const sweep s[3], const span box[3], int64_t width, int64_t length, f64 setting, char *const *pieces, kernel_tap *taps) {
    const int along = axis_of_runs(s, box, width), outer = !along, middle = along == 2 ? 1 : 2;
    const int64_t end = box[along].end, period = s[along].period;
    int64_t from_step = s[along].advance * width, to_step = period * width, place[3];
    for (int k = along + 1; k < 3; k++) from_step *= s[k].sources, to_step *= s[k].targets;
    for (place[outer] = box[outer].first; place[outer] < box[outer].end; place[outer]++)
        for (place[middle] = box[middle].first; place[middle] < box[middle].end; place[middle]++)
            for (int64_t phase = box[along].first; phase < MIN(box[along].first + period, end); phase++)
                for (int64_t first = phase, run; first < end; first += run * period) {
                    place[along] = first, run = s[along].reaches[first].run;
                    const reach a = s[0].reaches[place[0]], b = s[1].reaches[place[1]], c = s[2].reaches[place[2]];
                    const int64_t count = a.count * b.count * c.count, target = (place[0] * s[1].targets + place[1]) * s[2].targets + place[2];
                    const places at = each_window_places(pieces, target * width, length ? length : count, setting);
                    list_taps(taps, s, a, b, c, width * 1);
                    if (width == LANES) each_window_alike(at, 1, taps, count, run, LANES, from_step, to_step);
                    else each_window_alike(at, 1, taps, count, run, width, from_step, to_step);
                }
}

/* One plane, in rectangles with the same taps. A narrow one goes a column at a time. */
OUTLINE void each_window_by_rows(const sweep s[3], int64_t length, f64 setting, char *const *pieces, kernel_tap *taps) {
    const int64_t from_step = s[0].advance * s[1].sources * s[2].sources, to_step = s[1].targets * s[2].targets;
    for (int64_t row = 0; row < s[0].targets; row += s[0].reaches[row].run)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t column = 0, width; column < s[2].targets; column += width) {
                const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                const int64_t count = a.count * b.count * c.count;
                const places at = each_window_places(pieces, row * to_step + middle * s[2].targets + column, length ? length : count, setting);
                list_taps(taps, s, a, b, c, 1);
                width = c.run < LANES ? 1 : c.run;
                if (width == 1) each_window_alike(at, 0, taps, count, a.run, LANES, from_step, to_step);
                else if (s[2].advance == 1) each_window_alike(at, 1, taps, count, a.run, width, from_step, to_step);
                else each_window_alike(at, 2, taps, count, a.run, width, from_step, to_step);
            }
}


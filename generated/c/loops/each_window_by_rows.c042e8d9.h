/* As `alike`, for 3 x 3 taps and windows that lie `spacing` taps apart. One vector goes along the
 * run, or down the rows, and keeps the terms that its next windows share. */
INLINE void each_window_walk(places at, const int spacing, const bool is_down, const kernel_tap *taps, int64_t lines, int64_t width, int64_t to_step) {
    const int64_t apart = taps[is_down ? 3 : 1].offset - taps[0].offset;
    const kernel_tap across[3] = {taps[0], taps[spacing == 2 ? 0 : is_down ? 1 : 3], taps[is_down ? 2 : 6]};
    const int64_t ahead = is_down ? across[0].offset + lines * spacing * apart : 2 * across[2].offset - across[1].offset;
    at.spacing = spacing;
    places each[3] = {at, at, at};
    each[1].odd = each[2].back = 1;
    for (int64_t next = 0; next < width; next += LANES) {
        int64_t to = MIN(next, width - LANES), from = to * spacing * 4;
        each_window_state terms[3][3];
        EACH_OF_THREE(j) if (j >= spacing) {
            EACH_OF_THREE(i) terms[j][i] = each_window_read(each[i], across[i], from, 0);
            from += apart;
        }
        for (int64_t left = lines; left; left--, to += to_step) {
            if (at.fetches) { /* The next row or band, which hardware would not foresee from such steps. */
                __builtin_prefetch((void *)((uintptr_t)at.array[0] + from + ahead), 0, 2);
                __builtin_prefetch((void *)((uintptr_t)at.array[1] + (to + lines * to_step) * 4), 0, 2);
            }
            EACH_OF_THREE(j) {
                EACH_OF_THREE(i) terms[j][i] = j + spacing < 3 ? terms[j + spacing][i] : each_window_read(each[i], across[i], from, 0);
                if (j + spacing >= 3) from += apart;
            }
            each_window_state state = terms[0][0];
            EACH_OF_THREE(i) EACH_OF_THREE(j) if (i || j) state = each_window_append(state, is_down ? terms[i][j] : terms[j][i]);
            each_window_write(at, state, to);
        }
    }
}

INLINE places each_window_places(char *const *pieces, int64_t target, int64_t length, f64 setting, bool fetches) {
    places at = {.length = length, .setting = setting, .fetches = fetches};
    at.array[0] = pieces[0];
    at.array[1] = pieces[1] + target * 4;
    return at;
}

OUTLINE void each_window(const sweep s[3], const span box[3], int64_t width, int64_t length, f64 setting, char *const *pieces, kernel_tap *taps, bool fetches) {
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
                    const places at = each_window_places(pieces, target * width, length ? length : count, setting, fetches);
                    list_taps(taps, s, a, b, c, width * 4);
                    if (is_walked(count, c, run, from_step) && taps[1].offset - taps[0].offset == from_step * 4) each_window_walk(at, 1, false, taps, run, width, to_step);
                    else
                    if (width == LANES) each_window_alike(at, 1, taps, count, run, LANES, from_step, to_step);
                    else each_window_alike(at, 1, taps, count, run, width, from_step, to_step);
                }
}

/* One plane, in rectangles with the same taps. A narrow one goes a column at a time. */
OUTLINE void each_window_by_rows(const sweep s[3], int64_t length, f64 setting, char *const *pieces, kernel_tap *taps, bool fetches) {
    const int64_t from_step = s[0].advance * s[1].sources * s[2].sources, to_step = s[1].targets * s[2].targets;
    for (int64_t row = 0; row < s[0].targets; row += s[0].reaches[row].run)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t column = 0, width; column < s[2].targets; column += width) {
                const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                const int64_t count = a.count * b.count * c.count;
                const places at = each_window_places(pieces, row * to_step + middle * s[2].targets + column, length ? length : count, setting, fetches);
                list_taps(taps, s, a, b, c, 4);
                width = c.run < LANES ? 1 : c.run;
                if (width == 1) each_window_alike(at, 0, taps, count, a.run, LANES, from_step, to_step);
                /* At stride 1 an uncached image is quicker read in order. */
                else if (is_walked(count, c, a.run, from_step) && a.count == 3 && s[0].source_step * s[2].source_step == 1 && s[0].advance == s[2].advance && (s[2].advance > 1 || !fetches))
                    s[2].advance == 1 ? each_window_walk(at, 1, true, taps, a.run, width, to_step) : each_window_walk(at, 2, true, taps, a.run, width, to_step);
                else if (s[2].advance == 1) each_window_alike(at, 1, taps, count, a.run, width, from_step, to_step);
                else each_window_alike(at, 2, taps, count, a.run, width, from_step, to_step);
            }
}


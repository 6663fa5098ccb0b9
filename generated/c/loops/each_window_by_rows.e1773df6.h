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
                else if (s[2].advance == 1) each_window_alike(at, 1, taps, count, a.run, width, from_step, to_step);
                else each_window_alike(at, 2, taps, count, a.run, width, from_step, to_step);
            }
}


/* Targets with the same taps, a vector at a time. A pixel's last vector overlaps the one before. */
INLINE void each_window_alike(places at, const kernel_tap *taps, int64_t count, int64_t pixels, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = pixels * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane) * 1, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 1, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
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
             if (plane + LANES < width) from[u] = (next_from + plane) * 1, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + width - LANES) * 1, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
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

__attribute__((noinline)) static void each_window(const sweep s[3], span rows, int64_t width, int64_t length, f64 setting, const piece *pieces, kernel_tap *taps) {
    const int64_t columns = s[2].targets, period = s[2].period;
    for (int64_t row = rows.first; row < rows.end; row++)
        for (int64_t middle = 0; middle < s[1].targets; middle++)
            for (int64_t phase = 0; phase < MIN(period, columns); phase++)
                for (int64_t column = phase; column < columns; column += s[2].reaches[column].run * period) {
                    const reach a = s[0].reaches[row], b = s[1].reaches[middle], c = s[2].reaches[column];
                    const int64_t count = a.count * b.count * c.count, target = ((row * s[1].targets + middle) * columns + column) * width;
                    places at = {.length = length ? length : count, .setting = setting};
                    at.array[0] = pieces[0].data;
                    at.array[1] = pieces[1].data + (target - pieces[1].origin) * 1;
                    list_taps(taps, s, a, b, c, width * 1, pieces[0].origin * 1);
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}


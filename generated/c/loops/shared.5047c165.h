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
                    at.array[1] = pieces[1].data + (target - pieces[1].origin) * 4;
                    at.array[2] = pieces[2].data + (target - pieces[2].origin) * 4;
                    list_taps(taps, s, a, b, c, width * 4, pieces[0].origin * 4);
                    if (width == LANES) each_window_alike(at, taps, count, c.run, LANES, s[2].advance * LANES, period * LANES);
                    else each_window_alike(at, taps, count, c.run, width, s[2].advance * width, period * width);
                }
}


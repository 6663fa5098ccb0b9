OUTLINE void each_cell(const sweep s[3], const span box[3], int64_t width, int64_t length, f64 setting, char *const *pieces, kernel_tap *taps, bool fetches) {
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
                    const places at = each_cell_places(pieces, target * width, length ? length : count, setting, fetches);
                    list_taps(taps, s, a, b, c, width * 4);
                    if (width == LANES) each_cell_alike(at, 1, taps, count, run, LANES, from_step, to_step);
                    else each_cell_alike(at, 1, taps, count, run, width, from_step, to_step);
                }
}


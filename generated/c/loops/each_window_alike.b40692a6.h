/* Targets with the same taps, in `lines` of `width`, a vector at a time. A line's last vector overlaps the one before. */
INLINE void each_window_alike(places at, int spacing, const kernel_tap *taps, int64_t count, int64_t lines, int64_t width, int64_t from_step, int64_t to_step) {
    int64_t left = lines * ((uint64_t)(width + LANES - 1) / LANES), next_from = 0, next_to = 0, plane = 0;
    at.spacing = spacing;
    for (; left >= 4; left -= 4) {
        int64_t from[4], to[4];
        EACH(4,
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 4, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 4, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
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
             if (plane + LANES < width) from[u] = (next_from + plane * spacing) * 4, to[u] = next_to + plane, plane += LANES;
             else from[u] = (next_from + (width - LANES) * spacing) * 4, to[u] = next_to + width - LANES, plane = 0, next_from += from_step, next_to += to_step);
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


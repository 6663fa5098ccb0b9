static void each_window_halves4(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[4];
    if (count > LONGEST_RUN) {
        each_window_state later[4];
        each_window_halves4(result, at, taps, count / 2, from, to);
        each_window_halves4(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(4, state[u] = each_window_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_window_run4(state, dense, taps, count, from, to);
    } else EACH(4, state[u] = (each_window_state){splat_f32(0.0f)});
    EACH(4, result[u] = state[u]);
}


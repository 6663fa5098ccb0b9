static void each_window_halves1(each_window_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_window_state state[1];
    if (count > LONGEST_RUN) {
        each_window_state later[1];
        each_window_halves1(result, at, taps, count / 2, from, to);
        each_window_halves1(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(1, state[u] = each_window_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_window_run1(state, dense, taps, count, from, to);
    } else EACH(1, state[u] = (each_window_state){splat_f32(0.0f), splat_f32(-__builtin_inf())});
    EACH(1, result[u] = state[u]);
}


INLINE void each_window_run1(each_window_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    if (at.spacing == 2) {
        places single = at, odd = at;
        single.back = odd.odd = 1;
        int64_t t = 0;
        if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(1, state[u] = each_window_append((each_window_read(at, taps[t], from[u], to[u])), each_window_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(1, state[u] = (each_window_read(single, taps[t], from[u], to[u])));
            t++;
        }
        while (t < count)
            if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(1, state[u] = each_window_append(each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])), each_window_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(1, state[u] = each_window_append(state[u], each_window_read(single, taps[t], from[u], to[u])));
            t++;
        }
        return;
    }
    EACH(1, state[u] = each_window_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(1, state[u] = each_window_append(state[u], each_window_read(at, taps[t], from[u], to[u])));
}


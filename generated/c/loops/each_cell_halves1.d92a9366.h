INLINE each_cell_state each_cell_append(each_cell_state a, each_cell_state b) {
    each_cell_state both;
    each_cell_fold(&a.s0, &b.s0, &both.s0);
    return both;
}

INLINE void each_cell_run4(each_cell_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    if (at.spacing == 2) {
        places single = at, odd = at;
        single.back = odd.odd = 1;
        int64_t t = 0;
        if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(4, state[u] = each_cell_append((each_cell_read(at, taps[t], from[u], to[u])), each_cell_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(4, state[u] = (each_cell_read(single, taps[t], from[u], to[u])));
            t++;
        }
        while (t < count)
            if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(4, state[u] = each_cell_append(each_cell_append(state[u], each_cell_read(at, taps[t], from[u], to[u])), each_cell_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(4, state[u] = each_cell_append(state[u], each_cell_read(single, taps[t], from[u], to[u])));
            t++;
        }
        return;
    }
    EACH(4, state[u] = each_cell_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(4, state[u] = each_cell_append(state[u], each_cell_read(at, taps[t], from[u], to[u])));
}

static void each_cell_halves4(each_cell_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_cell_state state[4];
    if (count > LONGEST_RUN) {
        each_cell_state later[4];
        each_cell_halves4(result, at, taps, count / 2, from, to);
        each_cell_halves4(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(4, state[u] = each_cell_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_cell_run4(state, dense, taps, count, from, to);
    } else EACH(4, state[u] = (each_cell_state){splat_f32(0.0f)});
    EACH(4, result[u] = state[u]);
}

INLINE void each_cell_run1(each_cell_state *state, places at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    if (at.spacing == 2) {
        places single = at, odd = at;
        single.back = odd.odd = 1;
        int64_t t = 0;
        if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(1, state[u] = each_cell_append((each_cell_read(at, taps[t], from[u], to[u])), each_cell_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(1, state[u] = (each_cell_read(single, taps[t], from[u], to[u])));
            t++;
        }
        while (t < count)
            if (t + 1 < count && taps[t + 1].offset == taps[t].offset + sizeof(element)) {
            const kernel_tap next = {taps[t].offset, taps[t + 1].position};
            EACH(1, state[u] = each_cell_append(each_cell_append(state[u], each_cell_read(at, taps[t], from[u], to[u])), each_cell_read(odd, next, from[u], to[u])));
            t += 2;
        } else {
            EACH(1, state[u] = each_cell_append(state[u], each_cell_read(single, taps[t], from[u], to[u])));
            t++;
        }
        return;
    }
    EACH(1, state[u] = each_cell_read(at, taps[0], from[u], to[u]));
#pragma GCC unroll 2
    for (int64_t t = 1; t < count; t++) EACH(1, state[u] = each_cell_append(state[u], each_cell_read(at, taps[t], from[u], to[u])));
}

static void each_cell_halves1(each_cell_state *result, const places *at, const kernel_tap *taps, int64_t count, const int64_t *from, const int64_t *to) {
    each_cell_state state[1];
    if (count > LONGEST_RUN) {
        each_cell_state later[1];
        each_cell_halves1(result, at, taps, count / 2, from, to);
        each_cell_halves1(later, at, taps + count / 2, count - count / 2, from, to);
        EACH(1, state[u] = each_cell_append(result[u], later[u]));
    } else if (count) {
        places dense = *at;
        dense.spacing = 1; /* No long window goes by rows. */
        each_cell_run1(state, dense, taps, count, from, to);
    } else EACH(1, state[u] = (each_cell_state){splat_f32(0.0f)});
    EACH(1, result[u] = state[u]);
}


/* One new row of n elements, from rows that lie `step` bytes apart. */
OUTLINE void down_from_f32(char *row, const char *first, int64_t step, int64_t n, const number *weights, int64_t count, bool streams) {
    if (n >= GROUP) {
        LET(4, const char *, from, first + u * LANES * 4);
        LET(4, char *, to, row + u * LANES * 4);
        int64_t i = 0;
        if (streams) {
            /* Only whole cache lines are streamed, and nothing else touches those. */
            char edge[GROUP * 4];
            const int64_t head = to_alignment(row, 4, GROUP);
            for (i = head; i + GROUP <= n; i += GROUP) WEIGH(whole, f32, stream_f32, to, i * 4, from, i * 4, step, weights, count);
            if (head) down_from_f32(edge, first, step, GROUP, weights, count, false);
            __builtin_memcpy(row, edge, head * 4);
            if (i < n) down_from_f32(edge, first + (n - GROUP) * 4, step, GROUP, weights, count, false);
            __builtin_memcpy(row + i * 4, edge + (GROUP - (n - i)) * 4, (n - i) * 4);
            return;
        }
        for (; i < n; i += GROUP) {
            const int64_t at = MIN(i, n - GROUP);
            WEIGH(whole, f32, store_f32, to, at * 4, from, at * 4, step, weights, count);
        }
        return;
    }
    if (n >= LANES) {
        LET(4, const char *, from, first + MIN(u * LANES, n - LANES) * 4);
        LET(4, char *, to, row + MIN(u * LANES, n - LANES) * 4);
        WEIGH(whole, f32, store_f32, to, 0, from, 0, step, weights, count);
        return;
    }
    for (int64_t i = 0; i < n; i += 4) {
        LET(4, const char *, from, first + MIN(i + u, n - 1) * 4);
        LET(4, char *, to, row + MIN(i + u, n - 1) * 4);
        WEIGH(one, f32, write_one_f32, to, 0, from, 0, step, weights, count);
    }
}

/* New columns `first` to `end` of four rows, whose old ones are there from `origin` to `limit`. */
OUTLINE void across_from_f32(char *const new_rows[4], const char *const rows[4], filter along, int64_t channels, int64_t first, int64_t end, int64_t origin, int64_t limit) {
    LET(4, const char *, from, rows[u]);
    LET(4, char *, to, new_rows[u]);
    const int64_t step = channels * 4;
    int64_t j = first;
#define EACH_COLUMN(stop_at, ...) \
    for (; j < stop_at; j++) { \
        const int64_t at = (along.spans[j].start - origin) * step, count = along.spans[j].stop - along.spans[j].start, place = (j - first) * channels; \
        const number *weights = along.weights + j * along.taps; \
        __VA_ARGS__; \
    }
#define EACH_CHANNEL(width, lanes) \
    for (int64_t next = 0; next < channels; next += lanes) { \
        const int64_t c = MIN(next, channels - lanes); \
        WEIGH(width, f32, write_##width##_f32, to, (place + c) * 4, from, at + c * 4, step, weights, count); \
    }
    if (channels >= LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(whole, LANES))
    } else if (channels > FEW_LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(few, FEW_LANES))
    } else if (channels == 1) {
        EACH_COLUMN(end, WEIGH(one, f32, write_one_f32, to, place * 4, from, at, step, weights, count))
    } else {
        /* Lanes beyond a pixel's channels spill into the next pixel, so that must be there. */
        const int64_t spill = (FEW_LANES - 1) / channels;
        int64_t safe = end - spill;
        while (safe > first && along.spans[safe - 1].stop + spill > limit) safe--;
        EACH_COLUMN(safe, WEIGH(few, f32, write_few_f32, to, place * 4, from, at, step, weights, count))
        EACH_COLUMN(end, EACH_CHANNEL(one, 1))
    }
#undef EACH_COLUMN
#undef EACH_CHANNEL
}


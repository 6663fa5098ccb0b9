INLINE void walk(const int lines, const int taps, const bool is_lone, slab *s, const series *each, const element *source, element *result, const element *weights, vector start) {
    const int64_t next_line = each->across.source, line_apart = each->tiles.target;
    const target_axis pixels = each->pixels;
    const bool streams = s->streams, fetches = s->next_sources.step;
    vector w[SHARED][SHARED], sums[WALKED_LINES][SHARED], x;
    EACH_OF(j, SHARED) EACH_OF(i, taps) w[j][i] = *(const vector *)(weights + j * each->along.weight + i * each->across.weight);
    EACH_OF(l, lines) EACH_OF(j, SHARED) sums[l][j] = start;
#define TAKE_SOURCES(under_way)                                                                        \
    EACH_OF(q, lines + taps - 1) {                                                                     \
        x = is_lone ? load_one_f32(source + q * next_line) : load_f32(source + q * next_line);         \
        HOLD(x);                                                                                       \
        EACH_OF(l, lines) EACH_OF(j, under_way) if (q >= l && q - l < taps) step(&sums[l][j], &x, &w[j][q - l], &sums[l][j]); \
    }                                                                                                  \
    STEP(source, pixels.source)
#define MOVE_ON EACH_OF(l, lines) sums[l][2] = sums[l][1], sums[l][1] = sums[l][0], sums[l][0] = start
    TAKE_SOURCES(1);
    MOVE_ON;
    TAKE_SOURCES(2);
    MOVE_ON;
    for (int64_t left = pixels.count; left; left--, STEP(result, pixels.target)) {
        TAKE_SOURCES(SHARED);
        EACH_OF(l, lines) {
            if (is_lone) store_one_f32(result + l * line_apart, sums[l][2]);
            else if (streams) stream_f32(result + l * line_apart, sums[l][2]);
            else store_f32(result + l * line_apart, sums[l][2]);
        }
        MOVE_ON;
        if (fetches && left % (2 * PIXELS / lines) == 0) fetch(&s->next_sources), fetch(&s->next_targets);
    }
}


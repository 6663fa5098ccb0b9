/* Runs a statement for each tap and vector `u`, with the tap's `weight` and the pixels' sources `x`. */
#define IN_GROUPS(taps, ...)                                                                           \
    for (; left >= taps; left -= taps) {                                                               \
        const element *line = source;                                                                  \
        element *tap = first;                                                                          \
        int64_t lines = across.count;                                                                  \
        do EACH(2,                                                                                     \
            vector sources[PIXELS + SHARED];                                                           \
            const element *from = line;                                                                \
            element *weights = tap;                                                                    \
            UNROLLED for (int j = 0; j < taps; j++) {                                                  \
                UNROLLED for (int q = j ? j + pixels - 1 : 0; q < j + pixels; q++) {                   \
                    if (q) STEP(from, apart);                                                          \
                    sources[q] = load_f32(from + u * LANES);                                           \
                    if (taps > 1) HOLD(sources[q]);                                                    \
                }                                                                                      \
                if (j) STEP(weights, along.weight);                                                    \
                vector *const x = sources + j, *const weight = (vector *)weights + u;                  \
                __VA_ARGS__;                                                                           \
            });                                                                                        \
        while (STEP(line, across.source), STEP(tap, across.weight), --lines);                          \
        STEP(source, taps * along.source), STEP(first, taps * along.weight);                           \
    }
#define EACH_TAP(...)                                                                                  \
    int64_t left = along.count;                                                                        \
    if (pixels > 1 && along.source == apart) IN_GROUPS(SHARED, __VA_ARGS__)                            \
    IN_GROUPS(1, __VA_ARGS__)


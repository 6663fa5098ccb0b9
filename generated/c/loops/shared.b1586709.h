/* The statement, for each `i` from `low` up to `high` in turn, with `spot` as `where`. Four spots are found
   before any is used: a processor may hold each read back until it knows where the earlier writes go. */
#define IN_FOURS(low, high, where, ...)                                                 \
    do {                                                                                \
        int64_t four = (low), spots[4];                                                 \
        const int64_t last_four = (high) - 4;                                           \
        for (; four <= last_four; four += 4) {                                          \
            EACH(4, const int64_t i = four + u; spots[u] = (where));                    \
            EACH(4, const int64_t i = four + u, spot = spots[u]; (void)i; __VA_ARGS__); \
        }                                                                               \
        for (int64_t i = four; i < last_four + 4; i++) {                                \
            const int64_t spot = (where);                                               \
            __VA_ARGS__;                                                                \
        }                                                                               \
    } while (0)


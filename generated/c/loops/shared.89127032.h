/* Writes four sums, each to `to[u] + place`. */
#define WEIGH(width, source, write, to, place, from, at, step, weights, count) do {           \
        width sums[4], far[4];                                                                 \
        if (count == 2) run_##width##_##source(sums, from, at, step, weights, 2);              \
        else if (count <= RUN) run_##width##_##source(sums, from, at, step, weights, count);   \
        else {                                                                                 \
            pairwise_##width##_##source(far, (const char *[]){from[0], from[1], from[2], from[3]}, at, step, weights, count); \
            EACH(4, sums[u] = far[u]);                                                         \
        }                                                                                      \
        EACH(4, write(to[u] + (place), sums[u]));                                              \
    } while (0)


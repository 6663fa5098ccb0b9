/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_whole_f32(whole sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_whole_f32(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_whole(sums[u], weights[k], read_whole_f32(from[u] + at)));
    }
}

OUTLINE void pairwise_whole_f32(whole sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    whole early[4], late[4] = {0};
    if (count <= RUN) {
        run_whole_f32(early, from, at, step, weights, count);
    } else {
        pairwise_whole_f32(early, from, at, step, weights, count / 2);
        pairwise_whole_f32(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}

/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_few_f32(few sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_few_f32(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_few(sums[u], weights[k], read_few_f32(from[u] + at)));
    }
}

OUTLINE void pairwise_few_f32(few sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    few early[4], late[4] = {0};
    if (count <= RUN) {
        run_few_f32(early, from, at, step, weights, count);
    } else {
        pairwise_few_f32(early, from, at, step, weights, count / 2);
        pairwise_few_f32(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}

/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_one_f32(one sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_one_f32(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_one(sums[u], weights[k], read_one_f32(from[u] + at)));
    }
}

OUTLINE void pairwise_one_f32(one sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    one early[4], late[4] = {0};
    if (count <= RUN) {
        run_one_f32(early, from, at, step, weights, count);
    } else {
        pairwise_one_f32(early, from, at, step, weights, count / 2);
        pairwise_one_f32(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}


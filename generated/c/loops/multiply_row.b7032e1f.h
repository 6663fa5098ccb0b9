/* A lone row waits only for memory, which is quickest when few streams are read at once. */
INLINE void multiply_row(i64 panels, strip *sums, const char *a, i64 a_step, const char *b, i64 b_step, i64 depth) {
    strip run[16384 / sizeof(strip)];
    for (i64 p = 0; p < panels; p++) EACH(2, sums[p].half[u] = run[p].half[u] = (vector){0});
    for (i64 k = 0; k < depth;) {
        const i64 end = MIN(k + RUN, depth);
        for (; k + 8 <= end; k += 8) sweep(8, run, panels, a + k * a_step, a_step, b + k * b_step, b_step);
        for (; k < end; k++) sweep(1, run, panels, a + k * a_step, a_step, b + k * b_step, b_step);
        for (i64 p = 0; p < panels; p++) EACH(2, sums[p].half[u] += run[p].half[u], run[p].half[u] = (vector){0});
    }
}


INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_f64(row[r] + at), y = b[p * pitch].half[u];
        run[r + p].half[u] = fma_f64(x, y, run[r + p].half[u]);
    }
}

/* Either the rows or the panels number one. */
INLINE void multiply_tile(const form tile, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 pitch, i64 depth) {
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = a[r];
    /* The first run is added to zeros, so no sum is -0, whatever the tile's shape. */
    static const strip zeros[ROWS];
    const strip *before = zeros;
    i64 at = 0, done = 0;
    /* Ending a run costs a full tile a twentieth of its time, so here nothing else comes between runs. */
    if (tile.rows * tile.halves == 2 * ROWS)
        for (; done + RUN <= depth; done += RUN, before = sums) {
            strip run[ROWS];
            EACH_SUM(tile) run[r].half[u] = load_one_f64(row[r] + at) * b->half[u];
            _Pragma("GCC unroll 32") for (int k = 1; k < RUN; k++) {
                at += a_step;
                __asm__("" : "+r"(at));
                add_term(tile, run, row, at, b + k, 0);
            }
            at += a_step, b += RUN;
            EACH_SUM(tile) {
                sums[r].half[u] = before[r].half[u] + run[r].half[u];
                __asm__("" ::: "memory");
            }
        }
    /* Half a panel takes two runs side by side, or each multiplication would wait for the last. */
    if (tile.panels * tile.halves == 1)
        for (; done + 2 * RUN <= depth; done += 2 * RUN, before = sums, at += RUN * a_step, b += RUN) {
            strip run[ROWS], next[ROWS];
            EACH_SUM(tile) run[r].half[0] = next[r].half[0] = (vector){0};
            _Pragma("GCC unroll 1") for (int k = 0; k < RUN; k++, at += a_step, b++) {
                i64 later = at + RUN * a_step;
                __asm__("" : "+r"(later));
                add_term(tile, run, row, at, b, 0), add_term(tile, next, row, later, b + RUN, 0);
            }
            EACH_SUM(tile) sums[r].half[0] = before[r].half[0] + run[r].half[0] + next[r].half[0];
        }
    for (; done < depth; done += RUN, before = sums) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        _Pragma("GCC unroll 1") for (i64 left = MIN(RUN, depth - done); left; left--, at += a_step) add_term(tile, run, row, at, b++, pitch);
        EACH_SUM(tile) sums[r + p].half[u] = before[r + p].half[u] + run[r + p].half[u];
        /* Keeps the compiler from holding `sums` in registers that the next run needs. */
        __asm__("" ::: "memory");
    }
}


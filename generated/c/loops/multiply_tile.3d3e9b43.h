/* Either the rows or the panels number one. */
INLINE void multiply_tile(const form tile, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 pitch, i64 depth) {
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = a[r];
    /* The first run is added to zeros, so no sum is -0, whatever the tile's shape. */
    static const strip zeros[ROWS];
    const strip *before = zeros;
    i64 at = 0, done = 0;
    for (; done < depth; done += RUN, before = sums) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        _Pragma("GCC unroll 1") for (i64 left = MIN(RUN, depth - done); left; left--, at += a_step) add_term(tile, run, row, at, b++, pitch);
        EACH_SUM(tile) sums[r + p].half[u] = before[r + p].half[u] + run[r + p].half[u];
        /* Keeps the compiler from holding `sums` in registers that the next run needs. */
        __asm__("" ::: "memory");
    }
}


/* RUN single elements for one cell are folded first, or each would wait for the last. */
INLINE void absorb_run(const tile to, int64_t r, const char *updates) {
    state x = read_update(updates, true);
    _Pragma("GCC unroll 8") for (int j = LANES; j < RUN; j += LANES) x = combine(x, read_update(updates + j * X_SIZE, true));
    _Pragma("GCC unroll 8") for (int distance = 1; distance < LANES; distance *= 2) x = combine(x, swap_i32(x, distance));
    fold_into(to.cells + r * CELL_SIZE, 1, 0, x, false);
    if (COUNTS) to.counts[r] += RUN;
}


/* As `multiply_tile`, with a table of terms in place of even steps. */
INLINE void sum_tile(const form tile, block *task, strip *sums, const i64 *starts, const char *panel, i64 count) {
    static const strip zeros[ROWS];
    const strip *before = zeros;
    const term *terms = task->terms;
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = task->job->data[A] + starts[r];
    if (tile.rows * tile.halves == 2 * ROWS)
        for (; count >= RUN; count -= RUN, terms += RUN, before = sums) {
            strip run[ROWS];
            EACH_SUM(tile) run[r].half[u] = load_one_f32(row[r] + terms->a) * ((const strip *)(panel + terms->b))->half[u];
            _Pragma("GCC unroll 32") for (int k = 1; k < RUN; k++) {
                add_term(tile, run, row, terms[k].a, (const strip *)(panel + terms[k].b), 0);
                if (k == RUN / 2) fetch_next_slab(task);
            }
            EACH_SUM(tile) {
                sums[r].half[u] = before[r].half[u] + run[r].half[u];
                __asm__("" ::: "memory");
            }
        }
    for (; count > 0; count -= RUN, before = sums) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        fetch_next_slab(task);
        /* A way out after each term keeps GCC from shuffling and spilling the sums. */
        for (const term *const end = terms + MIN(RUN, count);;) {
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
            add_term(tile, run, row, terms->a, (const strip *)(panel + terms->b), task->pitch);
            if (++terms == end) break;
        }
        EACH_SUM(tile) sums[r + p].half[u] = before[r + p].half[u] + run[r + p].half[u];
        __asm__("" ::: "memory");
    }
}


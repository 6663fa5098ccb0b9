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

/* The same for 3 or 4 vectors, which lie in two panels. The second's sums follow the first's. */
INLINE void sum_broad_tile(const int rows, const int vectors, block *task, strip *sums, const i64 *starts, const char *panel, i64 count) {
#define EACH_BROAD_SUM UNROLLED for (int r = 0; r < rows; r++) UNROLLED for (int v = 0; v < vectors; v++)
    static const strip zeros[2 * ROWS];
    const strip *before = zeros;
    const term *terms = task->terms;
    const char *row[ROWS];
    const i64 apart = task->pitch * sizeof(strip);
    UNROLLED for (int r = 0; r < rows; r++) {
        row[r] = task->job->data[A] + starts[r], sums[rows + r].half[1] = (vector){0};
        __asm__("" : "+r"(row[r])); /* Or GCC would add its parts up again for each term. */
    }
    block *volatile kept = task; /* In memory, as the rows need the registers. */
    for (; count > 0; count -= RUN, before = sums) {
        vector run[ROWS][4], y[4];
        EACH_BROAD_SUM run[r][v] = (vector){0};
        fetch_next_slab(kept), fetch_next_slab(kept);
        _Pragma("GCC unroll 2") for (const term *const end = terms + MIN(RUN, count); terms < end; terms++) {
            const char *b = panel + terms->b;
            UNROLLED for (int v = 0; v < vectors; v++) y[v] = ((const strip *)(b + v / 2 * apart))->half[v % 2];
            EACH_BROAD_SUM run[r][v] = fma_f32(load_one_f32(row[r] + terms->a), y[v], run[r][v]);
        }
        EACH_BROAD_SUM sums[v / 2 * rows + r].half[v % 2] = before[v / 2 * rows + r].half[v % 2] + run[r][v];
        __asm__("" ::: "memory");
    }
}


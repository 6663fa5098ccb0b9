/* With very few cells, neighbouring updates go to several parts, so that they need not wait for each other. */
static void fold_part(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const int64_t part = task / work->slices, slice = task % work->slices;
    const int64_t low = work->rows * slice / work->slices, high = work->rows * (slice + 1) / work->slices;
    tile to;
    for (int64_t way = work->ways - 1; way >= 0; way--) to = part_of(work, part * work->ways + way), open_rows(&to, low, high);
    to.rows = high - low, to.cells += low * to.width * CELL_SIZE;
    if (COUNTS) to.counts += low;
    const int64_t k = work->count * part / work->parts, end = work->count * (part + 1) / work->parts;
    absorb_range(work, to, low, 0, k, end);
}


/* Keeps a band of the row that holds the wanted ranks. */
INLINE census narrow(sieve *row, int64_t first, int64_t last, const nf_host *host) {
    row->wanted = EVERY_KEY;
    if (row->n > 2 * FEW && last - first < row->n / 2) {
        char elements[MOST_SAMPLES * SIZE];
        key sample[MOST_SAMPLES + LANES];
        const int size = sample_size(row->n);
        const int64_t gap = row->n / size;
        for (int k = 0; k < size; k++) __builtin_memcpy(elements + k * SIZE, row->x + sample_place(k, gap) * SIZE, SIZE);
        for (int k = 0; k < size; k += LANES) store_keys(sample + k, read_keys(elements + k * SIZE));
        row->wanted = band_around(sample, size, row->n, first, last, size == MOST_SAMPLES ? 2 : 1);
    }
    if (!first) row->wanted.low = LOWEST;
    for (;;) {
        const census found = sift_row(row, host);
        if (found.below > first) row->wanted.low = LOWEST;
        else if (found.below + found.within <= last) row->wanted.high = HIGHEST;
        else return found;
    }
}


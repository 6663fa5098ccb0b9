static void scan_slice(void *context, int64_t slice, char *workspace) {
    const job work = *(job *)context;
    const int64_t count = work.among->lists->count, rows = work.among->sizes[0], width = work.width;
    const int64_t direction = work.is_reversed ? -1 : 1;
    int64_t low = 0, high = rows, left = 0, columns = width;
    if (width >= work.slices * FEWEST_COLUMNS) left = width * slice / work.slices, columns = width * (slice + 1) / work.slices - left;
    else low = rows * slice / work.slices, high = rows * (slice + 1) / work.slices;
    for (int64_t done = 0; done < count; done += BATCH) {
        int64_t places[BATCH];
        const int64_t n = MIN(BATCH, count - done), k = work.is_reversed ? count - done - n : done;
        if (!locate(work.among, k, n, places)) return;
        if (width == 1) {
            const int64_t *const ordered = places + (work.is_reversed ? n - 1 : 0), first = k + (ordered - places);
            IN_FOURS(0, n, ordered[i * direction], fetch(&work, ordered[MIN(i + AHEAD, n - 1) * direction]); step(&work, spot, first + i * direction, false));
            continue;
        }
        if (width <= SHORT_ROW && rows * width > CACHED_TABLE)
            for (int64_t i = 0; i < n; i++) fetch(&work, places[i] * width), fetch(&work, (places[i] + 1) * width - 1);
        for (int64_t i = work.is_reversed ? n - 1 : 0; (u64)i < (u64)n; i += direction)
            if (low <= places[i] && places[i] < high) EACH_COLUMN(columns, step(&work, places[i] * width + left + j, (k + i) * width + left + j, whole));
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    locator among = locator_of(data + 1 + OPERANDS, parameters + 2);
    job work = {parameters[0], parameters[1], parameters[0] >= WORTH_SHARING ? host->threads : 1, &among, data[0]};
    __builtin_memcpy(work.operands, data + 1, sizeof work.operands);
    if (finds_stray(&among, host)) return true;
    host->parallel(host, scan_slice, &work, work.slices);
    return among.has_stray;
}

static void gather_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    int64_t row = task * work.rows_per_task, outer = row / work.count, k = row % work.count;
    int64_t places[BATCH], first_found = -1, found = 0;
    for (int64_t end = MIN(row + work.rows_per_task, work.rows), n; row < end; row += n) {
        const int64_t first = outer * work.places_step + k;
        n = MIN(MIN(work.count - k, end - row), BATCH);
        /* A short list of places serves one outer index after another. */
        if ((first != first_found || n > found) && !locate(work.among, first_found = first, found = n, places)) return;
        copy_rows(&work, work.z + row * work.row_bytes, work.x + offset_of(work.outer, outer), places, n);
        if ((k += n) == work.count) outer++, k = 0;
    }
    if (work.streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {data[0], 0, data[1], parameters[0], parameters[1], parameters[2], parameters[3]};
    work.outer = (const group *)(parameters + 5), work.indexed = after(work.outer), work.inner = after(work.indexed);
    locator among = locator_of(data + 2, (const int64_t *)after(work.inner));
    work.among = &among;
    const bool is_empty = !work.rows || !work.row_bytes;
    /* Places are checked as they are found. For `out`, that is too late unless they are one batch. */
    const bool has_out = parameters[4];
    const bool is_one_batch = among.lists->count <= BATCH && !work.places_step && work.rows * (work.row_bytes + ROW_COST) <= TASK_BYTES;
    if ((is_empty || (has_out && !is_one_batch)) && finds_stray(&among, host)) return true;
    if (is_empty) return false;
    work.rows_per_task = PIECES(TASK_BYTES, work.row_bytes + ROW_COST);
    work.streams = 2 * work.rows * work.row_bytes > host->streams_from;
    host->parallel(host, gather_piece, &work, PIECES(work.rows, work.rows_per_task));
    return among.has_stray;
}

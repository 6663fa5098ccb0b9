/* As `locate`. Places on several axes become offsets, and so have a stride of 1. */
INLINE bool find(const job *work, int64_t first, int64_t n, int64_t *places) {
    if (!locate(work->among, first, n, places)) return false;
    for (int64_t k = 0; work->indexed->rank > 1 && k < n; k++) places[k] = offset_of(work->indexed, places[k]);
    return true;
}

static void gather_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t strip = task / work.pieces, stride = work.indexed->rank > 1 ? 1 : work.indexed->axes->stride;
    int64_t row = task % work.pieces * work.rows_per_task, outer = row / work.count, k = row % work.count;
    int64_t places[BATCH], first_found = -1, found = 0;
    const int64_t end = MIN(row + work.rows_per_task, work.rows);
    /* With few rows for each outer index, a batch takes those of many. */
    if (work.count < SHORT_LIST && work.outer->rank == 1) {
        if (!work.places_step && !find(&work, 0, work.count, places)) return;
        const int64_t outer_stride = work.outer->axes->stride;
        for (int64_t offsets[BATCH], n, start = outer * outer_stride; row < end; row += n) {
            n = MIN(end - row, BATCH);
            if (work.places_step && !find(&work, row, n, places)) return;
            for (int64_t i = 0; i < n; i++) {
                offsets[i] = start + places[work.places_step ? i : k] * stride;
                if (++k == work.count) k = 0, start += outer_stride;
            }
            copy_rows(context, work.z + row * work.row_bytes, work.x, offsets, n, 1, strip);
        }
    }
    for (int64_t n; row < end; row += n) {
        const int64_t first = outer * work.places_step + k;
        n = MIN(MIN(work.count - k, end - row), BATCH);
        /* A list of one batch serves one outer index after another. */
        if ((first != first_found || n > found) && !find(&work, first_found = first, found = n, places)) return;
        copy_rows(context, work.z + row * work.row_bytes, work.x + offset_of(work.outer, outer), places, n, stride, strip);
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
    work.is_dense = work.inner->rank == 1 && work.inner->axes->stride == SIZE;
    work.is_far = work.indexed->axes->size * __builtin_llabs(work.indexed->axes->stride) > host->streams_from / 8;
    work.strip_width = strip_width(work.inner);
    const int64_t strips = work.is_dense ? 1 : PIECES(last_of(work.inner).size, work.strip_width);
    work.rows_per_task = PIECES(TASK_BYTES, work.row_bytes / strips + ROW_COST), work.pieces = PIECES(work.rows, work.rows_per_task);
    work.streams = is_worth_streaming(work.rows * work.row_bytes, work.rows * work.row_bytes, host->streams_from);
    host->parallel(host, gather_piece, &work, strips * work.pieces);
    return among.has_stray;
}

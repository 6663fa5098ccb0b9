/* Threads cost more than a search that ends at once, so they are called only after a first piece. */
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {*(const layout *)parameters, { {data[0], data[1]} }, (void *)data[2]};
    const int64_t length = work.at.runs * work.at.n;
    if (length <= 4 * PIECE) {
        work.per_task = search_slices(&work, 0, work.at.slices, PIECE);
        if (work.per_task < work.at.slices) host->parallel(host, search_later_slices, &work, (work.at.slices - 1) / work.per_task);
        return false;
    }
    finding pieces[1 + MOST_PIECES];
    work.pieces = pieces, work.per_task = PIECES(length, MOST_PIECES * PIECE) * PIECE;
    const int64_t later = PIECES(length - PIECE, work.per_task);
    for (int64_t slice = 0; slice < work.at.slices; slice++) {
        if (slice) work.start = moved(work.start, work.at.slice_stride);
        work.first_final = later;
        search_piece(&work, 0);
        if (work.first_final) host->parallel(host, search_later_piece, &work, later);
        for (int64_t k = 1; k <= work.first_final; k++) pieces[0] = join(pieces[0], pieces[k]);
        work.z[slice] = answer(pieces[0]);
    }
    return false;
}

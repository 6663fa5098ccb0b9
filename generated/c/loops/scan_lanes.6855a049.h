INLINE state scan_piece_of(const job *work, int64_t lane, int64_t piece, state carry, bool writes) {
    const layout *at = &work->at;
    const int64_t start = piece * work->piece, n = MIN(work->piece, at->length - start);
    const char *x = work->x + lane * at->x_lane + start * at->x_step;
    char *z = work->z + lane * at->z_lane + start * at->z_step;
    return at->x_step < 0 ? scan_piece(x, z, n, carry, true, writes) : scan_piece(x, z, n, carry, false, writes);
}

static void scan_lanes(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t first = task * work.lanes_per_task, end = MIN(first + work.lanes_per_task, work.at.count);
    for (int64_t lane = first; lane < end; lane++) {
        state carry = IDENTITY;
        for (int64_t piece = 0; piece < work.pieces; piece++) carry = combine(carry, scan_piece_of(&work, lane, piece, carry, true));
    }
}


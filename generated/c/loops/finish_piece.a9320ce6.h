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

/* Threads share one long lane by finding its pieces' totals first. The arithmetic is the same. */
static void total_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    work->carries[piece + 1] = scan_piece_of(work, 0, piece, IDENTITY, false);
}

static void finish_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    scan_piece_of(work, 0, piece, work->carries[piece], true);
}


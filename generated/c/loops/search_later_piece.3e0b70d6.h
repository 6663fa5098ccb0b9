INLINE finding search_range(const layout *at, place slice, int64_t from, int64_t to) {
    int64_t run = from ? from / at->n : 0, n = MIN((run + 1) * at->n, to) - from;
    place next = moved(slice, run * at->run_stride + (from - run * at->n) * SIZE);
    for (finding so_far = NOTHING_YET;;) {
        so_far = join(so_far, search_run(next, from, n));
        if ((from += n) == to || is_final(so_far)) return so_far;
        next = moved(slice, ++run * at->run_stride), n = MIN(at->n, to - from);
    }
}

/* Answers slices from `first`, and returns the next, once they end or `budget` elements are read. */
static int64_t search_slices(const job *given, int64_t first, int64_t end, int64_t budget) {
    const job work = *given;
    const int64_t length = work.at.runs * work.at.n;
    for (; first < end && budget > 0; first++) {
        const finding found = search_range(&work.at, moved(work.start, first * work.at.slice_stride), 0, length);
        work.z[first] = answer(found);
        budget -= GROUP + (is_final(found) ? position_of(found) : length);
    }
    return first;
}

static void search_later_slices(void *context, int64_t task, char *workspace) {
    const job *work = context;
    search_slices(work, (task + 1) * work->per_task, MIN((task + 2) * work->per_task, work->at.slices), INT64_MAX);
}

/* Piece 0 is short, and the others share the rest. A piece after a final finding is skipped. */
static void search_piece(job *work, int64_t piece) {
    int64_t first_final = __atomic_load_n(&work->first_final, __ATOMIC_RELAXED);
    if (piece > first_final) return;
    const int64_t to = PIECE + piece * work->per_task;
    work->pieces[piece] = search_range(&work->at, work->start, piece ? to - work->per_task : 0, MIN(to, work->at.runs * work->at.n));
    while (is_final(work->pieces[piece]) && piece < first_final &&
           !__atomic_compare_exchange_n(&work->first_final, &first_final, piece, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
}

static void search_later_piece(void *context, int64_t task, char *workspace) { search_piece(context, task + 1); }


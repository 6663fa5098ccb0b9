typedef enum { NOTHING, TO_LIST, FROM_LIST } movement;

typedef struct {
    int64_t count, piece, movement, has_ranks;
    int64_t axes, step; /* Each axis has a list of coordinates, whose entries are `step` apart. */
    int64_t sizes[];
} layout;

typedef struct {
    const layout *at;
    const u64 *bits;
    const int64_t *starts;
    char *x, *list;
    int64_t *ranks;
    char *const *coordinates;
} job;

/* Uses up the positions. Below 2^51, multiplying by the reciprocal gives the exact quotient. */
static void write_coordinates(const job *work, int64_t *positions, int64_t first, int64_t n) {
    const int64_t step = work->at->step;
    for (int64_t a = work->at->axes - 1; a >= 0; a--) {
        int64_t *to = (int64_t *)work->coordinates[a] + first * step;
        const int64_t size = work->at->sizes[a];
        const double reciprocal = 1.0 / size;
        if (a == 0 && step == 1) __builtin_memcpy(to, positions, n * sizeof *to);
        else if (a == 0) for (int64_t k = 0; k < n; k++) to[k * step] = positions[k];
        else
            for (int64_t k = 0; k < n; k++) {
                const int64_t outer = (positions[k] + 0.5) * reciprocal;
                to[k * step] = positions[k] - outer * size, positions[k] = outer;
            }
    }
}

static void move_piece(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t end = MIN((task + 1) * work.at->piece, work.at->count);
    for (int64_t i = task * work.at->piece, first = work.starts[task], n; i < end; first += n) {
        int64_t positions[BATCH + 64 + 4];
        for (n = 0; i < end && n < BATCH; i += 64) {
            u64 word = work.bits[i / 64];
            int64_t *next = positions + n;
            n += __builtin_popcountll(word);
            /* Four to a branch. Any past the last flag are overwritten or ignored. */
            for (; word; next += 4) EACH(4, next[u] = i + __builtin_ctzll(word | 1ULL << 63); word &= word - 1);
        }
        char *list = work.list + first * SIZE * (work.at->movement != NOTHING);
        if (work.at->movement == TO_LIST)
            for (int64_t k = 0; k < n; k++) __builtin_memcpy(list + k * SIZE, work.x + positions[k] * SIZE, SIZE);
        if (work.at->movement == FROM_LIST)
            for (int64_t k = 0; k < n; k++) __builtin_memcpy(work.x + positions[k] * SIZE, list + k * SIZE, SIZE);
        if (work.at->has_ranks)
            for (int64_t k = 0; k < n; k++) work.ranks[positions[k]] = first + k;
        write_coordinates(&work, positions, first, n);
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    job work = {(const layout *)parameters, (const u64 *)data[0], (const int64_t *)data[1], data[2], data[3], (int64_t *)data[4], data + 5};
    host->parallel(host, move_piece, &work, PIECES(work.at->count, work.at->piece));
    return false;
}

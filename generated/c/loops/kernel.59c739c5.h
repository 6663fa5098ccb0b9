INLINE block along_run(const block *b, const run *each, int64_t first, int64_t end) {
    char *const target = b->to.data + each->target + first * each->target_step;
    char *const source = each->fills || !b->from.data ? NULL : b->from.data + each->source + first * each->source_step;
    return (block){ {target, b->to.row, each->target_step}, {source, b->from.row, each->source_step}, b->rows, end - first};
}

/* Moves the whole innermost axis, if it is two dense runs whose elements alternate in the target. */
static bool move_alternating(const job *job, const axis *along, const block *b) {
    const run *even = along->runs + (along->runs[0].target > along->runs[1].target), *odd = along->runs + (even == along->runs);
    const int64_t n = odd->length;
    if (odd->target != even->target + SIZE || n < SHORTEST_ROW || even->length < n || job->nest.cell != SIZE || !b->from.data) return false;
    for (const run *each = along->runs; each < along->runs + 2; each++)
        if (each->target_step != 2 * SIZE || each->source_step != SIZE || each->fills) return false;
    const vbool lane = lane_numbers(), picks = (lane >> 1) + (-(lane & 1) & (mask)LANES), later = picks + (mask)(LANES / 2);
    const block evens = along_run(b, even, 0, n);
    const int64_t apart = odd->source - even->source;
#if SPELLS_OUT
    const u64 read = first_bytes(n * SIZE), low = first_bytes(2 * n * SIZE), high = first_bytes(2 * n * SIZE - REGISTER);
    for (int64_t r = 0; n < LANES && r < evens.rows; r++) {
        const char *source = evens.from.data + r * evens.from.row;
        char *target = evens.to.data + r * evens.to.row;
        const vector x = load_part(source, read), y = load_part(source + apart, read);
        store_part(target, PICK(x, y, picks), low);
        if (high) store_part(target + REGISTER, PICK(x, y, later), high);
    }
#endif
    for (int64_t r = 0; n >= LANES && r < evens.rows; r++)
        for (int64_t next = 0; next < n; next += LANES) {
            const int64_t at = MIN(next, n - LANES) * SIZE;
            const char *source = evens.from.data + r * evens.from.row + at;
            char *target = evens.to.data + r * evens.to.row + 2 * at;
            const vector x = load(source), y = load(source + apart);
            store(target, PICK(x, y, picks));
            store(target + REGISTER, PICK(x, y, later));
        }
    if (even->length > n) move(along_run(b, even, n, even->length), SIZE, NULL);
    return true;
}

static void walk(const job *job, const axis *along, int level, const block *b, int64_t first, int64_t end, bool streams);

/* Puts whole rows of `cells` together in cache, and then writes them past it. */
OUTLINE void walk_staged(const job *job, const axis *along, int level, block b, int64_t cells) {
    _Alignas(64) char stage[STAGE];
    const nf_operand target = b.to, staged = b.to = (nf_operand){stage, cells * job->nest.cell};
    walk(job, along, level, &b, 0, cells, false);
    move_out((block){flipped(target), flipped(staged), 1, b.rows}, staged.row, NULL, true);
}

/* Moves cells `first` to `end` of the axes from `level` in, for each row of `b`. */
static void walk(const job *job, const axis *along, int level, const block *b, int64_t first, int64_t end, bool streams) {
    const int64_t cells = along->cells, row_bytes = cells * job->nest.cell;
    const axis *inner = (const axis *)(along->runs + along->run_count);
    const bool is_innermost = level == job->nest.rank - 1;
    if (is_innermost && along->run_count == 2 && first <= 0 && end >= along->runs[0].length + along->runs[1].length &&
        move_alternating(job, along, b))
        return;
    for (const run *each = along->runs; end > 0 && each < along->runs + along->run_count; each++) {
        const int64_t all = each->length * cells, stop = MIN(end, all);
        for (int64_t i = first > 0 ? first / cells : 0; i * cells < stop;) {
            block part = along_run(b, each, i, stop);
            if (is_innermost) {
                move_out(part, job->nest.cell, &job->fill, streams);
                break;
            }
            int64_t rows = 1;
            bool is_dense = false, is_staged = false;
            if (level == job->nest.batched && i * cells >= first) {
                rows = MAX(MIN(job->nest.most_rows, (stop == all ? each->length : stop / cells) - i), 1);
                part.to.row = each->target_step, part.from.row = each->source_step, part.rows = rows;
                is_dense = job->nest.is_packed && (i + 1) * cells <= stop;
                is_staged = streams && is_dense && rows * row_bytes <= STAGE && (each->target_step == row_bytes ? rows : 1) * row_bytes >= SHORTEST_STREAM;
            }
            if (is_dense && !part.from.data) move_out((block){flipped(part.to), part.from, 1, rows}, row_bytes, &job->fill, streams);
            else if (is_staged) walk_staged(job, inner, level + 1, part, cells);
            else walk(job, inner, level + 1, &part, first - i * cells, stop - i * cells, streams);
            i += rows;
        }
        first -= all, end -= all;
    }
}

static void move_share(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const share own = share_of(job->nest.cells, task, job->tasks);
    const block whole = { {job->target}, {job->source}, 1};
    walk(job, job->axes, 0, &whole, own.first, own.end, job->streams);
    if (job->streams) finish_streaming();
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const nest *given = (const nest *)parameters;
    const int64_t bytes = given->cells * given->cell;
    const bool streams = is_worth_streaming(given->read * given->cell, bytes, host->streams_from);
    job job = {*given, (const axis *)(given + 1), data[0], data[1], tasks_for(bytes, host), streams, load_one(data[2])};
    host->parallel(host, move_share, &job, job.tasks);
    return false;
}

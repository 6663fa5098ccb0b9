static void merge_parts(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const tile all = part_of(work, 0);
    const int64_t low = task << work->shift, high = MIN((task + 1) << work->shift, work->rows);
    for (int64_t part = 1; part < work->parts * work->ways; part++) merge_rows(all, low, high, part * work->part_rows);
    close_rows(&all, low, high);
}

/* Dealing single elements costs about three times as much as folding them in cache. So unless many threads
   share that cost, one folds them all. Each row's come in the same order either way. */
static bool is_worth_folding_alone(const job *work, int threads) {
    const int64_t bytes = work->rows * (CELL_SIZE + COUNTS * sizeof(int64_t));
    return work->at.width == 1 && work->at.most_tiles && threads <= 3 && bytes * threads <= CACHED && bytes <= (CELLS_CAN_BE_Z ? 64 : 8) * work->count;
}

static bool fold_alone(const job *work, const nf_host *host) {
    int64_t *counts = (int64_t *)(work->room + PIECES(work->rows * CELL_SIZE, 8) * 8);
    /* The room has 8 bytes for each update. A larger z holds its own cells, once no place can be a stray. */
    const bool is_in_z = CELLS_CAN_BE_Z && work->rows * CELL_SIZE > 8 * work->count;
    if (is_in_z && finds_stray(work->among, host)) return true;
    const tile all = {work->rows, 1, is_in_z ? work->z : work->room, work->z, counts, work->start, work->at.start_kind};
    open_rows(&all, 0, all.rows);
    if (!absorb_range(work, all, 0, 0, 0, work->count)) return true;
    if (!is_in_z) close_rows(&all, 0, all.rows);
    return false;
}

/* Tiles */

/* An update that has been dealt is an entry: its row in the tile, and then as little as finds its value.
   Entries pass through main memory, so every byte counts. */
typedef enum { NOTHING, ELEMENT, NUMBER } cargo;
#define ENTRY_SIZE(cargo) (int64_t)(sizeof(u16) + ((cargo) == NOTHING ? 0 : (cargo) == ELEMENT ? X_SIZE : 6))
#define CARGO_OF(work) ((work)->at.width > 1 ? NUMBER : (work)->at.updates_row ? ELEMENT : NOTHING)
#define WITH_CARGO(work, function, ...) \
    (CARGO_OF(work) == NUMBER ? function(__VA_ARGS__, NUMBER) : CARGO_OF(work) == ELEMENT ? function(__VA_ARGS__, ELEMENT) : function(__VA_ARGS__, NOTHING))

INLINE void write_entry(char *entry, u16 row, const char *update, u64 number, cargo carried) {
    if (carried == NUMBER) return (void)__builtin_memcpy(entry, &(u64){row | number << 16}, sizeof(u64));
    __builtin_memcpy(entry, &row, sizeof row);
    if (carried == ELEMENT) __builtin_memcpy(entry + sizeof row, update, X_SIZE);
}

/* Were another thread to change the indices between two passes, an entry could hold anything. */
INLINE int64_t row_of(const char *entry, const tile to) {
    u16 row;
    __builtin_memcpy(&row, entry, sizeof row);
    return MIN(row, to.rows - 1);
}

INLINE int64_t number_of(const char *entry, int64_t count) {
    u64 bits;
    __builtin_memcpy(&bits, entry, sizeof bits);
    return MIN((int64_t)(bits >> 16), count - 1);
}

/* Where a block's entries for each tile begin, and then where they all end. */
#define STARTS_OF(work, block) ((work)->starts + (block) * ((work)->tiles + 2))

/* Counts the updates from `k` up to `end` for each tile or, once `next` says where they go, moves them there. */
INLINE void deal(const job *work, int64_t *next, int64_t k, int64_t end, bool moves, cargo carried) {
    const int64_t shift = work->shift, first = work->first_tile << shift, rows = MIN(work->tiles << shift, work->rows - first), stride = work->at.updates_row;
    const char *updates = work->updates;
    char *entries = work->entries;
    for (; k < end; k += BATCH) {
        int64_t places[BATCH], n = MIN(BATCH, end - k);
        if (!locate(work->among, k, n, places)) return;
        for (int64_t at = k * ENTRY_SIZE(carried); !moves && at < (k + n) * ENTRY_SIZE(carried); at += CACHE_LINE) __builtin_prefetch(entries + at, 1);
        /* In two loops, or each count would wait to learn where the last entry went. */
        int64_t targets[BATCH];
        IN_FOURS(0, n, places[i] - first, const int64_t at = (u64)spot < (u64)rows ? next[spot >> shift]++ : end; if (moves) targets[i] = at);
        if (moves) IN_FOURS(0, n, targets[i], if (spot < end) write_entry(entries + spot * ENTRY_SIZE(carried), places[i] & ((1 << shift) - 1), updates + (k + i) * stride, k + i, carried));
    }
}

/* Sorts a block of updates by tile, while it is in cache. Each tile's stay in order. */
INLINE void sort_block(const job *work, int64_t block, cargo carried) {
    const int64_t k = block * work->block, end = MIN(k + work->block, work->count);
    int64_t *starts = __builtin_memset(STARTS_OF(work, block), 0, (work->tiles + 2) * sizeof *starts);
    deal(work, starts + 2, k, end, false, carried);
    starts[0] = starts[1] = k;
    for (int64_t t = 2; t <= work->tiles; t++) starts[t] += starts[t - 1];
    deal(work, starts + 1, k, end, true, carried);
}

static void deal_block(void *context, int64_t block, char *workspace) { WITH_CARGO((job *)context, sort_block, context, block); }

/* A tile's entries in each block run from `entry` to `end`. */
#define EACH_BLOCK(work, t, size, ...)                                                               \
    for (int64_t block = 0; block < (work)->blocks; block++) {                                       \
        const int64_t *starts = STARTS_OF(work, block) + (t);                                        \
        const char *entry = (work)->entries + MIN(starts[0], (work)->count) * (size);                \
        const char *const end = (work)->entries + MIN(starts[1], (work)->count) * (size);            \
        __VA_ARGS__;                                                                                 \
    }

INLINE void prefetch_update(const char *update, int64_t bytes) {
    for (int64_t at = 0; at < bytes + CACHE_LINE; at += CACHE_LINE) __builtin_prefetch(update + MIN(at, bytes - 1));
}

/* `hits`, if given, is 1 for the rows that have one update, and are not open. */
INLINE void absorb_entries(const job *work, const tile *given, int64_t t, int64_t left, const u8 *hits, cargo carried) {
    const tile to = *given;
    const char *updates = work->updates + left * X_SIZE;
    const int64_t stride = work->at.updates_row, count = work->count, fetched = MIN(to.width * X_SIZE, 4 * CACHE_LINE), size = ENTRY_SIZE(carried);
    EACH_BLOCK(work, t, size, {
        /* Each block's entries are too few for the processor to see them coming. */
        const int64_t *following = STARTS_OF(work, MIN(block + 1, work->blocks - 1)) + t;
        for (int64_t at = following[0] * size; at < following[1] * size; at += CACHE_LINE) __builtin_prefetch(work->entries + at);
        if (carried != NUMBER) IN_FOURS(0, (end - entry) / size, row_of(entry + i * size, to), absorb(to, spot, carried == ELEMENT ? entry + i * size + sizeof(u16) : updates, 1));
        for (; carried == NUMBER && entry < end; entry += size) {
            const int64_t r = row_of(entry, to), past_end = AHEAD - (end - entry) / size;
            const char *coming = past_end < 0 ? entry + AHEAD * size : work->entries + MIN(following[0] + past_end, count - 1) * size;
            prefetch_update(updates + number_of(coming, count) * stride, fetched);
            const char *update = updates + number_of(entry, count) * stride;
            hits && hits[r] == 1 ? fold_once(given, r, update) : absorb(to, r, update, to.width);
        }
    })
}

/* Only those with several updates need cells. */
static void fold_long_rows(const job *work, const tile to, int64_t t, int64_t left) {
    u8 hits[16384 / LONG];
    __builtin_memset(hits, 0, to.rows);
    EACH_BLOCK(work, t, ENTRY_SIZE(NUMBER), for (; entry < end; entry += ENTRY_SIZE(NUMBER)) hits[row_of(entry, to)] += hits[row_of(entry, to)] < 2)
    for (int64_t r = 0, end; r < to.rows; r = end) {
        for (end = r + 1; end < to.rows && hits[end] == hits[r];) end++;
        if (!hits[r]) write_unchanged(to, r, end);
        else if (hits[r] > 1) open_rows(&to, r, end);
    }
    absorb_entries(work, &to, t, left, hits, NUMBER);
    for (int64_t r = 0; !CELLS_CAN_BE_Z && r < to.rows; r++)
        if (hits[r] > 1) close_rows(&to, r, r + 1);
}

/* Among sorted places, the first that is not below `place`. */
static int64_t search(const job *work, int64_t place) {
    int64_t low = 0, high = work->count;
    for (int64_t found; low < high;) {
        const int64_t middle = (low + high) / 2;
        locate(work->among, middle, 1, &found);
        if (found < place) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void fold_tile(void *context, int64_t task, char *workspace) {
    const job *work = context;
    const int64_t t = task / work->strips, first = (work->first_tile + t) << work->shift;
    const int64_t left = task % work->strips * work->at.tile_cells, offset = first * work->at.width + left;
    tile to = {MIN(1 << work->shift, work->rows - first), MIN(work->at.width - left, work->at.tile_cells), workspace, work->z + offset * Z_SIZE,
               (int64_t *)(workspace + PIECES(work->at.tile_cells * CELL_SIZE, 8) * 8), work->start, work->at.start_kind};
    if (to.kind == FROM_ARRAY) to.start += offset * X_SIZE;
    if (!work->block) {
        /* With no check ahead of it, a lone tile keeps its cells apart, so that a stray leaves z as it was. */
        const bool is_all = to.rows == work->rows;
        if (CELLS_CAN_BE_Z && (work->at.is_sorted || work->strips > 1)) to.cells = to.z;
        open_rows(&to, 0, to.rows);
        const bool is_valid = absorb_range(work, to, first, left, is_all ? 0 : search(work, first), is_all ? work->count : search(work, first + to.rows));
        if (is_valid && to.cells != to.z) close_rows(&to, 0, to.rows);
        return;
    }
    if (CELLS_CAN_BE_Z) to.cells = to.z;
    if (work->at.width >= LONG) return fold_long_rows(work, to, t, left);
    const int64_t size = work->entry_size;
    int64_t bytes = 0;
    EACH_BLOCK(work, t, size, bytes += end - entry; __builtin_prefetch(entry));
    const bool is_sparse = changes_few(bytes / size, to.rows, to.width);
    if (is_sparse) write_unchanged(to, 0, to.rows);
    if (is_sparse) EACH_BLOCK(work, t, size, for (; entry < end; entry += size) open_row(&to, row_of(entry, to)))
    else open_rows(&to, 0, to.rows);
    WITH_CARGO(work, absorb_entries, work, &to, t, left, 0);
    if (is_sparse) EACH_BLOCK(work, t, size, for (; entry < end; entry += size) close_row(&to, row_of(entry, to)))
    else if (!CELLS_CAN_BE_Z) close_rows(&to, 0, to.rows);
}

static bool fold_tiles(job *work, const nf_host *host) {
    const layout at = work->at;
    /* Another round of dealing costs more than a tile that is too large for the first cache. */
    while (at.most_tiles && work->rows >> work->shift >= at.most_tiles && 2 * at.width << work->shift <= at.tile_cells) work->shift++;
    /* Wide rows are worth dealing just so that every thread has some. */
    while (at.most_tiles && at.width >= WIDE && host->threads > 1 && work->shift && (work->rows >> work->shift) < 2 * host->threads) work->shift--;
    const int64_t tiles = ((work->rows - 1) >> work->shift) + 1;
    const bool deals = tiles > 1 && !at.is_sorted;
    work->strips = at.width > at.tile_cells ? PIECES(at.width, at.tile_cells) : 1;
    if (!deals && !at.is_sorted && work->strips > 1 && finds_stray(work->among, host)) return true;
    if (deals) {
        work->block = MAX(BLOCK, 64 * MIN(at.most_tiles, tiles)), work->blocks = PIECES(work->count, work->block);
        work->entry_size = ENTRY_SIZE(CARGO_OF(work)), work->entries = work->room;
        work->starts = (int64_t *)(work->room + PIECES(work->count * work->entry_size, 8) * 8);
    }
    for (; work->first_tile < tiles; work->first_tile += work->tiles) {
        work->tiles = deals ? MIN(at.most_tiles, tiles - work->first_tile) : tiles;
        if (deals) host->parallel(host, deal_block, work, work->blocks);
        if (work->among->has_stray) return true;
        host->parallel(host, fold_tile, work, work->tiles * work->strips);
    }
    return work->among->has_stray;
}


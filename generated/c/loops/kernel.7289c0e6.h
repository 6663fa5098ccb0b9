/* Across lanes that lie side by side */

/* A last vector that overlaps the one before it has a running result of its own. */
INLINE void scan_rows(const layout at, running *columns, const char *x, char *z, int64_t width, int rows, bool settles, bool writes, bool whole) {
    const int64_t lanes = whole ? LANES : 1;
    for (int64_t next = 0; next < width; next += lanes, columns++) {
        const int64_t column = MIN(next, width - lanes);
        running so_far = *columns;
#pragma GCC unroll 4
        for (int r = 0; r < rows; r++) {
            so_far = extend(so_far, read_element(x + r * at.x_step + column * X_SIZE, whole));
            if (writes) write_result(z + r * at.z_step + column * Z_SIZE, value_of(so_far), whole);
        }
        *columns = settles ? settle(so_far) : so_far;
    }
}

/* Writes rows `from` to `to`. Reading the rows before them again keeps the arithmetic the same. */
INLINE void scan_columns(const layout at, const char *x, char *z, int64_t width, int64_t from, int64_t to, bool whole) {
    running columns[MOST_COLUMNS / LANES + 1];
    for (int64_t v = 0; v < PIECES(width, whole ? LANES : 1); v++) columns[v] = NOTHING_YET;
    int64_t i = 0;
    for (; i < from; i += ROWS) scan_rows(at, columns, x + i * at.x_step, z, width, ROWS, (i + ROWS) % RUN == 0, false, whole);
    for (; i + ROWS <= to; i += ROWS) scan_rows(at, columns, x + i * at.x_step, z + i * at.z_step, width, ROWS, (i + ROWS) % RUN == 0, true, whole);
    if (i < to) scan_rows(at, columns, x + i * at.x_step, z + i * at.z_step, width, to - i, false, true, whole);
}

static void scan_tile(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t share = task % work.shares, tile = task / work.shares;
    const int64_t first = tile / work.pieces * work.lanes_per_task, end = MIN(first + work.lanes_per_task, work.at.count);
    const int64_t column = tile % work.pieces * work.piece, width = MIN(work.piece, work.at.width - column);
    /* A second share has to catch up first, so it is the smaller. */
    const int64_t split = work.shares == 1 ? work.at.length : work.at.length * 5 / 8 & -ROWS;
    const int64_t from = share ? split : 0, to = share ? work.at.length : split;
    /* Where short rows have no gaps, a whole vector spills only into what this task writes later. */
    const int64_t size = work.at.length * width;
    const bool is_dense = work.at.x_step == width * X_SIZE && work.at.x_lane == size * X_SIZE && work.at.z_step == width * Z_SIZE && work.at.z_lane == size * Z_SIZE;
    for (int64_t lane = first; lane < end; lane++) {
        const bool is_whole = width >= LANES || (is_dense && work.shares == 1 && (end - 1 - lane) * size >= LANES);
        const char *x = work.x + lane * work.at.x_lane + column * X_SIZE;
        char *z = work.z + lane * work.at.z_lane + column * Z_SIZE;
        is_whole ? scan_columns(work.at, x, z, MAX(width, LANES), from, to, true) : scan_columns(work.at, x, z, width, from, to, false);
    }
}

/* Threads that write parts of one page fetch each other's lines, so tiles stay wide, and it is the
 * rows that are shared out if tiles are few. */
static void across(job work, const nf_host *host) {
    work.piece = PIECES(work.at.width, PIECES(work.at.width, MOST_COLUMNS) * 32) * 32;
    work.pieces = PIECES(work.at.width, work.piece);
    work.lanes_per_task = PIECES(TASK, work.at.length * MIN(work.piece, work.at.width));
    const int64_t tiles = PIECES(work.at.count, work.lanes_per_task) * work.pieces;
    work.shares = 2 * tiles <= host->threads ? 2 : 1;
    host->parallel(host, scan_tile, &work, tiles * work.shares);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const job work = {*(const layout *)parameters, data[0], data[1]};
    if (work.at.count && work.at.length && work.at.width) (work.at.width == 1 ? along : across)(work, host);
    return false;
}

/* A piece of a long line counts as a line, with a halo whose results are dropped. It is worked on
 * in a copy, as is a tile that is scattered, or too small for a group of vectors. */
static void run_tile(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry g = *work->shape;
    const int64_t line = index / work->chunks / work->pieces * g.lines, column = index % work->chunks * g.columns;
    const int64_t own = index / work->chunks % work->pieces * g.rows, first = MAX(own - SUMS * g.radius, 0), n = MIN(own + g.rows + SUMS * g.radius, g.n) - first;
    const int64_t lines = MIN(g.lines, g.outer - line), rows = lines * n, bytes = MIN(g.columns, g.inner - column) * SIZE;
    const int64_t row = g.inner * SIZE, tile_row = g.columns * SIZE, start = (line * g.n + first) * row + column * SIZE;
    const bool is_copied = g.columns < g.inner || g.rows < g.n || rows * g.columns < GROUP;
    tile t = {
        .buffers = workspace + (INPUTS + 1) * g.room + (g.radius * g.columns * WIDEST + 63 & -64),
        .channels = (const mask *)work->data[INPUTS + 1 + SCALARS],
        .size = MAX(rows * g.columns, GROUP), .room = g.room, .n = n, .radius = g.radius, .step = g.columns, .gap = row - tile_row,
    };
    for (int k = 0; k < SCALARS; k++) t.scalars[k] = *(f32 *)work->data[INPUTS + 1 + k];
    for (int k = 0; k <= INPUTS; k++) {
        t.arrays[k] = is_copied ? workspace + k * g.room : work->data[k] + start;
        t.next[k] = work->data[k] + start + (t.gap ? tile_row + 63 : lines * g.rows * row);
    }
    for (int k = 0; is_copied && k < INPUTS; k++) {
        if (rows * bytes < t.size * SIZE) __builtin_memset(t.arrays[k], 0, t.size * SIZE);
        copy_rows(t.arrays[k], tile_row, work->data[k] + start, row, rows, bytes);
    }
    work->form(&t);
    if (is_copied) copy_rows(work->data[INPUTS] + start + (own - first) * row, row, t.arrays[INPUTS] + (own - first) * tile_row, tile_row, lines * MIN(g.rows, g.n - own), bytes);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    const int64_t n = MIN(g->rows + 2 * SUMS * g->radius, g->n);
    mask *channels = (mask *)data[INPUTS + 1 + SCALARS];
    for (int64_t i = 0, channel = 0, column = 0; i < MAX(g->lines * n * g->columns + LANES, GROUP); i++) {
        channels[i] = channel;
        if (++column == g->columns) column = 0, channel = channel + 1 < n ? channel + 1 : 0;
    }
    const f32 last = *(f32 *)data[INPUTS + SCALARS];
    job work = {data, g, last == 0.5 ? form0 : last == 0.75 ? form1 : form2, PIECES(g->n, g->rows), PIECES(g->inner, g->columns)};
    host->parallel(host, run_tile, &work, PIECES(g->outer, g->lines) * work.pieces * work.chunks);
    return false;
}

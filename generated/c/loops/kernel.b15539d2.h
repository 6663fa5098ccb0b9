/* A tile that is scattered, or too small for a group of vectors, is worked on in a copy. */
static void run_tile(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry g = *work->shape;
    const int64_t line = index / work->chunks * g.lines, column = index % work->chunks * g.columns;
    const int64_t rows = MIN(g.lines, g.outer - line) * g.n, bytes = MIN(g.columns, g.inner - column) * SIZE;
    const int64_t start = (line * g.n * g.inner + column) * SIZE;
    const bool is_copied = g.columns < g.inner || rows * g.columns < GROUP;
    tile t = {
        .buffers = workspace + (INPUTS + 1) * g.room + (g.radius * g.columns * WIDEST + 63 & -64),
        .channels = (const mask *)work->data[INPUTS + 1 + SCALARS],
        .size = MAX(rows * g.columns, GROUP), .room = g.room, .n = g.n, .radius = g.radius, .step = g.columns,
    };
    for (int k = 0; k < SCALARS; k++) t.scalars[k] = *(f32 *)work->data[INPUTS + 1 + k];
    for (int k = 0; k <= INPUTS; k++) t.arrays[k] = is_copied ? workspace + k * g.room : work->data[k] + start;
    for (int k = 0; is_copied && k < INPUTS; k++) {
        if (rows * bytes < t.size * SIZE) __builtin_memset(t.arrays[k], 0, t.size * SIZE);
        for (int64_t r = 0; r < rows; r++) __builtin_memcpy(t.arrays[k] + r * g.columns * SIZE, work->data[k] + start + r * g.inner * SIZE, bytes);
    }
    work->form(&t);
    for (int64_t r = 0; is_copied && r < rows; r++)
        __builtin_memcpy(work->data[INPUTS] + start + r * g.inner * SIZE, t.arrays[INPUTS] + r * g.columns * SIZE, bytes);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    mask *channels = (mask *)data[INPUTS + 1 + SCALARS];
    for (int64_t i = 0, channel = 0, column = 0; i < MAX(g->lines * g->n * g->columns, GROUP); i++) {
        channels[i] = channel;
        if (++column == g->columns) column = 0, channel = channel + 1 < g->n ? channel + 1 : 0;
    }
    const f32 last = *(f32 *)data[INPUTS + SCALARS];
    job work = {data, g, last == 0.5 ? form0 : last == 0.75 ? form1 : form2, PIECES(g->inner, g->columns)};
    host->parallel(host, run_tile, &work, PIECES(g->outer, g->lines) * work.chunks);
    return false;
}

/* A band is pooled as an image of its own, in a batch of groups. */
static void band(void *context, int64_t index, char *workspace) {
    job work = *(const job *)context;
    const geometry *g = work.shape;
    axis a = g->axes[g->cut];
    const int64_t start = index / work.bands * g->batch, first = g->part.first + index % work.bands * g->band, halo = (a.taps - 1) * a.dilation;
    const span own = clipped(first, first + g->band, g->part.end);
    const span windows = IS_GRADIENT ? windows_over(a, own) : own;
    const span cells = IS_GRADIENT ? clipped(own.first - halo, own.end + halo, a.cells) : cells_of(a, own);
    a.cells = cells.end - cells.first, a.windows = windows.end - windows.first, a.padding += cells.first - windows.first * a.stride;
    find_reaches(a, (reach *)workspace, &work.windows[g->cut], &work.cells[g->cut]);
    if (IS_GRADIENT) find_runs(&(sweep){work.cells[g->cut].reaches, own.end - cells.first, .period = a.stride}); /* Short of the halo. */
    workspace += g->table_room;
    for (int64_t group = start; group < MIN(start + g->batch, work.groups); group++)
        pool(&work, group, own, cells, windows, (kernel_tap *)workspace, workspace + g->tap_room);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    job work = {data, g, .bands = PIECES(g->part.end - g->part.first, g->band), .planes = g->outer * (1 + g->repeats) * g->inner};
    work.width = g->inner < LANES && !g->is_by_rows ? MAX(g->group, PLANES) : g->inner;
    work.groups = PIECES(work.planes, work.width);
    work.fetches = g->outer * g->inner * g->axes[0].cells * g->axes[1].cells * g->axes[2].cells > host->streams_from / (4 * WIDEST);
    reach *table = (reach *)data[INPUTS + RESULTS];
    for (int k = 0; k < 3; k++)
        if (k != g->cut) table = find_reaches(g->axes[k], table, &work.windows[k], &work.cells[k]);
    host->parallel(host, band, &work, PIECES(work.groups, g->batch) * work.bands);
    return false;
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    job work = {data, g, .bands = PIECES(IS_GRADIENT ? g->axes[0].cells : g->axes[0].windows, g->band)};
    reach *table = (reach *)data[INPUTS + RESULTS];
    for (int k = 0; k < 3; k++) table = find_reaches(g->axes[k], table, &work.windows[k], &work.cells[k]);
    const int64_t groups = g->inner < LANES ? PIECES(g->outer * g->inner, MAX(g->group, PLANES)) : g->outer;
    host->parallel(host, band, &work, groups * work.bands);
    return false;
}

static void band(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry *g = work->shape;
    const axis a = g->axes[0];
    const int64_t group = index / work->bands, first = index % work->bands * g->band, halo = (a.taps - 1) * a.dilation;
    const span own = clipped(first, first + g->band, IS_GRADIENT ? a.cells : a.windows);
    const span windows = IS_GRADIENT ? windows_over(a, own) : own;
    const span cells = IS_GRADIENT ? clipped(own.first - halo, own.end + halo, a.cells) : cells_of(a, own);

    const bool is_mixed = g->inner < LANES;
    const int64_t width = is_mixed ? MAX(g->group, PLANES) : g->inner;
    const planes mixed = {group * width, width, g->outer * g->inner, g->inner};
    kernel_tap *taps = (kernel_tap *)workspace;
    workspace += g->tap_room;
    piece pieces[ARRAYS];
    span pixels[ARRAYS];
    int64_t areas[ARRAYS];
    for (int k = 0; k < ARRAYS; k++) {
        const sweep *s = PER_WINDOW[k] ? work->windows : work->cells;
        const span rows = PER_WINDOW[k] ? windows : k < INPUTS ? cells : own;
        const int64_t row = s[1].targets * s[2].targets;
        pixels[k] = (span){rows.first * row, rows.end * row}, areas[k] = s[0].targets * row;
        pieces[k] = (piece){workspace, pixels[k].first * width};
        workspace += PER_WINDOW[k] ? g->window_room : g->cell_room;
        if (k < INPUTS + RESULTS && !is_mixed) pieces[k].data = work->data[k] + (group * areas[k] + pixels[k].first) * width * sizeof(element);
        else if (k < INPUTS) interleave(mixed, work->data[k], areas[k], pixels[k], pieces[k].data);
    }
    each_window(work->windows, windows, width, g->length, g->setting, pieces, taps);
    each_cell(work->cells, own, width, 0, g->setting, pieces, taps);
    for (int k = INPUTS; is_mixed && k < INPUTS + RESULTS; k++) separate(mixed, work->data[k], areas[k], pixels[k], pieces[k].data);
}


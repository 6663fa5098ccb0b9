/* Makes the `own` targets of one group of planes. */
static void pool(const job *work, int64_t group, span own, span cells, span windows, kernel_tap *taps, char *workspace) {
    const geometry *g = work->shape;
    const bool is_mixed = work->width > g->inner;
    const slab slabs[2] = {slab_of(work, false, cells, group), slab_of(work, true, windows, group)};
    char *pieces[ARRAYS];
    for (int k = 0; k < ARRAYS; k++) {
        const slab *s = &slabs[PER_WINDOW[k]];
        pieces[k] = workspace;
        workspace += PER_WINDOW[k] ? g->window_room : g->cell_room;
        if (k < INPUTS + RESULTS && !is_mixed) pieces[k] = work->data[k] + (group * s->size + s->rows.first) * s->row * work->width * sizeof(element);
        else if (k < INPUTS) exchange_rows(interleave, s, s->rows, work->data[k], pieces[k]);
    }
    span box[3];
    for (int k = 0; k < 3; k++) box[k] = (span){0, work->windows[k].targets};
    if (g->is_by_rows) each_window_by_rows(work->windows, g->length, g->setting, pieces, taps, work->fetches);
    else each_window(work->windows, box, work->width, g->length, g->setting, pieces, taps, work->fetches && !is_mixed);
    for (int k = INPUTS; is_mixed && k < INPUTS + RESULTS; k++) exchange_rows(separate, &slabs[PER_WINDOW[k]], own, work->data[k], pieces[k]);
}


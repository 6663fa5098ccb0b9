/* The task's part of the weights' gradient, among [band, tap, plane]. */
static void hand_in(slab *s, element *parts, int64_t taps, planes own) {
    carry(s);
    for (int64_t k = 0; k * BLOCK < s->width; k++) {
        const int64_t plane = own.first + MIN(k * BLOCK, s->width - BLOCK);
        for (int64_t tap = 0; tap < taps; tap++) {
            const element *total = s->totals + k * s->block_step + tap * BLOCK;
            if (plane + BLOCK <= own.count) __builtin_memcpy(parts + tap * own.count + plane, total, BLOCK * WIDEST);
            else for (int64_t p = plane; p < own.count; p++) parts[tap * own.count + p] = total[p - plane];
        }
    }
}

/* Of an array of `size` elements. */
static forecast foresee(const char *array, int64_t size, int64_t first, int64_t count, int64_t tiles) {
    const span part = clipped(first, first + count, size);
    return (forecast){array + part.first * WIDEST, array + part.end * WIDEST, (count * WIDEST / MAX(tiles, 1) + 63) & -64};
}

static void task(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry *g = work->shape;
    const sweep *along = work->along;
    const int64_t band = index % work->bands, group = index / work->bands, taps = along[0].taps * along[1].taps;
    const span rows = clipped(band * g->band, (band + 1) * g->band, along[0].targets);
    const span reached = IS_GRADIENT ? windows_over(g->axes[0], rows) : cells_of(g->axes[0], rows);
    const span sources = {reached.first * along[1].sources, reached.end * along[1].sources};
    const span targets = {rows.first * along[1].targets, rows.end * along[1].targets};
    const int64_t source_area = along[0].sources * along[1].sources, target_area = along[0].targets * along[1].targets;

    const bool is_mixed = g->slab && g->inner < BLOCK;
    const int64_t width = MAX(g->slab, BLOCK);
    planes own = {group * width, width, g->outer * g->inner, g->inner};
    slab s = {.weights = (element *)workspace, .block_step = (taps + 1) * BLOCK, .streams = work->streams, .is_by_rows = !g->slab};
    if (IS_GRADIENT) s.sums = (element *)(workspace + g->tap_room), s.totals = (element *)(workspace + 2 * g->tap_room);
    int64_t source = own.first * source_area, target = own.first * target_area;
    if (is_mixed) {
        char *mixed = workspace + (IS_GRADIENT ? 3 : 1) * g->tap_room, *result = mixed + g->source_room, *image = result + g->target_room;
        interleave(own, work->data[SOURCE], source_area, sources, mixed);
        if (IS_GRADIENT) interleave(own, work->data[IMAGE], target_area, targets, image);
        s.source = (element *)mixed, s.result = (element *)result, s.image = (element *)image, s.pitch = width;
    } else {
        /* An image's last slab takes what is left over. */
        const int64_t image = group / work->slabs, first = group % work->slabs * width;
        source = (image * source_area + sources.first) * g->inner + first, target = (image * target_area + targets.first) * g->inner + first;
        own.first = image * g->inner + first, own.width = group % work->slabs + 1 < work->slabs ? width : g->inner - first;
        s.source = (element *)work->data[SOURCE] + source, s.result = (element *)work->data[RESULT] + target, s.pitch = g->inner;
        if (IS_GRADIENT) s.image = (element *)work->data[IMAGE] + target;
    }
    s.width = own.width;
    if (work->fetches) {
        const int64_t read = (sources.end - sources.first) * own.width, written = (targets.end - targets.first) * own.width;
        const int64_t tiles = written / (PIXELS * BLOCK);
        s.next_sources = foresee(work->data[SOURCE], own.count * source_area, source + read, read, tiles);
        if (IS_GRADIENT && !is_mixed) s.next_targets = foresee(work->data[IMAGE], own.count * target_area, target + written, written, tiles);
        else if (!s.streams) s.next_targets = foresee(work->data[RESULT], own.count * target_area, target + written * !is_mixed, written, tiles);
    }

    /* Along a row, a block may start at any channel. */
    const int64_t blocks = s.is_by_rows ? g->inner : PIECES(s.width, BLOCK), channel = own.first % g->channels;
    for (int64_t k = 0; k < blocks; k++) {
        const int64_t first = channel + (s.is_by_rows ? k : MIN(k * BLOCK, s.width - BLOCK));
        const span cycle = s.is_by_rows ? (span){channel, channel + g->inner} : (span){0, g->channels};
        pack(s.weights + k * s.block_step, work, cycle, first < g->channels ? first : first % g->channels);
    }
    if (IS_GRADIENT) {
        __builtin_memset(s.sums, 0, blocks * s.block_step * WIDEST);
        __builtin_memset(s.totals, 0, blocks * s.block_step * WIDEST);
    }
    sweep_band(&s, along, rows, reached.first);
    if (is_mixed) separate(own, work->data[RESULT], target_area, targets, (char *)s.result);
    if (IS_GRADIENT) hand_in(&s, (element *)work->data[PARTS] + band * taps * own.count, taps, own);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    const int64_t width = MAX(g->slab, BLOCK);
    job work = {data, g, .slabs = g->slab ? MAX(g->inner / width, 1) : 1};
    reach *table = (reach *)data[TABLE];
    for (int k = 0; k < 2; k++) {
        sweep windows, cells;
        table = find_reaches(g->axes[k], table, &windows, &cells);
        work.along[k] = IS_GRADIENT ? cells : windows;
    }
    work.bands = PIECES(work.along[0].targets, g->band);
    const int64_t pixels = work.along[0].sources * work.along[1].sources + (1 + IS_GRADIENT) * work.along[0].targets * work.along[1].targets;
    const int64_t image_bytes = g->outer * pixels * g->inner * WIDEST;
    const bool is_large = is_worth_streaming(image_bytes, image_bytes, host->streams_from), is_mixed = g->slab && g->inner < BLOCK;
    work.streams = is_large && g->slab && BLOCK * WIDEST >= 64 && g->inner % BLOCK == 0 && (uintptr_t)data[RESULT] % 64 == 0;
    /* Where each task has one stretch of memory, it fetches the next task's. */
    work.fetches = is_large && (is_mixed ? g->inner == 1 && work.bands == 1 : work.slabs == 1);
    host->parallel(host, task, &work, work.bands * (is_mixed ? PIECES(g->outer * g->inner, width) : g->outer * work.slabs));
    return false;
}

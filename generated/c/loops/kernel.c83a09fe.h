/* Whether `sum_lines` is quicker than tiles, for lines of this length. If so, its sums also fit where theirs are held. */
INLINE bool suits_lines(const block *task, i64 lines, i64 length) {
    const layout *given = task->job->given;
    const i64 step = given->axes[AXES - 1].a_target, tiles = PIECES(lines * PIECES(length, LANES), PIXEL_VECTORS);
    if (given->is_narrow || task->columns >= COLUMNS || length < LANES || (step != sizeof(number) && step != 2 * sizeof(number))) return false;
    return 6 * tiles * task->columns <= lines * length * (2 + (task->columns > LANES));
}

/* As `sum_spans`. A line's last vector overlaps the one before it, and a tile's spare vectors repeat its last. */
static void sum_lines(block *task, const i64 *size, const char *a, char *z, i64 count) {
    const axis *axes = task->job->given->axes, *line = axes + AXES - 1;
    const i64 length = size[AXES - 1], lines[AXES] = {size[0], size[1], size[2], 1};
    const char *from[PIXEL_VECTORS];
    char *to[PIXEL_VECTORS];
    i64 at[AXES] = {0}, filled = 0;
    do {
        i64 a_start = 0, z_start = 0;
        for (int k = 0; k < AXES - 1; k++) a_start += at[k] * axes[k].a_target, z_start += at[k] * axes[k].target_step * axes[k].z;
        for (i64 next = 0; next < length; next += LANES) {
            const i64 target = MIN(next, length - LANES);
            from[filled] = a + a_start + target * line->a_target, to[filled] = z + z_start + target * line->target_step * line->z;
            if (++filled == PIXEL_VECTORS) sum_pixels(task, from, to, count), filled = 0;
        }
    } while (advance(at, lines));
    if (!filled) return;
    for (i64 v = filled; v < PIXEL_VECTORS; v++) from[v] = from[v - 1], to[v] = to[v - 1];
    sum_pixels(task, from, to, count);
}

/* Adds `count` terms to the sums of all the targets that have these spans. */
static void sum_spans(block *task, const span *const *spans, i64 count) {
    const convolution *job = task->job;
    const axis *axes = job->given->axes;
    i64 size[AXES], at[AXES] = {0}, z_step[AXES], rows_left = 1, a = 0, z = 0;
    for (int k = 0; k < AXES; k++) {
        rows_left *= size[k] = spans[k]->targets;
        z += spans[k]->target * axes[k].z, z_step[k] = axes[k].target_step * axes[k].z;
    }
    if (suits_lines(task, size[0] * size[1] * size[2], size[3])) return sum_lines(task, size, job->data[A], job->data[Z] + z, count);
    for (i64 rows; rows_left; rows_left -= rows) {
        i64 a_starts[ROWS], z_starts[ROWS];
        rows = tile_rows(rows_left);
        for (i64 r = 0; r < rows; r++) {
            a_starts[r] = a, z_starts[r] = z;
            UNROLLED for (int k = AXES - 1; k >= 0; k--) {
                a += axes[k].a_target, z += z_step[k];
                if (++at[k] < size[k]) break;
                a -= size[k] * axes[k].a_target, z -= size[k] * z_step[k], at[k] = 0;
            }
        }
        const strip *panel = task->panels;
        for (i64 j = 0; j < task->columns;) {
            strip sums[2 * ROWS];
            const i64 panels = panels_at_once(rows, task->columns - j, count);
            for (i64 p = 0; task->is_last && p < panels; p++) fetch_targets(job, z_starts, rows, task->left + j + p * COLUMNS);
            if (job->given->is_narrow) sum_dots(task, rows, sums, a_starts, count);
            else sum_terms(task, rows, task->columns - j, sums, a_starts, (const char *)panel, count);
            for (i64 p = 0; p < panels; p++, j += COLUMNS, panel += task->pitch, task->held += rows) {
                carry(sums + p * rows, rows, task->held, task->level_size, task->slab, task->is_last);
                if (task->is_last) finish(job, z_starts, sums + p * rows, rows, task->left + j);
            }
        }
    }
}

static void convolve_block(void *context, i64 index, char *workspace) {
    const convolution *job = context;
    const layout *given = job->given;
    const axis *axes = given->axes;
    const i64 column_blocks = PIECES(given->columns, job->block_columns);
    block task = {job, index % column_blocks * job->block_columns};
    task.columns = MIN(job->block_columns, given->columns - task.left);
    index /= column_blocks;

    /* The spans that reach into this task's box. */
    span *own[AXES], *next = (span *)workspace;
    const span *all = (const span *)(given + 1);
    i64 own_count[AXES], slabs[AXES], slab_count = 1, rows = 1, depth = 1;
    for (int k = 0; k < AXES; k++) {
        const i64 blocks = PIECES(axes[k].targets, job->block[k]), which = index % blocks;
        const i64 start = which * job->block[k], end = MIN(start + job->block[k], axes[k].targets);
        index /= blocks, rows *= end - start, depth *= axes[k].slab;
        slab_count *= slabs[k] = MAX(1, PIECES(axes[k].taps, axes[k].slab));
        own[k] = next;
        for (i64 s = 0; s < axes[k].spans; s++) {
            span part = *all++;
            part.a += clip(&part.target, &part.targets, axes[k].target_step, start, end) * axes[k].a_target;
            if (part.targets) *next++ = part;
        }
        own_count[k] = next - own[k];
    }

    /* The odd pitch keeps panels off each other's cache sets. */
    const i64 panels = PIECES(task.columns, COLUMNS);
    task.pitch = (given->is_narrow ? PIECES(depth + LANES, COLUMNS) : depth) | 1, task.level_size = rows * panels;
    task.panels = (strip *)workspace + PIECES((char *)next - workspace, sizeof(strip));
    task.terms = (term *)(task.panels + (given->is_narrow ? task.columns : panels) * task.pitch);
    i64 *const lines = (i64 *)((strip *)task.terms + PIECES(depth * sizeof(term), sizeof(strip)));
    const i64 line_count = !given->is_narrow && (slab_count > 1 || column_blocks > 1) ? list_lines(given, task.columns, lines) : 0;
    strip *const held = (strip *)(lines + MOST_LINES);

    i64 slab_at[AXES] = {0};
    do {
        box slab;
        i64 apart[AXES], at[AXES] = {0};
        for (int k = 0; k < AXES; k++) {
            slab.start[k] = slab_at[k] * axes[k].slab;
            slab.size[k] = MIN(axes[k].slab, axes[k].taps - slab.start[k]);
        }
        const bool has_taps = slab.size[0] && slab.size[1] && slab.size[2] && slab.size[3];
        if (has_taps) pack_slab(given, &slab, job->data[B] + task.left * given->b_column, task.columns, (char *)task.panels, task.pitch, apart);
        task.held = held, task.is_last = !advance(slab_at, slabs);
        /* After the last slab, this thread is likely to go on to the next columns. */
        task.next_slab = (uintptr_t)job->data[B] + (task.left + task.is_last * task.columns) % given->columns * given->b_column;
        for (int k = 0; k < AXES; k++) task.next_slab += slab_at[k] * axes[k].slab * axes[k].b;
        task.lines = lines, task.lines_left = line_count;
        do {
            const span *spans[AXES] = {own[0] + at[0], own[1] + at[1], own[2] + at[2], own[3] + at[3]};
            sum_spans(&task, spans, has_taps ? list_terms(&task, spans, &slab, apart) : 0);
        } while (advance(at, own_count));
        task.slab++;
    } while (!task.is_last);
}

/* Cuts z into even boxes of at most so many pixels and panels. Returns how many. */
static i64 cut(convolution *job, i64 rows, i64 panels) {
    const i64 all_panels = PIECES(job->given->columns, COLUMNS);
    i64 count = PIECES(all_panels, panels);
    job->block_columns = PIECES(all_panels, count) * COLUMNS;
    for (int k = AXES - 1; k >= 0; k--) {
        const i64 targets = job->given->axes[k].targets;
        job->block[k] = PIECES(targets, PIECES(targets, rows));
        count *= PIECES(targets, job->block[k]), rows /= job->block[k];
    }
    return count;
}

NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    convolution job = {data, (const layout *)parameters};
    /* Boxes shrink until each thread has a few. That changes no sum. */
    const i64 threads = MIN(host->threads, job.given->work >> 16);
    i64 count = cut(&job, job.given->block_rows, job.given->block_bytes / sizeof(strip));
    while (threads > 1 && count < 8 * threads && (count % threads || job.given->work / count > 1 << 24)) {
        const i64 rows = job.block[0] * job.block[1] * job.block[2] * job.block[3], panels = job.block_columns / COLUMNS;
        if (count % threads == 0 && rows < 80 * ROWS) break; /* Smaller boxes would spend too long packing. */
        if (panels > 1 && rows < 16 * ROWS * panels) count = cut(&job, rows, PIECES(panels, 2));
        else if (rows >= 4 * ROWS) count = cut(&job, rows * 2 / 3, panels);
        else break;
    }
    host->parallel(host, convolve_block, &job, count);
    return false;
}

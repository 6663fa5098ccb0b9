/* A matrix of a few rows, one run and one panel needs no cutting up. Its sums are those of a tile. */
INLINE void multiply_small(const product *job, char *const *matrix) {
    const axis *down = job->rows.axes, *along = job->depth.axes, *across = job->columns.axes;
    strip b[RUN], sums[BAND];
    job->multiply.pack(b, 0, matrix[B], along->size, along->step[B], across->size, across->step[B]);
    for (i64 r = 0; r < down->size; r++) {
        const char *row = matrix[A] + r * down->step[A];
        strip sum = {0};
        for (i64 k = 0; k < along->size; k++) add_term((form){1, 1, 2}, &sum, &row, k * along->step[A], b + k, 0);
        EACH(2, sums[r].half[u] = sum.half[u] + (vector){0});
    }
    end_panel(sums, down->size, matrix, down, across, 0, across->size);
}

/* Where a block starts, of so many that share out whole units evenly. */
INLINE i64 edge(i64 index, i64 blocks, i64 size, i64 unit) { return !index ? 0 : index == blocks ? size : PIECES(size, unit) * index / blocks * unit; }

/* Small blocks come several to a task. */
static void multiply_blocks(void *context, i64 task, char *workspace) {
    const product *job = context;
    const i64 first = task * job->task_blocks, count = MIN(job->task_blocks, job->blocks - first);
    i64 along = first % job->column_blocks, down = first / job->column_blocks % job->row_blocks;
    for (i64 done = 0, matrix = first / job->column_blocks / job->row_blocks; done < count; done++) {
        const i64 left = edge(along, job->column_blocks, job->columns.size, COLUMNS), right = edge(++along, job->column_blocks, job->columns.size, COLUMNS);
        const i64 top = edge(down, job->row_blocks, job->rows.size, ROWS), bottom = edge(down + 1, job->row_blocks, job->rows.size, ROWS);
        char *block[OPERANDS];
        UNROLLED for (int k = 0; k < OPERANDS; k++) block[k] = job->data[k] + offset(&job->batch, matrix, k) + left * job->columns.axes->step[k];
        if (job->is_small) multiply_small(job, block);
        else multiply_block(job, block, top, bottom, right - left, 0, job->slabs, 0, workspace);
        if (along == job->column_blocks) along = 0, down++;
        if (down == job->row_blocks) down = 0, matrix++;
    }
}

/* Where z is small and the depth long, a task takes RADIX slabs of all of z. */
static void multiply_part(void *context, i64 index, char *workspace) {
    const product *job = context;
    strip *part = (strip *)job->data[PARTS] + index * job->rows.size * PIECES(job->columns.size, COLUMNS);
    multiply_block(job, job->data, 0, job->rows.size, job->columns.size, index * RADIX, MIN(RADIX, job->slabs - index * RADIX), part, workspace);
}

/* Carries on where the parts left off, so the bits are those of one task. */
static void end_parts(void *context, i64 index, char *workspace) {
    const product *job = context;
    const i64 parts = PIECES(job->slabs, RADIX), panels = PIECES(job->columns.size, COLUMNS), size = job->rows.size * panels;
    strip *all = (strip *)job->data[PARTS], *sums = all + (parts - 1) * size;
    for (i64 k = 0; k < parts; k++) carry(all + k * size, size, (strip *)workspace, size, k, k == parts - 1);
    for (i64 top = 0; top < job->rows.size; top += BAND) finish(job, job->data, sums + top * panels, top, MIN(BAND, job->rows.size - top), 0, job->columns.size);
}

/* Of cutting z into down x along blocks: packing b is like one more tile, and reading a like part of a panel.
 * With a short depth, so is writing beside another thread in the same rows. */
INLINE i64 cost(i64 depth, i64 tiles, i64 down, i64 panels, i64 along) {
    return down * along * (PIECES(tiles, down) + 1) * (4 * PIECES(panels, along) + (depth <= DEPTH ? 4 : 1));
}


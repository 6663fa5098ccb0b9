/* The parameters are the work, the number of axes in each nest, the axes, the cuts, and where the multipliers are. */
NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    product job = {data};
    nest *nests[] = {&job.batch, &job.rows, &job.depth, &job.columns};
    const axis *axes = (const axis *)(parameters + 5);
    for (int k = 0; k < 4; k++) {
        *nests[k] = (nest){axes, parameters[1 + k], 1};
        for (i64 a = 0; a < nests[k]->count; a++) nests[k]->size *= axes++->size;
    }
    const struct { i64 reading, slab_depth, block_bytes, parts, multipliers; } *cuts = (const void *)axes;
    job.multiply = *(const multipliers *)cuts->multipliers;
    job.reading = cuts->reading, job.slab_depth = cuts->slab_depth;
    job.pitch = job.slab_depth | 1; /* Odd, to keep panels off each other's cache sets. */
    job.slabs = job.slab_depth ? PIECES(job.depth.size, job.slab_depth) : 1;
    const i64 *step = job.columns.axes->step;
    job.has_plain_rows = step[Z] == 2;
    const i64 tiles = PIECES(job.rows.size, ROWS), panels = PIECES(job.columns.size, COLUMNS), depth = job.depth.size;
    if (!job.batch.size || !tiles || !panels) return false;

    const i64 threads = MAX(1, MIN(host->threads, parameters[0] >> 16));
    if (threads > 1 && cuts->parts >= MIN(3 * threads, tiles * panels + 1)) {
        host->parallel(host, multiply_part, &job, cuts->parts);
        host->parallel(host, end_parts, &job, 1);
        return false;
    }

    /* Blocks are cut until they share out evenly, and none is long to wait for. That changes no sum. */
    i64 down = PIECES(job.rows.size, BLOCK_ROWS), along = PIECES(panels, cuts->block_bytes / (i64)sizeof(strip));
    for (i64 count; threads > 1 && (count = job.batch.size * down * along) < 8 * threads;) {
        if (count % threads == 0 && parameters[0] / count < 1 << 25) break;
        if (along < panels && (down == tiles || cost(depth, tiles, down, panels, along + 1) <= cost(depth, tiles, down + 1, panels, along))) along++;
        else if (down < tiles) down++;
        else break;
    }
    job.row_blocks = down, job.column_blocks = along;
    const bool is_one_block = job.rows.count == 1 && job.depth.count == 1 && job.row_blocks == 1 && panels == 1;
    job.is_small = is_one_block && job.rows.size <= BAND && depth <= RUN && job.rows.size * depth <= 100;
    job.blocks = job.batch.size * job.row_blocks * job.column_blocks;
    job.task_blocks = MAX(1, (1 << 15) / (parameters[0] / job.blocks + 512));
    host->parallel(host, multiply_blocks, &job, PIECES(job.blocks, job.task_blocks));
    return false;
}

static bool fold_plane(job work, const nf_host *host) {
    const layout at = work.at;
    const bool is_one_tile = !at.most_tiles && !at.is_sorted;
    const int64_t most_cells = at.width < WIDE ? 16384 : WIDE_TILE;
    while (1 << work.shift < work.rows && (is_one_tile || 2 * at.width << work.shift <= most_cells)) work.shift++;

    /* Parts keep to their own cache lines, and have far more updates than cells. */
    if (at.part_cells && at.width <= at.tile_cells) {
        work.ways = at.width == 1 && work.rows <= FEW_ROWS && !at.is_sorted ? WAYS : 1;
        work.part_rows = work.rows + PIECES(128, at.width * CELL_SIZE) + COUNTS * (at.width < 64) * 16;
        work.parts = MIN(MIN(work.count * at.width / PART, at.part_cells / (work.part_rows * at.width * work.ways)), MOST_PARTS);
        while (work.parts & (work.parts - 1)) work.parts--; /* A power of two, which most numbers of threads share evenly. */
    }
    if (work.parts > 1) {
        work.slices = at.width < WIDE ? 1 : MIN(PIECES(host->threads, work.parts), work.rows);
        host->parallel(host, fold_part, &work, work.parts * work.slices);
        if (!work.among->has_stray) host->parallel(host, merge_parts, &work, PIECES(work.rows, 1 << work.shift));
        return work.among->has_stray;
    }
    work.ways = 1;
    return is_worth_folding_alone(&work, host->threads) ? fold_alone(&work, host) : fold_tiles(&work, host);
}


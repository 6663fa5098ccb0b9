/* `block` has each operand's address at the block's first column, in row 0. If there is a `part`, it gets the sums, and z does not. */
OUTLINE void multiply_block(const product *job, char *const *block, i64 top, i64 bottom, i64 columns, i64 first_slab, i64 slabs, strip *part, char *workspace) {
    const reading how = job->reading == BY_ROWS && columns < COLUMNS && (job->slabs == 1 || bottom - top > ROWS) ? PACKED : job->reading;
    const i64 panels = PIECES(columns, COLUMNS), most_rows = MIN(BAND, bottom - top);
    strip *sums = (strip *)workspace, *for_b = sums + most_rows * panels;
    strip *packed_a = for_b + (how == BY_COLUMNS ? most_rows * LANES + PIECES(4 * job->slab_depth, COLUMNS) : how == BY_ROWS ? job->pitch : panels * job->pitch);
    strip *held = packed_a + PIECES((most_rows + ROWS) * job->slab_depth, COLUMNS) + 1;
    const bool is_shallow = how == PACKED && job->has_plain_rows && job->depth.size <= RUN && columns >= COLUMNS;
    /* Rows are ended a tile at a time, unless a whole band's sums are few. */
    const bool by_tiles = is_shallow || (how == PACKED && panels > 4 && !part);

    for (i64 slab = 0; slab < slabs; slab++) {
        const bool is_last = slab == slabs - 1;
        const i64 start = (first_slab + slab) * job->slab_depth, depth = MIN(job->slab_depth, job->depth.size - start);
        if (how == PACKED) pack_columns(job, for_b, block[B], start, depth, columns);
        for (i64 band = top; band < bottom; band += BAND) {
            const char *a[BAND];
            const i64 band_end = MIN(band + BAND, bottom);
            group rows = {a, find_rows(job, a, (number *)packed_a, block[A], band, band_end - band, start, depth), band, .depth = depth};
            for (; rows.top < band_end; rows.top += rows.count, rows.a += rows.count) {
                rows.count = by_tiles ? tile_rows(band_end - rows.top) : band_end - rows.top;
                const i64 ended = is_shallow && rows.count == ROWS ? columns / COLUMNS : 0;
                if (ended) multiply_shallow(job, block, rows.top, ended, rows.a, rows.a_step, for_b);
                if (ended == panels) continue;
                if (how == PACKED) {
                    const i64 z_bytes = is_last && by_tiles && job->has_plain_rows ? columns * 1 : 0;
                    multiply_packed(job, &rows, sums + ended * rows.count, for_b + ended * job->pitch, columns - ended * COLUMNS, block[Z], z_bytes);
                } else {
                    const char *b = block[B] + start * job->depth.axes->step[B];
                    if (how == BY_ROWS) multiply_by_rows(job, &rows, sums, b, columns, for_b, job->depth.size - start - depth);
                    else job->multiply.by_columns(rows.count, columns, sums, a, b, job->columns.axes->step[B], job->depth.axes->step[B], depth, for_b->half);
                }
                carry(sums, rows.count * panels, held + (rows.top - top) * panels, (bottom - top) * panels, slab, is_last);
                if (is_last && part) __builtin_memcpy(part + rows.top * panels, sums, rows.count * panels * sizeof(strip));
                else if (is_last) finish(job, block, sums, rows.top, rows.count, ended, columns);
            }
        }
    }
}


/* Rows that are far apart are packed only if they will be read often enough to repay that. */
INLINE matrix seen_rows(head *h, matrix x, i64 width, i64 queries) {
    const matrix packed = {h->room, PIECES(width, LANES) * sizeof(vector), sizeof(number)};
    take(h, h->seen * packed.row);
    for (i64 k = 0, done = 0; k < h->stretch_count; k++) {
        const stretch next = h->stretches[k];
        load_rows(from(packed, done, 0), from(x, next.start, 0), next.end - next.start, width);
        done += next.end - next.start;
    }
    return packed;
}


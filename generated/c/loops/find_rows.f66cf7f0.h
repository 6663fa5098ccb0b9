/* Points `row` at a band of a's rows, packed unless they can be read as they are. Returns their step. */
static i64 find_rows(const product *job, const char **row, number *packed, const char *a, i64 top, i64 rows, i64 start, i64 depth) {
    const i64 step = job->depth.axes->step[A];
    if (!depth) {
        for (i64 r = 0; r < rows; r++) row[r] = a;
        return 0;
    }
    for (i64 r = 0; r < rows; r++, packed += depth) {
        const char *whole = a + offset(&job->rows, top + r, A);
        for (i64 k = 0, length; k < depth; k += length) {
            const char *from = whole + offset(&job->depth, start + k, A);
            length = stretch(&job->depth, start + k, depth - k);
            for (i64 i = 0; i < length; i += LANES) store_f32(packed + k + i, fetch_f16(from, step, i, length));
        }
        row[r] = (char *)packed;
    }
    return sizeof(number);
}


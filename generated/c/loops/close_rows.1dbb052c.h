INLINE void close_cell(running cell, vf64 count, char *z, bool whole) {
    const state folded = value_of(cell);
    state finished;
    finish_body(&folded, &count, &finished);
    write_result(z, finished, whole);
}

OUTLINE void close_rows(const tile *given, int64_t low, int64_t high) {
    const tile from = *given;
    const int64_t rows = COUNTS && from.width > 1 ? 1 : ROWS_AT_ONCE(from, high - low), span = rows * from.width;
    for (int64_t r = low; r < high; r += rows) {
        const char *row = from.cells + r * from.width * CELL_SIZE;
        char *z = from.z + r * from.width * Z_SIZE;
        vf64 count = splat_f64(COUNTS ? from.counts[r] : 0);
        if (COUNTS && rows > 1) EACH_COLUMN(span, _Pragma("GCC unroll 16") EACH_LANE count[lane] = from.counts[r + j + lane * whole]; close_cell(read_in_run(from, row, span, j, whole), count, z + j * Z_SIZE, whole));
        else EACH_COLUMN(span, close_cell(read_in_run(from, row, span, j, whole), count, z + j * Z_SIZE, whole));
    }
}


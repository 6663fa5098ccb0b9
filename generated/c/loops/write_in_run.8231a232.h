INLINE running read_in_run(const tile from, const char *run, int64_t span, int64_t j, bool whole) {
    if (from.width == 1) {
        const f32 *pairs = (const f32 *)run + 2 * j;
        running cell = NOTHING_YET;
        _Pragma("GCC unroll 16") for (int lane = 0; lane < (whole ? LANES : 1); lane++) cell.recent[lane] = pairs[2 * lane], cell.settled[lane] = pairs[2 * lane + 1];
        return cell;
    }
    return read_cell(run, span, j, whole);
}

INLINE void write_in_run(const tile to, char *run, int64_t span, int64_t j, running cell, bool whole) {
    if (to.width == 1) {
        f32 *pairs = (f32 *)run + 2 * j;
        _Pragma("GCC unroll 16") for (int lane = 0; lane < (whole ? LANES : 1); lane++) pairs[2 * lane] = cell.recent[lane], pairs[2 * lane + 1] = cell.settled[lane];
        return;
    }
    write_cell(run, span, j, cell, whole);
}


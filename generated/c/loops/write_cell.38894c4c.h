/* A row's cells are `width` recent results and then, if the fold settles, as many settled ones. */
INLINE running read_cell(const char *row, int64_t width, int64_t j, bool whole) {
    const char *recent_at = row + (0 * width + j) * STATE_SIZE;
    const state recent = whole ? load_f32(recent_at) : load_one_f32(recent_at);
    return (running){recent};
}

INLINE void write_cell(char *row, int64_t width, int64_t j, running cell, bool whole) {
    char *recent_at = row + (0 * width + j) * STATE_SIZE;
    whole ? store_f32(recent_at, cell.recent) : store_one_f32(recent_at, cell.recent);
}


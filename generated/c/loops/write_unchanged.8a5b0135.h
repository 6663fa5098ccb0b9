INLINE void close_row(const tile *from, int64_t r) {
    if (from->width > 1) return close_rows(from, r, r + 1);
    close_cell(from->cells + r * CELL_SIZE, 1, 0, splat_f32(COUNTS ? from->counts[r] : 0), from->z + r * Z_SIZE, false);
}

/* What the tile is before any update. In place, that is nothing to do. */
static void write_unchanged(const tile to) {
    const state start = to.kind == FROM_ONE_VALUE ? read_element(to.start, false) : IDENTITY;
    const vf32 none = {0};
    state first;
    finish_body(&start, &none, &first);
    if (to.kind != FROM_ARRAY) EACH_COLUMN(to.rows * to.width, write_result(to.z + j * Z_SIZE, first, whole));
    else if (to.z != to.start) __builtin_memcpy(to.z, to.start, to.rows * to.width * X_SIZE);
}


/* Opens a row, absorbs its only update and closes it, without touching its cells. */
OUTLINE void fold_once(const tile *given, int64_t r, const char *update) {
    const tile to = *given;
    char *z = to.z + r * to.width * Z_SIZE;
    running cell = NOTHING_YET;
    if (to.kind == FROM_ONE_VALUE) cell.recent = read_element(to.start, false);
    EACH_COLUMN(to.width, {
        if (to.kind == FROM_ARRAY) cell.recent = read_element(to.start + (r * to.width + j) * X_SIZE, whole);
        close_cell(settle(extend(cell, read_update(update + j * X_SIZE, whole))), splat_f32(1), z + j * Z_SIZE, whole);
    });
}


/* What some rows are before any update. In place, that is nothing to do. */
static void write_unchanged(const tile to, int64_t low, int64_t high) {
    const int64_t span = (high - low) * to.width;
    char *z = to.z + low * to.width * Z_SIZE;
    const state start = to.kind == FROM_ONE_VALUE ? read_element(to.start, false) : IDENTITY;
    const vf64 none = {0};
    state first;
    finish_body(&start, &none, &first);
    if (to.kind != FROM_ARRAY) EACH_COLUMN(span, write_result(z + j * Z_SIZE, first, whole));
    else if (to.z != to.start) __builtin_memcpy(z, to.start + low * to.width * X_SIZE, span * X_SIZE);
}


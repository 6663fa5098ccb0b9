/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static __attribute__((unused)) void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    const i64 whole = column_step == 2 ? columns / COLUMNS * COLUMNS : done;
    for (i64 k = 0; k < depth && done < columns; k++, from += depth_step) {
        strip *panel = to + k;
        i64 j = done;
        for (; j < whole; j += COLUMNS, panel += pitch) {
            __builtin_prefetch(from + 4 * depth_step + j * 2);
            EACH(2, panel->half[u] = load_f16(from + (j + u * LANES) * 2));
        }
        for (; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = u && j + LANES >= columns ? (vector){0} : fetch_f16(from, column_step, j + u * LANES, columns));
    }
}


/* Lists where the cache lines of a whole slab of b lie. Returns their number. */
static i64 list_lines(const layout *given, i64 columns, i64 *lines) {
    i64 size[AXES + 1] = {[AXES] = columns}, stride[AXES + 1] = {[AXES] = given->b_column}, stretch = 2, count = 0;
    for (int k = 0; k < AXES; k++) size[k] = given->axes[k].slab, stride[k] = given->axes[k].b;
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k];
        if (stride[which] == stretch) stretch *= size[which], size[which] = 1;
    }
    for (i64 at = 0; at < stretch + LINE - 1 && count < MOST_LINES; at += LINE) lines[count++] = MIN(at, stretch - 1);
    for (int k = AXES; k >= 0; k--) {
        const i64 which = k == AXES ? k : given->order[k], before = count;
        for (; count < MIN(before * size[which], MOST_LINES); count++) lines[count] = lines[count - before] + stride[which];
    }
    return count;
}


/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static __attribute__((unused)) void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    if (depth_step == sizeof(number) && column_step != sizeof(number) && depth >= 4)
        for (; done + COLUMNS <= columns; done += COLUMNS, to += pitch)
            for (i64 j = 0; j < COLUMNS; j += 4) {
                const char *column = from + (done + j) * column_step;
                const char *later = done + j + 8 < columns ? column + 8 * column_step : column;
                char *part = (char *)to + j * sizeof(number);
                i64 k = 0;
                for (; k + 16 <= depth; k += 16) {
                    UNROLLED for (int i = 0; i < 4; i++) __builtin_prefetch(later + i * column_step + k * sizeof(number));
                    UNROLLED for (int i = 0; i < 16; i += 4) pack_square(part + (k + i) * sizeof(strip), column + (k + i) * sizeof(number), column_step);
                }
                for (; k < depth; k += 4) {
                    k = MIN(k, depth - 4);
                    pack_square(part + k * sizeof(strip), column + k * sizeof(number), column_step);
                }
            }
    const i64 whole = column_step == 4 ? columns / COLUMNS * COLUMNS : done;
    for (i64 k = 0; k < depth && done < columns; k++, from += depth_step) {
        strip *panel = to + k;
        i64 j = done;
        for (; j < whole; j += COLUMNS, panel += pitch) {
            __builtin_prefetch(from + 4 * depth_step + j * 4);
            EACH(2, panel->half[u] = load_i32(from + (j + u * LANES) * 4));
        }
        if (j < columns && column_step == sizeof(number)) {
            /* A whole vector is quicker to read than part of one, where it ends within the matrix. */
            const bool has_room = (depth - 1 - k) * depth_step >= (i64)sizeof(strip);
            EACH(2, const char *half = from + (j + u * LANES) * sizeof(number);
                 const vbool is_used = lane_numbers() + u * LANES < (mask)(columns % COLUMNS);
                 panel->half[u] = (vector)(has_room ? (vbool)load_i32(half) & is_used : j + u * LANES < columns ? load_marked(half, is_used) : is_used));
            continue;
        }
        for (; column_step && j + COLUMNS <= columns; j += COLUMNS, panel += pitch)
            _Pragma("GCC unroll 4") for (int i = 0; i < COLUMNS; i++) __builtin_memcpy((number *)panel + i, from + (j + i) * column_step, sizeof(number));
        for (; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = u && j + LANES >= columns ? (vector){0} : fetch_i32(from, column_step, j + u * LANES, columns));
    }
}


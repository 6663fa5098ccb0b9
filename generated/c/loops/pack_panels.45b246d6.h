static __attribute__((noinline, unused)) vi16 gather_i16(const char *from, i64 step, i64 count) {
    char lanes[LANES * 2] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 2, from + k * step, 2);
    return load_i16(lanes);
}

static __attribute__((noinline, unused)) void scatter_i16(char *to, i64 step, i64 count, vi16 x) {
    char lanes[LANES * 2];
    store_i16(lanes, x);
    if (step == 2 && count < LANES) {
        _Pragma("GCC unroll 8") for (int bytes = sizeof lanes / 2, done = 0; bytes >= 2; bytes /= 2)
            if (count * 2 & bytes) __builtin_memcpy(to + done, lanes + done, bytes), done += bytes;
        return;
    }
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 2, 2);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vi16 fetch_i16(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 2 && at + LANES <= size, 1)) return load_i16(row + at * 2);
    return step ? gather_i16(row + MIN(at, size - 1) * step, step, size - at) : load_one_i16(row);
}

INLINE void put_i16(char *row, i64 step, i64 at, i64 size, vi16 x) {
    if (__builtin_expect(step == 2 && at + LANES <= size, 1)) store_i16(row + at * 2, x);
    else if (at < size) scatter_i16(row + at * step, step, size - at, x);
}

/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static __attribute__((unused)) void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    const i64 whole = column_step == 2 ? columns / COLUMNS * COLUMNS : done;
    for (i64 k = 0; k < depth && done < columns; k++, from += depth_step) {
        strip *panel = to + k;
        i64 j = done;
        for (; j < whole; j += COLUMNS, panel += pitch) {
            __builtin_prefetch(from + 4 * depth_step + j * 2);
            EACH(2, panel->half[u] = load_i16(from + (j + u * LANES) * 2));
        }
        for (; column_step && j + COLUMNS <= columns; j += COLUMNS, panel += pitch)
            _Pragma("GCC unroll 4") for (int i = 0; i < COLUMNS; i++) __builtin_memcpy((number *)panel + i, from + (j + i) * column_step, sizeof(number));
        for (; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = u && j + LANES >= columns ? (vector){0} : fetch_i16(from, column_step, j + u * LANES, columns));
    }
}


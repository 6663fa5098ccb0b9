static __attribute__((noinline, unused)) vi64 gather_i64(const char *from, i64 step, i64 count) {
#if WIDEST == 8 && defined(NF_LANES_H)
    if (step == WIDEST) return (vi64)load_marked(from, lane_numbers() < (mask)MAX(0, MIN(count, LANES)));
#endif
    char lanes[LANES * 8] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 8, from + k * step, 8);
    return load_i64(lanes);
}

static __attribute__((noinline, unused)) void scatter_i64(char *to, i64 step, i64 count, vi64 x) {
#if WIDEST == 8 && REGISTER == 64
    if (step == WIDEST) return STORE_FIRST(to, count, x);
#endif
    char lanes[LANES * 8];
    store_i64(lanes, x);
    if (step == 8 && count < LANES) {
        _Pragma("GCC unroll 8") for (int bytes = sizeof lanes / 2, done = 0; bytes >= 8; bytes /= 2)
            if (count * 8 & bytes) __builtin_memcpy(to + done, lanes + done, bytes), done += bytes;
        return;
    }
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 8, 8);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vi64 fetch_i64(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 8 && at + LANES <= size, 1)) return load_i64(row + at * 8);
    return step ? gather_i64(row + MIN(at, size - 1) * step, step, size - at) : load_one_i64(row);
}

INLINE void put_i64(char *row, i64 step, i64 at, i64 size, vi64 x) {
    if (__builtin_expect(step == 8 && at + LANES <= size, 1)) store_i64(row + at * 8, x);
    else if (at < size) scatter_i64(row + at * step, step, size - at, x);
}


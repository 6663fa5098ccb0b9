static __attribute__((noinline, unused)) vu32 gather_u32(const char *from, i64 step, i64 count) {
#if WIDEST == 4 && defined(NF_LANES_H)
    if (step == WIDEST) return (vu32)load_marked(from, lane_numbers() < (mask)MAX(0, MIN(count, LANES)));
#endif
    char lanes[LANES * 4] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 4, from + k * step, 4);
    return load_u32(lanes);
}

static __attribute__((noinline, unused)) void scatter_u32(char *to, i64 step, i64 count, vu32 x) {
#if WIDEST == 4 && REGISTER == 64
    if (step == WIDEST) return STORE_FIRST(to, count, x);
#endif
    char lanes[LANES * 4];
    store_u32(lanes, x);
    if (step == 4 && count < LANES) {
        _Pragma("GCC unroll 8") for (int bytes = sizeof lanes / 2, done = 0; bytes >= 4; bytes /= 2)
            if (count * 4 & bytes) __builtin_memcpy(to + done, lanes + done, bytes), done += bytes;
        return;
    }
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 4, 4);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vu32 fetch_u32(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) return load_u32(row + at * 4);
    return step ? gather_u32(row + MIN(at, size - 1) * step, step, size - at) : load_one_u32(row);
}

INLINE void put_u32(char *row, i64 step, i64 at, i64 size, vu32 x) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) store_u32(row + at * 4, x);
    else if (at < size) scatter_u32(row + at * step, step, size - at, x);
}


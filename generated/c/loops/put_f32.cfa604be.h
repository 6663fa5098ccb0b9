static __attribute__((noinline, unused)) vf32 gather_f32(const char *from, i64 step, i64 count) {
#if WIDEST == 4 && defined(NF_LANES_H)
    if (step == WIDEST) return (vf32)load_marked(from, lane_numbers() < (mask)MAX(0, MIN(count, LANES)));
#endif
    char lanes[LANES * 4] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 4, from + k * step, 4);
    return load_f32(lanes);
}

static __attribute__((noinline, unused)) void scatter_f32(char *to, i64 step, i64 count, vf32 x) {
#if WIDEST == 4 && REGISTER == 64
    if (step == WIDEST) return STORE_FIRST(to, count, x);
#endif
    char lanes[LANES * 4];
    store_f32(lanes, x);
    if (step == 4 && count < LANES) {
        _Pragma("GCC unroll 8") for (int bytes = sizeof lanes / 2, done = 0; bytes >= 4; bytes /= 2)
            if (count * 4 & bytes) __builtin_memcpy(to + done, lanes + done, bytes), done += bytes;
        return;
    }
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 4, 4);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vf32 fetch_f32(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) return load_f32(row + at * 4);
    return step ? gather_f32(row + MIN(at, size - 1) * step, step, size - at) : load_one_f32(row);
}

INLINE void put_f32(char *row, i64 step, i64 at, i64 size, vf32 x) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) store_f32(row + at * 4, x);
    else if (at < size) scatter_f32(row + at * step, step, size - at, x);
}


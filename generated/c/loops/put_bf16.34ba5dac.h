static __attribute__((noinline, unused)) vf32 gather_bf16(const char *from, i64 step, i64 count) {
    char lanes[LANES * 2] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 2, from + k * step, 2);
    return load_bf16(lanes);
}

static __attribute__((noinline, unused)) void scatter_bf16(char *to, i64 step, i64 count, vf32 x) {
    char lanes[LANES * 2];
    store_bf16(lanes, x);
    if (step == 2 && count < LANES) {
        _Pragma("GCC unroll 8") for (int bytes = sizeof lanes / 2, done = 0; bytes >= 2; bytes /= 2)
            if (count * 2 & bytes) __builtin_memcpy(to + done, lanes + done, bytes), done += bytes;
        return;
    }
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 2, 2);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vf32 fetch_bf16(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 2 && at + LANES <= size, 1)) return load_bf16(row + at * 2);
    return step ? gather_bf16(row + MIN(at, size - 1) * step, step, size - at) : load_one_bf16(row);
}

INLINE void put_bf16(char *row, i64 step, i64 at, i64 size, vf32 x) {
    if (__builtin_expect(step == 2 && at + LANES <= size, 1)) store_bf16(row + at * 2, x);
    else if (at < size) scatter_bf16(row + at * step, step, size - at, x);
}


typedef struct {
    const char *x;
    locator *among;
    char *z;
    int64_t rows, count, places_step, row_bytes, rows_per_task, pieces, strip_width;
    const group *outer, *indexed, *inner;
    bool is_dense, is_far, streams;
} job;

/* Rows of `move` to 2 * `move` bytes take two moves, which may overlap. */
INLINE void copy_short_rows(char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t bytes, int move) {
    _Pragma("GCC unroll 4") for (int64_t k = 0; k < n; k++, z += bytes) {
        const char *row = x + places[k] * stride;
        __builtin_memcpy(z, row, move);
        if (bytes > move) __builtin_memcpy(z + bytes - move, row + bytes - move, move);
    }
}

INLINE void copy_line(char *to, const char *from) {
    _Pragma("GCC unroll 4") for (int at = 0; at < CACHE_LINE; at += REGISTER) store(to + at, load(from + at));
}

INLINE void prefetch_row(const char *row, int64_t bytes) {
    bytes = MIN(bytes, 4 * CACHE_LINE);
    for (int64_t at = 0; at < bytes; at += CACHE_LINE) __builtin_prefetch(row + at);
    __builtin_prefetch(row + bytes - 1);
}

/* Asks for the rows to come, and for the lines that they will be written to. */
static void copy_fetching(char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t bytes) {
    for (int64_t k = 0; k < n; k++, z += bytes) {
        const char *row = x + places[k] * stride;
        if (k + AHEAD < n) prefetch_row(x + places[k + AHEAD] * stride, bytes);
        if (bytes > LONG_ROW) {
            __builtin_memcpy(z, row, bytes);
            continue;
        }
        for (int64_t at = 0; at < bytes - CACHE_LINE; at += CACHE_LINE) {
            __builtin_prefetch((const void *)((uintptr_t)z + at + WRITTEN_AHEAD), 1);
            copy_line(z + at, row + at);
        }
        copy_line(z + bytes - CACHE_LINE, row + bytes - CACHE_LINE);
    }
}

/* Writes aligned vectors past the cache. One that two rows share is put together first. */
static void stream_rows(char *z, const char *x, const int64_t *places, int64_t n, int64_t stride, int64_t bytes) {
    int64_t at = -(uintptr_t)z % REGISTER;
    __builtin_memcpy(z, x + places[0] * stride, at);
    for (int64_t k = 0; k < n; k++, z += bytes, at -= bytes) {
        const char *row = x + places[k] * stride;
        prefetch_row(x + places[MIN(k + AHEAD, n - 1)] * stride, bytes);
        for (; at + REGISTER <= bytes; at += REGISTER) stream(z + at, row + at, REGISTER);
        if (k + 1 == n) __builtin_memcpy(z + at, row + at, bytes - at);
        else if (at < bytes) {
            char seam[2 * REGISTER];
            __builtin_memcpy(seam, row + bytes - REGISTER, REGISTER);
            __builtin_memcpy(seam + REGISTER, x + places[k + 1] * stride, REGISTER);
            stream(z + at, seam + REGISTER - (bytes - at), REGISTER), at += REGISTER;
        }
    }
}


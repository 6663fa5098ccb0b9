enum { BATCH = 256, LOCATED = 1 << 14, AT_ONCE = REGISTER / 8 };

/* A register of places, whatever a kernel's own lanes are. */
typedef i64 wide_places __attribute__((vector_size(REGISTER), aligned(8)));
typedef i32 narrow_places __attribute__((vector_size(REGISTER / 2), aligned(4)));

/* `count` signed integers for each axis, of 4 or 8 bytes each. */
typedef struct {
    int64_t count, rank;
    struct { int64_t itemsize, stride, from_end; } axes[];
} coordinate_lists;

typedef struct {
    const coordinate_lists *lists;
    const int64_t *sizes;
    char *const *coordinates;
    int64_t *places; /* Or NULL, only to check them. */
    bool has_stray;
} locator;

/* From what `places.operands` adds to a kernel's views and parameters. */
INLINE locator locator_of(char *const *data, const int64_t *parameters) {
    return (locator){(const coordinate_lists *)parameters, (const int64_t *)data[0], data + 1};
}

/* Adds one axis to the places. The result is negative if a coordinate is out of range. */
INLINE int64_t add_axis(const char *from, int itemsize, int64_t stride, int64_t size, int64_t wrap, int64_t n, int64_t *to, bool is_first) {
    int64_t i = 0, signs = 0;
    if (stride == itemsize) {
        wide_places lane_signs = {0};
        for (; i + AT_ONCE <= n; i += AT_ONCE) {
            wide_places at = itemsize == 8 ? *(const wide_places *)(from + i * 8) : CONVERT(*(const narrow_places *)(from + i * 4), wide_places);
            at += (at < 0) & wrap;
            lane_signs |= at | (size - 1 - at);
            *(wide_places *)(to + i) = is_first ? at : *(wide_places *)(to + i) * size + at;
        }
        for (int lane = 0; lane < AT_ONCE; lane++) signs |= lane_signs[lane];
    }
    for (; i < n; i++) {
        int64_t at = itemsize == 8 ? *(const i64 *)(from + i * stride) : *(const i32 *)(from + i * stride);
        at += at >> 63 & wrap;
        signs |= at | (size - 1 - at);
        to[i] = is_first ? at : to[i] * size + at;
    }
    return signs;
}

/* Finds `n` places from the `first` on. If any is out of range, notes that and returns false. */
OUTLINE bool locate(locator *among, int64_t first, int64_t n, int64_t *to) {
    int64_t signs = 0;
    for (int64_t a = 0; a < among->lists->rank; a++) {
        const int64_t stride = among->lists->axes[a].stride, size = among->sizes[a], wrap = among->lists->axes[a].from_end * size;
        const char *from = among->coordinates[a] + first * stride;
        if (among->lists->axes[a].itemsize == 8) signs |= a ? add_axis(from, 8, stride, size, wrap, n, to, false) : add_axis(from, 8, stride, size, wrap, n, to, true);
        else signs |= a ? add_axis(from, 4, stride, size, wrap, n, to, false) : add_axis(from, 4, stride, size, wrap, n, to, true);
    }
    if (signs < 0) __atomic_store_n(&among->has_stray, true, __ATOMIC_RELAXED);
    return signs >= 0;
}

static void locate_piece(void *context, int64_t task, char *workspace) {
    locator *among = context;
    int64_t unwanted[BATCH];
    for (int64_t k = task * LOCATED, end = MIN(k + LOCATED, among->lists->count); k < end; k += BATCH)
        locate(among, k, MIN(BATCH, end - k), among->places ? among->places + k : unwanted);
}

static bool finds_stray(locator *among, const nf_host *host) {
    host->parallel(host, locate_piece, among, PIECES(among->lists->count, LOCATED));
    return among->has_stray;
}

/* Column j of a row, a `whole` vector at a time and then singly. */
#define EACH_COLUMN(width, ...)                                                          \
    do {                                                                                 \
        int64_t j = 0;                                                                   \
        for (const bool whole = true; j + LANES <= (width); j += LANES) { __VA_ARGS__; } \
        for (const bool whole = false; j < (width); j++) { __VA_ARGS__; }                \
    } while (0)


/* Scan by key: times_running_product(float64, float32, float64) -> float32 */
#define WIDEST 8
#include "simd.h"

INLINE void step_body(const vf64 x0[1], const vf32 x1[1], const vf64 x2[1], vf64 next[1], vf32 z[1]) {
    LET(1, vf64, v1, widen_f32(x1[u]));
    LET(1, vf64, v2, x0[u] * v1[u]);
    EACH(1, next[u] = v2[u]);
    LET(1, vf64, v3, x2[u] * x0[u]);
    LET(1, vf32, v4, CONVERT(v3[u], vf32));
    EACH(1, z[u] = v4[u]);
}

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

enum { OPERANDS = 3, WORTH_SHARING = 16, FEWEST_COLUMNS = 256 };

typedef struct {
    int64_t width, is_reversed, slices;
    locator *among;
    char *z, *operands[OPERANDS];
} job;

INLINE void step(const job *work, int64_t in_table, int64_t own, bool whole) {
    char *at0 = work->operands[0] + in_table * 8;
    const vf64 x0 = whole ? load_f64(at0) : load_one_f64(at0);
    char *at1 = work->operands[1] + own * 4;
    const vf32 x1 = whole ? load_f32(at1) : load_one_f32(at1);
    char *at2 = work->operands[2] + own * 8;
    const vf64 x2 = whole ? load_f64(at2) : load_one_f64(at2);
    vf64 next;
    vf32 z;
    step_body(&x0, &x1, &x2, &next, &z);
    whole ? store_f64(at0, next) : store_one_f64(at0, next);
    whole ? store_f32(work->z + own * 4, z) : store_one_f32(work->z + own * 4, z);
}

static void scan_slice(void *context, int64_t slice, char *workspace) {
    const job work = *(job *)context;
    const int64_t count = work.among->lists->count, rows = work.among->sizes[0], width = work.width;
    const int64_t direction = work.is_reversed ? -1 : 1;
    int64_t low = 0, high = rows, left = 0, columns = width;
    if (width >= work.slices * FEWEST_COLUMNS) left = width * slice / work.slices, columns = width * (slice + 1) / work.slices - left;
    else low = rows * slice / work.slices, high = rows * (slice + 1) / work.slices;
    for (int64_t done = 0; done < count; done += BATCH) {
        int64_t places[BATCH];
        const int64_t n = MIN(BATCH, count - done), k = work.is_reversed ? count - done - n : done;
        if (!locate(work.among, k, n, places)) return;
        if (width == 1) {
            for (int64_t i = work.is_reversed ? n - 1 : 0; (u64)i < (u64)n; i += direction) step(&work, places[i], k + i, false);
            continue;
        }
        for (int64_t i = work.is_reversed ? n - 1 : 0; (u64)i < (u64)n; i += direction)
            if (low <= places[i] && places[i] < high) EACH_COLUMN(columns, step(&work, places[i] * width + left + j, (k + i) * width + left + j, whole));
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    locator among = locator_of(data + 1 + OPERANDS, parameters + 2);
    job work = {parameters[0], parameters[1], parameters[0] >= WORTH_SHARING ? host->threads : 1, &among, data[0]};
    __builtin_memcpy(work.operands, data + 1, sizeof work.operands);
    if (finds_stray(&among, host)) return true;
    host->parallel(host, scan_slice, &work, work.slices);
    return among.has_stray;
}

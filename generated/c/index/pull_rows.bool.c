/* Places of int64 coordinates */
#define WIDEST 8
#include "simd.h"

enum { RANK = 1, LOCATED = 1 << 14 };

typedef struct {
    char *const *coordinates;
    const int64_t *sizes;
    int64_t count;
    int64_t *places; /* Or NULL, only to check them. */
    bool has_stray;
} locator;

INLINE void place_body(const vi64 x0[1], const vi64 size0[1], vi64 place[1], vbool is_stray[1]) {
    LET(1, vbool, v1, CONVERT(x0[u] < splat_i64(0), vbool));
    LET(1, vi64, v2, select_i64(v1[u], size0[u], splat_i64(0)));
    LET(1, vi64, v3, x0[u] + v2[u]);
    EACH(1, place[u] = v3[u]);
    LET(1, vbool, v4, CONVERT(v3[u] < splat_i64(0), vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < size0[u], vbool));
    LET(1, vbool, v6, ~v5[u]);
    LET(1, vbool, v7, v4[u] | v6[u]);
    EACH(1, is_stray[u] = v7[u]);
}

/* Returns the lanes that are out of range. */
INLINE vbool locate_at(const char *const *coordinates, const vi64 *sizes, int64_t i, int64_t *to, bool whole) {
    const vi64 x0 = whole ? load_i64(coordinates[0] + i * 8) : load_one_i64(coordinates[0] + i * 8);
    vi64 place;
    vbool is_stray;
    place_body(&x0, &sizes[0], &place, &is_stray);
    if (to) whole ? store_i64(to + i, place) : store_one_i64(to + i, place);
    return is_stray;
}

/* Finds `n` places from the `first` on, and notes any that is out of range. */
INLINE void locate(locator *among, int64_t first, int64_t n, int64_t *to) {
    const char *coordinates[RANK] = {among->coordinates[0] + first * 8};
    vi64 sizes[RANK];
    for (int a = 0; a < RANK; a++) sizes[a] = splat_i64(among->sizes[a]);
    vbool is_stray = {0};
    int64_t i = 0;
    for (; i + LANES <= n; i += LANES) is_stray |= locate_at(coordinates, sizes, i, to, true);
    for (; i < n; i++) is_stray |= locate_at(coordinates, sizes, i, to, false);
    if (any(is_stray)) __atomic_store_n(&among->has_stray, true, __ATOMIC_RELAXED);
}

static void locate_piece(void *context, int64_t task, char *workspace) {
    locator *among = context;
    const int64_t first = task * LOCATED, n = MIN(LOCATED, among->count - first);
    among->places ? locate(among, first, n, among->places + first) : locate(among, first, n, 0);
}

static bool finds_stray(locator *among, const nf_host *host) {
    host->parallel(host, locate_piece, among, PIECES(among->count, LOCATED));
    return among->has_stray;
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    return finds_stray(&(locator){data + 2, (const int64_t *)data[1], parameters[0], (int64_t *)data[0]}, host);
}

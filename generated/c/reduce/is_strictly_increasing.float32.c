/* Search of float32 by fails_to_rise: never */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

enum { SIZE = 4, GROUP = 4 * LANES, PIECE = (1 << 16) / SIZE, MOST_PIECES = 64 };
typedef vbool traced;

/* A slice is `runs` dense runs of `n` elements. Strides are in bytes, and serve every input. */
typedef struct {
    int64_t slices, slice_stride, runs, run_stride, n;
} layout;

typedef struct { const char *x[2]; } place;

INLINE void body(const vf32 x0[1], const vf32 x1[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(x0[u] < x1[u], vbool));
    LET(1, vbool, v2, ~v1[u]);
    EACH(1, z[u] = v2[u]);
}

INLINE place moved(place from, int64_t bytes) {
    for (int k = 0; k < 2; k++) from.x[k] += bytes;
    return from;
}

/* The condition or score of a vector of elements, or of one. */
INLINE traced traced_at(place run, int64_t i, bool whole) {
    const vf32 x0 = (whole ? load_f32 : load_one_f32)(run.x[0] + i * SIZE);
    const vf32 x1 = (whole ? load_f32 : load_one_f32)(run.x[1] + i * SIZE);
    traced z;
    body(&x0, &x1, &z);
    return z;
}

/* The first position that meets the condition. */
typedef int64_t finding;
#define NOTHING_YET -1
INLINE bool is_final(finding found) { return found >= 0; }
INLINE finding join(finding a, finding b) { return b; }
INLINE int64_t answer(finding found) { return found < 0; }
INLINE int64_t position_of(finding found) { return found; }

#include "../loops/search_run.ecf45af9.h"
#include "../loops/search_later_piece.3e0b70d6.h"
#include "../loops/kernel.87773280.h"

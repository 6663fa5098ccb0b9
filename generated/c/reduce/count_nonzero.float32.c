/* Search of float32 by is_nonzero: count */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

enum { SIZE = 4, GROUP = 4 * LANES, PIECE = (1 << 16) / SIZE, MOST_PIECES = 64 };
typedef vbool traced;

/* A slice is `runs` dense runs of `n` elements. Strides are in bytes, and serve every input. */
typedef struct {
    int64_t slices, slice_stride, runs, run_stride, n;
} layout;

typedef struct { const char *x[1]; } place;

INLINE void body(const vf32 x0[1], vbool z[1]) {
    LET(1, vbool, v1, CONVERT(x0[u] != splat_f32(0.0f), vbool));
    EACH(1, z[u] = v1[u]);
}

INLINE place moved(place from, int64_t bytes) {
    for (int k = 0; k < 1; k++) from.x[k] += bytes;
    return from;
}

/* The condition or score of a vector of elements, or of one. */
INLINE traced traced_at(place run, int64_t i, bool whole) {
    const vf32 x0 = (whole ? load_f32 : load_one_f32)(run.x[0] + i * SIZE);
    traced z;
    body(&x0, &z);
    return z;
}

#include "../loops/search_run.ffb58724.h"
typedef struct {
    layout at;
    place start;
    int64_t *z;
    int64_t per_task;
    /* Where threads share one slice. */
    int64_t first_final;
    finding *pieces;
} job;

#include "../loops/search_later_piece.3e0b70d6.h"
#include "../loops/kernel.717242a6.h"

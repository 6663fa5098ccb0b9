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

#include "../loops/finds_stray.93c82084.h"
#include "../loops/shared.b1586709.h"
enum { OPERANDS = 3, WORTH_SHARING = 16, FEWEST_COLUMNS = 256, AHEAD = 24 };
enum { SHORT_ROW = 32, CACHED_TABLE = 1 << 18 }; /* Elements. */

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

INLINE void fetch(const job *work, int64_t in_table) {
    __builtin_prefetch(work->operands[0] + in_table * 8);
}

#include "../loops/kernel.7938e7a3.h"

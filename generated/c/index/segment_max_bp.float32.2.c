/* Scan by key: to_all(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

INLINE void step_body(const vf32 x0[1], const vf32 x1[1], const vf32 x2[1], vf32 next[1], vf32 z[1]) {
    EACH(1, next[u] = x0[u]);
    LET(1, vbool, v1, CONVERT(x2[u] == x1[u], vbool));
    LET(1, vbool, v2, CONVERT(x2[u] != x2[u], vbool));
    LET(1, vbool, v3, v1[u] | v2[u]);
    LET(1, vf32, v4, select_f32(v3[u], x0[u], splat_f32(0.0f)));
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

#include "../loops/fetch.5c9a6a48.h"
#include "../loops/kernel.7938e7a3.h"

/* Draws float32 by thinned. */
#define WIDEST 4
#include "simd.h"
#include "philox.h"

INLINE void body(const vu32 word0[4], const vu32 x0[4], const vf32 x1[4], const vf32 x2[4], vf32 z[4], vbool is_rejected[4]) {
    LET(4, vu32, v1, word0[u] >> 1);
    LET(4, vbool, v2, CONVERT(v1[u] < x0[u], vbool));
    LET(4, vf32, v3, x1[u] * x2[u]);
    LET(4, vf32, v4, select_f32(v2[u], splat_f32(0.0f), v3[u]));
    EACH(4, z[u] = v4[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
}

typedef u32 word;
typedef u32 result;
enum { ROWS = 1, INPUTS = 3, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {4, 4, 4, 0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    const char *x0_at = inputs[0].data;
    const int64_t x0_step = GROUP * inputs[0].step;
    const char *x1_at = inputs[1].data;
    const int64_t x1_step = GROUP * inputs[1].step;
    const char *x2_at = inputs[2].data;
    const int64_t x2_step = GROUP * inputs[2].step;
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu32, word0, load_u32(words[0] + i + u * LANES));
        LET(4, vu32, x0, load_u32(x0_at + u * LANES * 4));
        x0_at += x0_step;
        LET(4, vf32, x1, load_f32(x1_at + u * LANES * 4));
        x1_at += x1_step;
        LET(4, vf32, x2, load_f32(x2_at + u * LANES * 4));
        x2_at += x2_step;
        vf32 z[4];
        vbool is_rejected[4];
        body(word0, x0, x1, x2, z, is_rejected);
        EACH(4, store_f32(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

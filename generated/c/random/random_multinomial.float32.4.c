/* Draws float64 by share. */
#define WIDEST 8
#include "simd.h"
#include "philox.h"

INLINE void body(const vu64 word0[4], vf64 z[4], vbool is_rejected[4]) {
    LET(4, vu64, v1, word0[u] >> 12);
    LET(4, vu64, v2, v1[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v3, (vf64)v2[u] - splat_f64(1.0));
    LET(4, vu64, v4, word0[u] & splat_u64(4095));
    LET(4, vu64, v5, v4[u] | (vu64)splat_f64(1.0));
    LET(4, vf64, v6, fma_f64((vf64)v5[u], splat_f64(0.000244140625), splat_f64(-0.00024414062499999997)));
    LET(4, vf64, v7, v3[u] + v6[u]);
    EACH(4, z[u] = v7[u]);
    EACH(4, is_rejected[u] = splat_bool(0));
}

typedef u64 word;
typedef u64 result;
enum { ROWS = 1, INPUTS = 0, GROUP = 4 * LANES, TILE = 512, TASK = 8 * TILE };
static const int sizes[] = {0};

/* Maps whole groups, and says whether any element was rejected. */
OUTLINE bool map_tile(result *to, mask *flags, int count, word words[][TILE], const nf_operand *inputs) {
    vbool any_rejected = {0};
    for (int i = 0; i < count; i += GROUP) {
        LET(4, vu64, word0, load_u64(words[0] + i + u * LANES));
        vf64 z[4];
        vbool is_rejected[4];
        body(word0, z, is_rejected);
        EACH(4, store_f64(to + i + u * LANES, z[u]));
    }
    return any(any_rejected);
}

#include "../loops/input_of.78844749.h"
#include "../loops/draw_part.e226952a.h"
#include "../loops/kernel.656e61e8.h"

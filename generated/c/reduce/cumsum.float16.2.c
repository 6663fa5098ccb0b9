/* Scan by plus: float16 -> float16 */
#define WIDEST 4
#include "simd.h"

typedef vf32 element;
typedef vf32 state;
typedef vf32 result;
enum { X_SIZE = 2, STATE_SIZE = 4, Z_SIZE = 2 };
#define IDENTITY splat_f32(0.0f)

INLINE void enter_body(const vf32 x[1], vf32 z[1]) {
    EACH(1, z[u] = x[u]);
}

INLINE void leave_body(const vf32 a[1], vf32 z[1]) {
    EACH(1, z[u] = a[u]);
}

INLINE void combine_body(const vf32 a[1], const vf32 b[1], vf32 z[1]) {
    LET(1, vf32, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

INLINE void settle_body(const vf32 a[1], const vf32 b[1], vf32 z[1], vf32 lost[1]) {
    LET(1, vf32, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
    LET(1, vf32, v2, v1[u] - a[u]);
    LET(1, vf32, v3, v1[u] - v2[u]);
    LET(1, vf32, v4, a[u] - v3[u]);
    LET(1, vf32, v5, b[u] - v2[u]);
    LET(1, vf32, v6, v4[u] + v5[u]);
    LET(1, vu32, v7, (vu32)v6[u] & splat_u32(0x7fffffff));
    LET(1, vbool, v8, CONVERT((vf32)v7[u] < splat_f32(__builtin_inf()), vbool));
    LET(1, vf32, v9, select_f32(v8[u], v6[u], splat_f32(0.0f)));
    EACH(1, lost[u] = v9[u]);
}

INLINE state combine(state a, state b) {
    state z;
    combine_body(&a, &b, &z);
    return z;
}

/* Each of these moves a whole vector, or one element. */
INLINE state read_element(const char *from, bool whole) {
    const element x = whole ? load_f16(from) : load_one_f16(from);
    state z;
    enter_body(&x, &z);
    return z;
}

INLINE void write_result(char *to, state a, bool whole) {
    result z;
    leave_body(&a, &z);
    whole ? store_f16(to, z) : store_one_f16(to, z);
}

/* A running result. Where the fold can settle, `recent` is emptied into `settled` now and then. */
typedef struct { state settled, recent; } running;
#define NOTHING_YET (running){IDENTITY, IDENTITY}

INLINE state value_of(running so_far) { return combine(so_far.settled, so_far.recent); }

INLINE running settle(running so_far) {
    running z;
    settle_body(&so_far.settled, &so_far.recent, &z.settled, &z.recent);
    return z;
}

INLINE running extend(running so_far, state x) {
    so_far.recent = combine(so_far.recent, x);
    return so_far;
}

#include "../loops/shuffled.8868715b.h"
#include "../loops/prefixes.02efba5c.h"
#include "../loops/scan_piece.6df42f39.h"
#include "../loops/finish_piece.a9320ce6.h"
#include "../loops/along.2ae850ff.h"
#include "../loops/kernel.7289c0e6.h"

/* Scan by plus: uint32 -> uint64 */
#define WIDEST 8
#include "simd.h"

typedef vu32 element;
typedef vu64 state;
typedef vu64 result;
enum { X_SIZE = 4, STATE_SIZE = 8, Z_SIZE = 8 };
#define IDENTITY splat_u64(0)

INLINE void enter_body(const vu32 x[1], vu64 z[1]) {
    LET(1, vu64, v1, u64_from_u32(x[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void leave_body(const vu64 a[1], vu64 z[1]) {
    EACH(1, z[u] = a[u]);
}

INLINE void combine_body(const vu64 a[1], const vu64 b[1], vu64 z[1]) {
    LET(1, vu64, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

INLINE state combine(state a, state b) {
    state z;
    combine_body(&a, &b, &z);
    return z;
}

/* Each of these moves a whole vector, or one element. */
INLINE state read_element(const char *from, bool whole) {
    const element x = whole ? load_u32(from) : load_one_u32(from);
    state z;
    enter_body(&x, &z);
    return z;
}

INLINE void write_result(char *to, state a, bool whole) {
    result z;
    leave_body(&a, &z);
    whole ? store_u64(to, z) : store_one_u64(to, z);
}

/* A running result. Where the fold can settle, `recent` is emptied into `settled` now and then. */
typedef struct { state recent; } running;
#define NOTHING_YET (running){IDENTITY}

INLINE state value_of(running so_far) { return so_far.recent; }
INLINE running settle(running so_far) { return so_far; }

INLINE running extend(running so_far, state x) {
    so_far.recent = combine(so_far.recent, x);
    return so_far;
}

#include "../loops/shuffled.8868715b.h"
#include "../loops/prefixes.1afdf10b.h"
#include "../loops/scan_piece.e407e134.h"
#include "../loops/finish_piece.a9320ce6.h"
#include "../loops/along.2ae850ff.h"
#include "../loops/kernel.7289c0e6.h"

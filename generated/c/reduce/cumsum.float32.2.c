/* Scan by plus: float32 -> float32 */
#define WIDEST 8
#include "simd.h"

typedef vf32 element;
typedef vf64 state;
typedef vf32 result;
enum { X_SIZE = 4, STATE_SIZE = 8, Z_SIZE = 4 };
#define IDENTITY splat_f64(0.0)

INLINE void enter_body(const vf32 x[1], vf64 z[1]) {
    LET(1, vf64, v1, widen_f32(x[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void leave_body(const vf64 a[1], vf32 z[1]) {
    LET(1, vf32, v1, CONVERT(a[u], vf32));
    EACH(1, z[u] = v1[u]);
}

INLINE void combine_body(const vf64 a[1], const vf64 b[1], vf64 z[1]) {
    LET(1, vf64, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

INLINE state combine(state a, state b) {
    state z;
    combine_body(&a, &b, &z);
    return z;
}

/* Each of these moves a whole vector, or one element. */
INLINE state read_element(const char *from, bool whole) {
    const element x = whole ? load_f32(from) : load_one_f32(from);
    state z;
    enter_body(&x, &z);
    return z;
}

INLINE void write_result(char *to, state a, bool whole) {
    result z;
    leave_body(&a, &z);
    whole ? store_f32(to, z) : store_one_f32(to, z);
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
#include "../loops/prefixes.e206e440.h"
#include "../loops/scan_piece.e407e134.h"
#include "../loops/scan_lanes.6855a049.h"
#include "../loops/scan_groups.6999734e.h"
/* Threads share one long lane by finding its pieces' totals first. The arithmetic is the same. */
static void total_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    work->carries[piece + 1] = scan_piece_of(work, 0, piece, IDENTITY, false);
}

static void finish_piece(void *context, int64_t piece, char *workspace) {
    const job *work = context;
    scan_piece_of(work, 0, piece, work->carries[piece], true);
}

static void along(job work, const nf_host *host) {
    const layout at = work.at;
    if (at.count >= 4 * LANES) {
        work.lanes_per_task = PIECES(TASK, at.length * LANES) * LANES;
        work.pieces = MAX(at.count / work.lanes_per_task, 1);
        return host->parallel(host, scan_groups, &work, work.pieces);
    }
    work.piece = MAX(TASK, PIECES(at.length, MOST_PIECES * 64) * 64);
    work.pieces = PIECES(at.length, work.piece);
    work.lanes_per_task = PIECES(TASK, at.length);
    if (work.pieces < 4 || 2 * at.count > host->threads) return host->parallel(host, scan_lanes, &work, PIECES(at.count, work.lanes_per_task));

    state carries[MOST_PIECES] = {IDENTITY};
    for (int64_t lane = 0; lane < at.count; lane++) {
        job one = work;
        one.x += lane * at.x_lane, one.z += lane * at.z_lane, one.carries = carries;
        host->parallel(host, total_piece, &one, work.pieces - 1);
        for (int64_t piece = 1; piece < work.pieces; piece++) carries[piece] = combine(carries[piece - 1], carries[piece]);
        host->parallel(host, finish_piece, &one, work.pieces);
    }
}

#include "../loops/kernel.7289c0e6.h"

/* Scan by times: float32 -> float32 */
#define WIDEST 8
#include "simd.h"

typedef vf32 element;
typedef vf64 state;
typedef vf32 result;
enum { X_SIZE = 4, STATE_SIZE = 8, Z_SIZE = 4 };
#define IDENTITY splat_f64(1.0)

INLINE void enter_body(const vf32 x[1], vf64 z[1]) {
    LET(1, vf64, v1, widen_f32(x[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void leave_body(const vf64 a[1], vf32 z[1]) {
    LET(1, vf32, v1, CONVERT(a[u], vf32));
    EACH(1, z[u] = v1[u]);
}

INLINE void combine_body(const vf64 a[1], const vf64 b[1], vf64 z[1]) {
    LET(1, vf64, v1, a[u] * b[u]);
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

enum { RUN = 16, ROWS = 4, TASK = 1 << 14, MOST_PIECES = 32, MOST_COLUMNS = 1536 };

/* `count` lanes of `length` steps, or of `width` columns side by side. Strides are in bytes. */
typedef struct {
    int64_t count, length, width, x_lane, x_step, z_lane, z_step;
} layout;

typedef struct {
    layout at;
    const char *x;
    char *z;
    int64_t lanes_per_task, piece, pieces, shares;
    state *carries;
} job;

/* Along a lane */

INLINE state shuffled(state x, vbool lanes) { return PICK(x, x, lanes); }

/* Each lane combined with those before it: the upper half of a group takes its lower half's last. */
INLINE state prefixes(state x, bool backward) {
#pragma GCC unroll 4
    for (mask half = 1; half < LANES; half *= 2) {
        const vbool group = lane_numbers() & -2 * half, is_upper = (lane_numbers() & half) != 0;
        const state earlier = shuffled(x, group + (mask)(half - !backward));
        x = combine(select_f64(backward ? ~is_upper : is_upper, earlier, IDENTITY), x);
    }
    return x;
}

/* Scans `n` elements that follow `carry`, and returns their own total. */
INLINE state scan_piece(const char *x, char *z, int64_t n, state carry, bool backward, bool writes) {
    const int64_t step = backward ? -1 : 1, lowest = backward ? 1 - LANES : 0, whole = 0;
    running so_far = NOTHING_YET;
    int64_t i = 0;
    while (i < whole) {
        const int64_t end = whole;
#pragma GCC unroll 2
        for (; i < end; i += LANES) {
            const state part = prefixes(read_element(x + (i * step + lowest) * X_SIZE, true), backward);
            if (writes) write_result(z + (i * step + lowest) * Z_SIZE, combine(carry, value_of(extend(so_far, part))), true);
            so_far = extend(so_far, shuffled(part, (vbool){0} + (mask)(backward ? 0 : LANES - 1)));
        }
        so_far = settle(so_far);
    }
    for (; i < n; i++) {
        so_far = extend(so_far, read_element(x + i * step * X_SIZE, false));
        if (writes) write_result(z + i * step * Z_SIZE, combine(carry, value_of(so_far)), false);
    }
    return value_of(so_far);
}

INLINE state scan_piece_of(const job *work, int64_t lane, int64_t piece, state carry, bool writes) {
    const layout *at = &work->at;
    const int64_t start = piece * work->piece, n = MIN(work->piece, at->length - start);
    const char *x = work->x + lane * at->x_lane + start * at->x_step;
    char *z = work->z + lane * at->z_lane + start * at->z_step;
    return at->x_step < 0 ? scan_piece(x, z, n, carry, true, writes) : scan_piece(x, z, n, carry, false, writes);
}

static void scan_lanes(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t first = task * work.lanes_per_task, end = MIN(first + work.lanes_per_task, work.at.count);
    for (int64_t lane = first; lane < end; lane++) {
        state carry = IDENTITY;
        for (int64_t piece = 0; piece < work.pieces; piece++) carry = combine(carry, scan_piece_of(&work, lane, piece, carry, true));
    }
}

#define EACH_ROW _Pragma("GCC unroll 8") for (int r = 0; r < LANES; r++)

/* Narrow elements are cheap to transpose. LANES lanes then advance together, with no `prefixes`. */
INLINE void transpose(element square[LANES]) {
#pragma GCC unroll 3
    for (int done = 1; done < LANES; done *= 2) {
        element mixed[LANES];
        EACH_ROW mixed[r] = r & 1 ? INTERLEAVE(square[r / 2], square[r / 2 + LANES / 2], 1, vi32) : INTERLEAVE(square[r / 2], square[r / 2 + LANES / 2], 0, vi32);
        EACH_ROW square[r] = mixed[r];
    }
}

INLINE element advance(running *so_far, element x) {
    state entered;
    enter_body(&x, &entered);
    *so_far = extend(*so_far, entered);
    const state value = value_of(*so_far);
    leave_body(&value, &x);
    return x;
}

INLINE void scan_abreast(const layout at, const char *x, char *z, bool backward) {
    const int64_t step = backward ? -X_SIZE : X_SIZE, lowest = backward ? (1 - LANES) * X_SIZE : 0;
    running so_far = NOTHING_YET;
    int64_t i = 0;
    for (; i + LANES <= at.length; i += LANES, x += LANES * step, z += LANES * step) {
        element square[LANES];
        EACH_ROW square[r] = load_f32(x + r * at.x_lane + lowest);
        transpose(square);
        EACH_ROW square[backward ? LANES - 1 - r : r] = advance(&so_far, square[backward ? LANES - 1 - r : r]);
        transpose(square);
        EACH_ROW store_f32(z + r * at.z_lane + lowest, square[r]);
    }
    for (; i < at.length; i++, x += step, z += step) {
        element column = {0};
        EACH_ROW column[r] = *(const f32 *)(x + r * at.x_lane);
        column = advance(&so_far, column);
        EACH_ROW *(f32 *)(z + r * at.z_lane) = column[r];
    }
}

/* The last task takes the lanes that are left over, moving back to do so. */
static void scan_groups(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t end = task == work.pieces - 1 ? work.at.count : (task + 1) * work.lanes_per_task;
    for (int64_t next = task * work.lanes_per_task; next < end; next += LANES) {
        const int64_t lane = MIN(next, end - LANES);
        const char *x = work.x + lane * work.at.x_lane;
        char *z = work.z + lane * work.at.z_lane;
        work.at.x_step < 0 ? scan_abreast(work.at, x, z, true) : scan_abreast(work.at, x, z, false);
    }
}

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
    work.piece = at.length;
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

/* Across lanes that lie side by side */

/* A last vector that overlaps the one before it has a running result of its own. */
INLINE void scan_rows(const layout at, running *columns, const char *x, char *z, int64_t width, int rows, bool settles, bool writes, bool whole) {
    const int64_t lanes = whole ? LANES : 1;
    for (int64_t next = 0; next < width; next += lanes, columns++) {
        const int64_t column = MIN(next, width - lanes);
        running so_far = *columns;
#pragma GCC unroll 4
        for (int r = 0; r < rows; r++) {
            so_far = extend(so_far, read_element(x + r * at.x_step + column * X_SIZE, whole));
            if (writes) write_result(z + r * at.z_step + column * Z_SIZE, value_of(so_far), whole);
        }
        *columns = settles ? settle(so_far) : so_far;
    }
}

/* Writes rows `from` to `to`. Reading the rows before them again keeps the arithmetic the same. */
INLINE void scan_columns(const layout at, const char *x, char *z, int64_t width, int64_t from, int64_t to, bool whole) {
    running columns[MOST_COLUMNS / LANES + 1];
    for (int64_t v = 0; v < PIECES(width, whole ? LANES : 1); v++) columns[v] = NOTHING_YET;
    int64_t i = 0;
    for (; i < from; i += ROWS) scan_rows(at, columns, x + i * at.x_step, z, width, ROWS, (i + ROWS) % RUN == 0, false, whole);
    for (; i + ROWS <= to; i += ROWS) scan_rows(at, columns, x + i * at.x_step, z + i * at.z_step, width, ROWS, (i + ROWS) % RUN == 0, true, whole);
    for (; i < to; i++) scan_rows(at, columns, x + i * at.x_step, z + i * at.z_step, width, 1, false, true, whole);
}

static void scan_tile(void *context, int64_t task, char *workspace) {
    const job work = *(job *)context;
    const int64_t share = task % work.shares, tile = task / work.shares;
    const int64_t first = tile / work.pieces * work.lanes_per_task, end = MIN(first + work.lanes_per_task, work.at.count);
    const int64_t column = tile % work.pieces * work.piece, width = MIN(work.piece, work.at.width - column);
    /* A second share has to catch up first, so it is the smaller. */
    const int64_t split = work.shares == 1 ? work.at.length : work.at.length * 5 / 8 & -ROWS;
    const int64_t from = share ? split : 0, to = share ? work.at.length : split;
    for (int64_t lane = first; lane < end; lane++) {
        const char *x = work.x + lane * work.at.x_lane + column * X_SIZE;
        char *z = work.z + lane * work.at.z_lane + column * Z_SIZE;
        width >= LANES ? scan_columns(work.at, x, z, width, from, to, true) : scan_columns(work.at, x, z, width, from, to, false);
    }
}

/* Threads that write parts of one page fetch each other's lines, so tiles stay wide, and it is the
 * rows that are shared out if tiles are few. */
static void across(job work, const nf_host *host) {
    work.piece = PIECES(work.at.width, PIECES(work.at.width, MOST_COLUMNS) * 32) * 32;
    work.pieces = PIECES(work.at.width, work.piece);
    work.lanes_per_task = PIECES(TASK, work.at.length * MIN(work.piece, work.at.width));
    const int64_t tiles = PIECES(work.at.count, work.lanes_per_task) * work.pieces;
    work.shares = 2 * tiles <= host->threads ? 2 : 1;
    host->parallel(host, scan_tile, &work, tiles * work.shares);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const job work = {*(const layout *)parameters, data[0], data[1]};
    if (work.at.count && work.at.length && work.at.width) (work.at.width == 1 ? along : across)(work, host);
    return false;
}

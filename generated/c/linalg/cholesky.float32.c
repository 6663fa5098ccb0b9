/* Factorisations and solvers: float32 */
#define WIDEST 4
#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "simd.h"

typedef f32 real;
typedef vf32 reals;
typedef i32 integer;
#define EPS FLT_EPSILON
#define TINY FLT_MIN
#define load load_f32
#define larger larger_f32

typedef void fortran(); /* Every argument is a pointer. */

typedef struct {
    struct turns {
        atomic_llong is_locked;
        int64_t running, threads;
    } *turns;
    int (*get_threads)(void); /* OpenBLAS's, or NULL. */
    void (*set_threads)(int);
    fortran *gemm, *gemv, *syrk, *trsm, *trsv, *bdsdc, *gebrd, *gecon, *gees, *geev, *geqr2, *geqrt3, *gesdd, *gesvd, *getrf, *larfb, *larft, *laswp, *orm2r, *ormbr, *pocon, *potrf, *trcon, *trsyl;
} library;

typedef struct {
    real *at;
    int64_t rows, cols, ld;
    bool by_rows;
} matrix;

/* One matrix's share of a call. Results are dense, and lie by rows; w, u and v lie by columns. */
typedef struct {
    const library *lib;
    const nf_host *host;
    const int64_t *options;
    const real *scalar;
    matrix a, b;
    real *z[3];
    int64_t z_size[3];
    matrix w, u, v;
    real *work;
    int64_t work_size;
    integer *integers;
} problem;

#define INT(x) &(integer){x}
#define REAL(x) &(real){x}
#define STORED(a) (a).at, INT((a).ld)
#define AT(a, i, j) (a).at[(a).by_rows ? (i) * (a).ld + (j) : (i) + (j) * (a).ld]

INLINE matrix transposed(matrix a) { return (matrix){a.at, a.cols, a.rows, a.ld, !a.by_rows}; }
INLINE matrix part(matrix a, int64_t i, int64_t j, int64_t rows, int64_t cols) { return (matrix){&AT(a, i, j), rows, cols, a.ld, a.by_rows}; }
INLINE matrix columns(matrix a, int64_t j, int64_t cols) { return part(a, 0, j, a.rows, cols); }
INLINE matrix from_row(matrix a, int64_t i) { return part(a, i, 0, a.rows - i, a.cols); }
INLINE matrix result(const problem *p, int k, int64_t rows, int64_t cols) { return (matrix){p->z[k], rows, cols, MAX(cols, 1), true}; }

/* Makes the first results NaN. That is no refusal. */
static bool spoil(const problem *p, int results) {
    for (int k = 0; k < results; k++)
        for (int64_t i = 0; i < p->z_size[k]; i++) p->z[k][i] = NAN;
    return false;
}

/* Zeros, with `value` on the diagonal that starts in row `first`. */
static void set_diagonal(matrix a, int64_t first, real value) {
    const matrix lines = a.by_rows ? transposed(a) : a;
    for (int64_t j = 0; j < lines.cols; j++) memset(&AT(lines, 0, j), 0, lines.rows * sizeof(real));
    for (int64_t j = 0; j < MIN(a.rows - first, a.cols); j++) AT(a, first + j, j) = value;
}

static void clear_under_diagonal(matrix a) {
    if (a.by_rows)
        for (int64_t i = 1; i < a.rows; i++) memset(&AT(a, i, 0), 0, MIN(i, a.cols) * sizeof(real));
    else
        for (int64_t j = 0; j < MIN(a.rows - 1, a.cols); j++) memset(&AT(a, j + 1, j), 0, (a.rows - 1 - j) * sizeof(real));
}

/* By a power of two, in two steps since the whole may be out of range. */
static void scale(matrix a, int exponent) {
    const double half = ldexp(1, exponent / 2), rest = ldexp(1, exponent - exponent / 2);
    for (int64_t j = 0; j < a.cols; j++)
        for (int64_t i = 0; i < a.rows; i++) AT(a, i, j) = AT(a, i, j) * half * rest;
}

/* The largest magnitude, or NaN if any element is not finite. */
static real peak(matrix a) {
    if (a.by_rows) a = transposed(a);
    if (a.ld == a.rows) a.rows *= a.cols, a.cols = 1;
    reals peaks[2] = {0}, spoilers[2] = {0};
    real most = 0, spoiler = 0;
    for (int64_t j = 0; j < a.cols; j++) {
        const real *x = a.at + j * a.ld;
        int64_t i = 0;
        for (; i + 2 * LANES <= a.rows; i += 2 * LANES)
            EACH(2, const reals y = load(x + i + u * LANES); peaks[u] = larger(peaks[u], larger(y, -y)); spoilers[u] += y - y);
        for (; i < a.rows; i++) most = MAX(most, fabs(x[i])), spoiler += x[i] - x[i];
    }
    peaks[0] = larger(peaks[0], peaks[1]), spoilers[0] += spoilers[1];
    EACH_LANE most = MAX(most, peaks[0][lane]), spoiler += spoilers[0][lane];
    return most + spoiler;
}

/* Tiles are 16 bytes wide, since shuffles within that are quick everywhere. */
enum { TILE = 16 / WIDEST };
typedef real tile_row __attribute__((vector_size(16), aligned(WIDEST)));

INLINE void transpose_tile(const real *from, int64_t from_ld, real *to, int64_t to_ld) {
#define ROW(at, ld, k) *(tile_row *)(at + k * ld)
    const tile_row a = ROW(from, from_ld, 0), b = ROW(from, from_ld, 1);
#if WIDEST == 8
    ROW(to, to_ld, 0) = (tile_row){a[0], b[0]}, ROW(to, to_ld, 1) = (tile_row){a[1], b[1]};
#else
    const tile_row c = ROW(from, from_ld, 2), d = ROW(from, from_ld, 3);
#define WEAVE(x, y, k) (tile_row){x[k], y[k], x[k + 1], y[k + 1]}
    const tile_row p = WEAVE(a, c, 0), q = WEAVE(b, d, 0), r = WEAVE(a, c, 2), s = WEAVE(b, d, 2);
    ROW(to, to_ld, 0) = WEAVE(p, q, 0), ROW(to, to_ld, 1) = WEAVE(p, q, 2), ROW(to, to_ld, 2) = WEAVE(r, s, 0), ROW(to, to_ld, 3) = WEAVE(r, s, 2);
#endif
}

/* As much of `from` as `to` holds. */
static void copy(matrix from, matrix to) {
    if (to.by_rows) from = transposed(from), to = transposed(to);
    if (!from.by_rows) {
        for (int64_t j = 0; j < to.cols; j++) memcpy(&AT(to, 0, j), &AT(from, 0, j), to.rows * sizeof(real));
    } else if (MIN(to.rows, to.cols) < 8) {
        for (int64_t j = 0; j < to.cols; j++)
            for (int64_t i = 0; i < to.rows; i++) AT(to, i, j) = AT(from, i, j);
    } else {
        for (int64_t col = 0; col < to.cols; col += 8)
            for (int64_t row = 0; row < to.rows; row += 8) {
                const int64_t i = MIN(row, to.rows - 8), j = MIN(col, to.cols - 8);
                const real *source = from.at + i * from.ld + j;
                real *target = to.at + j * to.ld + i;
                for (int across = 0; across < 8; across += TILE, source += TILE, target += TILE * to.ld)
#pragma GCC unroll 4
                    for (int down = 0; down < 8; down += TILE) transpose_tile(source + down * from.ld, from.ld, target + down, to.ld);
            }
    }
}

/* c = alpha * a @ b + beta * c */
static void multiply(const problem *p, real alpha, matrix a, matrix b, real beta, matrix c) {
    if (!c.rows || !c.cols) return;
    if (c.cols == 1 && a.cols) {
        const matrix stored = a.by_rows ? transposed(a) : a;
        p->lib->gemv(a.by_rows ? "T" : "N", INT(stored.rows), INT(stored.cols), &alpha, STORED(a), b.at, INT(b.by_rows ? b.ld : 1), &beta,
                     c.at, INT(c.by_rows ? c.ld : 1));
        return;
    }
    if (c.by_rows) {
        const matrix first = transposed(b);
        b = transposed(a), a = first, c = transposed(c);
    }
    p->lib->gemm(a.by_rows ? "T" : "N", b.by_rows ? "T" : "N", INT(c.rows), INT(c.cols), INT(a.cols), &alpha, STORED(a), STORED(b), &beta, STORED(c));
}

/* The upper triangle of c, which lies by columns, gains alpha * a.T @ a. */
static void add_gram(const problem *p, real alpha, matrix a, matrix c) {
    p->lib->syrk("U", a.by_rows ? "N" : "T", INT(c.rows), INT(a.rows), &alpha, STORED(a), REAL(1), STORED(c));
}

typedef enum { UPPER, LOWER, UNIT_LOWER } triangle;

/* Replaces b by the solution of t @ x = b. */
static void substitute(const problem *p, matrix t, triangle kind, matrix b) {
    if (!b.rows || !b.cols) return;
    char *half = (kind == UPPER) != t.by_rows ? "U" : "L", *diagonal = kind == UNIT_LOWER ? "U" : "N";
    if (b.cols == 1) p->lib->trsv(half, t.by_rows ? "T" : "N", diagonal, INT(b.rows), STORED(t), b.at, INT(b.by_rows ? b.ld : 1));
    else if (b.by_rows) p->lib->trsm("R", half, t.by_rows ? "N" : "T", diagonal, INT(b.cols), INT(b.rows), REAL(1), STORED(t), STORED(b));
    else p->lib->trsm("L", half, t.by_rows ? "T" : "N", diagonal, INT(b.rows), INT(b.cols), REAL(1), STORED(t), STORED(b));
}

typedef void band_work(const problem *p, const void *context, int64_t first, int64_t cols);

typedef struct {
    const problem *p;
    band_work *work;
    const void *context;
    int64_t first, end, width;
} bands;

static void one_band(void *context, int64_t task, char *workspace) {
    const bands *all = context;
    const int64_t first = all->first + task * all->width;
    all->work(all->p, all->context, first, MIN(all->width, all->end - first));
}

/* Where threads already share a batch, each takes all the bands of its own matrix. */
static void in_bands(const problem *p, band_work *work, const void *context, int64_t first, int64_t end, int64_t width) {
    if (end > first && end - first <= width) work(p, context, first, end - first);
    else p->host->parallel(p->host, one_band, &(bands){p, work, context, first, end, width}, PIECES(end - first, width));
}

/* For independent columns: enough bands to share, but each packs the other operand again. */
static void over_columns(const problem *p, band_work *work, const void *context, int64_t cols) {
    in_bands(p, work, context, 0, cols, MIN(MAX(PIECES(cols, 64) * 16, 32), 128));
}

enum { WORTH_SHARING = 1 << 14 }; /* Elements to copy. */

static void copy_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix *pair = context;
    copy(columns(pair[0], first, cols), columns(pair[1], first, cols));
}

static void copy_in_bands(const problem *p, matrix from, matrix to) {
    if (to.rows * to.cols < WORTH_SHARING) copy(from, to);
    else if (to.by_rows) over_columns(p, copy_band, (matrix[]){transposed(from), transposed(to)}, to.rows);
    else over_columns(p, copy_band, (matrix[]){from, to}, to.cols);
}

typedef struct {
    matrix from, to;
    _Atomic real *peak;
} intake;

static void take_in_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const intake *in = context;
    copy(columns(in->from, first, cols), columns(in->to, first, cols));
    const real own = peak(columns(in->to, first, cols));
    for (real seen = *in->peak; !isnan(seen) && !(own <= seen) && !atomic_compare_exchange_weak(in->peak, &seen, own);) continue;
}

/* Copies a matrix to one that lies by columns, and gives its `peak`, found while it is in cache. */
static real take_in(const problem *p, matrix from, matrix to) {
    if (to.rows * to.cols < WORTH_SHARING) return copy(from, to), peak(from);
    _Atomic real most = 0;
    over_columns(p, take_in_band, &(intake){from, to, &most}, to.cols);
    return most;
}

static void multiply_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix *abc = context;
    multiply(p, 1, abc[0], columns(abc[1], first, cols), 0, columns(abc[2], first, cols));
}

static void multiply_in_bands(const problem *p, matrix a, matrix b, matrix c) { over_columns(p, multiply_band, (matrix[]){a, b, c}, c.cols); }

/* A factorisation from left to right. Once a panel is factored, it updates each band to its right. */
typedef struct sweep {
    matrix a;
    int64_t width;
    void (*factor)(const problem *p, matrix a, int64_t panel, int64_t width);
    void (*update)(const problem *p, matrix a, int64_t panel, int64_t width, int64_t first, int64_t cols);
    int64_t panel;
} sweep;

/* The next panel is factored as soon as it is updated, while other threads update the rest. */
static void sweep_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const sweep *s = context;
    s->update(p, s->a, s->panel, MIN(s->width, s->a.rows - s->panel), first, cols);
    if (first == s->panel + s->width && first < s->a.rows) s->factor(p, s->a, first, cols);
}

static void run_sweep(const problem *p, sweep s) {
    if (!s.a.rows || !s.a.cols) return;
    s.factor(p, s.a, 0, MIN(s.width, s.a.cols));
    for (; s.panel < s.a.rows && s.panel + s.width < s.a.cols; s.panel += s.width) in_bands(p, sweep_band, &s, s.panel + s.width, s.a.cols, s.width);
}

static int64_t panel_width(int64_t n) { return n <= 96 ? 96 : n <= 1024 ? 64 : 128; }

/* The tests for a refusal are those of reference/linalg/_checks.py. */
typedef enum { SOUND, SPOILED, REFUSED } verdict;

static bool give_up(const problem *p, verdict found) { return found == REFUSED || spoil(p, 1); }

/* A product that is never out of range. */
typedef struct {
    double fraction;
    int64_t exponent;
} product;

static void multiply_by(product *x, double factor) {
    int first, second;
    x->fraction = frexp(x->fraction * frexp(factor, &first), &second);
    x->exponent += first + second;
}

static double logarithm_of(product x) {
    const bool is_low = fabs(x.fraction) < M_SQRT1_2; /* So that nothing cancels near 1. */
    return log(fabs(x.fraction) * (1 + is_low)) + (x.exponent - is_low) * M_LN2;
}

/* A failure leaves a pivot that is not positive, and what follows it is of no use. */
static void cholesky_panel(const problem *p, matrix a, int64_t panel, int64_t width) {
    const matrix corner = part(a, panel, panel, width, width);
    integer failed;
    p->lib->potrf("U", INT(width), STORED(corner), &failed);
    if (failed) AT(corner, failed - 1, failed - 1) = NAN;
}

static void cholesky_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const sweep *s = context;
    const int64_t k = s->panel;
    const matrix a = s->a, above = part(a, 0, first, k, cols), rows = part(a, k, first, s->width, cols);
    multiply(p, -1, transposed(part(a, 0, k, k, s->width)), above, 1, rows);
    substitute(p, transposed(part(a, k, k, s->width, s->width)), LOWER, rows);
    if (first != k + s->width) return;
    add_gram(p, -1, part(a, 0, first, first, cols), part(a, first, first, cols, cols));
    cholesky_panel(p, a, first, cols);
}

/* Replaces the upper triangle of a by r, where r.T @ r = a, a block of rows at a time. */
static void factor_definite(const problem *p, matrix a) {
    sweep s = {a, panel_width(a.rows)};
    if (a.rows) cholesky_panel(p, a, 0, MIN(s.width, a.rows));
    for (; s.panel + s.width < a.rows; s.panel += s.width) in_bands(p, cholesky_band, &s, s.panel + s.width, a.rows, s.width);
}

static void copy_upper_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix r = *(const matrix *)context;
    copy(columns(transposed(p->a), first, cols), part(r, 0, first, first + cols, cols));
    clear_under_diagonal(part(r, first, first, r.rows - first, cols));
}

/* By how far a, scaled to a diagonal of ones, is from a singular matrix. */
static bool is_safely_definite(const problem *p, matrix r) {
    const int64_t n = r.rows;
    for (int64_t j = 0; j < n; j++) {
        const real length = sqrt(AT(p->a, j, j));
        for (int64_t i = 0; i <= j; i++) AT(p->u, i, j) = AT(r, i, j) / length;
    }
    real distance = 0;
    p->lib->pocon("U", INT(n), STORED(p->u), REAL(1), &distance, p->work, p->integers, INT(0));
    return distance > 4 * EPS;
}

static verdict factor_lower_triangle(const problem *p, matrix r) {
    const matrix a = p->a;
    over_columns(p, copy_upper_band, &r, r.cols);
    factor_definite(p, r);
    real least = 1;
    for (int64_t k = 0; k < a.rows && least > 0; k++) least = MIN(least, AT(r, k, k) * AT(r, k, k) / AT(a, k, k));
    if (least > sqrt(a.rows * (double)EPS) || (least > 0 && is_safely_definite(p, r))) return SOUND;
    for (int64_t k = 0; k < a.rows; k++)
        if (isnan(peak(part(a, k, 0, 1, k + 1)))) return SPOILED;
    return REFUSED;
}

static bool cholesky(const problem *p) {
    const verdict found = factor_lower_triangle(p, transposed(result(p, 0, p->a.rows, p->a.rows)));
    return found && give_up(p, found);
}

static bool cholesky_log_determinant(const problem *p) {
    const verdict found = factor_lower_triangle(p, p->w);
    if (found) return give_up(p, found);
    product pivots = {1};
    for (int64_t k = 0; k < p->w.rows; k++) multiply_by(&pivots, AT(p->w, k, k));
    *p->z[0] = 2 * logarithm_of(pivots);
    return false;
}

/* The integers are the swaps, counted from 1; the rows' order; and those for estimating a condition. */

static void swap_rows(const problem *p, matrix a, int64_t first, int64_t end) {
    p->lib->laswp(INT(a.cols), STORED(a), INT(first + 1), INT(end), p->integers, INT(1));
}

static void lu_update(const problem *p, matrix a, int64_t panel, int64_t width, int64_t first, int64_t cols) {
    const matrix band = columns(a, first, cols), top = part(band, panel, 0, width, cols);
    swap_rows(p, band, panel, panel + width);
    substitute(p, part(a, panel, panel, width, width), UNIT_LOWER, top);
    multiply(p, -1, from_row(columns(a, panel, width), panel + width), top, 1, from_row(band, panel + width));
}

/* OpenBLAS's own narrow panels are slow in float64, so there products do more of the work. */
static void lu_panel(const problem *p, matrix a, int64_t panel, int64_t width) {
    if (WIDEST == 4 || width <= 16) {
        integer *swaps = p->integers + panel;
        p->lib->getrf(INT(a.rows - panel), INT(width), &AT(a, panel, panel), INT(a.ld), swaps, INT(0));
        for (int64_t k = 0; k < width; k++) swaps[k] += panel;
        return;
    }
    const int64_t left = PIECES(width, 16) * 8, middle = panel + left;
    lu_panel(p, a, panel, left);
    lu_update(p, a, panel, left, middle, width - left);
    lu_panel(p, a, middle, width - left);
    swap_rows(p, columns(a, panel, left), middle, panel + width);
}

static void catch_up_on_swaps(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix a = *(const matrix *)context;
    if (first + cols < a.rows) swap_rows(p, columns(a, first, cols), first + cols, a.rows);
}

static void eliminate(const problem *p, matrix a) {
    run_sweep(p, (sweep){a, panel_width(a.rows), lu_panel, lu_update});
    in_bands(p, catch_up_on_swaps, &a, 0, a.rows, panel_width(a.rows));
}

/* Scales the rows of a, then the columns, to peaks of about 1. Gives the power of two that its determinant lost. */
static int64_t equilibrate(const problem *p, matrix even) {
    int64_t lost = 0;
    copy(p->a, even);
    for (int turn = 0; turn < 2; turn++, even = transposed(even))
        for (int64_t i = 0; i < even.rows; i++) {
            int exponent;
            frexp(peak(part(even, i, 0, 1, even.cols)), &exponent);
            scale(part(even, i, 0, 1, even.cols), -exponent);
            lost += exponent;
        }
    return lost;
}

static bool is_invertible_triangle(matrix a) {
    bool has_upper = false, has_lower = false;
    for (int64_t k = 0; k < a.rows; k++) {
        has_upper |= peak(part(a, 0, k, k, 1)) > 0, has_lower |= peak(part(a, k, 0, 1, k)) > 0;
        if (AT(a, k, k) == 0 || (has_upper && has_lower)) return false;
    }
    return true;
}

/* By how far the equilibrated a is from a singular matrix, in roundings of the factors' largest element. */
static bool is_safely_invertible(const problem *p) {
    if (is_invertible_triangle(p->a)) return true;
    const matrix even = p->u;
    problem aside = *p;
    aside.integers += even.rows;
    equilibrate(p, even);
    real distance = 0;
    eliminate(&aside, even);
    p->lib->gecon("1", INT(even.rows), STORED(even), REAL(1), &distance, p->work, aside.integers + even.rows, INT(0));
    return distance > 1.5 * EPS * peak(even);
}

/* The least magnitude on the diagonal, or NaN if any is not finite. */
static real least_pivot(matrix a) {
    real least = INFINITY;
    for (int64_t k = 0; k < MIN(a.rows, a.cols); k++) {
        if (!isfinite(AT(a, k, k))) return NAN;
        least = MIN(least, fabs(AT(a, k, k)));
    }
    return least;
}

/* Leaves L and U in w, and gives the order of the rows. */
static verdict factor_invertible(const problem *p, integer **order) {
    const int64_t n = p->w.rows;
    const real top = take_in(p, p->a, p->w);
    if (isnan(top)) return SPOILED;
    eliminate(p, p->w);
    const real least = least_pivot(p->w);
    if (isnan(least)) return SPOILED;
    if (least < TINY || (least / top <= sqrt(n * (double)EPS) && !is_safely_invertible(p))) return REFUSED;
    integer *rows = *order = p->integers + n;
    for (int64_t k = 0; k < n; k++) rows[k] = k;
    for (int64_t k = 0; k < n; k++) {
        const integer other = p->integers[k] - 1, moved = rows[other];
        rows[other] = rows[k], rows[k] = moved;
    }
    return SOUND;
}

/* The option is the bytes in an index. */
static bool lu(const problem *p) {
    integer *order;
    const verdict found = factor_invertible(p, &order);
    for (int64_t k = 0; k < p->w.rows; k++) {
        if (p->options[0] == 4) ((i32 *)p->z[1])[k] = found ? k : order[k];
        else ((i64 *)p->z[1])[k] = found ? k : order[k];
    }
    if (found) return give_up(p, found);
    copy_in_bands(p, p->w, result(p, 0, p->w.rows, p->w.rows));
    return false;
}

/* Whether a pivot is less than one rounding of the terms that cancelled to give it. */
static bool is_noise(matrix lu, int64_t k) {
    double cancelled = 0;
    for (int64_t j = 0; j < k; j++) cancelled += fabs((double)AT(lu, k, j) * AT(lu, j, k));
    return fabs(AT(lu, k, k)) <= EPS * cancelled;
}

/* The option asks for the logarithm of the magnitude. */
static bool lu_determinant(const problem *p) {
    const matrix w = p->w;
    const real top = take_in(p, transposed(p->a), w); /* It has the same determinant, and is quicker to copy. */
    if (isnan(top)) return spoil(p, 1);
    eliminate(p, w);
    product pivots = {1};
    const bool is_rescaled = !(least_pivot(w) >= TINY);
    if (is_rescaled) { /* Elimination may have overflowed or underflowed. */
        pivots.exponent = equilibrate(p, w);
        eliminate(p, w);
    }
    for (int64_t k = 0; k < w.rows; k++) {
        const real pivot = AT(w, k, k);
        if (!isfinite(pivot) || ((is_rescaled || fabs(pivot) < top / 1024) && is_noise(w, k))) pivots.fraction = 0;
        else multiply_by(&pivots, p->integers[k] == k + 1 ? pivot : -pivot);
    }
    *p->z[0] = p->options[0] ? logarithm_of(pivots) : pivots.fraction ? scalbln(pivots.fraction, pivots.exponent) : 0;
    return false;
}

static void solve_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const integer *order = context;
    const matrix x = columns(result(p, 0, p->b.rows, p->b.cols), first, cols);
    for (int64_t i = 0; i < x.rows; i++) {
        if (p->b.by_rows && cols > 4) memcpy(&AT(x, i, 0), &AT(p->b, order[i], first), cols * sizeof(real));
        else for (int64_t j = 0; j < cols; j++) AT(x, i, j) = AT(p->b, order[i], first + j);
    }
    substitute(p, p->w, UNIT_LOWER, x);
    substitute(p, p->w, UPPER, x);
}

static bool lu_solve(const problem *p) {
    integer *order;
    const verdict found = factor_invertible(p, &order);
    if (found) return give_up(p, found);
    over_columns(p, solve_band, order, p->b.cols);
    return false;
}

/* Columns of inv(U) @ inv(L). Those of the identity start with zeros, which L leaves as they are. */
static void invert_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const int64_t n = p->w.rows;
    const matrix x = columns(transposed(p->u), first, cols);
    set_diagonal(x, first, 1);
    substitute(p, part(p->w, first, first, n - first, n - first), UNIT_LOWER, from_row(x, first));
    substitute(p, p->w, UPPER, x);
}

static void reorder_rows_elements(const problem *p, const void *context, int64_t first, int64_t rows) {
    const integer *order = context;
    const int64_t n = p->w.rows;
    for (int64_t i = first; i < first + rows; i++) {
        const real *from = p->u.at + i * p->u.ld;
        real *to = p->z[0] + i * n;
        for (int64_t j = 0; j < n; j++) to[order[j]] = from[j];
    }
}

static bool lu_inverse(const problem *p) {
    integer *order;
    const verdict found = factor_invertible(p, &order);
    if (found) return give_up(p, found);
    over_columns(p, invert_band, NULL, p->w.rows);
    over_columns(p, reorder_rows_elements, order, p->w.rows);
    return false;
}

static void substitute_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix x = columns(result(p, 0, p->b.rows, p->b.cols), first, cols);
    copy(columns(p->b, first, cols), x);
    substitute(p, p->a, p->options[0] ? LOWER : UPPER, x);
}

/* The option says that the triangle is the lower one. */
static bool substitution(const problem *p) {
    for (int64_t k = 0; k < p->a.rows; k++)
        if (AT(p->a, k, k) == 0) return true;
    over_columns(p, substitute_band, NULL, p->b.cols);
    return false;
}

enum { NARROW = 32, WIDE = 64 };

static int64_t mirrors_in_panel(matrix a) { return a.rows < 1024 || a.cols < 256 ? NARROW : WIDE; }

/* The work space of the band that starts at column `first`. */
static real *work_for(const problem *p, matrix a, int64_t first) { return p->work + first * MIN(mirrors_in_panel(a), MIN(a.rows, a.cols)); }

/* With one narrow panel and one narrow band, blocks do not pay, and v holds only the reflections' weights. */
static bool is_unblocked(const problem *p) { return MAX(p->w.cols, p->u.cols) <= 24; }

static void qr_panel(const problem *p, matrix a, int64_t panel, int64_t width) {
    const matrix v = from_row(columns(a, panel, width), panel), t = columns(p->v, panel, width);
    real *weights = is_unblocked(p) ? t.at : work_for(p, a, panel), work[WIDE];
    if (width > NARROW && v.rows >= 512) {
        p->lib->geqrt3(INT(v.rows), INT(width), STORED(v), STORED(t), INT(0));
        return;
    }
    p->lib->geqr2(INT(v.rows), INT(width), STORED(v), weights, work, INT(0));
    if (!is_unblocked(p)) p->lib->larft("F", "C", INT(v.rows), INT(MIN(width, v.rows)), STORED(v), weights, STORED(t));
}

/* Applies one panel's Q, or its transpose, to a band that starts at column `first` of some matrix. */
static void reflect(const problem *p, matrix a, int64_t panel, char *transpose, matrix band, int64_t first) {
    const int64_t count = MIN(mirrors_in_panel(a), MIN(a.rows, a.cols) - panel);
    const matrix v = part(a, panel, panel, a.rows - panel, count), t = columns(p->v, panel, count), c = from_row(band, panel);
    real *work = work_for(p, a, first);
    if (is_unblocked(p)) p->lib->orm2r("L", transpose, INT(c.rows), INT(c.cols), INT(count), STORED(v), t.at, STORED(c), work, INT(0));
    else p->lib->larfb("L", transpose, "F", "C", INT(c.rows), INT(c.cols), INT(count), STORED(v), STORED(t), STORED(c), work, INT(c.cols));
}

static void qr_update(const problem *p, matrix a, int64_t panel, int64_t width, int64_t first, int64_t cols) {
    reflect(p, a, panel, "T", columns(a, first, cols), first);
}

static void factor_qr(const problem *p, matrix a) { run_sweep(p, (sweep){a, mirrors_in_panel(a), qr_panel, qr_update}); }

/* Applies the Q of the panels that start before column `end`. */
static void apply_q(const problem *p, matrix a, int64_t end, matrix band, int64_t first) {
    const int64_t width = mirrors_in_panel(a);
    for (int64_t k = PIECES(MIN(end, MIN(a.rows, a.cols)), width) - 1; k >= 0; k--) reflect(p, a, k * width, "N", band, first);
}

/* Later columns cost more, so they are taken first. */
static void q_band(const problem *p, const void *context, int64_t from_end, int64_t cols) {
    const int64_t first = p->u.cols - from_end - cols;
    const matrix band = columns(p->u, first, cols);
    set_diagonal(band, first, 1);
    apply_q(p, p->w, first + cols, band, first);
}

static bool qr(const problem *p) {
    const matrix w = p->w, q = p->u, r = result(p, 1, q.cols, w.cols);
    if (isnan(take_in(p, p->a, w))) return spoil(p, 2);
    factor_qr(p, w);
    in_bands(p, q_band, NULL, 0, q.cols, q.cols <= 128 ? NARROW : WIDE);
    copy_in_bands(p, w, r);
    clear_under_diagonal(r);
    copy_in_bands(p, q, result(p, 0, q.rows, q.cols));
    return false;
}

/* Least squares. `tall` is a or its transpose, and r.T @ r = tall.T @ tall + l2 * I. */

static verdict judge_rank(const problem *p, matrix r, double least) {
    const real pivot = least_pivot(r);
    if (!(pivot >= TINY)) return isnan(pivot) && !p->options[0] ? SPOILED : REFUSED;
    const matrix even = part(p->u, 0, 0, r.rows, r.cols);
    bool is_in_doubt = false;
    for (int64_t j = 0; j < r.cols; j++) {
        p->work[j] = peak(part(r, 0, j, j + 1, 1));
        is_in_doubt |= fabs(AT(r, j, j)) / p->work[j] <= sqrt(least);
    }
    if (!is_in_doubt) return SOUND;
    for (int64_t j = 0; j < r.cols; j++)
        for (int64_t i = 0; i <= j; i++) AT(even, i, j) = AT(r, i, j) / p->work[j];
    real reciprocal = 0;
    p->lib->trcon("1", "U", "N", INT(r.cols), STORED(even), &reciprocal, p->work, p->integers, INT(0));
    return reciprocal > least ? SOUND : REFUSED;
}

static void gram_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix tall = *(const matrix *)context, band = columns(tall, first, cols);
    multiply(p, 1, transposed(columns(tall, 0, first)), band, 0, part(p->w, 0, first, first, cols));
    add_gram(p, 1, band, part(p->w, first, first, cols, cols));
}

static void fit_band(const problem *p, const void *context, int64_t first, int64_t cols) {
    const matrix w = *(const matrix *)context, a = p->a, b = columns(p->b, first, cols), r = part(w, 0, 0, w.cols, w.cols);
    const matrix x = columns(result(p, 0, a.cols, p->b.cols), first, cols), c = part(p->u, 0, first, w.rows, cols), y = part(c, 0, 0, w.cols, cols);
    const bool is_wide = a.rows < a.cols, is_fast = p->options[0];
    const matrix under_damping = from_row(c, is_fast ? 0 : w.rows - MAX(a.rows, a.cols));
    set_diagonal(c, 0, 0);
    if (is_fast && !is_wide) multiply(p, 1, transposed(a), b, 0, y);
    else copy(b, is_wide ? y : under_damping);
    if (is_fast || is_wide) substitute(p, transposed(r), LOWER, y);
    else for (int64_t panel = 0; panel < w.cols; panel += mirrors_in_panel(w)) reflect(p, w, panel, "T", c, first);
    if (is_fast || !is_wide) substitute(p, r, UPPER, y);
    else apply_q(p, w, w.cols, c, first);
    if (is_fast && is_wide) multiply(p, 1, transposed(a), y, 0, x);
    else copy(is_wide ? under_damping : y, x);
}

/* The option chooses the normal equations. Otherwise r is that of sqrt(l2) * I stacked on `tall`:
 * the other way up, a large l2 would drown b. */
static bool least_squares(const problem *p) {
    const matrix tall = p->a.rows < p->a.cols ? transposed(p->a) : p->a;
    const int64_t n = tall.cols, is_fast = p->options[0];
    const real l2 = *p->scalar;
    if (!n) return set_diagonal(result(p, 0, p->a.cols, p->b.cols), 0, 0), false;
    const matrix w = part(p->w, 0, 0, is_fast ? n : tall.rows + (l2 ? n : 0), n);
    if (is_fast) {
        if (isnan(peak(tall))) return spoil(p, 1);
        set_diagonal(w, 0, l2);
        over_columns(p, gram_band, &tall, n);
        factor_definite(p, w);
    } else {
        set_diagonal(part(w, 0, 0, w.rows - tall.rows, n), 0, sqrt(l2));
        if (isnan(take_in(p, tall, from_row(w, w.rows - tall.rows)))) return spoil(p, 1);
        factor_qr(p, w);
    }
    const verdict found = judge_rank(p, part(w, 0, 0, n, n), is_fast ? sqrt(4 * EPS) : 4 * EPS);
    if (found) return give_up(p, found);
    over_columns(p, fit_band, &w, p->b.cols);
    return false;
}

/* Copies a to w, scaled to a peak of about 1 if that is extreme. LAPACK would do so too, but the
 * geev of SciPy 1.17 does not scale back. Gives the even power of two that w lost, or false
 * if a is not finite. */
static bool take_in_range(const problem *p, int *lost) {
    const real top = take_in(p, p->a, p->w), safe = 4 * sqrt(TINY) / EPS;
    if (isnan(top)) return false;
    *lost = top && (top < safe || top > 1 / safe) ? ilogb(top) / 2 * 2 : 0;
    if (*lost) scale(p->w, -*lost);
    return true;
}

/* In a vector of norm 1, the first element within 1% of the largest magnitude. `im` may be NULL. */
static int64_t leading(const real *re, const real *im, int64_t n, int64_t step) {
#define SQUARED(i) (re[i * step] * re[i * step] + (im ? im[i * step] * im[i * step] : 0))
    real most = 0;
    for (int64_t i = 0; i < n; i++) most = MAX(most, SQUARED(i));
    int64_t i = 0;
    while (i < n - 1 && SQUARED(i) < 0.99 * 0.99 * most) i++;
    return i;
}

static void negate_column(matrix a, int64_t j) {
    for (int64_t i = 0; i < a.rows; i++) AT(a, i, j) = -AT(a, i, j);
}

/* Task 0 turns u by the reflections that made w bidiagonal, and task 1 turns v. */
static void turn_basis(const problem *p, const void *context, int64_t task, int64_t one) {
    const matrix w = p->w, basis = task ? p->v : p->u;
    const int64_t k = MIN(w.rows, w.cols), share = (p->work_size - 3 * k) / 32 * 16;
    p->lib->ormbr(task ? "P" : "Q", task ? "R" : "L", task ? "T" : "N", INT(basis.rows), INT(basis.cols), INT(task ? w.rows : w.cols), STORED(w),
                  p->work + (1 + task) * k, STORED(basis), p->work + 3 * k + task * share, INT(share), INT(0));
}

/* The steps of gesdd for a nearly square matrix, with the last two side by side. */
static integer divide_and_conquer(const problem *p) {
    const matrix w = p->w;
    const int64_t k = MIN(w.rows, w.cols);
    real *beside = p->work, *work = beside + 3 * k;
    integer failed;
    p->lib->gebrd(INT(w.rows), INT(w.cols), STORED(w), p->z[0], beside, beside + k, beside + 2 * k, work, INT(p->work_size - 3 * k), INT(0));
    p->lib->bdsdc(w.rows < w.cols ? "L" : "U", "I", INT(k), p->z[0], beside, STORED(p->u), STORED(p->v), work, p->integers, work, p->integers, &failed);
    if (!failed) in_bands(p, turn_basis, NULL, 0, 2, 1);
    return failed;
}

/* Gives s, u and v. The options ask for the last two, and for v transposed. */
static bool svd(const problem *p) {
    const matrix w = p->w, u = p->u, v = transposed(p->v);
    const int64_t k = MIN(w.rows, w.cols);
    char *wanted = !p->options[0] ? "N" : u.cols + v.cols > 2 * k ? "A" : "S";
    int lost;
    if (!take_in_range(p, &lost)) return spoil(p, 3);
    set_diagonal(u, 0, 1), set_diagonal(v, 0, 1);
    integer failed = 0;
    if (p->options[0] && k >= 32 && w.rows + w.cols < 3 * k) failed = divide_and_conquer(p);
    else if (k) p->lib->gesdd(wanted, INT(w.rows), INT(w.cols), STORED(w), p->z[0], STORED(u), STORED(v), p->work, INT(p->work_size), p->integers, &failed);
    if (failed) { /* The slower method converges where that one may not. */
        take_in_range(p, &lost);
        p->lib->gesvd(wanted, wanted, INT(w.rows), INT(w.cols), STORED(w), p->z[0], STORED(u), STORED(v), p->work, INT(p->work_size), &failed);
    }
    if (failed) return spoil(p, 3);
    if (lost) scale(result(p, 0, 1, k), lost);
    if (!p->options[0]) return false;
    const matrix v_result = p->options[1] ? transposed(result(p, 2, v.cols, v.rows)) : result(p, 2, v.rows, v.cols);
    copy_in_bands(p, v, v_result);
    for (int64_t j = 0; j < k; j++)
        if (AT(v_result, leading(&AT(v_result, 0, j), NULL, v.rows, v_result.by_rows ? v_result.ld : 1), j) < 0) negate_column(u, j), negate_column(v_result, j);
    copy_in_bands(p, u, result(p, 1, u.rows, u.cols));
    return false;
}

/* LAPACK gives a conjugate pair's vector as two columns: its real part, then its imaginary part. */
static bool eigenpairs(const problem *p) {
    const int64_t n = p->w.rows;
    real *re = p->work, *im = re + n;
    integer failed, *order = p->integers;
    int lost;
    if (!take_in_range(p, &lost)) return spoil(p, 2);
    p->lib->geev("N", "V", INT(n), STORED(p->w), re, im, STORED(p->u), STORED(p->v), im + n, INT(p->work_size - 2 * n), &failed);
    if (failed) return spoil(p, 2);
    for (int64_t k = 0; k < n; k++) {
        int64_t place = k;
        for (; place && (re[order[place - 1]] == re[k] ? im[order[place - 1]] < im[k] : re[order[place - 1]] < re[k]); place--) order[place] = order[place - 1];
        order[place] = k;
    }
    for (int64_t place = 0; place < n; place++) {
        const int64_t k = order[place], sign = (im[k] > 0) - (im[k] < 0);
        const matrix x = columns(p->v, k - (sign < 0), 1), y = columns(p->v, k + (sign > 0), 1);
        const int64_t lead = leading(x.at, sign ? y.at : NULL, n, 1);
        const double size = hypot(x.at[lead], sign * y.at[lead]), c = x.at[lead] / size, s = sign ? y.at[lead] / size : 0;
        p->z[0][2 * place] = re[k], p->z[0][2 * place + 1] = im[k];
        for (int64_t i = 0; i < n; i++) {
            real *z = p->z[1] + 2 * (i * n + place);
            z[0] = x.at[i] * c + y.at[i] * s;
            z[1] = sign && i != lead ? sign * (y.at[i] * c - x.at[i] * s) : 0;
        }
    }
    if (lost) scale(result(p, 0, n, 2), lost);
    return false;
}

/* In the real Schur form, each conjugate pair of eigenvalues is a 2 x 2 block, which must stay whole. */
static int64_t halfway(matrix t) { return t.rows / 2 + (AT(t, t.rows / 2, t.rows / 2 - 1) != 0); }

/* Replaces c by the solution of a @ x + x @ b = c, by halves, so that products do most of the work. */
static void sylvester(const problem *p, matrix a, matrix b, matrix c) {
    if (MAX(c.rows, c.cols) <= 16) {
        real shrunk;
        p->lib->trsyl("N", "N", INT(1), INT(c.rows), INT(c.cols), STORED(a), STORED(b), STORED(c), &shrunk, INT(0));
        for (int64_t j = 0; shrunk != 1 && j < c.cols; j++)
            for (int64_t i = 0; i < c.rows; i++) AT(c, i, j) /= shrunk;
    } else if (c.rows >= c.cols) {
        const int64_t k = halfway(a), rest = a.rows - k;
        sylvester(p, part(a, k, k, rest, rest), b, from_row(c, k));
        multiply(p, -1, part(a, 0, k, k, rest), from_row(c, k), 1, part(c, 0, 0, k, c.cols));
        sylvester(p, part(a, 0, 0, k, k), b, part(c, 0, 0, k, c.cols));
    } else {
        const int64_t k = halfway(b), rest = b.rows - k;
        sylvester(p, a, part(b, 0, 0, k, k), columns(c, 0, k));
        multiply(p, -1, columns(c, 0, k), part(b, 0, k, k, rest), 1, columns(c, k, rest));
        sylvester(p, a, part(b, k, k, rest, rest), columns(c, k, rest));
    }
}

static void take_root(const problem *p, matrix t, const real *re, const real *im) {
    if (t.rows == 1) t.at[0] = sqrt(t.at[0]);
    else if (t.rows == 2 && AT(t, 1, 0) != 0) {
        /* The block's diagonal is the eigenvalues' real part, and the root's is their roots'. */
        const double larger = sqrt(hypot(*re, *im) / 2 + fabs(*re) / 2), middle = *re < 0 ? fabs(*im) / (2 * larger) : larger;
        AT(t, 0, 0) = AT(t, 1, 1) = middle;
        AT(t, 0, 1) /= 2 * middle, AT(t, 1, 0) /= 2 * middle;
    } else {
        const int64_t k = halfway(t), rest = t.rows - k;
        const matrix first = part(t, 0, 0, k, k), second = part(t, k, k, rest, rest);
        take_root(p, first, re, im);
        take_root(p, second, re + k, im + k);
        sylvester(p, first, second, part(t, 0, k, k, rest));
    }
}

static bool schur_root(const problem *p) {
    const matrix t = p->w, q = p->v;
    const int64_t n = t.rows;
    real *re = p->work, *im = re + n;
    integer failed, *order;
    const verdict found = factor_invertible(p, &order);
    if (found) return give_up(p, found);
    int lost;
    take_in_range(p, &lost);
    p->lib->gees("V", "N", (fortran *)NULL, INT(n), STORED(t), INT(0), re, im, STORED(q), im + n, INT(p->work_size - 2 * n), p->integers, &failed);
    if (failed) return spoil(p, 1);
    for (int64_t k = 0; k < n; k++)
        if (re[k] <= 0 && fabs(im[k]) <= -4 * sqrt(EPS) * re[k]) return true;
    take_root(p, t, re, im);
    if (lost) scale(t, lost / 2);
    multiply_in_bands(p, q, t, p->u);
    multiply_in_bands(p, p->u, transposed(q), result(p, 0, n, n));
    return false;
}

/* Each returns true to refuse its matrix. */
static bool (*const drivers[])(const problem *) = {
    cholesky,
    cholesky_log_determinant,
    lu,
    lu_determinant,
    lu_solve,
    lu_inverse,
    substitution,
    qr,
    least_squares,
    svd,
    eigenpairs,
    schur_root,
};

typedef struct {
    int64_t step, rows, cols, ld, by_rows;
} batch;

typedef struct {
    int64_t driver, count, cost, shares_room, options[2];
    batch a, b;
    int64_t z_steps[3];
    struct {
        int64_t offset, rows, cols, ld;
    } room[5];
} layout;

typedef struct {
    const layout *at;
    char *const *data;
    const nf_host *host;
    int64_t per_task;
    atomic_bool is_refused;
} job;

enum { LIBRARY, SHARED_ROOM, A, B, SCALAR, Z, TASK = 1 << 15 };

static matrix member(char *data, batch each, int64_t k) {
    return (matrix){(real *)(data + k * each.step), each.rows, each.cols, each.ld, each.by_rows};
}

static void solve_some(void *context, int64_t task, char *workspace) {
    job *work = context;
    const layout *at = work->at;
    char *room = at->shares_room ? work->data[SHARED_ROOM] : workspace;
    matrix spare[5];
    for (int k = 0; k < 5; k++) spare[k] = (matrix){(real *)(room + at->room[k].offset), at->room[k].rows, at->room[k].cols, at->room[k].ld};
    problem p = {
        .lib = (const library *)work->data[LIBRARY], .host = work->host, .options = at->options, .scalar = (real *)work->data[SCALAR],
        .w = spare[0], .u = spare[1], .v = spare[2], .work = spare[3].at, .work_size = spare[3].rows, .integers = (integer *)spare[4].at,
    };
    for (int64_t k = task * work->per_task, end = MIN(k + work->per_task, at->count); k < end && !work->is_refused; k++) {
        p.a = member(work->data[A], at->a, k), p.b = member(work->data[B], at->b, k);
        for (int j = 0; j < 3; j++) p.z[j] = (real *)(work->data[Z + j] + k * at->z_steps[j]), p.z_size[j] = at->z_steps[j] / sizeof(real);
        if (drivers[at->driver](&p)) work->is_refused = true;
    }
}

/* OpenBLAS cuts its arithmetic by its thread count, so it has one thread while any kernel runs. */
static void count_running(const library *lib, int change) {
    if (!lib->set_threads) return;
    struct turns *turns = lib->turns;
    while (atomic_exchange(&turns->is_locked, true)) continue;
    const int found = lib->get_threads();
    if (!turns->running || found > 1) turns->threads = found; /* The user may have set it meanwhile. */
    turns->running += change;
    if (turns->threads > 1) lib->set_threads(turns->running ? 1 : turns->threads);
    turns->is_locked = false;
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout *at = (const layout *)parameters;
    if (!at->count) return false;
    job work = {at, data, host, at->shares_room ? at->count : PIECES(TASK, at->cost)};
    count_running((const library *)data[LIBRARY], 1);
    host->parallel(host, solve_some, &work, PIECES(at->count, work.per_task));
    count_running((const library *)data[LIBRARY], -1);
    return work.is_refused;
}

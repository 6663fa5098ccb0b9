/* attention(float64) */
#define WIDEST 8
#include "simd.h"
#include "lanes.h"

typedef f64 number;
typedef vf64 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f64.cabca8d6.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.dfa3d00d.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.4cf429a2.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.23b6830f.h"
#include "../loops/multiply.6cd623fb.h"
INLINE void decay(const vf64 x[4], vf64 e[4]) {
    LET(4, vf64, v1, larger_f64(splat_f64(-749.9852493658608), x[u]));
    LET(4, vf64, v2, fma_f64(v1[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(4, vf64, v3, v2[u] - splat_f64(6755399441056826.0));
    LET(4, vf64, v4, fma_f64(v3[u], splat_f64(-0.6931471805599453), v1[u]));
    LET(4, vf64, v5, fma_f64(splat_f64(4.347781339226817e-26), v4[u], splat_f64(4.792334078517109e-25)));
    LET(4, vf64, v6, fma_f64(v5[u], v4[u], splat_f64(4.7804420521578594e-24)));
    LET(4, vf64, v7, fma_f64(v6[u], v4[u], splat_f64(4.302375387027218e-23)));
    LET(4, vf64, v8, fma_f64(v7[u], v4[u], splat_f64(3.441911645776783e-22)));
    LET(4, vf64, v9, fma_f64(v8[u], v4[u], splat_f64(2.4093381684630545e-21)));
    LET(4, vf64, v10, fma_f64(v9[u], v4[u], splat_f64(1.445602896652288e-20)));
    LET(4, vf64, v11, fma_f64(v10[u], v4[u], splat_f64(7.228014483220989e-20)));
    LET(4, vf64, v12, fma_f64(v11[u], v4[u], splat_f64(2.891205793294675e-19)));
    LET(4, vf64, v13, fma_f64(v12[u], v4[u], splat_f64(8.673617379884045e-19)));
    LET(4, vf64, v14, fma_f64(v13[u], v4[u], splat_f64(1.734723475976807e-18)));
    LET(4, vf64, v15, fma_f64(v14[u], v4[u], splat_f64(1.734723475976807e-18)));
    LET(4, vu64, v16, (vu64)v2[u] << 52);
    LET(4, vf64, v17, v15[u] * (vf64)v16[u]);
    EACH(4, e[u] = v17[u]);
}

#include "../loops/as_matrix.3f38c284.h"
/* Copies dense columns to dense rows, a square at a time. The last squares overlap the ones before. */
OUTLINE void copy_squares(char *z, i64 row, const char *x, i64 step, i64 rows, i64 columns) {
    for (i64 right = 0; right < columns; right += 2)
        for (i64 down = 0; down < rows; down += 2) {
            const i64 r = MIN(down, rows - 2), c = MIN(right, columns - 2);
            copy_square(z + r * row + c * sizeof(number), row, x + c * step + r * sizeof(number), step);
        }
}

/* Copies by squares if the layouts allow that, and says whether they did. */
INLINE bool copy_across(matrix z, matrix x, i64 rows, i64 columns) {
    if (x.row == sizeof(number) && z.step == sizeof(number) && MIN(rows, columns) >= 2) return copy_squares(z.data, z.row, x.data, x.step, rows, columns), true;
    return false;
}

OUTLINE void fetch_rows(matrix z, matrix x, i64 rows, i64 columns) {
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) store_f64(from(z, r, c).data, fetch_f64(x.data + r * x.row, x.step, c, columns));
}

OUTLINE void put_rows(matrix z, matrix x, i64 rows, i64 columns) {
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) put_f64(z.data + r * z.row, z.step, c, columns, load_f64(from(x, r, c).data));
}

#include "../loops/find_seen_keys.83a2286c.h"
#include "../loops/seen_rows.a110ec83.h"
/* A weight of 0 may be skipped only where all that it meets is finite. */
OUTLINE bool is_finite(matrix x, i64 rows, i64 columns) {
    if (x.step != 8 && x.row == 8) return is_finite(transposed(x), columns, rows);
    vbool is_lost = {0};
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) is_lost |= (vbool)(fetch_f64(x.data + r * x.row, x.step, c, columns) * 0 != 0);
    return !any(is_lost);
}

#include "../loops/add_mask.6826d288.h"
/* A softmax takes strips two at a time, so the last is followed by one that is hidden. */
INLINE strip largest(const strip *scores, i64 count) {
    LET(4, vector, peaks, splat_f64(HIDDEN));
    for (i64 j = 0; j < count; j += 2) EACH(4, peaks[u] = larger_f64(scores[j + u / 2].half[u % 2], peaks[u]));
    return (strip){ {larger_f64(peaks[0], peaks[2]), larger_f64(peaks[1], peaks[3])} };
}

#include "../loops/exponentiate.31907ede.h"
/* A query that sees no key gets weights of 0, here and in `normalise`. */
INLINE strip exponentiate_below(strip peak, strip *scores, i64 count, number scale) {
    EACH(2, peak.half[u] = select_f64((vbool)(peak.half[u] == HIDDEN), (vector){0}, peak.half[u]));
    return exponentiate(scores, count, &peak, scale);
}

INLINE void normalise(strip total, strip *scores, i64 count) {
    LET(2, vector, share, select_f64((vbool)(total.half[u] == 0), (vector){0}, 1 / total.half[u]));
    for (i64 j = 0; j < count; j += 2) EACH(4, scores[j + u / 2].half[u % 2] *= share[u % 2]);
}

/* Fills h->weights, up to h->reach, for `count` queries from `first`. */
static void weigh(head *h, i64 first, i64 count) {
    strip *scores = h->weights;
    const stretch mixed = find_reach(h, first, count);
    const i64 reach = h->reach;
    number scale = h->scale;
    compare(h, scores, h->of[KEYS], from(h->of[QUERIES], first, 0), count, h->shape->width);
    if (h->is_biased) {
        for (i64 j = 0; j < reach; j++) EACH(2, scores[j].half[u] = fma_f64(scores[j].half[u], splat_f64(scale), load_one_f64(h->biases + j)));
        scale = 1;
    }
    if (mixed.start < mixed.end) add_mask(h, as_matrix(scores), first, count, mixed);
    EACH(2, scores[reach].half[u] = splat_f64(HIDDEN));
    normalise(exponentiate_below(largest(scores, reach), scores, reach, scale), scores, reach);
}

#include "../loops/attend_in_panels.0b10a184.h"
#define ACROSS_LANES(x, combined) UNROLLED for (int distance = LANES / 2; distance; distance /= 2) { const vector y = swap_f64(x, distance); x = combined; }

INLINE bool has_dense_vectors(matrix a, i64 rows, i64 columns) {
    return a.step == sizeof(number) ? columns >= LANES : a.row == sizeof(number) && rows >= LANES;
}

INLINE void dot_rows(number *z, matrix a, i64 rows, const number *x, i64 depth) {
    for (i64 r = 0; r < rows; r += 4) {
        LET(4, const char *, row, a.data + MIN(r + u, rows - 1) * a.row);
        LET(4, vector, sum, (vector){0});
        i64 k = 0;
        for (; k + LANES <= depth; k += LANES) EACH(4, sum[u] = fma_f64(load_f64(row[u] + k * sizeof *x), load_f64(x + k), sum[u]));
        if (k < depth) EACH(4, sum[u] += fetch_f64(row[u], sizeof *x, k, depth) * fetch_f64((const char *)x, sizeof *x, k, depth));
        EACH(4, ACROSS_LANES(sum[u], sum[u] + y); z[r + u] = sum[u][0]);
    }
}

/* The last vectors overlap the ones before them, rather than read past the end. */
INLINE void add_columns(number *z, matrix a, i64 rows, const number *x, i64 depth) {
    for (i64 r = 0; r < rows; r += 4 * LANES) {
        LET(4, i64, at, MIN(r + u * LANES, rows - LANES));
        LET(4, vector, sum, (vector){0});
        for (i64 k = 0; k < depth; k++) EACH(4, sum[u] = fma_f64(load_f64(a.data + k * a.step + at[u] * sizeof *x), load_one_f64(x + k), sum[u]));
        EACH(4, store_f64(z + at[u], sum[u]));
    }
}

/* z = a @ x, halving a long depth. `spare` has room for another z at each halving. */
OUTLINE void multiply_vector(number *z, matrix a, i64 rows, const number *x, i64 depth, number *spare) {
    const bool has_dense_rows = a.step == sizeof(number);
    if (depth <= (has_dense_rows ? RUN * LANES : RUN)) return has_dense_rows ? dot_rows(z, a, rows, x, depth) : add_columns(z, a, rows, x, depth);
    const i64 half = PIECES(depth, 2 * RUN) * RUN;
    multiply_vector(z, a, rows, x, half, spare);
    multiply_vector(spare, from(a, 0, half), rows, x + half, depth - half, spare + PIECES(rows, COLUMNS) * COLUMNS);
    for (i64 r = 0; r < rows; r += LANES) store_f64(z + r, load_f64(z + r) + load_f64(spare + r));
}

static void attend_alone(head *h, i64 query) {
    const layout *shape = h->shape;
    const i64 seen = h->seen, strips = PIECES(seen, COLUMNS);
    number *scores = (number *)h->weights, *row = (number *)h->panel, *spare = (number *)h->room, scale = h->scale;
    const matrix as_row = {(char *)row, 0, sizeof(number)}, as_column = {(char *)scores, sizeof(number), sizeof(number)};
    load_rows(as_row, from(h->of[QUERIES], query, 0), 1, shape->width);
    multiply_vector(scores, h->of[KEYS], seen, row, shape->width, spare);
    for (i64 j = seen; j < (strips + 1) * COLUMNS; j++) scores[j] = HIDDEN;
    if (h->is_biased) {
        for (i64 j = 0; j < seen; j++) scores[j] *= scale;
        scale = 1;
    }
    if (h->is_biased || h->is_by_query) add_mask(h, as_column, query, 1, (stretch){0, shape->keys});

    const strip peaks = largest(h->weights, strips);
    vector peak = larger_f64(peaks.half[0], peaks.half[1]);
    ACROSS_LANES(peak, larger_f64(peak, y));
    const strip totals = exponentiate_below((strip){ {peak, peak} }, h->weights, strips, scale);
    vector total = totals.half[0] + totals.half[1];
    ACROSS_LANES(total, total + y);
    normalise((strip){ {total, total} }, h->weights, strips);

    if (shape->has_weights) store_by_key(h, transposed(from(h->of[WEIGHTS], query, 0)), as_column, 1);
    multiply_vector(row, transposed(h->of[VALUES]), shape->value_width, scores, seen, spare);
    store_rows(from(h->of[Z], query, 0), as_row, 1, shape->value_width);
}

#include "../loops/kernel.2b042d31.h"

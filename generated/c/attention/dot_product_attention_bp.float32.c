/* attention_gradient(float32) */
#define WIDEST 4
#include "simd.h"
#include "lanes.h"

typedef f32 number;
typedef vf32 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f32.cfa604be.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.c24c01cf.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.53598bf6.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.956b9c34.h"
#include "../loops/multiply.6cd623fb.h"
INLINE void decay(const vf32 x[4], vf32 e[4]) {
    LET(4, vf32, v1, larger_f32(splat_f32(-108.824104f), x[u]));
    LET(4, vf32, v2, fma_f32(v1[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v3, v2[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v4, fma_f32(v3[u], splat_f32(-0.6931472f), v1[u]));
    LET(4, vf32, v5, fma_f32(splat_f32(1.2918046e-12f), v4[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v6, fma_f32(v5[u], v4[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v7, fma_f32(v6[u], v4[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v8, fma_f32(v7[u], v4[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v9, fma_f32(v8[u], v4[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v4[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v11, (vu32)v2[u] << 23);
    LET(4, vf32, v12, v10[u] * (vf32)v11[u]);
    EACH(4, e[u] = v12[u]);
}

#include "../loops/as_matrix.3f38c284.h"
#include "../loops/put_rows.eb159df8.h"
#include "../loops/find_seen_keys.83a2286c.h"
#include "../loops/seen_rows.a110ec83.h"
/* A weight of 0 may be skipped only where all that it meets is finite. */
OUTLINE bool is_finite(matrix x, i64 rows, i64 columns) {
    if (x.step != 4 && x.row == 4) return is_finite(transposed(x), columns, rows);
    vbool is_lost = {0};
    for (i64 r = 0; r < rows; r++)
        for (i64 c = 0; c < columns; c += LANES) is_lost |= (vbool)(fetch_f32(x.data + r * x.row, x.step, c, columns) * 0 != 0);
    return !any(is_lost);
}

#include "../loops/add_mask.6826d288.h"
/* A softmax takes strips two at a time, so the last is followed by one that is hidden. */
INLINE strip largest(const strip *scores, i64 count) {
    LET(4, vector, peaks, splat_f32(HIDDEN));
    for (i64 j = 0; j < count; j += 2) EACH(4, peaks[u] = larger_f32(scores[j + u / 2].half[u % 2], peaks[u]));
    return (strip){ {larger_f32(peaks[0], peaks[2]), larger_f32(peaks[1], peaks[3])} };
}

#include "../loops/exponentiate.31907ede.h"
#include "../loops/weigh.0e2952b4.h"
enum { GRAD = OWN, GRAD_QUERIES, GRAD_KEYS, GRAD_VALUES };

OUTLINE strip sum_products(const strip *a, const strip *b, i64 count) {
    strip sum = {0};
    if (count > RUN) {
        const i64 half = count / 2;
        const strip first = sum_products(a, b, half), rest = sum_products(a + half, b + half, count - half);
        EACH(2, sum.half[u] = first.half[u] + rest.half[u]);
    } else
        for (i64 j = 0; j < count; j++) EACH(2, sum.half[u] += a[j].half[u] * b[j].half[u]);
    return sum;
}

/* sums[features / COLUMNS][key] += the sum over `count` queries of factors[key] times their rows. */
OUTLINE void add_by_key(const head *h, strip *sums, const strip *factors, matrix by_query, i64 count, i64 width) {
    for (i64 left = 0; left < width; left += COLUMNS, sums += h->seen) {
        const i64 columns = MIN(COLUMNS, width - left);
        strip panel[COLUMNS], terms[BAND];
        load_panel(panel, from(by_query, 0, left), count, columns);
        for (i64 first = 0; first < h->reach; first += BAND) {
            const i64 rows = MIN(BAND, h->reach - first);
            multiply_rows(terms, as_matrix(factors + first), rows, panel, count, columns);
            add_strips(sums + first, terms, rows);
        }
    }
}

INLINE void store_sums(const head *h, matrix z, const strip *sums, i64 width) {
    for (i64 left = 0; left < width; left += COLUMNS, sums += h->seen) store_by_key(h, from(z, 0, left), as_matrix(sums), MIN(COLUMNS, width - left));
}

static void differentiate(void *context, i64 index, char *workspace) {
    const layout *shape = ((const attention *)context)->shape;
    const i64 width = shape->width, value_width = shape->value_width, panels = PIECES(shape->queries, COLUMNS);
    head h;
    open_head(&h, context, index, shape->queries, workspace);
    h.may_stop_short = h.may_stop_short && is_finite(h.of[GRAD], shape->queries, value_width);
    strip *slopes = take(&h, h.seen * sizeof(strip));

    /* The keys' and values' sums carry from level to level, as a count of panels in base RADIX does. */
    const i64 of_keys = PIECES(width, COLUMNS) * h.seen, level = of_keys + PIECES(value_width, COLUMNS) * h.seen;
    i64 levels = 1;
    for (i64 reach = RADIX; reach < panels; reach *= RADIX) levels++;
    strip *sums = __builtin_memset(h.room, 0, levels * level * sizeof(strip));

    for (i64 done = 0; done < panels;) {
        const i64 first = done * COLUMNS, count = MIN(COLUMNS, shape->queries - first);
        const matrix grad = from(h.of[GRAD], first, 0);
        weigh(&h, first, count);
        add_by_key(&h, sums + of_keys, h.weights, grad, count, value_width);
        compare(&h, slopes, h.of[VALUES], grad, count, value_width);
        const strip expected = sum_products(h.weights, slopes, h.reach);
        for (i64 j = 0; j < h.reach; j++) EACH(2, slopes[j].half[u] = h.weights[j].half[u] * (slopes[j].half[u] - expected.half[u]) * h.scale);
        add_by_key(&h, sums, slopes, from(h.of[QUERIES], first, 0), count, width);
        blend(&h, from(h.of[GRAD_QUERIES], first, 0), h.of[KEYS], slopes, count, width);

        for (i64 k = 1, rest = ++done; k < levels && (rest % RADIX == 0 || done == panels); k++, rest /= RADIX) {
            add_strips(sums + k * level, sums + (k - 1) * level, level);
            __builtin_memset(sums + (k - 1) * level, 0, level * sizeof(strip));
        }
    }
    sums += (levels - 1) * level;
    store_sums(&h, h.of[GRAD_KEYS], sums, width);
    store_sums(&h, h.of[GRAD_VALUES], sums + of_keys, value_width);
}

NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    attention job = job_of(data, parameters);
    if (job.shape->heads) host->parallel(host, differentiate, &job, job.shape->heads);
    return false;
}

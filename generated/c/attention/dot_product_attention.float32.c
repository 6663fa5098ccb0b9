/* attention(float32) */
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
#include "../loops/attend_in_panels.0b10a184.h"
#define ACROSS_LANES(x, combined) UNROLLED for (int distance = LANES / 2; distance; distance /= 2) { const vector y = swap_f32(x, distance); x = combined; }

INLINE bool has_dense_vectors(matrix a, i64 rows, i64 columns) {
    return a.step == sizeof(number) ? columns >= LANES : a.row == sizeof(number) && rows >= LANES;
}

#include "../loops/attend_alone.4476e196.h"
#include "../loops/kernel.2b042d31.h"

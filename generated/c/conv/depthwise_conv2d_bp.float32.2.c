/* add_product(float32) over a stencil, and its gradients */
#define WIDEST 4
#include "simd.h"

typedef f32 element;
typedef vf32 vector;
enum { IS_GRADIENT = 1 };
#define IDENTITY splat_f32(0.0f)

INLINE void step(const vf32 so_far[1], const vf32 x[1], const vf32 w[1], vf32 z[1]) {
    LET(1, vf32, v1, fma_f32(x[u], w[u], so_far[u]));
    EACH(1, z[u] = v1[u]);
}

INLINE void merge(const vf32 a[1], const vf32 b[1], vf32 z[1]) {
    LET(1, vf32, v1, a[u] + b[u]);
    EACH(1, z[u] = v1[u]);
}

#include "../loops/windows_over.e2d47d1b.h"
enum { SIDE = 4, STRETCH = 16 * SIDE };
typedef u32 strip __attribute__((vector_size(16), aligned(sizeof(element))));

#include "../loops/next_plane.85386999.h"
INLINE void transpose(strip square[SIDE]) {
#pragma GCC unroll 4
    for (int round = 0; round < 2; round++) {
        strip zipped[SIDE];
        EACH_SIDE {
            const strip a = square[k / 2], b = square[(k + SIDE) / 2];
            zipped[k] = k % 2 ? ZIP(a, b, 2, 6, 3, 7) : ZIP(a, b, 0, 4, 1, 5);
        }
        EACH_SIDE square[k] = zipped[k];
    }
}

#include "../loops/separate.cfe7800b.h"
#include "../loops/fetch.71ad2227.h"
#include "../loops/shared.31127945.h"
INLINE void fold_run(int pixels, vector state[][2], const element *source, int64_t apart, element *first, tap_axis along, tap_axis across) {
    EACH_TAP(vector w = *weight; HOLD(w); EACH_PIXEL step(&state[p][u], &x[p], &w, &state[p][u]))
}

/* Adds to each tap's sum the products of the cells and the windows that it joins. */
INLINE void correlate(int pixels, vector cells[][2], const element *source, int64_t apart, element *first, tap_axis along, tap_axis across) {
    EACH_TAP(vector sum = cells[0][u] * x[0]; EACH_PIXEL if (p) sum = fma_f32(cells[p][u], x[p], sum); *weight += sum)
}

#include "../loops/whole_tiles_later_runs.ff115c18.h"
#include "../loops/whole_tiles.d2dbb97a.h"
#include "../loops/single_pixels_later_runs.c8a0a87f.h"
#include "../loops/fold_one.9f6ba7ee.h"
/* A walk takes one vector of planes along some lines of targets, which have SHARED taps that way. It
 * loads each source once, and adds it to the sums of all the targets that are under way.
 * The `tiles` of its series are the lines, and it has `taps` across them. */
enum { WALKED_LINES = REGISTER == 64 ? 2 : 1 };
#define EACH_OF(k, count) UNROLLED for (int k = 0; k < (count); k++)

#include "../loops/walk.b0dd7b10.h"
#include "../loops/sweep_band.29b178f7.h"
#include "../loops/pack.febb3332.h"
#include "../loops/kernel.42d4ecbb.h"

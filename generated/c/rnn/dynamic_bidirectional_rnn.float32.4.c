/* elman in float32 */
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
typedef struct {
    __typeof__(pack_panels) *pack;
    __typeof__(multiply) *packed;
    void (*by_rows)(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const char *b, i64 row_step, i64 depth);
    void (*by_columns)(i64 rows, i64 columns, strip *sums, const char *const *a, const char *b, i64 column_step, i64 row_step, i64 depth, vector *parts);
} multipliers;

/* What a stage has of each. A set is enough groups of COLUMNS units to give a lone row about WIDE panels to multiply at once. */
typedef struct { int fed, gates, states, inputs, outputs, set; } kind;
enum { WIDE = 4, SWEEP = 16384 / sizeof(strip), BAND = 48 };
/* The kernel's first arrays. Then each stage has these, its inputs and outputs, and its initial and final states. */
enum { LENGTHS, SCALAR };
enum { WEIGHTS, PANELS, STATE, SEQUENCE };

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], vf32 z0[2], vf32 z1[2]) {
    LET(2, vf32, v1, x0[u] + x3[u]);
    LET(2, vf32, v2, x2[u] + v1[u]);
    LET(2, vu32, v3, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, smaller_f32(splat_f32(9.357487f), (vf32)v3[u]));
    LET(2, vf32, v5, fma_f32(v4[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v6, v5[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v7, fma_f32(v6[u], splat_f32(0.3465736f), v4[u]));
    LET(2, vf32, v8, fma_f32(splat_f32(0.044386066f), v7[u], splat_f32(0.13386014f)));
    LET(2, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.33333948f)));
    LET(2, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.66666186f)));
    LET(2, vu32, v11, (vu32)v5[u] << 23);
    LET(2, vf32, v12, v7[u] * v7[u]);
    LET(2, vf32, v13, fma_f32(v10[u], v7[u], splat_f32(0.99999994f)));
    LET(2, vf32, v14, fma_f32(v12[u], v13[u], v7[u]));
    LET(2, vf32, v15, splat_f32(0.5f) - (vf32)v11[u]);
    LET(2, vf32, v16, v14[u] + v15[u]);
    LET(2, vu32, v17, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v18, fma_f32((vf32)v11[u], splat_f32(2.0f), v16[u]));
    LET(2, vf32, v19, v16[u] / v18[u]);
    LET(2, vu32, v20, (vu32)v2[u] ^ (vu32)(vf32)v17[u]);
    LET(2, vu32, v21, (vu32)v19[u] | v20[u]);
    EACH(2, z0[u] = (vf32)v21[u]);
    EACH(2, z1[u] = (vf32)v21[u]);
}

static const kind KINDS[] = {
    {1, 1, 1, 2, 1, 4},
};
enum { STAGES = 1, SCALARS = 0, MOST_SEQUENCES = 2 + 1, MOST_PANELS = MAX(1, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    strip output[MOST_SEQUENCES];
    if (s == 0) {
        LET(2, vector, input0, load_f32(at[0] + shift + u * sizeof(vector)));
        LET(2, vector, input1, load_f32(at[1] + shift + u * sizeof(vector)));
        cell0(sums[0 * count].half, before[0 * groups].half, input0, input1, output[0].half, after[0 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

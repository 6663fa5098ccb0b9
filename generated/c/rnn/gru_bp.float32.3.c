/* whole in float32 */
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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], vf32 z0[2], vf32 z1[2], vf32 z2[2], vf32 z3[2], vf32 z4[2], vf32 z5[2]) {
    LET(2, vf32, v1, x0[u] + x7[u]);
    LET(2, vf32, v2, x4[u] + v1[u]);
    LET(2, vu32, v3, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, -(vf32)v3[u]);
    LET(2, vf32, v5, larger_f32(splat_f32(-108.824104f), v4[u]));
    LET(2, vf32, v6, fma_f32(v5[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v7, v6[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v8, fma_f32(v7[u], splat_f32(-0.69314575f), v5[u]));
    LET(2, vf32, v9, fma_f32(v7[u], splat_f32(-1.4286068e-06f), v8[u]));
    LET(2, vf32, v10, fma_f32(splat_f32(0.0013870646f), v9[u], splat_f32(0.008366259f)));
    LET(2, vf32, v11, fma_f32(v10[u], v9[u], splat_f32(0.041667435f)));
    LET(2, vf32, v12, fma_f32(v11[u], v9[u], splat_f32(0.16666546f)));
    LET(2, vf32, v13, fma_f32(v12[u], v9[u], splat_f32(0.49999997f)));
    LET(2, vf32, v14, fma_f32(v13[u], v9[u], splat_f32(1.0f)));
    LET(2, vu32, v15, (vu32)v6[u] << 23);
    LET(2, vf32, v16, fma_f32(v14[u], v9[u], splat_f32(1.0f)));
    LET(2, vbool, v17, CONVERT(v2[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v18, v16[u] * (vf32)v15[u]);
    LET(2, vf32, v19, select_f32(v17[u], v18[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v20, splat_f32(1.0737418e+09f) + v18[u]);
    LET(2, vf32, v21, x1[u] + x8[u]);
    LET(2, vf32, v22, v19[u] / v20[u]);
    LET(2, vf32, v23, x5[u] + v21[u]);
    LET(2, vf32, v24, x2[u] + x9[u]);
    LET(2, vf32, v25, fma_f32(v22[u], v24[u], x6[u]));
    LET(2, vu32, v26, (vu32)v23[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v27, (vu32)v25[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v28, -(vf32)v26[u]);
    LET(2, vf32, v29, larger_f32(splat_f32(-108.824104f), v28[u]));
    LET(2, vf32, v30, smaller_f32(splat_f32(9.357487f), (vf32)v27[u]));
    LET(2, vf32, v31, fma_f32(v29[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v32, fma_f32(v30[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v33, v31[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v34, v32[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v35, fma_f32(v33[u], splat_f32(-0.69314575f), v29[u]));
    LET(2, vf32, v36, fma_f32(v34[u], splat_f32(0.3465736f), v30[u]));
    LET(2, vf32, v37, fma_f32(v33[u], splat_f32(-1.4286068e-06f), v35[u]));
    LET(2, vf32, v38, fma_f32(splat_f32(0.044386066f), v36[u], splat_f32(0.13386014f)));
    LET(2, vf32, v39, fma_f32(splat_f32(0.0013870646f), v37[u], splat_f32(0.008366259f)));
    LET(2, vf32, v40, fma_f32(v38[u], v36[u], splat_f32(0.33333948f)));
    LET(2, vf32, v41, fma_f32(v39[u], v37[u], splat_f32(0.041667435f)));
    LET(2, vf32, v42, fma_f32(v40[u], v36[u], splat_f32(0.66666186f)));
    LET(2, vu32, v43, (vu32)v32[u] << 23);
    LET(2, vf32, v44, fma_f32(v41[u], v37[u], splat_f32(0.16666546f)));
    LET(2, vf32, v45, v36[u] * v36[u]);
    LET(2, vf32, v46, fma_f32(v42[u], v36[u], splat_f32(0.99999994f)));
    LET(2, vf32, v47, fma_f32(v44[u], v37[u], splat_f32(0.49999997f)));
    LET(2, vf32, v48, fma_f32(v45[u], v46[u], v36[u]));
    LET(2, vf32, v49, splat_f32(0.5f) - (vf32)v43[u]);
    LET(2, vf32, v50, fma_f32(v47[u], v37[u], splat_f32(1.0f)));
    LET(2, vu32, v51, (vu32)v31[u] << 23);
    LET(2, vf32, v52, v48[u] + v49[u]);
    LET(2, vu32, v53, (vu32)v25[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v54, fma_f32(v50[u], v37[u], splat_f32(1.0f)));
    LET(2, vf32, v55, fma_f32((vf32)v43[u], splat_f32(2.0f), v52[u]));
    LET(2, vbool, v56, CONVERT(v23[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v57, v54[u] * (vf32)v51[u]);
    LET(2, vf32, v58, v52[u] / v55[u]);
    LET(2, vf32, v59, select_f32(v56[u], v57[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v60, splat_f32(1.0737418e+09f) + v57[u]);
    LET(2, vu32, v61, (vu32)v25[u] ^ (vu32)(vf32)v53[u]);
    LET(2, vf32, v62, v59[u] / v60[u]);
    LET(2, vu32, v63, (vu32)v58[u] | v61[u]);
    LET(2, vf32, v64, splat_f32(1.0f) - v62[u]);
    LET(2, vf32, v65, v64[u] * (vf32)v63[u]);
    LET(2, vf32, v66, fma_f32(v62[u], x3[u], v65[u]));
    EACH(2, z0[u] = v22[u]);
    EACH(2, z1[u] = v62[u]);
    EACH(2, z2[u] = (vf32)v63[u]);
    EACH(2, z3[u] = v24[u]);
    EACH(2, z4[u] = v66[u]);
    EACH(2, z5[u] = v66[u]);
}

static const kind KINDS[] = {
    {1, 3, 1, 6, 5, 1},
};
enum { STAGES = 1, SCALARS = 0, MOST_SEQUENCES = 6 + 5, MOST_PANELS = MAX(3, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    strip output[MOST_SEQUENCES];
    if (s == 0) {
        LET(2, vector, input0, load_f32(at[0] + shift + u * sizeof(vector)));
        LET(2, vector, input1, load_f32(at[1] + shift + u * sizeof(vector)));
        LET(2, vector, input2, load_f32(at[2] + shift + u * sizeof(vector)));
        LET(2, vector, input3, load_f32(at[3] + shift + u * sizeof(vector)));
        LET(2, vector, input4, load_f32(at[4] + shift + u * sizeof(vector)));
        LET(2, vector, input5, load_f32(at[5] + shift + u * sizeof(vector)));
        cell0(sums[0 * count].half, sums[1 * count].half, sums[2 * count].half, before[0 * groups].half, input0, input1, input2, input3, input4, input5, output[0].half, output[1].half, output[2].half, output[3].half, output[4].half, after[0 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

/* simple in float32 */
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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], vf32 z0[2], vf32 z1[2], vf32 z2[2]) {
    LET(2, vf32, v1, x2[u] + x4[u]);
    LET(2, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v3, -(vf32)v2[u]);
    LET(2, vf32, v4, larger_f32(splat_f32(-108.824104f), v3[u]));
    LET(2, vf32, v5, fma_f32(v4[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v6, v5[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v7, fma_f32(v6[u], splat_f32(-0.69314575f), v4[u]));
    LET(2, vf32, v8, fma_f32(v6[u], splat_f32(-1.4286068e-06f), v7[u]));
    LET(2, vf32, v9, fma_f32(splat_f32(0.0013870646f), v8[u], splat_f32(0.008366259f)));
    LET(2, vf32, v10, fma_f32(v9[u], v8[u], splat_f32(0.041667435f)));
    LET(2, vf32, v11, fma_f32(v10[u], v8[u], splat_f32(0.16666546f)));
    LET(2, vf32, v12, fma_f32(v11[u], v8[u], splat_f32(0.49999997f)));
    LET(2, vf32, v13, fma_f32(v12[u], v8[u], splat_f32(1.0f)));
    LET(2, vu32, v14, (vu32)v5[u] << 23);
    LET(2, vf32, v15, fma_f32(v13[u], v8[u], splat_f32(1.0f)));
    LET(2, vbool, v16, CONVERT(v1[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v17, v15[u] * (vf32)v14[u]);
    LET(2, vf32, v18, select_f32(v16[u], v17[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v19, splat_f32(1.0737418e+09f) + v17[u]);
    LET(2, vf32, v20, v18[u] / v19[u]);
    LET(2, vf32, v21, splat_f32(1.0f) - v20[u]);
    LET(2, vf32, v22, x3[u] + x5[u]);
    LET(2, vf32, v23, v21[u] * x1[u]);
    LET(2, vf32, v24, fma_f32(v20[u], x0[u], v23[u]));
    LET(2, vu32, v25, (vu32)v22[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v26, (vu32)v24[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v27, -(vf32)v25[u]);
    LET(2, vf32, v28, larger_f32(splat_f32(-108.824104f), v27[u]));
    LET(2, vf32, v29, smaller_f32(splat_f32(9.357487f), (vf32)v26[u]));
    LET(2, vf32, v30, fma_f32(v28[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v31, fma_f32(v29[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v32, v30[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v33, v31[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v34, fma_f32(v32[u], splat_f32(-0.69314575f), v28[u]));
    LET(2, vf32, v35, fma_f32(v33[u], splat_f32(0.3465736f), v29[u]));
    LET(2, vf32, v36, fma_f32(v32[u], splat_f32(-1.4286068e-06f), v34[u]));
    LET(2, vf32, v37, fma_f32(splat_f32(0.044386066f), v35[u], splat_f32(0.13386014f)));
    LET(2, vf32, v38, fma_f32(splat_f32(0.0013870646f), v36[u], splat_f32(0.008366259f)));
    LET(2, vf32, v39, fma_f32(v37[u], v35[u], splat_f32(0.33333948f)));
    LET(2, vf32, v40, fma_f32(v38[u], v36[u], splat_f32(0.041667435f)));
    LET(2, vf32, v41, fma_f32(v39[u], v35[u], splat_f32(0.66666186f)));
    LET(2, vu32, v42, (vu32)v31[u] << 23);
    LET(2, vf32, v43, fma_f32(v40[u], v36[u], splat_f32(0.16666546f)));
    LET(2, vf32, v44, v35[u] * v35[u]);
    LET(2, vf32, v45, fma_f32(v41[u], v35[u], splat_f32(0.99999994f)));
    LET(2, vf32, v46, fma_f32(v43[u], v36[u], splat_f32(0.49999997f)));
    LET(2, vf32, v47, fma_f32(v44[u], v45[u], v35[u]));
    LET(2, vf32, v48, splat_f32(0.5f) - (vf32)v42[u]);
    LET(2, vf32, v49, fma_f32(v46[u], v36[u], splat_f32(1.0f)));
    LET(2, vu32, v50, (vu32)v30[u] << 23);
    LET(2, vf32, v51, v47[u] + v48[u]);
    LET(2, vu32, v52, (vu32)v24[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v53, fma_f32(v49[u], v36[u], splat_f32(1.0f)));
    LET(2, vf32, v54, fma_f32((vf32)v42[u], splat_f32(2.0f), v51[u]));
    LET(2, vbool, v55, CONVERT(v22[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v56, v53[u] * (vf32)v50[u]);
    LET(2, vf32, v57, v51[u] / v54[u]);
    LET(2, vf32, v58, select_f32(v55[u], v56[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v59, splat_f32(1.0737418e+09f) + v56[u]);
    LET(2, vu32, v60, (vu32)v24[u] ^ (vu32)(vf32)v52[u]);
    LET(2, vf32, v61, v58[u] / v59[u]);
    LET(2, vu32, v62, (vu32)v57[u] | v60[u]);
    LET(2, vf32, v63, splat_f32(1.0f) - v61[u]);
    LET(2, vf32, v64, (vf32)v62[u] * x7[u]);
    LET(2, vf32, v65, v63[u] * x6[u]);
    LET(2, vf32, v66, fma_f32(v61[u], v64[u], v65[u]));
    EACH(2, z0[u] = v66[u]);
    EACH(2, z1[u] = v24[u]);
    EACH(2, z2[u] = v24[u]);
}

#include "../loops/apply.d66cd53f.h"
#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

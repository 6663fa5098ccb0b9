/* simple_bp in float32 */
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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], const vf32 x10[2], const vf32 x11[2], vf32 z0[2], vf32 z1[2], vf32 z2[2], vf32 z3[2], vf32 z4[2]) {
    LET(2, vf32, v1, x3[u] + x5[u]);
    LET(2, vu32, v2, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v3, (vu32)x9[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, x2[u] + x4[u]);
    LET(2, vf32, v5, -(vf32)v2[u]);
    LET(2, vf32, v6, smaller_f32(splat_f32(9.357487f), (vf32)v3[u]));
    LET(2, vu32, v7, (vu32)v4[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v8, larger_f32(splat_f32(-108.824104f), v5[u]));
    LET(2, vf32, v9, fma_f32(v6[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v10, fma_f32(v8[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v11, v9[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v12, -(vf32)v7[u]);
    LET(2, vf32, v13, v10[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v14, fma_f32(v11[u], splat_f32(0.3465736f), v6[u]));
    LET(2, vf32, v15, larger_f32(splat_f32(-108.824104f), v12[u]));
    LET(2, vf32, v16, fma_f32(v13[u], splat_f32(-0.69314575f), v8[u]));
    LET(2, vf32, v17, fma_f32(splat_f32(0.044386066f), v14[u], splat_f32(0.13386014f)));
    LET(2, vf32, v18, fma_f32(v15[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v19, fma_f32(v13[u], splat_f32(-1.4286068e-06f), v16[u]));
    LET(2, vf32, v20, fma_f32(v17[u], v14[u], splat_f32(0.33333948f)));
    LET(2, vf32, v21, v18[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v22, fma_f32(splat_f32(0.0013870646f), v19[u], splat_f32(0.008366259f)));
    LET(2, vf32, v23, fma_f32(v20[u], v14[u], splat_f32(0.66666186f)));
    LET(2, vu32, v24, (vu32)v9[u] << 23);
    LET(2, vf32, v25, fma_f32(v21[u], splat_f32(-0.69314575f), v15[u]));
    LET(2, vf32, v26, fma_f32(v22[u], v19[u], splat_f32(0.041667435f)));
    LET(2, vf32, v27, v14[u] * v14[u]);
    LET(2, vf32, v28, fma_f32(v23[u], v14[u], splat_f32(0.99999994f)));
    LET(2, vf32, v29, fma_f32(v21[u], splat_f32(-1.4286068e-06f), v25[u]));
    LET(2, vf32, v30, fma_f32(v26[u], v19[u], splat_f32(0.16666546f)));
    LET(2, vf32, v31, fma_f32(v27[u], v28[u], v14[u]));
    LET(2, vf32, v32, splat_f32(0.5f) - (vf32)v24[u]);
    LET(2, vf32, v33, fma_f32(splat_f32(0.0013870646f), v29[u], splat_f32(0.008366259f)));
    LET(2, vf32, v34, fma_f32(v30[u], v19[u], splat_f32(0.49999997f)));
    LET(2, vf32, v35, v31[u] + v32[u]);
    LET(2, vu32, v36, (vu32)x9[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v37, fma_f32(v33[u], v29[u], splat_f32(0.041667435f)));
    LET(2, vf32, v38, fma_f32(v34[u], v19[u], splat_f32(1.0f)));
    LET(2, vu32, v39, (vu32)v10[u] << 23);
    LET(2, vf32, v40, fma_f32((vf32)v24[u], splat_f32(2.0f), v35[u]));
    LET(2, vf32, v41, fma_f32(v37[u], v29[u], splat_f32(0.16666546f)));
    LET(2, vf32, v42, fma_f32(v38[u], v19[u], splat_f32(1.0f)));
    LET(2, vf32, v43, v35[u] / v40[u]);
    LET(2, vf32, v44, fma_f32(v41[u], v29[u], splat_f32(0.49999997f)));
    LET(2, vbool, v45, CONVERT(v1[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v46, v42[u] * (vf32)v39[u]);
    LET(2, vu32, v47, (vu32)x9[u] ^ (vu32)(vf32)v36[u]);
    LET(2, vf32, v48, fma_f32(v44[u], v29[u], splat_f32(1.0f)));
    LET(2, vu32, v49, (vu32)v18[u] << 23);
    LET(2, vf32, v50, select_f32(v45[u], v46[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v51, splat_f32(1.0737418e+09f) + v46[u]);
    LET(2, vu32, v52, (vu32)v43[u] | v47[u]);
    LET(2, vf32, v53, fma_f32(v48[u], v29[u], splat_f32(1.0f)));
    LET(2, vf32, v54, v50[u] / v51[u]);
    LET(2, vbool, v55, CONVERT(v4[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v56, v53[u] * (vf32)v49[u]);
    LET(2, vf32, v57, x10[u] * v54[u]);
    LET(2, vf32, v58, -(vf32)v52[u]);
    LET(2, vf32, v59, select_f32(v55[u], v56[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v60, splat_f32(1.0737418e+09f) + v56[u]);
    LET(2, vf32, v61, v57[u] * x7[u]);
    LET(2, vf32, v62, fma_f32(v58[u], (vf32)v52[u], splat_f32(1.0f)));
    LET(2, vf32, v63, x0[u] + x11[u]);
    LET(2, vf32, v64, v59[u] / v60[u]);
    LET(2, vf32, v65, -x6[u]);
    LET(2, vf32, v66, fma_f32(v61[u], v62[u], v63[u]));
    LET(2, vf32, v67, x8[u] - x1[u]);
    LET(2, vf32, v68, splat_f32(1.0f) - v64[u]);
    LET(2, vf32, v69, fma_f32((vf32)v52[u], x7[u], v65[u]));
    LET(2, vf32, v70, splat_f32(1.0f) - v54[u]);
    LET(2, vf32, v71, splat_f32(1.0f) - v64[u]);
    LET(2, vf32, v72, v66[u] * v67[u]);
    LET(2, vf32, v73, v64[u] * v68[u]);
    LET(2, vf32, v74, x10[u] * v69[u]);
    LET(2, vf32, v75, v54[u] * v70[u]);
    LET(2, vf32, v76, splat_f32(1.0f) - v54[u]);
    LET(2, vf32, v77, v66[u] * v71[u]);
    LET(2, vf32, v78, v72[u] * v73[u]);
    LET(2, vf32, v79, v74[u] * v75[u]);
    LET(2, vf32, v80, x10[u] * v76[u]);
    LET(2, vf32, v81, v66[u] * v64[u]);
    EACH(2, z0[u] = v77[u]);
    EACH(2, z1[u] = v78[u]);
    EACH(2, z2[u] = v79[u]);
    EACH(2, z3[u] = v80[u]);
    EACH(2, z4[u] = v81[u]);
}

static const kind KINDS[] = {
    {0, 0, 1, 11, 4, 1},
};
enum { STAGES = 1, SCALARS = 0, MOST_SEQUENCES = 11 + 4, MOST_PANELS = MAX(0, WIDE) };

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
        LET(2, vector, input6, load_f32(at[6] + shift + u * sizeof(vector)));
        LET(2, vector, input7, load_f32(at[7] + shift + u * sizeof(vector)));
        LET(2, vector, input8, load_f32(at[8] + shift + u * sizeof(vector)));
        LET(2, vector, input9, load_f32(at[9] + shift + u * sizeof(vector)));
        LET(2, vector, input10, load_f32(at[10] + shift + u * sizeof(vector)));
        cell0(before[0 * groups].half, input0, input1, input2, input3, input4, input5, input6, input7, input8, input9, input10, output[0].half, output[1].half, output[2].half, output[3].half, after[0 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

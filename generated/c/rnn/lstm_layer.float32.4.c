/* forward in float32 */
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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], const vf32 x10[2], vf32 z0[2], vf32 z1[2], vf32 z2[2]) {
    LET(2, vf32, v1, x6[u] + x0[u]);
    LET(2, vf32, v2, x8[u] + x2[u]);
    LET(2, vf32, v3, x7[u] + x1[u]);
    LET(2, vu32, v4, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v5, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v6, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v7, -(vf32)v4[u]);
    LET(2, vf32, v8, smaller_f32(splat_f32(9.357487f), (vf32)v5[u]));
    LET(2, vf32, v9, -(vf32)v6[u]);
    LET(2, vf32, v10, larger_f32(splat_f32(-108.824104f), v7[u]));
    LET(2, vf32, v11, fma_f32(v8[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v12, larger_f32(splat_f32(-108.824104f), v9[u]));
    LET(2, vf32, v13, fma_f32(v10[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v14, v11[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v15, fma_f32(v12[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v16, v13[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v17, fma_f32(v14[u], splat_f32(0.3465736f), v8[u]));
    LET(2, vf32, v18, v15[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v19, fma_f32(v16[u], splat_f32(-0.69314575f), v10[u]));
    LET(2, vf32, v20, fma_f32(splat_f32(0.044386066f), v17[u], splat_f32(0.13386014f)));
    LET(2, vf32, v21, fma_f32(v18[u], splat_f32(-0.69314575f), v12[u]));
    LET(2, vf32, v22, fma_f32(v16[u], splat_f32(-1.4286068e-06f), v19[u]));
    LET(2, vf32, v23, fma_f32(v20[u], v17[u], splat_f32(0.33333948f)));
    LET(2, vf32, v24, fma_f32(v18[u], splat_f32(-1.4286068e-06f), v21[u]));
    LET(2, vf32, v25, fma_f32(splat_f32(0.0013870646f), v22[u], splat_f32(0.008366259f)));
    LET(2, vf32, v26, fma_f32(v23[u], v17[u], splat_f32(0.66666186f)));
    LET(2, vu32, v27, (vu32)v11[u] << 23);
    LET(2, vf32, v28, fma_f32(splat_f32(0.0013870646f), v24[u], splat_f32(0.008366259f)));
    LET(2, vf32, v29, fma_f32(v25[u], v22[u], splat_f32(0.041667435f)));
    LET(2, vf32, v30, v17[u] * v17[u]);
    LET(2, vf32, v31, fma_f32(v26[u], v17[u], splat_f32(0.99999994f)));
    LET(2, vf32, v32, fma_f32(v28[u], v24[u], splat_f32(0.041667435f)));
    LET(2, vf32, v33, fma_f32(v29[u], v22[u], splat_f32(0.16666546f)));
    LET(2, vf32, v34, fma_f32(v30[u], v31[u], v17[u]));
    LET(2, vf32, v35, splat_f32(0.5f) - (vf32)v27[u]);
    LET(2, vf32, v36, fma_f32(v32[u], v24[u], splat_f32(0.16666546f)));
    LET(2, vf32, v37, fma_f32(v33[u], v22[u], splat_f32(0.49999997f)));
    LET(2, vf32, v38, v34[u] + v35[u]);
    LET(2, vu32, v39, (vu32)v2[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v40, fma_f32(v36[u], v24[u], splat_f32(0.49999997f)));
    LET(2, vf32, v41, fma_f32(v37[u], v22[u], splat_f32(1.0f)));
    LET(2, vu32, v42, (vu32)v13[u] << 23);
    LET(2, vf32, v43, fma_f32((vf32)v27[u], splat_f32(2.0f), v38[u]));
    LET(2, vf32, v44, fma_f32(v40[u], v24[u], splat_f32(1.0f)));
    LET(2, vu32, v45, (vu32)v15[u] << 23);
    LET(2, vf32, v46, fma_f32(v41[u], v22[u], splat_f32(1.0f)));
    LET(2, vf32, v47, v38[u] / v43[u]);
    LET(2, vf32, v48, fma_f32(v44[u], v24[u], splat_f32(1.0f)));
    LET(2, vbool, v49, CONVERT(v1[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v50, v46[u] * (vf32)v42[u]);
    LET(2, vu32, v51, (vu32)v2[u] ^ (vu32)(vf32)v39[u]);
    LET(2, vbool, v52, CONVERT(v3[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v53, v48[u] * (vf32)v45[u]);
    LET(2, vf32, v54, select_f32(v49[u], v50[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v55, splat_f32(1.0737418e+09f) + v50[u]);
    LET(2, vu32, v56, (vu32)v47[u] | v51[u]);
    LET(2, vbool, v57, CONVERT(splat_f32(0.0f) < x10[u], vbool));
    LET(2, vf32, v58, select_f32(v52[u], v53[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v59, splat_f32(1.0737418e+09f) + v53[u]);
    LET(2, vf32, v60, v54[u] / v55[u]);
    LET(2, vf32, v61, select_f32(v57[u], x10[u], splat_f32(__builtin_inf())));
    LET(2, vf32, v62, v58[u] / v59[u]);
    LET(2, vf32, v63, v60[u] * (vf32)v56[u]);
    LET(2, vf32, v64, -v61[u]);
    LET(2, vf32, v65, fma_f32(v62[u], x5[u], v63[u]));
    LET(2, vf32, v66, larger_f32(v64[u], v65[u]));
    LET(2, vf32, v67, x9[u] + x3[u]);
    LET(2, vf32, v68, smaller_f32(v61[u], v66[u]));
    LET(2, vu32, v69, (vu32)v67[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v70, (vu32)v68[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v71, -(vf32)v69[u]);
    LET(2, vf32, v72, smaller_f32(splat_f32(9.357487f), (vf32)v70[u]));
    LET(2, vf32, v73, larger_f32(splat_f32(-108.824104f), v71[u]));
    LET(2, vf32, v74, fma_f32(v72[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v75, fma_f32(v73[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v76, v74[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v77, v75[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v78, fma_f32(v76[u], splat_f32(0.3465736f), v72[u]));
    LET(2, vf32, v79, fma_f32(v77[u], splat_f32(-0.69314575f), v73[u]));
    LET(2, vf32, v80, fma_f32(splat_f32(0.044386066f), v78[u], splat_f32(0.13386014f)));
    LET(2, vf32, v81, fma_f32(v77[u], splat_f32(-1.4286068e-06f), v79[u]));
    LET(2, vf32, v82, fma_f32(v80[u], v78[u], splat_f32(0.33333948f)));
    LET(2, vf32, v83, fma_f32(splat_f32(0.0013870646f), v81[u], splat_f32(0.008366259f)));
    LET(2, vf32, v84, fma_f32(v82[u], v78[u], splat_f32(0.66666186f)));
    LET(2, vu32, v85, (vu32)v74[u] << 23);
    LET(2, vf32, v86, fma_f32(v83[u], v81[u], splat_f32(0.041667435f)));
    LET(2, vf32, v87, v78[u] * v78[u]);
    LET(2, vf32, v88, fma_f32(v84[u], v78[u], splat_f32(0.99999994f)));
    LET(2, vf32, v89, fma_f32(v86[u], v81[u], splat_f32(0.16666546f)));
    LET(2, vf32, v90, fma_f32(v87[u], v88[u], v78[u]));
    LET(2, vf32, v91, splat_f32(0.5f) - (vf32)v85[u]);
    LET(2, vf32, v92, fma_f32(v89[u], v81[u], splat_f32(0.49999997f)));
    LET(2, vf32, v93, v90[u] + v91[u]);
    LET(2, vu32, v94, (vu32)v68[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v95, fma_f32(v92[u], v81[u], splat_f32(1.0f)));
    LET(2, vu32, v96, (vu32)v75[u] << 23);
    LET(2, vf32, v97, fma_f32((vf32)v85[u], splat_f32(2.0f), v93[u]));
    LET(2, vf32, v98, fma_f32(v95[u], v81[u], splat_f32(1.0f)));
    LET(2, vf32, v99, v93[u] / v97[u]);
    LET(2, vbool, v100, CONVERT(v67[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v101, v98[u] * (vf32)v96[u]);
    LET(2, vu32, v102, (vu32)v68[u] ^ (vu32)(vf32)v94[u]);
    LET(2, vf32, v103, select_f32(v100[u], v101[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v104, splat_f32(1.0737418e+09f) + v101[u]);
    LET(2, vu32, v105, (vu32)v99[u] | v102[u]);
    LET(2, vf32, v106, v103[u] / v104[u]);
    LET(2, vf32, v107, v106[u] * (vf32)v105[u]);
    EACH(2, z0[u] = v107[u]);
    EACH(2, z1[u] = v107[u]);
    EACH(2, z2[u] = v68[u]);
}

static const kind KINDS[] = {
    {1, 4, 2, 4, 1, 1},
};
enum { STAGES = 1, SCALARS = 1, MOST_SEQUENCES = 4 + 1, MOST_PANELS = MAX(4, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    LET(2, vector, scalar0, load_one_f32(data[SCALAR + 0]));
    strip output[MOST_SEQUENCES];
    if (s == 0) {
        LET(2, vector, input0, load_f32(at[0] + shift + u * sizeof(vector)));
        LET(2, vector, input1, load_f32(at[1] + shift + u * sizeof(vector)));
        LET(2, vector, input2, load_f32(at[2] + shift + u * sizeof(vector)));
        LET(2, vector, input3, load_f32(at[3] + shift + u * sizeof(vector)));
        cell0(sums[0 * count].half, sums[1 * count].half, sums[2 * count].half, sums[3 * count].half, before[0 * groups].half, before[1 * groups].half, input0, input1, input2, input3, scalar0, output[0].half, after[0 * groups].half, after[1 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

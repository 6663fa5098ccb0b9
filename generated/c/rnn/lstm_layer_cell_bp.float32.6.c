/* given_products in float32 */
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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], const vf32 x10[2], const vf32 x11[2], const vf32 x12[2], const vf32 x13[2], const vf32 x14[2], const vf32 x15[2], vf32 z0[2], vf32 z1[2], vf32 z2[2], vf32 z3[2], vf32 z4[2], vf32 z5[2], vf32 z6[2], vf32 z7[2], vf32 z8[2], vf32 z9[2], vf32 z10[2]) {
    LET(2, vu32, v1, (vu32)x8[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v2, (vu32)x10[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v3, (vu32)x9[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v4, -(vf32)v1[u]);
    LET(2, vf32, v5, smaller_f32(splat_f32(9.357487f), (vf32)v2[u]));
    LET(2, vf32, v6, -(vf32)v3[u]);
    LET(2, vf32, v7, larger_f32(splat_f32(-108.824104f), v4[u]));
    LET(2, vf32, v8, fma_f32(v5[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vu32, v9, (vu32)x13[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v10, larger_f32(splat_f32(-108.824104f), v6[u]));
    LET(2, vf32, v11, fma_f32(v7[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v12, v8[u] - splat_f32(1.2583038e+07f));
    LET(2, vu32, v13, (vu32)x11[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v14, fma_f32(v10[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v15, v11[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v16, fma_f32(v12[u], splat_f32(0.3465736f), v5[u]));
    LET(2, vf32, v17, smaller_f32(splat_f32(9.357487f), (vf32)v9[u]));
    LET(2, vf32, v18, v14[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v19, fma_f32(v15[u], splat_f32(-0.69314575f), v7[u]));
    LET(2, vf32, v20, fma_f32(splat_f32(0.044386066f), v16[u], splat_f32(0.13386014f)));
    LET(2, vf32, v21, -(vf32)v13[u]);
    LET(2, vf32, v22, fma_f32(v17[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v23, fma_f32(v18[u], splat_f32(-0.69314575f), v10[u]));
    LET(2, vf32, v24, fma_f32(v15[u], splat_f32(-1.4286068e-06f), v19[u]));
    LET(2, vf32, v25, fma_f32(v20[u], v16[u], splat_f32(0.33333948f)));
    LET(2, vf32, v26, larger_f32(splat_f32(-108.824104f), v21[u]));
    LET(2, vf32, v27, v22[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v28, fma_f32(v18[u], splat_f32(-1.4286068e-06f), v23[u]));
    LET(2, vf32, v29, fma_f32(splat_f32(0.0013870646f), v24[u], splat_f32(0.008366259f)));
    LET(2, vf32, v30, fma_f32(v25[u], v16[u], splat_f32(0.66666186f)));
    LET(2, vu32, v31, (vu32)v8[u] << 23);
    LET(2, vf32, v32, fma_f32(v26[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v33, fma_f32(v27[u], splat_f32(0.3465736f), v17[u]));
    LET(2, vf32, v34, fma_f32(splat_f32(0.0013870646f), v28[u], splat_f32(0.008366259f)));
    LET(2, vf32, v35, fma_f32(v29[u], v24[u], splat_f32(0.041667435f)));
    LET(2, vf32, v36, v16[u] * v16[u]);
    LET(2, vf32, v37, fma_f32(v30[u], v16[u], splat_f32(0.99999994f)));
    LET(2, vf32, v38, v32[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v39, fma_f32(splat_f32(0.044386066f), v33[u], splat_f32(0.13386014f)));
    LET(2, vf32, v40, fma_f32(v34[u], v28[u], splat_f32(0.041667435f)));
    LET(2, vf32, v41, fma_f32(v35[u], v24[u], splat_f32(0.16666546f)));
    LET(2, vf32, v42, fma_f32(v36[u], v37[u], v16[u]));
    LET(2, vf32, v43, splat_f32(0.5f) - (vf32)v31[u]);
    LET(2, vf32, v44, fma_f32(v38[u], splat_f32(-0.69314575f), v26[u]));
    LET(2, vf32, v45, fma_f32(v39[u], v33[u], splat_f32(0.33333948f)));
    LET(2, vf32, v46, fma_f32(v40[u], v28[u], splat_f32(0.16666546f)));
    LET(2, vf32, v47, fma_f32(v41[u], v24[u], splat_f32(0.49999997f)));
    LET(2, vf32, v48, v42[u] + v43[u]);
    LET(2, vu32, v49, (vu32)x10[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v50, fma_f32(v38[u], splat_f32(-1.4286068e-06f), v44[u]));
    LET(2, vf32, v51, fma_f32(v45[u], v33[u], splat_f32(0.66666186f)));
    LET(2, vu32, v52, (vu32)v22[u] << 23);
    LET(2, vf32, v53, fma_f32(v46[u], v28[u], splat_f32(0.49999997f)));
    LET(2, vf32, v54, fma_f32(v47[u], v24[u], splat_f32(1.0f)));
    LET(2, vu32, v55, (vu32)v11[u] << 23);
    LET(2, vf32, v56, fma_f32((vf32)v31[u], splat_f32(2.0f), v48[u]));
    LET(2, vf32, v57, fma_f32(splat_f32(0.0013870646f), v50[u], splat_f32(0.008366259f)));
    LET(2, vf32, v58, v33[u] * v33[u]);
    LET(2, vf32, v59, fma_f32(v51[u], v33[u], splat_f32(0.99999994f)));
    LET(2, vf32, v60, fma_f32(v53[u], v28[u], splat_f32(1.0f)));
    LET(2, vu32, v61, (vu32)v14[u] << 23);
    LET(2, vf32, v62, fma_f32(v54[u], v24[u], splat_f32(1.0f)));
    LET(2, vf32, v63, v48[u] / v56[u]);
    LET(2, vf32, v64, fma_f32(v57[u], v50[u], splat_f32(0.041667435f)));
    LET(2, vf32, v65, fma_f32(v58[u], v59[u], v33[u]));
    LET(2, vf32, v66, splat_f32(0.5f) - (vf32)v52[u]);
    LET(2, vf32, v67, fma_f32(v60[u], v28[u], splat_f32(1.0f)));
    LET(2, vbool, v68, CONVERT(x8[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v69, v62[u] * (vf32)v55[u]);
    LET(2, vu32, v70, (vu32)x10[u] ^ (vu32)(vf32)v49[u]);
    LET(2, vf32, v71, fma_f32(v64[u], v50[u], splat_f32(0.16666546f)));
    LET(2, vf32, v72, v65[u] + v66[u]);
    LET(2, vu32, v73, (vu32)x13[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v74, CONVERT(x9[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v75, v67[u] * (vf32)v61[u]);
    LET(2, vf32, v76, select_f32(v68[u], v69[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v77, splat_f32(1.0737418e+09f) + v69[u]);
    LET(2, vu32, v78, (vu32)v63[u] | v70[u]);
    LET(2, vf32, v79, fma_f32(v71[u], v50[u], splat_f32(0.49999997f)));
    LET(2, vf32, v80, fma_f32((vf32)v52[u], splat_f32(2.0f), v72[u]));
    LET(2, vf32, v81, select_f32(v74[u], v75[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v82, splat_f32(1.0737418e+09f) + v75[u]);
    LET(2, vf32, v83, v76[u] / v77[u]);
    LET(2, vf32, v84, fma_f32(v79[u], v50[u], splat_f32(1.0f)));
    LET(2, vu32, v85, (vu32)v32[u] << 23);
    LET(2, vf32, v86, v72[u] / v80[u]);
    LET(2, vf32, v87, v81[u] / v82[u]);
    LET(2, vf32, v88, v83[u] * (vf32)v78[u]);
    LET(2, vf32, v89, fma_f32(v84[u], v50[u], splat_f32(1.0f)));
    LET(2, vu32, v90, (vu32)x13[u] ^ (vu32)(vf32)v73[u]);
    LET(2, vf32, v91, fma_f32(v87[u], x12[u], v88[u]));
    LET(2, vbool, v92, CONVERT(splat_f32(0.0f) < x6[u], vbool));
    LET(2, vbool, v93, CONVERT(x11[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v94, v89[u] * (vf32)v85[u]);
    LET(2, vu32, v95, (vu32)v86[u] | v90[u]);
    LET(2, vf32, v96, select_f32(v92[u], x7[u], x4[u]));
    LET(2, vf32, v97, select_f32(v93[u], v94[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v98, splat_f32(1.0737418e+09f) + v94[u]);
    LET(2, vbool, v99, CONVERT(splat_f32(0.0f) < x15[u], vbool));
    LET(2, vu32, v100, (vu32)v91[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v101, v96[u] + x14[u]);
    LET(2, vf32, v102, v97[u] / v98[u]);
    LET(2, vf32, v103, -(vf32)v95[u]);
    LET(2, vf32, v104, select_f32(v99[u], x15[u], splat_f32(__builtin_inf())));
    LET(2, vf32, v105, v101[u] * v102[u]);
    LET(2, vf32, v106, fma_f32(v103[u], (vf32)v95[u], splat_f32(1.0f)));
    LET(2, vbool, v107, CONVERT(v104[u] < (vf32)v100[u], vbool));
    LET(2, vf32, v108, fma_f32(v105[u], v106[u], x5[u]));
    LET(2, vf32, v109, select_f32(v107[u], splat_f32(0.0f), v108[u]));
    LET(2, vf32, v110, splat_f32(1.0f) - v83[u]);
    LET(2, vf32, v111, splat_f32(1.0f) - v87[u]);
    LET(2, vf32, v112, -(vf32)v78[u]);
    LET(2, vf32, v113, splat_f32(1.0f) - v102[u]);
    LET(2, vf32, v114, v109[u] * (vf32)v78[u]);
    LET(2, vf32, v115, v83[u] * v110[u]);
    LET(2, vf32, v116, v109[u] * x12[u]);
    LET(2, vf32, v117, v87[u] * v111[u]);
    LET(2, vf32, v118, v109[u] * v83[u]);
    LET(2, vf32, v119, fma_f32(v112[u], (vf32)v78[u], splat_f32(1.0f)));
    LET(2, vf32, v120, v101[u] * (vf32)v95[u]);
    LET(2, vf32, v121, v102[u] * v113[u]);
    LET(2, vf32, v122, v114[u] * v115[u]);
    LET(2, vf32, v123, v116[u] * v117[u]);
    LET(2, vf32, v124, v118[u] * v119[u]);
    LET(2, vf32, v125, v120[u] * v121[u]);
    LET(2, vf32, v126, v109[u] * v87[u]);
    EACH(2, z0[u] = v122[u]);
    EACH(2, z1[u] = v123[u]);
    EACH(2, z2[u] = v124[u]);
    EACH(2, z3[u] = v125[u]);
    EACH(2, z4[u] = v122[u]);
    EACH(2, z5[u] = v123[u]);
    EACH(2, z6[u] = v124[u]);
    EACH(2, z7[u] = v125[u]);
    EACH(2, z8[u] = x4[u]);
    EACH(2, z9[u] = v126[u]);
    EACH(2, z10[u] = splat_f32(1.0f));
}

static const kind KINDS[] = {
    {0, 0, 7, 8, 4, 1},
};
enum { STAGES = 1, SCALARS = 1, MOST_SEQUENCES = 8 + 4, MOST_PANELS = MAX(0, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    LET(2, vector, scalar0, load_one_f32(data[SCALAR + 0]));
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
        cell0(before[0 * groups].half, before[1 * groups].half, before[2 * groups].half, before[3 * groups].half, before[4 * groups].half, before[5 * groups].half, before[6 * groups].half, input0, input1, input2, input3, input4, input5, input6, input7, scalar0, output[0].half, output[1].half, output[2].half, output[3].half, after[0 * groups].half, after[1 * groups].half, after[2 * groups].half, after[3 * groups].half, after[4 * groups].half, after[5 * groups].half, after[6 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

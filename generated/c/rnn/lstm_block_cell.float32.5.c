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

INLINE void cell0(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], const vf32 x10[2], const vf32 x11[2], const vf32 x12[2], const vf32 x13[2], const vf32 x14[2], const vf32 x15[2], const vf32 x16[2], const vf32 x17[2], vf32 z0[2], vf32 z1[2], vf32 z2[2], vf32 z3[2], vf32 z4[2], vf32 z5[2], vf32 z6[2], vf32 z7[2], vf32 z8[2]) {
    LET(2, vbool, v1, CONVERT(splat_f32(0.0f) < x15[u], vbool));
    LET(2, vbool, v2, CONVERT(splat_f32(0.0f) < x16[u], vbool));
    LET(2, vf32, v3, x8[u] + x4[u]);
    LET(2, vf32, v4, x7[u] + x3[u]);
    LET(2, vf32, v5, select_f32(v1[u], x1[u], splat_f32(0.0f)));
    LET(2, vf32, v6, x6[u] + x2[u]);
    LET(2, vbool, v7, CONVERT(splat_f32(0.0f) < x15[u], vbool));
    LET(2, vf32, v8, select_f32(v2[u], v3[u], v4[u]));
    LET(2, vbool, v9, CONVERT(splat_f32(0.0f) < x16[u], vbool));
    LET(2, vf32, v10, fma_f32(x10[u], v5[u], v6[u]));
    LET(2, vf32, v11, select_f32(v7[u], x1[u], splat_f32(0.0f)));
    LET(2, vf32, v12, v8[u] + x14[u]);
    LET(2, vf32, v13, select_f32(v9[u], v4[u], v3[u]));
    LET(2, vf32, v14, fma_f32(x11[u], v11[u], v12[u]));
    LET(2, vu32, v15, (vu32)v10[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v16, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v17, (vu32)v14[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v18, -(vf32)v15[u]);
    LET(2, vf32, v19, smaller_f32(splat_f32(9.357487f), (vf32)v16[u]));
    LET(2, vf32, v20, larger_f32(splat_f32(-108.824104f), v18[u]));
    LET(2, vf32, v21, -(vf32)v17[u]);
    LET(2, vf32, v22, fma_f32(v19[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v23, fma_f32(v20[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v24, larger_f32(splat_f32(-108.824104f), v21[u]));
    LET(2, vf32, v25, v22[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v26, v23[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v27, fma_f32(v24[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v28, fma_f32(v25[u], splat_f32(0.3465736f), v19[u]));
    LET(2, vf32, v29, fma_f32(v26[u], splat_f32(-0.69314575f), v20[u]));
    LET(2, vf32, v30, v27[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v31, fma_f32(splat_f32(0.044386066f), v28[u], splat_f32(0.13386014f)));
    LET(2, vf32, v32, fma_f32(v26[u], splat_f32(-1.4286068e-06f), v29[u]));
    LET(2, vf32, v33, fma_f32(v30[u], splat_f32(-0.69314575f), v24[u]));
    LET(2, vf32, v34, fma_f32(v31[u], v28[u], splat_f32(0.33333948f)));
    LET(2, vf32, v35, fma_f32(splat_f32(0.0013870646f), v32[u], splat_f32(0.008366259f)));
    LET(2, vf32, v36, fma_f32(v30[u], splat_f32(-1.4286068e-06f), v33[u]));
    LET(2, vf32, v37, fma_f32(v34[u], v28[u], splat_f32(0.66666186f)));
    LET(2, vu32, v38, (vu32)v22[u] << 23);
    LET(2, vf32, v39, fma_f32(v35[u], v32[u], splat_f32(0.041667435f)));
    LET(2, vf32, v40, fma_f32(splat_f32(0.0013870646f), v36[u], splat_f32(0.008366259f)));
    LET(2, vf32, v41, v28[u] * v28[u]);
    LET(2, vf32, v42, fma_f32(v37[u], v28[u], splat_f32(0.99999994f)));
    LET(2, vf32, v43, fma_f32(v39[u], v32[u], splat_f32(0.16666546f)));
    LET(2, vf32, v44, fma_f32(v40[u], v36[u], splat_f32(0.041667435f)));
    LET(2, vf32, v45, fma_f32(v41[u], v42[u], v28[u]));
    LET(2, vf32, v46, splat_f32(0.5f) - (vf32)v38[u]);
    LET(2, vf32, v47, fma_f32(v43[u], v32[u], splat_f32(0.49999997f)));
    LET(2, vf32, v48, fma_f32(v44[u], v36[u], splat_f32(0.16666546f)));
    LET(2, vf32, v49, v45[u] + v46[u]);
    LET(2, vu32, v50, (vu32)v13[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v51, fma_f32(v47[u], v32[u], splat_f32(1.0f)));
    LET(2, vu32, v52, (vu32)v23[u] << 23);
    LET(2, vf32, v53, fma_f32(v48[u], v36[u], splat_f32(0.49999997f)));
    LET(2, vf32, v54, fma_f32((vf32)v38[u], splat_f32(2.0f), v49[u]));
    LET(2, vf32, v55, fma_f32(v51[u], v32[u], splat_f32(1.0f)));
    LET(2, vf32, v56, fma_f32(v53[u], v36[u], splat_f32(1.0f)));
    LET(2, vu32, v57, (vu32)v27[u] << 23);
    LET(2, vf32, v58, v49[u] / v54[u]);
    LET(2, vbool, v59, CONVERT(v10[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v60, v55[u] * (vf32)v52[u]);
    LET(2, vf32, v61, fma_f32(v56[u], v36[u], splat_f32(1.0f)));
    LET(2, vu32, v62, (vu32)v13[u] ^ (vu32)(vf32)v50[u]);
    LET(2, vf32, v63, select_f32(v59[u], v60[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v64, splat_f32(1.0737418e+09f) + v60[u]);
    LET(2, vbool, v65, CONVERT(v14[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v66, v61[u] * (vf32)v57[u]);
    LET(2, vu32, v67, (vu32)v58[u] | v62[u]);
    LET(2, vf32, v68, v63[u] / v64[u]);
    LET(2, vbool, v69, CONVERT(splat_f32(0.0f) < x13[u], vbool));
    LET(2, vf32, v70, select_f32(v65[u], v66[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v71, splat_f32(1.0737418e+09f) + v66[u]);
    LET(2, vf32, v72, select_f32(v69[u], x13[u], splat_f32(__builtin_inf())));
    LET(2, vf32, v73, v70[u] / v71[u]);
    LET(2, vf32, v74, v68[u] * (vf32)v67[u]);
    LET(2, vf32, v75, -v72[u]);
    LET(2, vf32, v76, fma_f32(v73[u], x1[u], v74[u]));
    LET(2, vf32, v77, larger_f32(v75[u], v76[u]));
    LET(2, vf32, v78, smaller_f32(v72[u], v77[u]));
    LET(2, vbool, v79, CONVERT(splat_f32(0.0f) < x15[u], vbool));
    LET(2, vf32, v80, select_f32(v79[u], v78[u], splat_f32(0.0f)));
    LET(2, vf32, v81, x9[u] + x5[u]);
    LET(2, vf32, v82, fma_f32(x12[u], v80[u], v81[u]));
    LET(2, vu32, v83, (vu32)v82[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v84, (vu32)v78[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v85, -(vf32)v83[u]);
    LET(2, vf32, v86, smaller_f32(splat_f32(9.357487f), (vf32)v84[u]));
    LET(2, vf32, v87, larger_f32(splat_f32(-108.824104f), v85[u]));
    LET(2, vf32, v88, fma_f32(v86[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v89, fma_f32(v87[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(2, vf32, v90, v88[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v91, v89[u] - splat_f32(1.2583069e+07f));
    LET(2, vf32, v92, fma_f32(v90[u], splat_f32(0.3465736f), v86[u]));
    LET(2, vf32, v93, fma_f32(v91[u], splat_f32(-0.69314575f), v87[u]));
    LET(2, vf32, v94, fma_f32(splat_f32(0.044386066f), v92[u], splat_f32(0.13386014f)));
    LET(2, vf32, v95, fma_f32(v91[u], splat_f32(-1.4286068e-06f), v93[u]));
    LET(2, vf32, v96, fma_f32(v94[u], v92[u], splat_f32(0.33333948f)));
    LET(2, vf32, v97, fma_f32(splat_f32(0.0013870646f), v95[u], splat_f32(0.008366259f)));
    LET(2, vf32, v98, fma_f32(v96[u], v92[u], splat_f32(0.66666186f)));
    LET(2, vu32, v99, (vu32)v88[u] << 23);
    LET(2, vf32, v100, fma_f32(v97[u], v95[u], splat_f32(0.041667435f)));
    LET(2, vf32, v101, v92[u] * v92[u]);
    LET(2, vf32, v102, fma_f32(v98[u], v92[u], splat_f32(0.99999994f)));
    LET(2, vf32, v103, fma_f32(v100[u], v95[u], splat_f32(0.16666546f)));
    LET(2, vf32, v104, fma_f32(v101[u], v102[u], v92[u]));
    LET(2, vf32, v105, splat_f32(0.5f) - (vf32)v99[u]);
    LET(2, vf32, v106, fma_f32(v103[u], v95[u], splat_f32(0.49999997f)));
    LET(2, vf32, v107, v104[u] + v105[u]);
    LET(2, vu32, v108, (vu32)v78[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v109, fma_f32(v106[u], v95[u], splat_f32(1.0f)));
    LET(2, vu32, v110, (vu32)v89[u] << 23);
    LET(2, vf32, v111, fma_f32((vf32)v99[u], splat_f32(2.0f), v107[u]));
    LET(2, vf32, v112, fma_f32(v109[u], v95[u], splat_f32(1.0f)));
    LET(2, vf32, v113, v107[u] / v111[u]);
    LET(2, vbool, v114, CONVERT(v82[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v115, v112[u] * (vf32)v110[u]);
    LET(2, vu32, v116, (vu32)v78[u] ^ (vu32)(vf32)v108[u]);
    LET(2, vf32, v117, select_f32(v114[u], v115[u], splat_f32(1.0737418e+09f)));
    LET(2, vf32, v118, splat_f32(1.0737418e+09f) + v115[u]);
    LET(2, vu32, v119, (vu32)v113[u] | v116[u]);
    LET(2, vf32, v120, v117[u] / v118[u]);
    LET(2, vf32, v121, v120[u] * (vf32)v119[u]);
    EACH(2, z0[u] = v68[u]);
    EACH(2, z1[u] = v78[u]);
    EACH(2, z2[u] = v73[u]);
    EACH(2, z3[u] = v120[u]);
    EACH(2, z4[u] = (vf32)v67[u]);
    EACH(2, z5[u] = (vf32)v119[u]);
    EACH(2, z6[u] = v121[u]);
    EACH(2, z7[u] = v121[u]);
    EACH(2, z8[u] = v78[u]);
}

static const kind KINDS[] = {
    {0, 0, 2, 11, 7, 1},
};
enum { STAGES = 1, SCALARS = 5, MOST_SEQUENCES = 11 + 7, MOST_PANELS = MAX(0, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    LET(2, vector, scalar0, load_one_f32(data[SCALAR + 0]));
    LET(2, vector, scalar1, load_one_f32(data[SCALAR + 1]));
    LET(2, vector, scalar2, load_one_f32(data[SCALAR + 2]));
    LET(2, vector, scalar3, load_one_f32(data[SCALAR + 3]));
    LET(2, vector, scalar4, load_one_f32(data[SCALAR + 4]));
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
        cell0(before[0 * groups].half, before[1 * groups].half, input0, input1, input2, input3, input4, input5, input6, input7, input8, input9, input10, scalar0, scalar1, scalar2, scalar3, scalar4, output[0].half, output[1].half, output[2].half, output[3].half, output[4].half, output[5].half, output[6].half, after[0 * groups].half, after[1 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f32(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
#include "../loops/run_cell.83034cb3.h"
#include "../loops/advance.066bc087.h"
#include "../loops/move_states.c01b9642.h"
#include "../loops/kernel.802e4a2e.h"

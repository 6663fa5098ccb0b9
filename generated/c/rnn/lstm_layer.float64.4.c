/* forward in float64 */
#define WIDEST 8
#include "simd.h"
#include "lanes.h"

typedef f64 number;
typedef vf64 vector;

#include "../loops/shared.d5ff9fae.h"
#include "../loops/put_f64.cabca8d6.h"
#if defined(__clang__)
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(x, y, ...) __builtin_shuffle(x, y, (mask __attribute__((vector_size(16)))){__VA_ARGS__})
#endif

#include "../loops/copy_square.dfa3d00d.h"
INLINE void pack_square(char *to, const char *from, i64 column_step) { copy_square(to, sizeof(strip), from, column_step); }

#include "../loops/pack_panels.4cf429a2.h"
/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

#include "../loops/multiply_tile.23b6830f.h"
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

INLINE void cell0(const vf64 x0[2], const vf64 x1[2], const vf64 x2[2], const vf64 x3[2], const vf64 x4[2], const vf64 x5[2], const vf64 x6[2], const vf64 x7[2], const vf64 x8[2], const vf64 x9[2], const vf64 x10[2], vf64 z0[2], vf64 z1[2], vf64 z2[2]) {
    LET(2, vf64, v1, x6[u] + x0[u]);
    LET(2, vf64, v2, x8[u] + x2[u]);
    LET(2, vf64, v3, x7[u] + x1[u]);
    LET(2, vu64, v4, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v5, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v6, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v7, -(vf64)v4[u]);
    LET(2, vf64, v8, smaller_f64(splat_f64(19.408121055678468), (vf64)v5[u]));
    LET(2, vf64, v9, -(vf64)v6[u]);
    LET(2, vf64, v10, larger_f64(splat_f64(-749.9852493658608), v7[u]));
    LET(2, vf64, v11, fma_f64(v8[u], splat_f64(-2.8853900817779268), splat_f64(6755399441056766.0)));
    LET(2, vf64, v12, larger_f64(splat_f64(-749.9852493658608), v9[u]));
    LET(2, vf64, v13, fma_f64(v10[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(2, vf64, v14, v11[u] - splat_f64(6755399441056766.0));
    LET(2, vf64, v15, fma_f64(v12[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(2, vf64, v16, v13[u] - splat_f64(6755399441056826.0));
    LET(2, vf64, v17, fma_f64(v14[u], splat_f64(0.34657359027997264), v8[u]));
    LET(2, vf64, v18, v15[u] - splat_f64(6755399441056826.0));
    LET(2, vf64, v19, fma_f64(v16[u], splat_f64(-0.6931471805598903), v10[u]));
    LET(2, vf64, v20, fma_f64(splat_f64(2.5664771089013526e-05), v17[u], splat_f64(0.00014144473641939488)));
    LET(2, vf64, v21, fma_f64(v18[u], splat_f64(-0.6931471805598903), v12[u]));
    LET(2, vf64, v22, fma_f64(v16[u], splat_f64(-5.497923018708371e-14), v19[u]));
    LET(2, vf64, v23, fma_f64(v20[u], v17[u], splat_f64(0.0007054687287628394)));
    LET(2, vf64, v24, fma_f64(v18[u], splat_f64(-5.497923018708371e-14), v21[u]));
    LET(2, vf64, v25, fma_f64(splat_f64(2.5063253016614772e-08), v22[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v26, fma_f64(v23[u], v17[u], splat_f64(0.003174592706940727)));
    LET(2, vf64, v27, fma_f64(splat_f64(2.5063253016614772e-08), v24[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v28, fma_f64(v25[u], v22[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v29, fma_f64(v26[u], v17[u], splat_f64(0.012698412650792952)));
    LET(2, vf64, v30, fma_f64(v27[u], v24[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v31, fma_f64(v28[u], v22[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v32, fma_f64(v29[u], v17[u], splat_f64(0.04444444458065808)));
    LET(2, vf64, v33, fma_f64(v30[u], v24[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v34, fma_f64(v31[u], v22[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v35, fma_f64(v32[u], v17[u], splat_f64(0.13333333333378977)));
    LET(2, vf64, v36, fma_f64(v33[u], v24[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v37, fma_f64(v34[u], v22[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v38, fma_f64(v35[u], v17[u], splat_f64(0.33333333333260895)));
    LET(2, vf64, v39, fma_f64(v36[u], v24[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v40, fma_f64(v37[u], v22[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v41, fma_f64(v38[u], v17[u], splat_f64(0.6666666666666659)));
    LET(2, vu64, v42, (vu64)v11[u] << 52);
    LET(2, vf64, v43, fma_f64(v39[u], v24[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v44, fma_f64(v40[u], v22[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v45, v17[u] * v17[u]);
    LET(2, vf64, v46, fma_f64(v41[u], v17[u], splat_f64(1.000000000000001)));
    LET(2, vf64, v47, fma_f64(v43[u], v24[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v48, fma_f64(v44[u], v22[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v49, fma_f64(v45[u], v46[u], v17[u]));
    LET(2, vf64, v50, splat_f64(0.5) - (vf64)v42[u]);
    LET(2, vf64, v51, fma_f64(v47[u], v24[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v52, fma_f64(v48[u], v22[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v53, v49[u] + v50[u]);
    LET(2, vu64, v54, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v55, fma_f64(v51[u], v24[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v56, fma_f64(v52[u], v22[u], splat_f64(1.0)));
    LET(2, vu64, v57, (vu64)v13[u] << 52);
    LET(2, vf64, v58, fma_f64((vf64)v42[u], splat_f64(2.0), v53[u]));
    LET(2, vf64, v59, fma_f64(v55[u], v24[u], splat_f64(1.0)));
    LET(2, vu64, v60, (vu64)v15[u] << 52);
    LET(2, vf64, v61, fma_f64(v56[u], v22[u], splat_f64(1.0)));
    LET(2, vf64, v62, v53[u] / v58[u]);
    LET(2, vf64, v63, fma_f64(v59[u], v24[u], splat_f64(1.0)));
    LET(2, vbool, v64, CONVERT(v1[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v65, v61[u] * (vf64)v57[u]);
    LET(2, vu64, v66, (vu64)v2[u] ^ (vu64)(vf64)v54[u]);
    LET(2, vbool, v67, CONVERT(v3[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v68, v63[u] * (vf64)v60[u]);
    LET(2, vf64, v69, select_f64(v64[u], v65[u], splat_f64(5.764607523034235e+17)));
    LET(2, vf64, v70, splat_f64(5.764607523034235e+17) + v65[u]);
    LET(2, vu64, v71, (vu64)v62[u] | v66[u]);
    LET(2, vbool, v72, CONVERT(splat_f64(0.0) < x10[u], vbool));
    LET(2, vf64, v73, select_f64(v67[u], v68[u], splat_f64(5.764607523034235e+17)));
    LET(2, vf64, v74, splat_f64(5.764607523034235e+17) + v68[u]);
    LET(2, vf64, v75, v69[u] / v70[u]);
    LET(2, vf64, v76, select_f64(v72[u], x10[u], splat_f64(__builtin_inf())));
    LET(2, vf64, v77, v73[u] / v74[u]);
    LET(2, vf64, v78, v75[u] * (vf64)v71[u]);
    LET(2, vf64, v79, -v76[u]);
    LET(2, vf64, v80, fma_f64(v77[u], x5[u], v78[u]));
    LET(2, vf64, v81, larger_f64(v79[u], v80[u]));
    LET(2, vf64, v82, x9[u] + x3[u]);
    LET(2, vf64, v83, smaller_f64(v76[u], v81[u]));
    LET(2, vu64, v84, (vu64)v82[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v85, (vu64)v83[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v86, -(vf64)v84[u]);
    LET(2, vf64, v87, smaller_f64(splat_f64(19.408121055678468), (vf64)v85[u]));
    LET(2, vf64, v88, larger_f64(splat_f64(-749.9852493658608), v86[u]));
    LET(2, vf64, v89, fma_f64(v87[u], splat_f64(-2.8853900817779268), splat_f64(6755399441056766.0)));
    LET(2, vf64, v90, fma_f64(v88[u], splat_f64(1.4426950408889634), splat_f64(6755399441056826.0)));
    LET(2, vf64, v91, v89[u] - splat_f64(6755399441056766.0));
    LET(2, vf64, v92, v90[u] - splat_f64(6755399441056826.0));
    LET(2, vf64, v93, fma_f64(v91[u], splat_f64(0.34657359027997264), v87[u]));
    LET(2, vf64, v94, fma_f64(v92[u], splat_f64(-0.6931471805598903), v88[u]));
    LET(2, vf64, v95, fma_f64(splat_f64(2.5664771089013526e-05), v93[u], splat_f64(0.00014144473641939488)));
    LET(2, vf64, v96, fma_f64(v92[u], splat_f64(-5.497923018708371e-14), v94[u]));
    LET(2, vf64, v97, fma_f64(v95[u], v93[u], splat_f64(0.0007054687287628394)));
    LET(2, vf64, v98, fma_f64(splat_f64(2.5063253016614772e-08), v96[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v99, fma_f64(v97[u], v93[u], splat_f64(0.003174592706940727)));
    LET(2, vf64, v100, fma_f64(v98[u], v96[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v101, fma_f64(v99[u], v93[u], splat_f64(0.012698412650792952)));
    LET(2, vf64, v102, fma_f64(v100[u], v96[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v103, fma_f64(v101[u], v93[u], splat_f64(0.04444444458065808)));
    LET(2, vf64, v104, fma_f64(v102[u], v96[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v105, fma_f64(v103[u], v93[u], splat_f64(0.13333333333378977)));
    LET(2, vf64, v106, fma_f64(v104[u], v96[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v107, fma_f64(v105[u], v93[u], splat_f64(0.33333333333260895)));
    LET(2, vf64, v108, fma_f64(v106[u], v96[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v109, fma_f64(v107[u], v93[u], splat_f64(0.6666666666666659)));
    LET(2, vu64, v110, (vu64)v89[u] << 52);
    LET(2, vf64, v111, fma_f64(v108[u], v96[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v112, v93[u] * v93[u]);
    LET(2, vf64, v113, fma_f64(v109[u], v93[u], splat_f64(1.000000000000001)));
    LET(2, vf64, v114, fma_f64(v111[u], v96[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v115, fma_f64(v112[u], v113[u], v93[u]));
    LET(2, vf64, v116, splat_f64(0.5) - (vf64)v110[u]);
    LET(2, vf64, v117, fma_f64(v114[u], v96[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v118, v115[u] + v116[u]);
    LET(2, vu64, v119, (vu64)v83[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v120, fma_f64(v117[u], v96[u], splat_f64(1.0)));
    LET(2, vu64, v121, (vu64)v90[u] << 52);
    LET(2, vf64, v122, fma_f64((vf64)v110[u], splat_f64(2.0), v118[u]));
    LET(2, vf64, v123, fma_f64(v120[u], v96[u], splat_f64(1.0)));
    LET(2, vf64, v124, v118[u] / v122[u]);
    LET(2, vbool, v125, CONVERT(v82[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v126, v123[u] * (vf64)v121[u]);
    LET(2, vu64, v127, (vu64)v83[u] ^ (vu64)(vf64)v119[u]);
    LET(2, vf64, v128, select_f64(v125[u], v126[u], splat_f64(5.764607523034235e+17)));
    LET(2, vf64, v129, splat_f64(5.764607523034235e+17) + v126[u]);
    LET(2, vu64, v130, (vu64)v124[u] | v127[u]);
    LET(2, vf64, v131, v128[u] / v129[u]);
    LET(2, vf64, v132, v131[u] * (vf64)v130[u]);
    EACH(2, z0[u] = v132[u]);
    EACH(2, z1[u] = v132[u]);
    EACH(2, z2[u] = v83[u]);
}

static const kind KINDS[] = {
    {1, 4, 2, 4, 1, 1},
};
enum { STAGES = 1, SCALARS = 1, MOST_SEQUENCES = 4 + 1, MOST_PANELS = MAX(4, WIDE) };

/* The cell of stage s, for the group of units that starts `shift` bytes into each of the sequences `at`. */
INLINE void apply(const int s, const strip *sums, i64 count, const strip *before, strip *after, i64 groups, char *const *at, i64 shift, char *const *data) {
    LET(2, vector, scalar0, load_one_f64(data[SCALAR + 0]));
    strip output[MOST_SEQUENCES];
    if (s == 0) {
        LET(2, vector, input0, load_f64(at[0] + shift + u * sizeof(vector)));
        LET(2, vector, input1, load_f64(at[1] + shift + u * sizeof(vector)));
        LET(2, vector, input2, load_f64(at[2] + shift + u * sizeof(vector)));
        LET(2, vector, input3, load_f64(at[3] + shift + u * sizeof(vector)));
        cell0(sums[0 * count].half, sums[1 * count].half, sums[2 * count].half, sums[3 * count].half, before[0 * groups].half, before[1 * groups].half, input0, input1, input2, input3, scalar0, output[0].half, after[0 * groups].half, after[1 * groups].half);
    }
    UNROLLED for (int k = 0; k < KINDS[s].outputs; k++) EACH(2, store_f64(at[KINDS[s].inputs + k] + shift + u * sizeof(vector), output[k].half[u]));
}

#include "../loops/multiply_in_place.0976364b.h"
/* One group of one row. A last, partial group goes through a buffer. */
INLINE void run_cell(const recurrence *job, const int s, const strip *sums, i64 count, const strip *before, strip *after, char *const *row, i64 group) {
    const int inputs = KINDS[s].inputs, sequences = inputs + KINDS[s].outputs;
    const i64 units = job->stages[s].units, bytes = (units - group * COLUMNS) * sizeof(number);
    const bool is_partial = bytes < sizeof(strip);
    strip buffer[MOST_SEQUENCES];
    char *staged[MOST_SEQUENCES];
    char *const *at = row;
    i64 shift = group * sizeof(strip);
    if (is_partial) {
        for (int k = 0; k < sequences; k++) staged[k] = (char *)&buffer[k];
        for (int k = 0; k < inputs; k++) EACH(2, buffer[k].half[u] = fetch_f64(row[k], sizeof(number), group * COLUMNS + u * LANES, units));
        at = staged, shift = 0;
    }
    apply(s, sums, count, before, after, job->stages[s].groups, at, shift, job->data);
    for (int k = inputs; is_partial && k < sequences; k++) __builtin_memcpy(row[k] + group * sizeof(strip), &buffer[k], bytes);
}

#include "../loops/advance.066bc087.h"
static void move_states(const recurrence *job, bool is_start, i64 top, i64 bottom) {
    for (int s = 0; s < STAGES; s++) {
        const stage *own = &job->stages[s];
        for (i64 r = top; r < bottom; r++)
            for (i64 part = 0; part < KINDS[s].states; part++) {
                const i64 k = KINDS[s].inputs + KINDS[s].outputs + (is_start ? 0 : KINDS[s].states) + part, *step = own->step[k];
                const bool is_cleared = job->plan.clears_empty && !length_of(job, r);
                char *row = own->data[SEQUENCE + k] + r * step[0];
                vector *state = state_of(job, s, is_start ? 0 : job->plan.steps, r)[part * own->groups].half;
                for (i64 v = 0; v < 2 * own->groups; v++)
                    if (!is_start) put_f64(row, step[1], v * LANES, own->units, state[v]);
                    else state[v] = is_cleared ? (vector){0} : fetch_f64(row, step[1], v * LANES, own->units);
            }
    }
}

#include "../loops/kernel.802e4a2e.h"

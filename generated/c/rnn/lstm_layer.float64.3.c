/* forward in float64 */
#define WIDEST 8
#include "simd.h"

typedef f64 number;
typedef vf64 vector;

/* A tile is ROWS x COLUMNS sums, held in registers. A panel is the COLUMNS columns that it
 * multiplies by, packed one row after another. Sums are taken in runs of RUN terms. */
enum { ROWS = 6, COLUMNS = 2 * LANES, RUN = 32, DEPTH = 256 };
typedef struct { vector half[2]; } strip;

#define UNROLLED _Pragma("GCC unroll 8")
#define PARTS(whole, part) (((whole) + (part) - 1) / (part))

static __attribute__((noinline, unused)) vf64 gather_f64(const char *from, i64 step, i64 count) {
    char lanes[LANES * 8] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 8, from + k * step, 8);
    return load_f64(lanes);
}

static __attribute__((noinline, unused)) void scatter_f64(char *to, i64 step, i64 count, vf64 x) {
    char lanes[LANES * 8];
    store_f64(lanes, x);
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 8, 8);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vf64 fetch_f64(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 8 && at + LANES <= size, 1)) return load_f64(row + at * 8);
    return step ? gather_f64(row + MIN(at, size - 1) * step, step, size - at) : load_one_f64(row);
}

INLINE void put_f64(char *row, i64 step, i64 at, i64 size, vf64 x) {
    if (__builtin_expect(step == 8 && at + LANES <= size, 1)) store_f64(row + at * 8, x);
    else if (at < size) scatter_f64(row + at * step, step, size - at, x);
}

/* Packs a square of 2 columns, each of them contiguous. */
INLINE void pack_square(char *to, const char *from, i64 column_step) {
    typedef number square_row __attribute__((vector_size(16)));
    square_row x0_0;
    __builtin_memcpy(&x0_0, from + 0 * column_step, 16);
    square_row x0_1;
    __builtin_memcpy(&x0_1, from + 1 * column_step, 16);
    const square_row x1_0 = {x0_0[0], x0_1[0]};
    const square_row x1_1 = {x0_0[1], x0_1[1]};
    __builtin_memcpy(to + 0 * sizeof(strip), &x1_0, 16);
    __builtin_memcpy(to + 1 * sizeof(strip), &x1_1, 16);
}

/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    if (depth_step == sizeof(number) && column_step != sizeof(number) && depth >= 2)
        for (; done + COLUMNS <= columns; done += COLUMNS, to += pitch)
            for (i64 j = 0; j < COLUMNS; j += 2)
                for (i64 next = 0; next < depth; next += 2) {
                    const i64 k = MIN(next, depth - 2);
                    const char *square = from + k * sizeof(number) + (done + j) * column_step;
                    pack_square((char *)(to + k) + j * sizeof(number), square, column_step);
                }
    for (i64 k = 0; k < depth; k++) {
        strip *panel = to + k;
        for (i64 j = done; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = fetch_f64(from + k * depth_step, column_step, j + u * LANES, columns));
    }
}

/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_f64(row[r] + at), y = b[p * pitch].half[u];
        run[r + p].half[u] = fma_f64(x, y, run[r + p].half[u]);
    }
}

/* Either the rows or the panels number one. */
INLINE void multiply_tile(const form tile, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 pitch, i64 depth) {
    const char *row[ROWS];
    UNROLLED for (int r = 0; r < tile.rows; r++) row[r] = a[r];
    for (i64 at = 0, done = 0; done < depth; done += RUN) {
        strip run[ROWS];
        EACH_SUM(tile) run[r + p].half[u] = (vector){0};
        if (tile.rows * tile.halves == 2 * ROWS && depth - done >= RUN)
            _Pragma("GCC unroll 32") for (int k = 0; k < RUN; k++, at += a_step) add_term(tile, run, row, at, b++, pitch);
        else
            _Pragma("GCC unroll 1") for (i64 left = MIN(RUN, depth - done); left; left--, at += a_step) add_term(tile, run, row, at, b++, pitch);
        if (done) EACH_SUM(tile) run[r + p].half[u] += sums[r + p].half[u];
        EACH_SUM(tile) sums[r + p].half[u] = run[r + p].half[u];
        /* Keeps the compiler from holding `sums` in registers that the next run needs. */
        __asm__("" ::: "memory");
    }
}

/* Two even tiles keep the multipliers busier than a full one and a sliver. */
INLINE i64 tile_rows(i64 left) { return left <= ROWS ? left : left < ROWS + 3 ? left / 2 : ROWS; }

/* sums[r] = the row that starts at a[r], times a panel of which at most `columns` are in use. */
static __attribute__((noinline)) void multiply(i64 rows, i64 columns, strip *sums, const char *const *a, i64 a_step, const strip *b, i64 depth) {
    if (columns <= LANES && rows == ROWS && depth) {
        UNROLLED for (int r = 0; r < ROWS; r++) sums[r].half[1] = (vector){0};
        return multiply_tile((form){ROWS, 1, 1}, sums, a, a_step, b, 0, depth);
    }
    switch (depth ? rows : 0) {
    case 1: return multiply_tile((form){1, 1, 2}, sums, a, a_step, b, 0, depth);
    case 2: return multiply_tile((form){2, 1, 2}, sums, a, a_step, b, 0, depth);
    case 3: return multiply_tile((form){3, 1, 2}, sums, a, a_step, b, 0, depth);
    case 4: return multiply_tile((form){4, 1, 2}, sums, a, a_step, b, 0, depth);
    case 5: return multiply_tile((form){5, 1, 2}, sums, a, a_step, b, 0, depth);
    case 6: return multiply_tile((form){6, 1, 2}, sums, a, a_step, b, 0, depth);
    default: __builtin_memset(sums, 0, rows * sizeof *sums);
    }
}

#ifndef rare_1895002641b1
#define rare_1895002641b1 rare_1895002641b1
OUTLINE vf64 rare_1895002641b1(vf64 x0) {
    LET(1, vf64, v1, larger_f64(splat_f64(-1061.5549070275563), x0));
    LET(1, vf64, v2, smaller_f64(splat_f64(1061.5549070275563), v1[u]));
    LET(1, vf64, v3, fma_f64(v2[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(1, vf64, v4, v3[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v5, fma_f64(v4[u], splat_f64(-0.6931471805598903), v2[u]));
    LET(1, vf64, v6, fma_f64(v4[u], splat_f64(-5.497923018708371e-14), v5[u]));
    LET(1, vf64, v7, fma_f64(splat_f64(2.5063253016614772e-08), v6[u], splat_f64(2.762592508191306e-07)));
    LET(1, vf64, v8, fma_f64(v7[u], v6[u], splat_f64(2.7557372217298412e-06)));
    LET(1, vf64, v9, fma_f64(v8[u], v6[u], splat_f64(2.480150552297443e-05)));
    LET(1, vf64, v10, fma_f64(v9[u], v6[u], splat_f64(0.00019841269766863987)));
    LET(1, vf64, v11, fma_f64(v10[u], v6[u], splat_f64(0.001388888893145565)));
    LET(1, vf64, v12, fma_f64(v11[u], v6[u], splat_f64(0.00833333333336186)));
    LET(1, vf64, v13, fma_f64(v12[u], v6[u], splat_f64(0.04166666666657612)));
    LET(1, vf64, v14, fma_f64(v13[u], v6[u], splat_f64(0.16666666666666646)));
    LET(1, vf64, v15, fma_f64(v14[u], v6[u], splat_f64(0.5000000000000006)));
    LET(1, vf64, v16, fma_f64(v15[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v17, fma_f64(v16[u], v6[u], splat_f64(1.0)));
    LET(1, vf64, v18, larger_f64(v4[u], splat_f64(-2044.0)));
    LET(1, vf64, v19, smaller_f64(v18[u], splat_f64(2044.0)));
    LET(1, vf64, v20, fma_f64(v19[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
    LET(1, vf64, v21, v20[u] - splat_f64(6755399441055744.0));
    LET(1, vf64, v22, v21[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v23, (vu64)v22[u] << 52);
    LET(1, vf64, v24, v17[u] * (vf64)v23[u]);
    LET(1, vf64, v25, v19[u] - v21[u]);
    LET(1, vf64, v26, v25[u] + splat_f64(6755399441056767.0));
    LET(1, vu64, v27, (vu64)v26[u] << 52);
    LET(1, vf64, v28, v24[u] * (vf64)v27[u]);
    return v28[0];
}
#endif

INLINE void cell(const vf64 x0[2], const vf64 x1[2], const vf64 x2[2], const vf64 x3[2], const vf64 x4[2], const vf64 x5[2], const vf64 x6[2], const vf64 x7[2], const vf64 x8[2], const vf64 x9[2], const vf64 x10[2], vf64 z0[2], vf64 z1[2], vf64 z2[2]) {
    LET(2, vf64, v1, x6[u] + x0[u]);
    LET(2, vf64, v2, x7[u] + x1[u]);
    LET(2, vu64, v3, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v4, x8[u] + x2[u]);
    LET(2, vu64, v5, (vu64)v2[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v6, -(vf64)v3[u]);
    LET(2, vu64, v7, (vu64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v8, -(vf64)v5[u]);
    LET(2, vf64, v9, fma_f64(v6[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(2, vf64, v10, fma_f64(v8[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(2, vf64, v11, v9[u] - splat_f64(6755399441055744.0));
    LET(2, vf64, v12, smaller_f64(splat_f64(19.408121055678468), (vf64)v7[u]));
    LET(2, vf64, v13, v10[u] - splat_f64(6755399441055744.0));
    LET(2, vf64, v14, fma_f64(v11[u], splat_f64(-0.6931471805598903), v6[u]));
    LET(2, vf64, v15, fma_f64(v12[u], splat_f64(-2.8853900817779268), splat_f64(6755399441056766.0)));
    LET(2, vf64, v16, fma_f64(v13[u], splat_f64(-0.6931471805598903), v8[u]));
    LET(2, vf64, v17, fma_f64(v11[u], splat_f64(-5.497923018708371e-14), v14[u]));
    LET(2, vf64, v18, v15[u] - splat_f64(6755399441056766.0));
    LET(2, vf64, v19, fma_f64(v13[u], splat_f64(-5.497923018708371e-14), v16[u]));
    LET(2, vf64, v20, fma_f64(splat_f64(2.5063253016614772e-08), v17[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v21, fma_f64(v18[u], splat_f64(0.34657359027997264), v12[u]));
    LET(2, vf64, v22, fma_f64(splat_f64(2.5063253016614772e-08), v19[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v23, fma_f64(v20[u], v17[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v24, fma_f64(splat_f64(2.5664771089013526e-05), v21[u], splat_f64(0.00014144473641939488)));
    LET(2, vf64, v25, fma_f64(v22[u], v19[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v26, fma_f64(v23[u], v17[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v27, fma_f64(v24[u], v21[u], splat_f64(0.0007054687287628394)));
    LET(2, vf64, v28, fma_f64(v25[u], v19[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v29, fma_f64(v26[u], v17[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v30, fma_f64(v27[u], v21[u], splat_f64(0.003174592706940727)));
    LET(2, vf64, v31, fma_f64(v28[u], v19[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v32, fma_f64(v29[u], v17[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v33, fma_f64(v30[u], v21[u], splat_f64(0.012698412650792952)));
    LET(2, vf64, v34, fma_f64(v31[u], v19[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v35, fma_f64(v32[u], v17[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v36, fma_f64(v33[u], v21[u], splat_f64(0.04444444458065808)));
    LET(2, vf64, v37, fma_f64(v34[u], v19[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v38, fma_f64(v35[u], v17[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v39, fma_f64(v36[u], v21[u], splat_f64(0.13333333333378977)));
    LET(2, vf64, v40, fma_f64(v37[u], v19[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v41, fma_f64(v38[u], v17[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v42, fma_f64(v39[u], v21[u], splat_f64(0.33333333333260895)));
    LET(2, vf64, v43, fma_f64(v40[u], v19[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v44, fma_f64(v41[u], v17[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v45, fma_f64(v42[u], v21[u], splat_f64(0.6666666666666659)));
    LET(2, vu64, v46, (vu64)v15[u] << 52);
    LET(2, vf64, v47, fma_f64(v43[u], v19[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v48, fma_f64(v44[u], v17[u], splat_f64(1.0)));
    LET(2, vf64, v49, v21[u] * v21[u]);
    LET(2, vf64, v50, fma_f64(v45[u], v21[u], splat_f64(1.000000000000001)));
    LET(2, vf64, v51, fma_f64(v47[u], v19[u], splat_f64(1.0)));
    LET(2, vf64, v52, fma_f64(v48[u], v17[u], splat_f64(1.0)));
    LET(2, vf64, v53, fma_f64(v49[u], v50[u], v21[u]));
    LET(2, vf64, v54, splat_f64(0.5) - (vf64)v46[u]);
    LET(2, vf64, v55, fma_f64(v51[u], v19[u], splat_f64(1.0)));
    LET(2, vu64, v56, (vu64)v9[u] << 52);
    LET(2, vf64, v57, v53[u] + v54[u]);
    LET(2, vu64, v58, (vu64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v59, (vu64)v10[u] << 52);
    LET(2, vbool, v60, CONVERT(splat_f64(-707.7032713517042) < v6[u], vbool));
    LET(2, vu64, v61, (vu64)v52[u] + v56[u]);
    LET(2, vf64, v62, fma_f64((vf64)v46[u], splat_f64(2.0), v57[u]));
    LET(2, vbool, v63, CONVERT(splat_f64(-707.7032713517042) < v8[u], vbool));
    LET(2, vu64, v64, (vu64)v55[u] + v59[u]);
    LET(2, vbool, v65, ~v60[u]);
    LET(2, vf64, v66, v57[u] / v62[u]);
    LET(2, vbool, v67, ~v63[u]);
    LET(2, vbool, v68, CONVERT(v1[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v69, (vf64)v61[u]);
    if (__builtin_expect(any(v65[0] | v65[1]), 0)) {
        EACH(2, v69[u] = select_f64(v65[u], rare_1895002641b1(v6[u]), v69[u]));
    }
    LET(2, vu64, v70, (vu64)v4[u] ^ (vu64)(vf64)v58[u]);
    LET(2, vbool, v71, CONVERT(v2[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v72, (vf64)v64[u]);
    if (__builtin_expect(any(v67[0] | v67[1]), 0)) {
        EACH(2, v72[u] = select_f64(v67[u], rare_1895002641b1(v8[u]), v72[u]));
    }
    LET(2, vf64, v73, select_f64(v68[u], v69[u], splat_f64(1.0)));
    LET(2, vf64, v74, splat_f64(1.0) + v69[u]);
    LET(2, vu64, v75, (vu64)v66[u] | v70[u]);
    LET(2, vbool, v76, CONVERT(splat_f64(0.0) < x10[u], vbool));
    LET(2, vf64, v77, select_f64(v71[u], v72[u], splat_f64(1.0)));
    LET(2, vf64, v78, splat_f64(1.0) + v72[u]);
    LET(2, vf64, v79, v73[u] / v74[u]);
    LET(2, vf64, v80, select_f64(v76[u], x10[u], splat_f64(__builtin_inf())));
    LET(2, vf64, v81, v77[u] / v78[u]);
    LET(2, vf64, v82, v79[u] * (vf64)v75[u]);
    LET(2, vf64, v83, x9[u] + x3[u]);
    LET(2, vf64, v84, -v80[u]);
    LET(2, vf64, v85, fma_f64(v81[u], x5[u], v82[u]));
    LET(2, vf64, v86, larger_f64(v84[u], v85[u]));
    LET(2, vu64, v87, (vu64)v83[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v88, smaller_f64(v80[u], v86[u]));
    LET(2, vf64, v89, -(vf64)v87[u]);
    LET(2, vu64, v90, (vu64)v88[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v91, fma_f64(v89[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
    LET(2, vf64, v92, v91[u] - splat_f64(6755399441055744.0));
    LET(2, vf64, v93, smaller_f64(splat_f64(19.408121055678468), (vf64)v90[u]));
    LET(2, vf64, v94, fma_f64(v92[u], splat_f64(-0.6931471805598903), v89[u]));
    LET(2, vf64, v95, fma_f64(v93[u], splat_f64(-2.8853900817779268), splat_f64(6755399441056766.0)));
    LET(2, vf64, v96, fma_f64(v92[u], splat_f64(-5.497923018708371e-14), v94[u]));
    LET(2, vf64, v97, v95[u] - splat_f64(6755399441056766.0));
    LET(2, vf64, v98, fma_f64(splat_f64(2.5063253016614772e-08), v96[u], splat_f64(2.762592508191306e-07)));
    LET(2, vf64, v99, fma_f64(v97[u], splat_f64(0.34657359027997264), v93[u]));
    LET(2, vf64, v100, fma_f64(v98[u], v96[u], splat_f64(2.7557372217298412e-06)));
    LET(2, vf64, v101, fma_f64(splat_f64(2.5664771089013526e-05), v99[u], splat_f64(0.00014144473641939488)));
    LET(2, vf64, v102, fma_f64(v100[u], v96[u], splat_f64(2.480150552297443e-05)));
    LET(2, vf64, v103, fma_f64(v101[u], v99[u], splat_f64(0.0007054687287628394)));
    LET(2, vf64, v104, fma_f64(v102[u], v96[u], splat_f64(0.00019841269766863987)));
    LET(2, vf64, v105, fma_f64(v103[u], v99[u], splat_f64(0.003174592706940727)));
    LET(2, vf64, v106, fma_f64(v104[u], v96[u], splat_f64(0.001388888893145565)));
    LET(2, vf64, v107, fma_f64(v105[u], v99[u], splat_f64(0.012698412650792952)));
    LET(2, vf64, v108, fma_f64(v106[u], v96[u], splat_f64(0.00833333333336186)));
    LET(2, vf64, v109, fma_f64(v107[u], v99[u], splat_f64(0.04444444458065808)));
    LET(2, vf64, v110, fma_f64(v108[u], v96[u], splat_f64(0.04166666666657612)));
    LET(2, vf64, v111, fma_f64(v109[u], v99[u], splat_f64(0.13333333333378977)));
    LET(2, vf64, v112, fma_f64(v110[u], v96[u], splat_f64(0.16666666666666646)));
    LET(2, vf64, v113, fma_f64(v111[u], v99[u], splat_f64(0.33333333333260895)));
    LET(2, vf64, v114, fma_f64(v112[u], v96[u], splat_f64(0.5000000000000006)));
    LET(2, vf64, v115, fma_f64(v113[u], v99[u], splat_f64(0.6666666666666659)));
    LET(2, vu64, v116, (vu64)v95[u] << 52);
    LET(2, vf64, v117, fma_f64(v114[u], v96[u], splat_f64(1.0)));
    LET(2, vf64, v118, v99[u] * v99[u]);
    LET(2, vf64, v119, fma_f64(v115[u], v99[u], splat_f64(1.000000000000001)));
    LET(2, vf64, v120, fma_f64(v117[u], v96[u], splat_f64(1.0)));
    LET(2, vf64, v121, fma_f64(v118[u], v119[u], v99[u]));
    LET(2, vf64, v122, splat_f64(0.5) - (vf64)v116[u]);
    LET(2, vu64, v123, (vu64)v91[u] << 52);
    LET(2, vf64, v124, v121[u] + v122[u]);
    LET(2, vu64, v125, (vu64)v88[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v126, CONVERT(splat_f64(-707.7032713517042) < v89[u], vbool));
    LET(2, vu64, v127, (vu64)v120[u] + v123[u]);
    LET(2, vf64, v128, fma_f64((vf64)v116[u], splat_f64(2.0), v124[u]));
    LET(2, vbool, v129, ~v126[u]);
    LET(2, vf64, v130, v124[u] / v128[u]);
    LET(2, vbool, v131, CONVERT(v83[u] < splat_f64(0.0), vbool));
    LET(2, vf64, v132, (vf64)v127[u]);
    if (__builtin_expect(any(v129[0] | v129[1]), 0)) {
        EACH(2, v132[u] = select_f64(v129[u], rare_1895002641b1(v89[u]), v132[u]));
    }
    LET(2, vu64, v133, (vu64)v88[u] ^ (vu64)(vf64)v125[u]);
    LET(2, vf64, v134, select_f64(v131[u], v132[u], splat_f64(1.0)));
    LET(2, vf64, v135, splat_f64(1.0) + v132[u]);
    LET(2, vu64, v136, (vu64)v130[u] | v133[u]);
    LET(2, vf64, v137, v134[u] / v135[u]);
    LET(2, vf64, v138, v137[u] * (vf64)v136[u]);
    EACH(2, z0[u] = v138[u]);
    EACH(2, z1[u] = v138[u]);
    EACH(2, z2[u] = v88[u]);
}

enum { GATES = 4, FED = 1, STATES = 2, INPUTS = 4, OUTPUTS = 1, SCALARS = 1 };
/* The arrays, in order. Those from INPUT to INITIAL are sequences, with their units side by side. */
enum { INPUT, OUTPUT = INPUT + INPUTS, INITIAL = OUTPUT + OUTPUTS, FINAL = INITIAL + STATES, WEIGHTS = FINAL + STATES, LENGTHS, PANELS, STATE, SCALAR };
/* A group is COLUMNS units. A set is enough groups to give a lone row WIDE panels to multiply at once. */
enum { WIDE = 4, SET = 1, BAND = 48 };

typedef struct {
    i64 steps, batch, units, is_reversed, keeps_end, length_step;
    i64 weight_step[4];
    i64 step[WEIGHTS][2]; /* Of a sequence, for time and batch; of a state, for batch and unit. */
} layout;

typedef struct {
    layout shape;
    char *const *data;
    i64 groups, sets, pitch, shares, now;
} recurrence;

/* Each step reads one copy of the state, and writes the other. A spare strip spreads rows over the cache. */
INLINE strip *state_of(const recurrence *job, i64 now, i64 row) {
    return (strip *)job->data[STATE] + ((now & 1) * job->shape.batch + row) * (STATES * job->groups + 1);
}

INLINE i64 length_of(const recurrence *job, i64 row) { return *(const i64 *)(job->data[LENGTHS] + row * job->shape.length_step); }

INLINE i64 share_start(const recurrence *job, i64 count, i64 index) { return count * index / job->shares; }

static void pack_weights(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    const i64 *step = job->shape.weight_step, units = job->shape.units;
    const i64 first = share_start(job, job->sets, index) * SET, end = share_start(job, job->sets, index + 1) * SET;
    for (i64 f = 0; f < FED && first < end; f++)
        for (i64 g = 0; g < GATES; g++)
            pack_panels((strip *)job->data[PANELS] + (first * GATES + g) * job->pitch + f * units, GATES * job->pitch,
                        job->data[WEIGHTS] + f * step[0] + g * step[2] + first * COLUMNS * step[3],
                        units, step[1], MIN(end * COLUMNS, units) - first * COLUMNS, step[3]);
}

/* sums[p * count + r] = the fed part of states[r], times panel p of some groups. */
INLINE void multiply_states(const recurrence *job, strip *sums, const strip **states, i64 count, i64 group, i64 groups) {
    const i64 units = job->shape.units, panels = groups * GATES;
    const strip *panel = (strip *)job->data[PANELS] + group * GATES * job->pitch;
    strip part[SET * GATES * BAND], *into = sums;
    for (i64 f = 0; f < FED; f++)
        for (i64 start = 0; start < units; start += 2 * DEPTH, into = part) {
            const i64 depth = MIN(2 * DEPTH, units - start);
            const strip *b = panel + f * units + start;
            const char *a[BAND];
            for (i64 r = 0; r < count; r++) a[r] = (const char *)(states[r] + f * job->groups) + start * sizeof(number);
            i64 p = 0;
            for (; count == 1 && p + WIDE <= panels; p += WIDE)
                multiply_tile((form){1, WIDE, 2}, into + p, a, sizeof(number), b + p * job->pitch, job->pitch, depth);
            for (; p < panels; p++)
                for (i64 r = 0, rows; r < count; r += rows)
                    multiply(rows = tile_rows(count - r), units - (group + p / GATES) * COLUMNS,
                             into + p * count + r, a + r, sizeof(number), b + p * job->pitch, depth);
            for (i64 k = 0; into == part && k < panels * count; k++) EACH(2, sums[k].half[u] += part[k].half[u]);
        }
}

/* One group of one row. A last, partial group goes through a buffer. */
INLINE void run_cell(const recurrence *job, const strip *sums, i64 count, const strip *before, strip *after, char *const *row, i64 group) {
    const i64 bytes = (job->shape.units - group * COLUMNS) * sizeof(number), groups = job->groups;
    const bool is_partial = bytes < sizeof(strip);
    strip buffer[INITIAL];
    char *staged[INITIAL];
    char *const *at = row;
    i64 shift = group * sizeof(strip);
    if (is_partial) {
        for (int k = 0; k < INITIAL; k++) staged[k] = (char *)&buffer[k];
        for (int k = 0; k < INPUTS; k++) EACH(2, buffer[k].half[u] = fetch_f64(row[k], sizeof(number), group * COLUMNS + u * LANES, job->shape.units));
        at = staged, shift = 0;
    }
    LET(2, vector, input0, load_f64(at[INPUT + 0] + shift + u * sizeof(vector)));
    LET(2, vector, input1, load_f64(at[INPUT + 1] + shift + u * sizeof(vector)));
    LET(2, vector, input2, load_f64(at[INPUT + 2] + shift + u * sizeof(vector)));
    LET(2, vector, input3, load_f64(at[INPUT + 3] + shift + u * sizeof(vector)));
    LET(2, vector, scalar0, load_one_f64(job->data[SCALAR + 0]));
    strip output[OUTPUTS + 1];
    cell(sums[0 * count].half, sums[1 * count].half, sums[2 * count].half, sums[3 * count].half, before[0 * groups].half, before[1 * groups].half, input0, input1, input2, input3, scalar0, output[0].half, after[0 * groups].half, after[1 * groups].half);
    UNROLLED for (int k = 0; k < OUTPUTS; k++) EACH(2, store_f64(at[OUTPUT + k] + shift + u * sizeof(vector), output[k].half[u]));
    for (int k = OUTPUT; is_partial && k < INITIAL; k++) __builtin_memcpy(row[k] + group * sizeof(strip), &buffer[k], bytes);
}

/* One step of at most BAND rows, for the units of some sets. */
static __attribute__((noinline)) void advance(const recurrence *job, i64 now, i64 top, i64 bottom, i64 first_set, i64 end_set) {
    const layout *shape = &job->shape;
    const i64 t = shape->is_reversed ? shape->steps - 1 - now : now;
    const i64 first = first_set * SET, end = MIN(end_set * SET, job->groups);
    const strip *before[BAND];
    strip *after[BAND];
    char *rows[BAND][INITIAL];
    i64 count = 0;
    for (i64 r = top; r < bottom; r++) {
        before[count] = state_of(job, now, r), after[count] = state_of(job, now + 1, r);
        for (int k = 0; k < INITIAL; k++) rows[count][k] = job->data[k] + t * shape->step[k][0] + r * shape->step[k][1];
        if ((shape->keeps_end ? shape->steps - 1 - t : t) < length_of(job, r)) {
            count++;
            continue;
        }
        for (i64 s = 0, at = first; s < STATES; s++, at += job->groups)
            __builtin_memcpy(after[count] + at, before[count] + at, (end - first) * sizeof(strip));
        for (int k = OUTPUT; k < INITIAL; k++)
            __builtin_memset(rows[count][k] + first * sizeof(strip), 0, (MIN(end * COLUMNS, shape->units) - first * COLUMNS) * sizeof(number));
    }
    for (i64 set = first_set; count && set < end_set; set++) {
        /* Going to and fro starts each step on the weights that are still in cache. */
        const i64 group = (now & 1 ? first_set + end_set - 1 - set : set) * SET, groups = MIN(SET, job->groups - group);
        strip sums[SET * GATES * BAND + 1];
        multiply_states(job, sums, before, count, group, groups);
        for (i64 r = 0; r < count; r++)
            for (i64 g = 0; g < groups; g++)
                run_cell(job, sums + g * GATES * count + r, count, before[r] + group + g, after[r] + group + g, rows[r], group + g);
    }
}

/* Sequences are independent, so a thread can take some from start to end. */
static void run_sequences(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    const i64 top = share_start(job, job->shape.batch, index), bottom = share_start(job, job->shape.batch, index + 1);
    for (i64 now = 0; now < job->shape.steps; now++) advance(job, now, top, bottom, 0, job->sets);
}

/* With too few of them, threads share the units, and meet after every step. */
static void run_units(void *context, i64 index, char *workspace) {
    const recurrence *job = context;
    for (i64 top = 0; top < job->shape.batch; top += BAND)
        advance(job, job->now, top, MIN(top + BAND, job->shape.batch), share_start(job, job->sets, index), share_start(job, job->sets, index + 1));
}

static void move_states(const recurrence *job, bool is_start) {
    const i64 units = job->shape.units;
    for (i64 r = 0; r < job->shape.batch; r++)
        for (i64 s = 0; s < STATES; s++) {
            const i64 k = (is_start ? INITIAL : FINAL) + s, *step = job->shape.step[k];
            char *row = job->data[k] + r * step[0];
            vector *state = state_of(job, is_start ? 0 : job->shape.steps, r)[s * job->groups].half;
            for (i64 v = 0; v < 2 * job->groups; v++)
                if (!is_start) put_f64(row, step[1], v * LANES, units, state[v]);
                else state[v] = length_of(job, r) ? fetch_f64(row, step[1], v * LANES, units) : (vector){0};
        }
}

NF_EXPORT bool kernel(char *const *data, const i64 *parameters, const nf_host *host) {
    recurrence job = {*(const layout *)parameters, data};
    const i64 batch = job.shape.batch, units = job.shape.units, weights = FED * GATES * units * units;
    if (!batch || !units) return false;
    job.groups = PARTS(units, COLUMNS), job.sets = PARTS(job.groups, SET), job.pitch = FED * units | 1;
    const i64 unit_shares = MAX(1, MIN(MIN(host->threads, job.sets), batch * weights >> 14));
    job.shares = unit_shares;
    host->parallel(host, pack_weights, &job, job.shares);
    move_states(&job, true);
    /* Weights that overflow a thread's cache must serve several rows each time they are read. */
    if (unit_shares == 1 || batch >= host->threads * (weights * sizeof(number) <= 256 << 10 ? 1 : 2 * ROWS)) {
        job.shares = MIN(batch, PARTS(batch, BAND * host->threads) * host->threads);
        host->parallel(host, run_sequences, &job, job.shares);
    } else {
        for (; job.now < job.shape.steps; job.now++) host->parallel(host, run_units, &job, job.shares);
    }
    move_states(&job, false);
    return false;
}

/* damped(float64), sliding along an axis */
#define WIDEST 8
#include "simd.h"

typedef vf64 vector;
enum { INPUTS = 1, SCALARS = 3, SIZE = 8, GROUP = 4 * LANES };
enum { SUMS = 1, BUFFERS = 3, LONGEST_RUN = 8 };

typedef struct { int64_t outer, n, inner, radius, lines, rows, columns, room; } geometry;

typedef struct {
    char *arrays[INPUTS + 1];
    f64 scalars[SCALARS];
    char *buffers;        /* `room` bytes apart, each with a margin on both sides. */
    const mask *channels; /* Each element's place along n. */
    int64_t size, room, n, radius, step;
    const char *next[INPUTS + 1]; /* The tile after this one, whose rows are `gap` bytes apart. */
    int64_t gap;
} tile;

typedef struct { char *const *data; const geometry *shape; void (*form)(const tile *); int64_t pieces, chunks; } job;

#define CHANNEL(i) (vbool)load_f64(t.channels + (i))

/* The load stays whole: a masked one is a hundred times slower on a page of margin that nothing has touched. */
INLINE vector only_where(const f64 *at, vbool is_inside) {
    vector terms = load_f64(at);
    HOLD(terms);
    return (vector)((vbool)terms & is_inside);
}

/* The terms `distance` places before or after each of a vector. */
INLINE vector before(const tile *t, const f64 *at, vbool channel, int64_t distance) {
    return only_where(at - distance * t->step, channel > (mask)(distance - 1));
}

INLINE vector after(const tile *t, const f64 *at, vbool channel, int64_t distance) {
    return only_where(at + distance * t->step, channel < (mask)(t->n - distance));
}

/* For a wide radius. Sums of `run` terms that end and start at each place are doubled in turn, and
 * each binary digit of the radius takes a pair of them. */
OUTLINE const f64 *sums_by_doubling(const tile *given, const f64 *terms) {
    const tile t = *given;
    f64 *sums = (f64 *)(t.buffers + BUFFERS * t.room), *ending = sums + t.room / WIDEST, *starting = ending + t.room / WIDEST;
    const f64 *so_far = terms, *left = terms, *right = terms;
    const int64_t last = (t.size - 1) & -LANES;
    for (int64_t run = 1, distance = 1;; run *= 2, left = ending, right = starting) {
        if (t.radius & run) {
            for (int64_t i = 0; i <= last; i += LANES)
                store_f64(sums + i, load_f64(so_far + i) + (before(&t, left + i, CHANNEL(i), distance) + after(&t, right + i, CHANNEL(i), distance)));
            so_far = sums, distance += run;
        }
        if (distance > t.radius) return sums;
        for (int64_t i = 0, j = last; j >= 0; i += LANES, j -= LANES) {
            store_f64(starting + i, load_f64(right + i) + after(&t, right + i, CHANNEL(i), run));
            store_f64(ending + j, load_f64(left + j) + before(&t, left + j, CHANNEL(j), run));
        }
    }
}

INLINE void form0_stage0_body(const vf64 array0[4], vf64 out0[4]) {
    LET(4, vf64, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form0_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form0_stage0_body(array0, out0);
        EACH(4, store_f64(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form0_stage1_body(const vf64 array0[4], const vf64 scalar2[4], const vf64 sum0[4], const vf64 scalar1[4], vf64 out0[4]) {
    LET(4, vf64, v1, fma_f64(scalar2[u], sum0[u], scalar1[u]));
    LET(4, vf64, v2, sqrt_f64(v1[u]));
    LET(4, vf64, v3, splat_f64(1.0) / v2[u]);
    LET(4, vf64, v4, array0[u] * v3[u]);
    EACH(4, out0[u] = v4[u]);
}

static void form0_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar2, splat_f64(t.scalars[1]));
    LET(4, vector, scalar1, splat_f64(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 4 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 4 * LANES * SIZE, column += 4 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(4, vector, sum0, load_f64(terms0 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(4, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form0_stage1_body(array0, scalar2, sum0, scalar1, out0);
        EACH(4, store_f64(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form0(const tile *t) { form0_stage0(t); form0_stage1(t); }

INLINE void form1_stage0_body(const vf64 array0[4], vf64 out0[4]) {
    LET(4, vf64, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form1_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form1_stage0_body(array0, out0);
        EACH(4, store_f64(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form1_stage1_body(const vf64 array0[4], const vf64 scalar2[4], const vf64 sum0[4], const vf64 scalar1[4], vf64 out0[4]) {
    LET(4, vf64, v1, fma_f64(scalar2[u], sum0[u], scalar1[u]));
    LET(4, vf64, v2, sqrt_f64(v1[u]));
    LET(4, vf64, v3, sqrt_f64(v2[u]));
    LET(4, vf64, v4, larger_f64(splat_f64(2.2250738585072014e-308), v3[u]));
    LET(4, vf64, v5, smaller_f64(splat_f64(4.49423283715579e+307), v4[u]));
    LET(4, vf64, v6, v5[u] / v1[u]);
    LET(4, vf64, v7, array0[u] * v6[u]);
    EACH(4, out0[u] = v7[u]);
}

static void form1_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar2, splat_f64(t.scalars[1]));
    LET(4, vector, scalar1, splat_f64(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 4 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 4 * LANES * SIZE, column += 4 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(4, vector, sum0, load_f64(terms0 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(4, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form1_stage1_body(array0, scalar2, sum0, scalar1, out0);
        EACH(4, store_f64(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form1(const tile *t) { form1_stage0(t); form1_stage1(t); }

INLINE void form2_stage0_body(const vf64 array0[4], vf64 out0[4]) {
    LET(4, vf64, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form2_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form2_stage0_body(array0, out0);
        EACH(4, store_f64(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

#include "../loops/rare_55a903de4626.2d1189e7.h"
INLINE void form2_stage1_body(const vf64 array0[2], const vf64 scalar3[2], const vf64 scalar2[2], const vf64 sum0[2], const vf64 scalar1[2], vf64 out0[2]) {
    LET(2, vf64, v1, -scalar3[u]);
    LET(2, vbool, v2, CONVERT(v1[u] != splat_f64(2.0), vbool));
    LET(2, vf64, v3, fma_f64(scalar2[u], sum0[u], scalar1[u]));
    LET(2, vf64, v4, v3[u] * v3[u]);
    LET(2, vf64, v5, splat_f64(0.0));
    if (any(v2[0] | v2[1])) {
        LET(2, vbool, v6, CONVERT(v1[u] != splat_f64(3.0), vbool));
        LET(2, vf64, v7, v4[u] * v3[u]);
        LET(2, vf64, v8, splat_f64(0.0));
        if (any(v6[0] | v6[1])) {
            LET(2, vu64, v9, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vu64, v10, (vu64)(vf64)v9[u] + splat_u64(0x10000000000000));
            LET(2, vbool, v11, CONVERT((vi64)v10[u] < splat_i64(0x20000000000000), vbool));
            LET(2, vu64, v12, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v13, (vu64)(vf64)v9[u] + v12[u]);
            LET(2, vu64, v14, v13[u] >> 52);
            LET(2, vu64, v15, v14[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v16, (vf64)v15[u] - splat_f64(4503599627371519.0));
            LET(2, vf64, v17, v16[u] * splat_f64(0.6931471805598903));
            LET(2, vu64, v18, v13[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v19, v18[u] + (vu64)splat_f64(0.7071067811865476));
            LET(2, vf64, v20, (vf64)v19[u] - splat_f64(1.0));
            LET(2, vf64, v21, (vf64)v19[u] + splat_f64(1.0));
            LET(2, vf64, v22, splat_f64(1.0) / v21[u]);
            LET(2, vf64, v23, v20[u] * v22[u]);
            LET(2, vf64, v24, v23[u] + v23[u]);
            LET(2, vf64, v25, v17[u] + v24[u]);
            LET(2, vf64, v26, v23[u] * v23[u]);
            LET(2, vf64, v27, v26[u] * v23[u]);
            LET(2, vf64, v28, v27[u] * splat_f64(0.6666666666666666));
            LET(2, vf64, v29, v25[u] + v28[u]);
            LET(2, vf64, v30, fma_f64(splat_f64(0.11981787055545837), v26[u], splat_f64(0.11675777245319977)));
            LET(2, vf64, v31, fma_f64(v30[u], v26[u], splat_f64(0.13336264638662962)));
            LET(2, vf64, v32, fma_f64(v31[u], v26[u], splat_f64(0.15384558425795655)));
            LET(2, vf64, v33, fma_f64(v32[u], v26[u], splat_f64(0.1818181884401913)));
            LET(2, vf64, v34, fma_f64(v33[u], v26[u], splat_f64(0.22222222217789642)));
            LET(2, vf64, v35, fma_f64(v34[u], v26[u], splat_f64(0.2857142857144384)));
            LET(2, vf64, v36, fma_f64(v35[u], v26[u], splat_f64(0.3999999999999998)));
            LET(2, vf64, v37, fma_f64(v36[u], v26[u], splat_f64(3.700743415417188e-17)));
            LET(2, vf64, v38, -v23[u]);
            LET(2, vf64, v39, fma_f64(v23[u], splat_f64(-2.0), v20[u]));
            LET(2, vf64, v40, fma_f64(v38[u], v20[u], v39[u]));
            LET(2, vf64, v41, v40[u] * v22[u]);
            LET(2, vf64, v42, fma_f64(v26[u], v26[u], v26[u]));
            LET(2, vf64, v43, fma_f64(v41[u], v42[u], v41[u]));
            LET(2, vf64, v44, -v26[u]);
            LET(2, vf64, v45, fma_f64(v23[u], v23[u], v44[u]));
            LET(2, vf64, v46, -v27[u]);
            LET(2, vf64, v47, fma_f64(v26[u], v23[u], v46[u]));
            LET(2, vf64, v48, fma_f64(v45[u], v23[u], v47[u]));
            LET(2, vf64, v49, -v28[u]);
            LET(2, vf64, v50, fma_f64(v27[u], splat_f64(0.6666666666666666), v49[u]));
            LET(2, vf64, v51, fma_f64(v48[u], splat_f64(0.6666666666666666), v50[u]));
            LET(2, vf64, v52, fma_f64(v43[u], splat_f64(2.0), v51[u]));
            LET(2, vf64, v53, fma_f64(v16[u], splat_f64(5.497923018708371e-14), v52[u]));
            LET(2, vf64, v54, v25[u] - v17[u]);
            LET(2, vf64, v55, v24[u] - v54[u]);
            LET(2, vf64, v56, v29[u] - v25[u]);
            LET(2, vf64, v57, v28[u] - v56[u]);
            LET(2, vf64, v58, v55[u] + v57[u]);
            LET(2, vf64, v59, v53[u] + v58[u]);
            LET(2, vf64, v60, fma_f64(v27[u], v37[u], v59[u]));
            LET(2, vf64, v61, v29[u] + v60[u]);
            LET(2, vf64, v62, v61[u] * v1[u]);
            LET(2, vu64, v63, (vu64)v62[u] & splat_u64(0x7fffffffffffffff));
            LET(2, vbool, v64, CONVERT((vf64)v63[u] < splat_f64(707.7032713517042), vbool));
            LET(2, vbool, v65, ~v64[u]);
            LET(2, vbool, v66, v11[u] | v65[u]);
            LET(2, vbool, v67, CONVERT(v3[u] < splat_f64(0.0), vbool));
            LET(2, vbool, v68, v66[u] | v67[u]);
            LET(2, vbool, v69, CONVERT(v1[u] == splat_f64(2.0), vbool));
            LET(2, vbool, v70, CONVERT(v1[u] == splat_f64(3.0), vbool));
            LET(2, vbool, v71, v69[u] | v70[u]);
            LET(2, vbool, v72, CONVERT(v1[u] == splat_f64(0.5), vbool));
            LET(2, vbool, v73, v71[u] | v72[u]);
            LET(2, vbool, v74, v68[u] | v73[u]);
            LET(2, vf64, v75, fma_f64(v62[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
            LET(2, vf64, v76, v75[u] - splat_f64(6755399441055744.0));
            LET(2, vf64, v77, fma_f64(v76[u], splat_f64(-0.6931471805598903), v62[u]));
            LET(2, vf64, v78, fma_f64(v76[u], splat_f64(-5.497923018708371e-14), v77[u]));
            LET(2, vf64, v79, v61[u] - v29[u]);
            LET(2, vf64, v80, v60[u] - v79[u]);
            LET(2, vf64, v81, -v62[u]);
            LET(2, vf64, v82, fma_f64(v61[u], v1[u], v81[u]));
            LET(2, vf64, v83, fma_f64(v80[u], v1[u], v82[u]));
            LET(2, vf64, v84, v78[u] + v83[u]);
            LET(2, vf64, v85, fma_f64(splat_f64(2.5063253016614772e-08), v84[u], splat_f64(2.762592508191306e-07)));
            LET(2, vf64, v86, fma_f64(v85[u], v84[u], splat_f64(2.7557372217298412e-06)));
            LET(2, vf64, v87, fma_f64(v86[u], v84[u], splat_f64(2.480150552297443e-05)));
            LET(2, vf64, v88, fma_f64(v87[u], v84[u], splat_f64(0.00019841269766863987)));
            LET(2, vf64, v89, fma_f64(v88[u], v84[u], splat_f64(0.001388888893145565)));
            LET(2, vf64, v90, fma_f64(v89[u], v84[u], splat_f64(0.00833333333336186)));
            LET(2, vf64, v91, fma_f64(v90[u], v84[u], splat_f64(0.04166666666657612)));
            LET(2, vf64, v92, fma_f64(v91[u], v84[u], splat_f64(0.16666666666666646)));
            LET(2, vf64, v93, fma_f64(v92[u], v84[u], splat_f64(0.5000000000000006)));
            LET(2, vf64, v94, fma_f64(v93[u], v84[u], splat_f64(1.0)));
            LET(2, vf64, v95, fma_f64(v94[u], v84[u], splat_f64(1.0)));
            LET(2, vu64, v96, (vu64)v75[u] << 52);
            LET(2, vu64, v97, (vu64)v95[u] + v96[u]);
            LET(2, vf64, v98, (vf64)v97[u]);
            if (__builtin_expect(any(v74[0] | v74[1]), 0)) {
                LET(2, vbool, v99, CONVERT(v1[u] == splat_f64(2.0), vbool));
                LET(2, vbool, v100, CONVERT(v1[u] == splat_f64(3.0), vbool));
                LET(2, vf64, v101, v4[u] * v3[u]);
                LET(2, vbool, v102, CONVERT(v3[u] == splat_f64(-__builtin_inf()), vbool));
                LET(2, vf64, v103, sqrt_f64(v3[u]));
                LET(2, vf64, v104, v103[u] + splat_f64(0.0));
                LET(2, vf64, v105, select_f64(v102[u], splat_f64(__builtin_inf()), v104[u]));
                LET(2, vf64, v106, select_f64(v100[u], v101[u], v105[u]));
                LET(2, vf64, v107, select_f64(v99[u], v4[u], v106[u]));
                LET(2, vf64, v108, v107[u]);
                if (__builtin_expect(any(v68[0] | v68[1]), 0)) {
                    LET(2, vbool, v109, CONVERT(v1[u] == splat_f64(0.0), vbool));
                    LET(2, vbool, v110, CONVERT(v3[u] == splat_f64(1.0), vbool));
                    LET(2, vbool, v111, v109[u] | v110[u]);
                    LET(2, vbool, v112, CONVERT(v3[u] == splat_f64(-1.0), vbool));
                    LET(2, vu64, v113, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v114, CONVERT((vf64)v113[u] == splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v115, v112[u] & v114[u]);
                    LET(2, vbool, v116, v111[u] | v115[u]);
                    LET(2, vbool, v117, CONVERT(v3[u] < splat_f64(0.0), vbool));
                    LET(2, vu64, v118, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
                    LET(2, vbool, v119, CONVERT((vf64)v118[u] < splat_f64(__builtin_inf()), vbool));
                    LET(2, vbool, v120, v117[u] & v119[u]);
                    LET(2, vf64, v121, rint_f64(v1[u]));
                    LET(2, vbool, v122, CONVERT(v121[u] == v1[u], vbool));
                    LET(2, vbool, v123, ~v122[u]);
                    LET(2, vbool, v124, v120[u] & v123[u]);
                    LET(2, vf64, v125, v1[u] * splat_f64(0.5));
                    LET(2, vf64, v126, rint_f64(v125[u]));
                    LET(2, vf64, v127, v1[u] * splat_f64(0.5));
                    LET(2, vbool, v128, CONVERT(v126[u] != v127[u], vbool));
                    LET(2, vbool, v129, v122[u] & v128[u]);
                    LET(2, vbool, v130, CONVERT((vi64)v3[u] < splat_i64(0), vbool));
                    LET(2, vbool, v131, v129[u] & v130[u]);
                    LET(2, vf64, v132, (vf64)v97[u]);
                    if (__builtin_expect(any(v66[0] | v66[1]), 0)) {
                        LET(2, vbool, v133, CONVERT(splat_f64(0.0) < (vf64)v9[u], vbool));
                        LET(2, vbool, v134, CONVERT((vf64)v9[u] < splat_f64(2.2250738585072014e-308), vbool));
                        LET(2, vbool, v135, v133[u] & v134[u]);
                        LET(2, vbool, v136, CONVERT(splat_f64(0.0) < (vf64)v9[u], vbool));
                        LET(2, vbool, v137, CONVERT((vf64)v9[u] < splat_f64(__builtin_inf()), vbool));
                        LET(2, vf64, v138, select_f64(v137[u], v61[u], (vf64)v9[u]));
                        LET(2, vbool, v139, CONVERT((vf64)v9[u] == splat_f64(0.0), vbool));
                        LET(2, vf64, v140, select_f64(v139[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
                        LET(2, vf64, v141, select_f64(v136[u], v138[u], v140[u]));
                        LET(2, vf64, v142, v141[u] * v1[u]);
                        LET(2, vf64, v143, larger_f64(splat_f64(-1061.5549070275563), v142[u]));
                        LET(2, vf64, v144, smaller_f64(splat_f64(1061.5549070275563), v143[u]));
                        LET(2, vf64, v145, fma_f64(v144[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v146, v145[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v147, fma_f64(v146[u], splat_f64(-0.6931471805598903), v144[u]));
                        LET(2, vf64, v148, fma_f64(v146[u], splat_f64(-5.497923018708371e-14), v147[u]));
                        LET(2, vu64, v149, (vu64)v142[u] & splat_u64(0x7fffffffffffffff));
                        LET(2, vbool, v150, CONVERT((vf64)v149[u] < splat_f64(1061.5549070275563), vbool));
                        LET(2, vf64, v151, select_f64(v150[u], v83[u], splat_f64(0.0)));
                        LET(2, vf64, v152, v148[u] + v151[u]);
                        LET(2, vf64, v153, fma_f64(splat_f64(2.5063253016614772e-08), v152[u], splat_f64(2.762592508191306e-07)));
                        LET(2, vf64, v154, fma_f64(v153[u], v152[u], splat_f64(2.7557372217298412e-06)));
                        LET(2, vf64, v155, fma_f64(v154[u], v152[u], splat_f64(2.480150552297443e-05)));
                        LET(2, vf64, v156, fma_f64(v155[u], v152[u], splat_f64(0.00019841269766863987)));
                        LET(2, vf64, v157, fma_f64(v156[u], v152[u], splat_f64(0.001388888893145565)));
                        LET(2, vf64, v158, fma_f64(v157[u], v152[u], splat_f64(0.00833333333336186)));
                        LET(2, vf64, v159, fma_f64(v158[u], v152[u], splat_f64(0.04166666666657612)));
                        LET(2, vf64, v160, fma_f64(v159[u], v152[u], splat_f64(0.16666666666666646)));
                        LET(2, vf64, v161, fma_f64(v160[u], v152[u], splat_f64(0.5000000000000006)));
                        LET(2, vf64, v162, fma_f64(v161[u], v152[u], splat_f64(1.0)));
                        LET(2, vf64, v163, fma_f64(v162[u], v152[u], splat_f64(1.0)));
                        LET(2, vf64, v164, larger_f64(v146[u], splat_f64(-2044.0)));
                        LET(2, vf64, v165, smaller_f64(v164[u], splat_f64(2044.0)));
                        LET(2, vf64, v166, fma_f64(v165[u], splat_f64(0.5), splat_f64(6755399441055744.0)));
                        LET(2, vf64, v167, v166[u] - splat_f64(6755399441055744.0));
                        LET(2, vf64, v168, v167[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v169, (vu64)v168[u] << 52);
                        LET(2, vf64, v170, v163[u] * (vf64)v169[u]);
                        LET(2, vf64, v171, v165[u] - v167[u]);
                        LET(2, vf64, v172, v171[u] + splat_f64(6755399441056767.0));
                        LET(2, vu64, v173, (vu64)v172[u] << 52);
                        LET(2, vf64, v174, v170[u] * (vf64)v173[u]);
                        LET(2, vf64, v175, v174[u]);
                        if (__builtin_expect(any(v135[0] | v135[1]), 0)) {
                            EACH(2, v175[u] = select_f64(v135[u], rare_55a903de4626((vf64)v9[u], v1[u]), v175[u]));
                        }
                        EACH(2, v132[u] = select_f64(v66[u], v175[u], v132[u]));
                    }
                    LET(2, vf64, v176, -v132[u]);
                    LET(2, vf64, v177, select_f64(v131[u], v176[u], v132[u]));
                    LET(2, vf64, v178, select_f64(v124[u], splat_f64(__builtin_nan("")), v177[u]));
                    LET(2, vf64, v179, select_f64(v116[u], splat_f64(1.0), v178[u]));
                    LET(2, vf64, v180, select_f64(v73[u], v107[u], v179[u]));
                    EACH(2, v108[u] = select_f64(v68[u], v180[u], v108[u]));
                }
                EACH(2, v98[u] = select_f64(v74[u], v108[u], v98[u]));
            }
            EACH(2, v8[u] = v98[u]);
        } else {
            EACH(2, v8[u] = v7[u]);
        }
        EACH(2, v5[u] = v8[u]);
    } else {
        EACH(2, v5[u] = v4[u]);
    }
    LET(2, vf64, v181, array0[u] * v5[u]);
    EACH(2, out0[u] = v181[u]);
}

static void form2_stage1(const tile *given) {
    const tile t = *given;
    LET(2, vector, scalar3, splat_f64(t.scalars[2]));
    LET(2, vector, scalar2, splat_f64(t.scalars[1]));
    LET(2, vector, scalar1, splat_f64(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 2 * LANES) {
        const int64_t i = MIN(next, t.size - 2 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 2 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 2 * LANES * SIZE, column += 2 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(2, vector, sum0, load_f64(terms0 + i + u * LANES));
        LET(2, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(2, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(2, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[2];
        form2_stage1_body(array0, scalar3, scalar2, sum0, scalar1, out0);
        EACH(2, store_f64(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form2(const tile *t) { form2_stage0(t); form2_stage1(t); }

INLINE void copy_rows(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t rows, int64_t bytes) {
    if (to_step == from_step) bytes *= rows, rows = 1;
    for (int64_t r = 0; r < rows; r++) __builtin_memcpy(to + r * to_step, from + r * from_step, bytes);
}

/* A piece of a long line counts as a line, with a halo whose results are dropped. It is worked on
 * in a copy, as is a tile that is scattered, or too small for a group of vectors. */
static void run_tile(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry g = *work->shape;
    const int64_t line = index / work->chunks / work->pieces * g.lines, column = index % work->chunks * g.columns;
    const int64_t own = index / work->chunks % work->pieces * g.rows, first = MAX(own - SUMS * g.radius, 0), n = MIN(own + g.rows + SUMS * g.radius, g.n) - first;
    const int64_t lines = MIN(g.lines, g.outer - line), rows = lines * n, bytes = MIN(g.columns, g.inner - column) * SIZE;
    const int64_t row = g.inner * SIZE, tile_row = g.columns * SIZE, start = (line * g.n + first) * row + column * SIZE;
    const bool is_copied = g.columns < g.inner || g.rows < g.n || rows * g.columns < GROUP;
    tile t = {
        .buffers = workspace + (INPUTS + 1) * g.room + (g.radius * g.columns * WIDEST + 63 & -64),
        .channels = (const mask *)work->data[INPUTS + 1 + SCALARS],
        .size = MAX(rows * g.columns, GROUP), .room = g.room, .n = n, .radius = g.radius, .step = g.columns, .gap = row - tile_row,
    };
    for (int k = 0; k < SCALARS; k++) t.scalars[k] = *(f64 *)work->data[INPUTS + 1 + k];
    for (int k = 0; k <= INPUTS; k++) {
        t.arrays[k] = is_copied ? workspace + k * g.room : work->data[k] + start;
        t.next[k] = work->data[k] + start + (t.gap ? tile_row + 63 : lines * g.rows * row);
    }
    for (int k = 0; is_copied && k < INPUTS; k++) {
        if (rows * bytes < t.size * SIZE) __builtin_memset(t.arrays[k], 0, t.size * SIZE);
        copy_rows(t.arrays[k], tile_row, work->data[k] + start, row, rows, bytes);
    }
    work->form(&t);
    if (is_copied) copy_rows(work->data[INPUTS] + start + (own - first) * row, row, t.arrays[INPUTS] + (own - first) * tile_row, tile_row, lines * MIN(g.rows, g.n - own), bytes);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    const int64_t n = MIN(g->rows + 2 * SUMS * g->radius, g->n);
    mask *channels = (mask *)data[INPUTS + 1 + SCALARS];
    for (int64_t i = 0, channel = 0, column = 0; i < MAX(g->lines * n * g->columns + LANES, GROUP); i++) {
        channels[i] = channel;
        if (++column == g->columns) column = 0, channel = channel + 1 < n ? channel + 1 : 0;
    }
    const f64 last = *(f64 *)data[INPUTS + SCALARS];
    job work = {data, g, last == 0.5 ? form0 : last == 0.75 ? form1 : form2, PIECES(g->n, g->rows), PIECES(g->inner, g->columns)};
    host->parallel(host, run_tile, &work, PIECES(g->outer, g->lines) * work.pieces * work.chunks);
    return false;
}

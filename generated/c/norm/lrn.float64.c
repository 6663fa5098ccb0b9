/* damped(float64), sliding along an axis */
#define WIDEST 8
#include "simd.h"

typedef vf64 vector;
enum { INPUTS = 1, SCALARS = 3, SIZE = 8, GROUP = 4 * LANES, LONGEST_RUN = 16 };

typedef struct { int64_t outer, n, inner, lines, columns, radius, room; } geometry;

typedef struct {
    char *arrays[INPUTS + 1];
    f64 scalars[SCALARS];
    char *buffers;        /* `room` bytes apart, each with a margin on both sides. */
    const mask *channels; /* Each element's place along n. */
    int64_t size, room, n, radius, step;
} tile;

typedef struct { char *const *data; const geometry *shape; void (*form)(const tile *); int64_t chunks; } job;

/* The terms `distance` places to either side. */
INLINE vector pair(const tile *t, const f64 *at, vbool channel, int64_t distance) {
    const vbool before = (vbool)load_f64(at - distance * t->step) & (channel > (mask)(distance - 1));
    const vbool after = (vbool)load_f64(at + distance * t->step) & (channel < (mask)(t->n - distance));
    return (vector)before + (vector)after;
}

static vector far_pairs(const tile *t, const f64 *at, vbool channel, int64_t first, int64_t count) {
    if (count > LONGEST_RUN)
        return far_pairs(t, at, channel, first, count / 2) + far_pairs(t, at, channel, first + count / 2, count - count / 2);
    vector sum = pair(t, at, channel, first);
    for (int64_t k = 1; k < count; k++) sum += pair(t, at, channel, first + k);
    return sum;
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
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room) + i;
        LET(4, vector, sum0, load_f64(terms0 + u * LANES));
        {
            LET(4, vbool, channel, (vbool)load_f64(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(4, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(4, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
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
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room) + i;
        LET(4, vector, sum0, load_f64(terms0 + u * LANES));
        {
            LET(4, vbool, channel, (vbool)load_f64(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(4, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(4, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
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

#include "../loops/rare_40fa82932a22.d24c7901.h"
INLINE void form2_stage1_body(const vf64 array0[2], const vf64 scalar3[2], const vf64 scalar2[2], const vf64 sum0[2], const vf64 scalar1[2], vf64 out0[2]) {
    LET(2, vf64, v1, -scalar3[u]);
    LET(2, vbool, v2, CONVERT(v1[u] != splat_f64(2.0), vbool));
    LET(2, vf64, v3, fma_f64(scalar2[u], sum0[u], scalar1[u]));
    LET(2, vf64, v4, v3[u] * v3[u]);
    LET(2, vf64, v5, v4[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        LET(2, vbool, v6, CONVERT(v1[u] == splat_f64(3.0), vbool));
        LET(2, vbool, v7, CONVERT(v1[u] == splat_f64(0.5), vbool));
        LET(2, vbool, v8, v6[u] | v7[u]);
        LET(2, vbool, v9, CONVERT(splat_f64(0.0) < v3[u], vbool));
        LET(2, vbool, v10, ~v9[u]);
        LET(2, vu64, v11, (vu64)v3[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v12, CONVERT(splat_f64(2.2250738585072014e-308) <= (vf64)v11[u], vbool));
        LET(2, vbool, v13, CONVERT((vf64)v11[u] < splat_f64(__builtin_inf()), vbool));
        LET(2, vbool, v14, v12[u] & v13[u]);
        LET(2, vbool, v15, ~v14[u]);
        LET(2, vu64, v16, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
        LET(2, vu64, v17, (vu64)(vf64)v11[u] + v16[u]);
        LET(2, vu64, v18, v17[u] >> 52);
        LET(2, vu64, v19, v18[u] | (vu64)splat_f64(4503599627370496.0));
        LET(2, vf64, v20, (vf64)v19[u] - splat_f64(4503599627371519.0));
        LET(2, vf64, v21, v20[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v22, CONVERT((vf64)v11[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(2, vf64, v23, (vf64)v11[u] * splat_f64(9007199254740992.0));
            LET(2, vf64, v24, select_f64(v22[u], v23[u], (vf64)v11[u]));
            LET(2, vu64, v25, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v26, (vu64)v24[u] + v25[u]);
            LET(2, vu64, v27, v26[u] >> 52);
            LET(2, vu64, v28, v27[u] | (vu64)splat_f64(4503599627370496.0));
            LET(2, vf64, v29, (vf64)v28[u] - splat_f64(4503599627371519.0));
            LET(2, vf64, v30, v29[u] - splat_f64(53.0));
            LET(2, vf64, v31, select_f64(v22[u], v30[u], v29[u]));
            EACH(2, v21[u] = select_f64(v15[u], v31[u], v21[u]));
        }
        LET(2, vf64, v32, v21[u] * splat_f64(0.6931471805598903));
        LET(2, vu64, v33, v17[u] & splat_u64(0xfffffffffffff));
        LET(2, vu64, v34, v33[u] + (vu64)splat_f64(0.7071067811865476));
        LET(2, vf64, v35, (vf64)v34[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v36, CONVERT((vf64)v11[u] < splat_f64(2.2250738585072014e-308), vbool));
            LET(2, vf64, v37, (vf64)v11[u] * splat_f64(9007199254740992.0));
            LET(2, vf64, v38, select_f64(v36[u], v37[u], (vf64)v11[u]));
            LET(2, vu64, v39, (vu64)splat_f64(1.0) - (vu64)splat_f64(0.7071067811865476));
            LET(2, vu64, v40, (vu64)v38[u] + v39[u]);
            LET(2, vu64, v41, v40[u] & splat_u64(0xfffffffffffff));
            LET(2, vu64, v42, v41[u] + (vu64)splat_f64(0.7071067811865476));
            EACH(2, v35[u] = select_f64(v15[u], (vf64)v42[u], v35[u]));
        }
        LET(2, vf64, v43, v35[u] - splat_f64(1.0));
        LET(2, vf64, v44, v35[u] + splat_f64(1.0));
        LET(2, vf64, v45, splat_f64(1.0) / v44[u]);
        LET(2, vf64, v46, v43[u] * v45[u]);
        LET(2, vf64, v47, v46[u] + v46[u]);
        LET(2, vf64, v48, v32[u] + v47[u]);
        LET(2, vf64, v49, v46[u] * v46[u]);
        LET(2, vf64, v50, v49[u] * v46[u]);
        LET(2, vf64, v51, v50[u] * splat_f64(0.6666666666666666));
        LET(2, vf64, v52, v48[u] + v51[u]);
        LET(2, vf64, v53, fma_f64(splat_f64(0.11981787055545837), v49[u], splat_f64(0.11675777245319977)));
        LET(2, vf64, v54, fma_f64(v53[u], v49[u], splat_f64(0.13336264638662962)));
        LET(2, vf64, v55, fma_f64(v54[u], v49[u], splat_f64(0.15384558425795655)));
        LET(2, vf64, v56, fma_f64(v55[u], v49[u], splat_f64(0.1818181884401913)));
        LET(2, vf64, v57, fma_f64(v56[u], v49[u], splat_f64(0.22222222217789642)));
        LET(2, vf64, v58, fma_f64(v57[u], v49[u], splat_f64(0.2857142857144384)));
        LET(2, vf64, v59, fma_f64(v58[u], v49[u], splat_f64(0.3999999999999998)));
        LET(2, vf64, v60, fma_f64(v59[u], v49[u], splat_f64(3.700743415417188e-17)));
        LET(2, vf64, v61, -v46[u]);
        LET(2, vf64, v62, fma_f64(v46[u], splat_f64(-2.0), v43[u]));
        LET(2, vf64, v63, fma_f64(v61[u], v43[u], v62[u]));
        LET(2, vf64, v64, v63[u] * v45[u]);
        LET(2, vf64, v65, fma_f64(v49[u], v49[u], v49[u]));
        LET(2, vf64, v66, fma_f64(v64[u], v65[u], v64[u]));
        LET(2, vf64, v67, -v49[u]);
        LET(2, vf64, v68, fma_f64(v46[u], v46[u], v67[u]));
        LET(2, vf64, v69, -v50[u]);
        LET(2, vf64, v70, fma_f64(v49[u], v46[u], v69[u]));
        LET(2, vf64, v71, fma_f64(v68[u], v46[u], v70[u]));
        LET(2, vf64, v72, -v51[u]);
        LET(2, vf64, v73, fma_f64(v50[u], splat_f64(0.6666666666666666), v72[u]));
        LET(2, vf64, v74, fma_f64(v71[u], splat_f64(0.6666666666666666), v73[u]));
        LET(2, vf64, v75, fma_f64(v66[u], splat_f64(2.0), v74[u]));
        LET(2, vf64, v76, fma_f64(v21[u], splat_f64(5.497923018708371e-14), v75[u]));
        LET(2, vf64, v77, v48[u] - v32[u]);
        LET(2, vf64, v78, v47[u] - v77[u]);
        LET(2, vf64, v79, v52[u] - v48[u]);
        LET(2, vf64, v80, v51[u] - v79[u]);
        LET(2, vf64, v81, v78[u] + v80[u]);
        LET(2, vf64, v82, v76[u] + v81[u]);
        LET(2, vf64, v83, fma_f64(v50[u], v60[u], v82[u]));
        LET(2, vf64, v84, v52[u] + v83[u]);
        LET(2, vf64, v85, v84[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v86, CONVERT(splat_f64(0.0) < (vf64)v11[u], vbool));
            LET(2, vbool, v87, CONVERT((vf64)v11[u] < splat_f64(__builtin_inf()), vbool));
            LET(2, vf64, v88, select_f64(v87[u], v84[u], (vf64)v11[u]));
            LET(2, vbool, v89, CONVERT((vf64)v11[u] == splat_f64(0.0), vbool));
            LET(2, vf64, v90, select_f64(v89[u], splat_f64(-__builtin_inf()), splat_f64(__builtin_nan(""))));
            LET(2, vf64, v91, select_f64(v86[u], v88[u], v90[u]));
            EACH(2, v85[u] = select_f64(v15[u], v91[u], v85[u]));
        }
        LET(2, vf64, v92, v85[u] * v1[u]);
        LET(2, vu64, v93, (vu64)v92[u] & splat_u64(0x7fffffffffffffff));
        LET(2, vbool, v94, CONVERT((vf64)v93[u] < splat_f64(707.7032713517042), vbool));
        LET(2, vbool, v95, ~v94[u]);
        LET(2, vf64, v96, fma_f64(v92[u], splat_f64(1.4426950408889634), splat_f64(6755399441055744.0)));
        LET(2, vf64, v97, v96[u] - splat_f64(6755399441055744.0));
        LET(2, vf64, v98, fma_f64(v97[u], splat_f64(-0.6931471805598903), v92[u]));
        LET(2, vf64, v99, fma_f64(v97[u], splat_f64(-5.497923018708371e-14), v98[u]));
        LET(2, vf64, v100, v84[u] - v52[u]);
        LET(2, vf64, v101, v83[u] - v100[u]);
        LET(2, vf64, v102, -v92[u]);
        LET(2, vf64, v103, fma_f64(v85[u], v1[u], v102[u]));
        LET(2, vf64, v104, fma_f64(v101[u], v1[u], v103[u]));
        LET(2, vf64, v105, v99[u] + v104[u]);
        LET(2, vf64, v106, fma_f64(splat_f64(2.5063253016614772e-08), v105[u], splat_f64(2.762592508191306e-07)));
        LET(2, vf64, v107, fma_f64(v106[u], v105[u], splat_f64(2.7557372217298412e-06)));
        LET(2, vf64, v108, fma_f64(v107[u], v105[u], splat_f64(2.480150552297443e-05)));
        LET(2, vf64, v109, fma_f64(v108[u], v105[u], splat_f64(0.00019841269766863987)));
        LET(2, vf64, v110, fma_f64(v109[u], v105[u], splat_f64(0.001388888893145565)));
        LET(2, vf64, v111, fma_f64(v110[u], v105[u], splat_f64(0.00833333333336186)));
        LET(2, vf64, v112, fma_f64(v111[u], v105[u], splat_f64(0.04166666666657612)));
        LET(2, vf64, v113, fma_f64(v112[u], v105[u], splat_f64(0.16666666666666646)));
        LET(2, vf64, v114, fma_f64(v113[u], v105[u], splat_f64(0.5000000000000006)));
        LET(2, vf64, v115, fma_f64(v114[u], v105[u], splat_f64(1.0)));
        LET(2, vf64, v116, fma_f64(v115[u], v105[u], splat_f64(1.0)));
        LET(2, vu64, v117, (vu64)v96[u] << 52);
        LET(2, vu64, v118, (vu64)v116[u] + v117[u]);
        LET(2, vf64, v119, (vf64)v118[u]);
        if (__builtin_expect(any(v95[0] | v95[1]), 0)) {
            EACH(2, v119[u] = select_f64(v95[u], rare_3a7b188ecc2a(v92[u], v104[u]), v119[u]));
        }
        LET(2, vbool, v120, CONVERT(v119[u] != v119[u], vbool));
        LET(2, vbool, v121, v10[u] | v120[u]);
        LET(2, vf64, v122, v119[u]);
        if (__builtin_expect(any(v121[0] | v121[1]), 0)) {
            EACH(2, v122[u] = select_f64(v121[u], rare_40fa82932a22(v1[u], v3[u], v119[u]), v122[u]));
        }
        LET(2, vf64, v123, v122[u]);
        if (__builtin_expect(any(v8[0] | v8[1]), 0)) {
            LET(2, vbool, v124, CONVERT(v1[u] == splat_f64(3.0), vbool));
            LET(2, vf64, v125, v4[u] * v3[u]);
            LET(2, vbool, v126, CONVERT(v3[u] == splat_f64(-__builtin_inf()), vbool));
            LET(2, vf64, v127, sqrt_f64(v3[u]));
            LET(2, vf64, v128, v127[u] + splat_f64(0.0));
            LET(2, vf64, v129, select_f64(v126[u], splat_f64(__builtin_inf()), v128[u]));
            LET(2, vf64, v130, select_f64(v124[u], v125[u], v129[u]));
            EACH(2, v123[u] = select_f64(v8[u], v130[u], v123[u]));
        }
        EACH(2, v5[u] = select_f64(v2[u], v123[u], v5[u]));
    }
    LET(2, vf64, v131, array0[u] * v5[u]);
    EACH(2, out0[u] = v131[u]);
}

static void form2_stage1(const tile *given) {
    const tile t = *given;
    LET(2, vector, scalar3, splat_f64(t.scalars[2]));
    LET(2, vector, scalar2, splat_f64(t.scalars[1]));
    LET(2, vector, scalar1, splat_f64(t.scalars[0]));
    for (int64_t next = 0; next < t.size; next += 2 * LANES) {
        const int64_t i = MIN(next, t.size - 2 * LANES);
        const f64 *terms0 = (f64 *)(t.buffers + 0 * t.room) + i;
        LET(2, vector, sum0, load_f64(terms0 + u * LANES));
        {
            LET(2, vbool, channel, (vbool)load_f64(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(2, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(2, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
        LET(2, vector, array0, load_f64(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[2];
        form2_stage1_body(array0, scalar3, scalar2, sum0, scalar1, out0);
        EACH(2, store_f64(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form2(const tile *t) { form2_stage0(t); form2_stage1(t); }

/* A tile that is scattered, or too small for a group of vectors, is worked on in a copy. */
static void run_tile(void *context, int64_t index, char *workspace) {
    const job *work = context;
    const geometry g = *work->shape;
    const int64_t line = index / work->chunks * g.lines, column = index % work->chunks * g.columns;
    const int64_t rows = MIN(g.lines, g.outer - line) * g.n, bytes = MIN(g.columns, g.inner - column) * SIZE;
    const int64_t start = (line * g.n * g.inner + column) * SIZE;
    const bool is_copied = g.columns < g.inner || rows * g.columns < GROUP;
    tile t = {
        .buffers = workspace + (INPUTS + 1) * g.room + (g.radius * g.columns * WIDEST + 63 & -64),
        .channels = (const mask *)work->data[INPUTS + 1 + SCALARS],
        .size = MAX(rows * g.columns, GROUP), .room = g.room, .n = g.n, .radius = g.radius, .step = g.columns,
    };
    for (int k = 0; k < SCALARS; k++) t.scalars[k] = *(f64 *)work->data[INPUTS + 1 + k];
    for (int k = 0; k <= INPUTS; k++) t.arrays[k] = is_copied ? workspace + k * g.room : work->data[k] + start;
    for (int k = 0; is_copied && k < INPUTS; k++) {
        if (rows * bytes < t.size * SIZE) __builtin_memset(t.arrays[k], 0, t.size * SIZE);
        for (int64_t r = 0; r < rows; r++) __builtin_memcpy(t.arrays[k] + r * g.columns * SIZE, work->data[k] + start + r * g.inner * SIZE, bytes);
    }
    work->form(&t);
    for (int64_t r = 0; is_copied && r < rows; r++)
        __builtin_memcpy(work->data[INPUTS] + start + r * g.inner * SIZE, t.arrays[INPUTS] + r * g.columns * SIZE, bytes);
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const geometry *g = (const geometry *)parameters;
    mask *channels = (mask *)data[INPUTS + 1 + SCALARS];
    for (int64_t i = 0, channel = 0, column = 0; i < MAX(g->lines * g->n * g->columns, GROUP); i++) {
        channels[i] = channel;
        if (++column == g->columns) column = 0, channel = channel + 1 < g->n ? channel + 1 : 0;
    }
    const f64 last = *(f64 *)data[INPUTS + SCALARS];
    job work = {data, g, last == 0.5 ? form0 : last == 0.75 ? form1 : form2, PIECES(g->inner, g->columns)};
    host->parallel(host, run_tile, &work, PIECES(g->outer, g->lines) * work.chunks);
    return false;
}

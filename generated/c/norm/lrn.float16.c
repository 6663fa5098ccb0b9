/* damped(float16), sliding along an axis */
#define WIDEST 4
#include "simd.h"

typedef vf32 vector;
enum { INPUTS = 1, SCALARS = 3, SIZE = 2, GROUP = 4 * LANES };
enum { SUMS = 1, BUFFERS = 3, LONGEST_RUN = 8 };

typedef struct { int64_t outer, n, inner, radius, lines, rows, columns, room; } geometry;

typedef struct {
    char *arrays[INPUTS + 1];
    f32 scalars[SCALARS];
    char *buffers;        /* `room` bytes apart, each with a margin on both sides. */
    const mask *channels; /* Each element's place along n. */
    int64_t size, room, n, radius, step;
    const char *next[INPUTS + 1]; /* The tile after this one, whose rows are `gap` bytes apart. */
    int64_t gap;
} tile;

typedef struct { char *const *data; const geometry *shape; void (*form)(const tile *); int64_t pieces, chunks; } job;

#include "../loops/sums_by_doubling.f3d80c37.h"
INLINE void form0_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form0_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form0_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form0_stage1_body(const vf32 array0[4], const vf32 scalar2[4], const vf32 sum0[4], const vf32 scalar1[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(scalar2[u], sum0[u], scalar1[u]));
    LET(4, vf32, v2, sqrt_f32(v1[u]));
    LET(4, vf32, v3, splat_f32(1.0f) / v2[u]);
    LET(4, vf32, v4, array0[u] * v3[u]);
    EACH(4, out0[u] = v4[u]);
}

static void form0_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar2, splat_f32(t.scalars[1]));
    LET(4, vector, scalar1, splat_f32(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 4 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 4 * LANES * SIZE, column += 4 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(4, vector, sum0, load_f32(terms0 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(4, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form0_stage1_body(array0, scalar2, sum0, scalar1, out0);
        EACH(4, store_f16(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form0(const tile *t) { form0_stage0(t); form0_stage1(t); }

INLINE void form1_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form1_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form1_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form1_stage1_body(const vf32 array0[4], const vf32 scalar2[4], const vf32 sum0[4], const vf32 scalar1[4], vf32 out0[4]) {
    LET(4, vf32, v1, fma_f32(scalar2[u], sum0[u], scalar1[u]));
    LET(4, vu32, v2, (vu32)v1[u] + splat_u32(0x800000));
    LET(4, vbool, v3, CONVERT((vi32)v2[u] < splat_i32(0x1000000), vbool));
    LET(4, vu32, v4, (vu32)v1[u] >> 2);
    LET(4, vu32, v5, splat_u32(0x4f582000) - v4[u]);
    LET(4, vf32, v6, (vf32)v5[u] * (vf32)v5[u]);
    LET(4, vf32, v7, v6[u] * (vf32)v5[u]);
    LET(4, vf32, v8, v1[u] * (vf32)v5[u]);
    LET(4, vf32, v9, -v8[u]);
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(1.0f)));
    LET(4, vf32, v11, v7[u] * v10[u]);
    LET(4, vf32, v12, fma_f32(splat_f32(0.5263424f), v10[u], splat_f32(0.5501069f)));
    LET(4, vf32, v13, fma_f32(v12[u], v10[u], splat_f32(0.5638678f)));
    LET(4, vf32, v14, fma_f32(v13[u], v10[u], splat_f32(0.6014454f)));
    LET(4, vf32, v15, fma_f32(v14[u], v10[u], splat_f32(0.6562502f)));
    LET(4, vf32, v16, fma_f32(v15[u], v10[u], splat_f32(0.75000024f)));
    LET(4, vf32, v17, fma_f32(v11[u], v16[u], v7[u]));
    LET(4, vf32, v18, v17[u]);
    if (__builtin_expect(any(v3[0] | v3[1] | v3[2] | v3[3]), 0)) {
        LET(4, vf32, v19, sqrt_f32(v1[u]));
        LET(4, vf32, v20, sqrt_f32(v19[u]));
        LET(4, vf32, v21, larger_f32(splat_f32(1.1754944e-38f), v20[u]));
        LET(4, vf32, v22, smaller_f32(splat_f32(8.507059e+37f), v21[u]));
        LET(4, vf32, v23, v22[u] / v1[u]);
        EACH(4, v18[u] = select_f32(v3[u], v23[u], v18[u]));
    }
    LET(4, vf32, v24, array0[u] * v18[u]);
    EACH(4, out0[u] = v24[u]);
}

static void form1_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar2, splat_f32(t.scalars[1]));
    LET(4, vector, scalar1, splat_f32(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 4 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 4 * LANES * SIZE, column += 4 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(4, vector, sum0, load_f32(terms0 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(4, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form1_stage1_body(array0, scalar2, sum0, scalar1, out0);
        EACH(4, store_f16(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form1(const tile *t) { form1_stage0(t); form1_stage1(t); }

INLINE void form2_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form2_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form2_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

#include "../loops/rare_258e2a69a350.e4e9395d.h"
#include "../loops/rare_ffe0de6ba48c.1011b671.h"
INLINE void form2_stage1_body(const vf32 array0[2], const vf32 scalar3[2], const vf32 scalar2[2], const vf32 sum0[2], const vf32 scalar1[2], vf32 out0[2]) {
    LET(2, vf32, v1, -scalar3[u]);
    LET(2, vbool, v2, CONVERT(v1[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v3, fma_f32(scalar2[u], sum0[u], scalar1[u]));
    LET(2, vf32, v4, v3[u] * v3[u]);
    LET(2, vf32, v5, v4[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        LET(2, vbool, v6, CONVERT(v1[u] == splat_f32(3.0f), vbool));
        LET(2, vbool, v7, CONVERT(v1[u] == splat_f32(0.5f), vbool));
        LET(2, vbool, v8, v6[u] | v7[u]);
        LET(2, vbool, v9, CONVERT(splat_f32(0.0f) < v3[u], vbool));
        LET(2, vbool, v10, ~v9[u]);
        LET(2, vu32, v11, (vu32)v3[u] & splat_u32(0x7fffffff));
        LET(2, vu32, v12, (vu32)(vf32)v11[u] + splat_u32(0x800000));
        LET(2, vbool, v13, CONVERT((vi32)v12[u] < splat_i32(0x1000000), vbool));
        LET(2, vu32, v14, (vu32)(vf32)v11[u] - (vu32)splat_f32(0.70710677f));
        LET(2, vi32, v15, (vi32)v14[u] >> 23);
        LET(2, vf32, v16, CONVERT(v15[u], vf32));
        LET(2, vf32, v17, v16[u]);
        if (__builtin_expect(any(v13[0] | v13[1]), 0)) {
            LET(2, vbool, v18, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v19, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v20, select_f32(v18[u], v19[u], (vf32)v11[u]));
            LET(2, vu32, v21, (vu32)v20[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v22, (vi32)v21[u] >> 23);
            LET(2, vf32, v23, CONVERT(v22[u], vf32));
            LET(2, vf32, v24, v23[u] - splat_f32(24.0f));
            LET(2, vf32, v25, select_f32(v18[u], v24[u], v23[u]));
            EACH(2, v17[u] = select_f32(v13[u], v25[u], v17[u]));
        }
        LET(2, vf32, v26, v17[u] * splat_f32(0.69314575f));
        LET(2, vu32, v27, (vu32)v15[u] << 23);
        LET(2, vu32, v28, (vu32)(vf32)v11[u] - v27[u]);
        LET(2, vf32, v29, (vf32)v28[u]);
        if (__builtin_expect(any(v13[0] | v13[1]), 0)) {
            LET(2, vbool, v30, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v31, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v32, select_f32(v30[u], v31[u], (vf32)v11[u]));
            LET(2, vu32, v33, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v34, (vi32)v33[u] >> 23);
            LET(2, vu32, v35, (vu32)v34[u] << 23);
            LET(2, vu32, v36, (vu32)v32[u] - v35[u]);
            EACH(2, v29[u] = select_f32(v13[u], (vf32)v36[u], v29[u]));
        }
        LET(2, vf32, v37, v29[u] - splat_f32(1.0f));
        LET(2, vf32, v38, v29[u] + splat_f32(1.0f));
        LET(2, vf32, v39, splat_f32(1.0f) / v38[u]);
        LET(2, vf32, v40, v37[u] * v39[u]);
        LET(2, vf32, v41, v40[u] + v40[u]);
        LET(2, vf32, v42, v26[u] + v41[u]);
        LET(2, vf32, v43, v40[u] * v40[u]);
        LET(2, vf32, v44, v43[u] * v40[u]);
        LET(2, vf32, v45, v44[u] * splat_f32(0.6666667f));
        LET(2, vf32, v46, v42[u] + v45[u]);
        LET(2, vf32, v47, fma_f32(splat_f32(0.23419517f), v43[u], splat_f32(0.28547093f)));
        LET(2, vf32, v48, fma_f32(v47[u], v43[u], splat_f32(0.40000153f)));
        LET(2, vf32, v49, fma_f32(v48[u], v43[u], splat_f32(-1.9868216e-08f)));
        LET(2, vf32, v50, -v40[u]);
        LET(2, vf32, v51, fma_f32(v40[u], splat_f32(-2.0f), v37[u]));
        LET(2, vf32, v52, fma_f32(v50[u], v37[u], v51[u]));
        LET(2, vf32, v53, v52[u] * v39[u]);
        LET(2, vf32, v54, fma_f32(v43[u], v43[u], v43[u]));
        LET(2, vf32, v55, fma_f32(v53[u], v54[u], v53[u]));
        LET(2, vf32, v56, -v43[u]);
        LET(2, vf32, v57, fma_f32(v40[u], v40[u], v56[u]));
        LET(2, vf32, v58, -v44[u]);
        LET(2, vf32, v59, fma_f32(v43[u], v40[u], v58[u]));
        LET(2, vf32, v60, fma_f32(v57[u], v40[u], v59[u]));
        LET(2, vf32, v61, -v45[u]);
        LET(2, vf32, v62, fma_f32(v44[u], splat_f32(0.6666667f), v61[u]));
        LET(2, vf32, v63, fma_f32(v60[u], splat_f32(0.6666667f), v62[u]));
        LET(2, vf32, v64, fma_f32(v55[u], splat_f32(2.0f), v63[u]));
        LET(2, vf32, v65, fma_f32(v17[u], splat_f32(1.4286068e-06f), v64[u]));
        LET(2, vf32, v66, v42[u] - v26[u]);
        LET(2, vf32, v67, v41[u] - v66[u]);
        LET(2, vf32, v68, v46[u] - v42[u]);
        LET(2, vf32, v69, v45[u] - v68[u]);
        LET(2, vf32, v70, v67[u] + v69[u]);
        LET(2, vf32, v71, v65[u] + v70[u]);
        LET(2, vf32, v72, fma_f32(v44[u], v49[u], v71[u]));
        LET(2, vf32, v73, v46[u] + v72[u]);
        LET(2, vf32, v74, v73[u]);
        if (__builtin_expect(any(v13[0] | v13[1]), 0)) {
            LET(2, vbool, v75, CONVERT(splat_f32(0.0f) < (vf32)v11[u], vbool));
            LET(2, vbool, v76, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vf32, v77, select_f32(v76[u], v73[u], (vf32)v11[u]));
            LET(2, vbool, v78, CONVERT((vf32)v11[u] == splat_f32(0.0f), vbool));
            LET(2, vf32, v79, select_f32(v78[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(2, vf32, v80, select_f32(v75[u], v77[u], v79[u]));
            EACH(2, v74[u] = select_f32(v13[u], v80[u], v74[u]));
        }
        LET(2, vf32, v81, v74[u] * v1[u]);
        LET(2, vu32, v82, (vu32)v81[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v83, CONVERT((vf32)v82[u] < splat_f32(86.643394f), vbool));
        LET(2, vbool, v84, ~v83[u]);
        LET(2, vf32, v85, fma_f32(v81[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v86, v85[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v87, fma_f32(v86[u], splat_f32(-0.69314575f), v81[u]));
        LET(2, vf32, v88, fma_f32(v86[u], splat_f32(-1.4286068e-06f), v87[u]));
        LET(2, vf32, v89, v73[u] - v46[u]);
        LET(2, vf32, v90, v72[u] - v89[u]);
        LET(2, vf32, v91, -v81[u]);
        LET(2, vf32, v92, fma_f32(v74[u], v1[u], v91[u]));
        LET(2, vf32, v93, fma_f32(v90[u], v1[u], v92[u]));
        LET(2, vf32, v94, v88[u] + v93[u]);
        LET(2, vf32, v95, fma_f32(splat_f32(0.0013870646f), v94[u], splat_f32(0.008366259f)));
        LET(2, vf32, v96, fma_f32(v95[u], v94[u], splat_f32(0.041667435f)));
        LET(2, vf32, v97, fma_f32(v96[u], v94[u], splat_f32(0.16666546f)));
        LET(2, vf32, v98, fma_f32(v97[u], v94[u], splat_f32(0.49999997f)));
        LET(2, vf32, v99, fma_f32(v98[u], v94[u], splat_f32(1.0f)));
        LET(2, vf32, v100, fma_f32(v99[u], v94[u], splat_f32(1.0f)));
        LET(2, vu32, v101, (vu32)v85[u] << 23);
        LET(2, vu32, v102, (vu32)v100[u] + v101[u]);
        LET(2, vf32, v103, (vf32)v102[u]);
        if (__builtin_expect(any(v84[0] | v84[1]), 0)) {
            EACH(2, v103[u] = select_f32(v84[u], rare_258e2a69a350(v81[u], v93[u]), v103[u]));
        }
        LET(2, vbool, v104, CONVERT(v103[u] != v103[u], vbool));
        LET(2, vbool, v105, v10[u] | v104[u]);
        LET(2, vf32, v106, v103[u]);
        if (__builtin_expect(any(v105[0] | v105[1]), 0)) {
            EACH(2, v106[u] = select_f32(v105[u], rare_ffe0de6ba48c(v1[u], v3[u], v103[u]), v106[u]));
        }
        LET(2, vf32, v107, v106[u]);
        if (__builtin_expect(any(v8[0] | v8[1]), 0)) {
            LET(2, vbool, v108, CONVERT(v1[u] == splat_f32(3.0f), vbool));
            LET(2, vf32, v109, v4[u] * v3[u]);
            LET(2, vbool, v110, CONVERT(v3[u] == splat_f32(-__builtin_inf()), vbool));
            LET(2, vf32, v111, sqrt_f32(v3[u]));
            LET(2, vf32, v112, v111[u] + splat_f32(0.0f));
            LET(2, vf32, v113, select_f32(v110[u], splat_f32(__builtin_inf()), v112[u]));
            LET(2, vf32, v114, select_f32(v108[u], v109[u], v113[u]));
            EACH(2, v107[u] = select_f32(v8[u], v114[u], v107[u]));
        }
        EACH(2, v5[u] = select_f32(v2[u], v107[u], v5[u]));
    }
    LET(2, vf32, v115, array0[u] * v5[u]);
    EACH(2, out0[u] = v115[u]);
}

static void form2_stage1(const tile *given) {
    const tile t = *given;
    LET(2, vector, scalar3, splat_f32(t.scalars[2]));
    LET(2, vector, scalar2, splat_f32(t.scalars[1]));
    LET(2, vector, scalar1, splat_f32(t.scalars[0]));
    const int64_t radius0 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room);
    if (t.radius > LONGEST_RUN) terms0 = sums_by_doubling(given, terms0);
    for (int64_t next = 0, ahead = 0, column = 0; next < t.size; next += 2 * LANES) {
        const int64_t i = MIN(next, t.size - 2 * LANES);
        /* Memory is fetched behind this stage's arithmetic. */
        for (int at = 0; at < 2 * LANES * SIZE; at += 64) _Pragma("GCC unroll 4") for (int k = 0; k <= INPUTS; k++) __builtin_prefetch(t.next[k] + ahead + at, 0, 2);
        ahead += 2 * LANES * SIZE, column += 2 * LANES;
        if (column >= t.step) column = 0, ahead += t.gap;
        LET(2, vector, sum0, load_f32(terms0 + i + u * LANES));
        LET(2, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius0; distance++)
            EACH(2, sum0[u] += before(&t, terms0 + i + u * LANES, channel[u], distance) + after(&t, terms0 + i + u * LANES, channel[u], distance));
        LET(2, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[2];
        form2_stage1_body(array0, scalar3, scalar2, sum0, scalar1, out0);
        EACH(2, store_f16(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form2(const tile *t) { form2_stage0(t); form2_stage1(t); }

INLINE void copy_rows(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t rows, int64_t bytes) {
    if (to_step == from_step) bytes *= rows, rows = 1;
    for (int64_t r = 0; r < rows; r++) __builtin_memcpy(to + r * to_step, from + r * from_step, bytes);
}

#include "../loops/kernel.0a62df9e.h"

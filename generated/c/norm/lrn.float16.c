/* damped(float16), sliding along an axis */
#define WIDEST 4
#include "simd.h"

typedef vf32 vector;
enum { INPUTS = 1, SCALARS = 3, SIZE = 2, GROUP = 4 * LANES, LONGEST_RUN = 16 };

typedef struct { int64_t outer, n, inner, lines, columns, radius, room; } geometry;

typedef struct {
    char *arrays[INPUTS + 1];
    f32 scalars[SCALARS];
    char *buffers;        /* `room` bytes apart, each with a margin on both sides. */
    const mask *channels; /* Each element's place along n. */
    int64_t size, room, n, radius, step;
} tile;

typedef struct { char *const *data; const geometry *shape; void (*form)(const tile *); int64_t chunks; } job;

/* The terms `distance` places to either side. */
INLINE vector pair(const tile *t, const f32 *at, vbool channel, int64_t distance) {
    const vbool before = (vbool)load_f32(at - distance * t->step) & (channel > (mask)(distance - 1));
    const vbool after = (vbool)load_f32(at + distance * t->step) & (channel < (mask)(t->n - distance));
    return (vector)before + (vector)after;
}

static vector far_pairs(const tile *t, const f32 *at, vbool channel, int64_t first, int64_t count) {
    if (count > LONGEST_RUN)
        return far_pairs(t, at, channel, first, count / 2) + far_pairs(t, at, channel, first + count / 2, count - count / 2);
    vector sum = pair(t, at, channel, first);
    for (int64_t k = 1; k < count; k++) sum += pair(t, at, channel, first + k);
    return sum;
}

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
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room) + i;
        LET(4, vector, sum0, load_f32(terms0 + u * LANES));
        {
            LET(4, vbool, channel, (vbool)load_f32(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(4, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(4, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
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
    LET(4, vf32, v2, sqrt_f32(v1[u]));
    LET(4, vf32, v3, sqrt_f32(v2[u]));
    LET(4, vf32, v4, larger_f32(splat_f32(1.1754944e-38f), v3[u]));
    LET(4, vf32, v5, smaller_f32(splat_f32(8.507059e+37f), v4[u]));
    LET(4, vf32, v6, v5[u] / v1[u]);
    LET(4, vf32, v7, array0[u] * v6[u]);
    EACH(4, out0[u] = v7[u]);
}

static void form1_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar2, splat_f32(t.scalars[1]));
    LET(4, vector, scalar1, splat_f32(t.scalars[0]));
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room) + i;
        LET(4, vector, sum0, load_f32(terms0 + u * LANES));
        {
            LET(4, vbool, channel, (vbool)load_f32(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(4, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(4, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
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

INLINE void form2_stage1_body(const vf32 array0[2], const vf32 scalar3[2], const vf32 scalar2[2], const vf32 sum0[2], const vf32 scalar1[2], vf32 out0[2]) {
    LET(2, vf32, v1, -scalar3[u]);
    LET(2, vbool, v2, CONVERT(v1[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v3, fma_f32(scalar2[u], sum0[u], scalar1[u]));
    LET(2, vf32, v4, v3[u] * v3[u]);
    LET(2, vf32, v5, v4[u]);
    if (__builtin_expect(any(v2[0] | v2[1]), 0)) {
        LET(2, vbool, v6, CONVERT(splat_f32(0.0f) < v3[u], vbool));
        LET(2, vbool, v7, ~v6[u]);
        LET(2, vu32, v8, (vu32)v3[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v9, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v8[u], vbool));
        LET(2, vbool, v10, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
        LET(2, vbool, v11, v9[u] & v10[u]);
        LET(2, vbool, v12, ~v11[u]);
        LET(2, vu32, v13, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v14, (vu32)(vf32)v8[u] + v13[u]);
        LET(2, vu32, v15, v14[u] >> 23);
        LET(2, vu32, v16, v15[u] | (vu32)splat_f32(8.388608e+06f));
        LET(2, vf32, v17, (vf32)v16[u] - splat_f32(8.388735e+06f));
        LET(2, vf32, v18, v17[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v19, CONVERT((vf32)v8[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v20, (vf32)v8[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v21, select_f32(v19[u], v20[u], (vf32)v8[u]));
            LET(2, vu32, v22, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(2, vu32, v23, (vu32)v21[u] + v22[u]);
            LET(2, vu32, v24, v23[u] >> 23);
            LET(2, vu32, v25, v24[u] | (vu32)splat_f32(8.388608e+06f));
            LET(2, vf32, v26, (vf32)v25[u] - splat_f32(8.388735e+06f));
            LET(2, vf32, v27, v26[u] - splat_f32(24.0f));
            LET(2, vf32, v28, select_f32(v19[u], v27[u], v26[u]));
            EACH(2, v18[u] = select_f32(v12[u], v28[u], v18[u]));
        }
        LET(2, vf32, v29, v18[u] * splat_f32(0.69314575f));
        LET(2, vu32, v30, v14[u] & splat_u32(0x7fffff));
        LET(2, vu32, v31, v30[u] + (vu32)splat_f32(0.70710677f));
        LET(2, vf32, v32, (vf32)v31[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v33, CONVERT((vf32)v8[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v34, (vf32)v8[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v35, select_f32(v33[u], v34[u], (vf32)v8[u]));
            LET(2, vu32, v36, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(2, vu32, v37, (vu32)v35[u] + v36[u]);
            LET(2, vu32, v38, v37[u] & splat_u32(0x7fffff));
            LET(2, vu32, v39, v38[u] + (vu32)splat_f32(0.70710677f));
            EACH(2, v32[u] = select_f32(v12[u], (vf32)v39[u], v32[u]));
        }
        LET(2, vf32, v40, v32[u] - splat_f32(1.0f));
        LET(2, vf32, v41, v32[u] + splat_f32(1.0f));
        LET(2, vf32, v42, splat_f32(1.0f) / v41[u]);
        LET(2, vf32, v43, v40[u] * v42[u]);
        LET(2, vf32, v44, v43[u] + v43[u]);
        LET(2, vf32, v45, v29[u] + v44[u]);
        LET(2, vf32, v46, v43[u] * v43[u]);
        LET(2, vf32, v47, v46[u] * v43[u]);
        LET(2, vf32, v48, v47[u] * splat_f32(0.6666667f));
        LET(2, vf32, v49, v45[u] + v48[u]);
        LET(2, vf32, v50, fma_f32(splat_f32(0.23419517f), v46[u], splat_f32(0.28547093f)));
        LET(2, vf32, v51, fma_f32(v50[u], v46[u], splat_f32(0.40000153f)));
        LET(2, vf32, v52, fma_f32(v51[u], v46[u], splat_f32(-1.9868216e-08f)));
        LET(2, vf32, v53, -v43[u]);
        LET(2, vf32, v54, fma_f32(v43[u], splat_f32(-2.0f), v40[u]));
        LET(2, vf32, v55, fma_f32(v53[u], v40[u], v54[u]));
        LET(2, vf32, v56, v55[u] * v42[u]);
        LET(2, vf32, v57, fma_f32(v46[u], v46[u], v46[u]));
        LET(2, vf32, v58, fma_f32(v56[u], v57[u], v56[u]));
        LET(2, vf32, v59, -v46[u]);
        LET(2, vf32, v60, fma_f32(v43[u], v43[u], v59[u]));
        LET(2, vf32, v61, -v47[u]);
        LET(2, vf32, v62, fma_f32(v46[u], v43[u], v61[u]));
        LET(2, vf32, v63, fma_f32(v60[u], v43[u], v62[u]));
        LET(2, vf32, v64, -v48[u]);
        LET(2, vf32, v65, fma_f32(v47[u], splat_f32(0.6666667f), v64[u]));
        LET(2, vf32, v66, fma_f32(v63[u], splat_f32(0.6666667f), v65[u]));
        LET(2, vf32, v67, fma_f32(v58[u], splat_f32(2.0f), v66[u]));
        LET(2, vf32, v68, fma_f32(v18[u], splat_f32(1.4286068e-06f), v67[u]));
        LET(2, vf32, v69, v45[u] - v29[u]);
        LET(2, vf32, v70, v44[u] - v69[u]);
        LET(2, vf32, v71, v49[u] - v45[u]);
        LET(2, vf32, v72, v48[u] - v71[u]);
        LET(2, vf32, v73, v70[u] + v72[u]);
        LET(2, vf32, v74, v68[u] + v73[u]);
        LET(2, vf32, v75, fma_f32(v47[u], v52[u], v74[u]));
        LET(2, vf32, v76, v49[u] + v75[u]);
        LET(2, vf32, v77, v76[u]);
        if (__builtin_expect(any(v12[0] | v12[1]), 0)) {
            LET(2, vbool, v78, CONVERT(splat_f32(0.0f) < (vf32)v8[u], vbool));
            LET(2, vbool, v79, CONVERT((vf32)v8[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vf32, v80, select_f32(v79[u], v76[u], (vf32)v8[u]));
            LET(2, vbool, v81, CONVERT((vf32)v8[u] == splat_f32(0.0f), vbool));
            LET(2, vf32, v82, select_f32(v81[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(2, vf32, v83, select_f32(v78[u], v80[u], v82[u]));
            EACH(2, v77[u] = select_f32(v12[u], v83[u], v77[u]));
        }
        LET(2, vf32, v84, v77[u] * v1[u]);
        LET(2, vu32, v85, (vu32)v84[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v86, CONVERT((vf32)v85[u] < splat_f32(86.643394f), vbool));
        LET(2, vbool, v87, ~v86[u]);
        LET(2, vf32, v88, fma_f32(v84[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v89, v88[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v90, fma_f32(v89[u], splat_f32(-0.69314575f), v84[u]));
        LET(2, vf32, v91, fma_f32(v89[u], splat_f32(-1.4286068e-06f), v90[u]));
        LET(2, vf32, v92, v76[u] - v49[u]);
        LET(2, vf32, v93, v75[u] - v92[u]);
        LET(2, vf32, v94, -v84[u]);
        LET(2, vf32, v95, fma_f32(v77[u], v1[u], v94[u]));
        LET(2, vf32, v96, fma_f32(v93[u], v1[u], v95[u]));
        LET(2, vf32, v97, v91[u] + v96[u]);
        LET(2, vf32, v98, fma_f32(splat_f32(0.0013870646f), v97[u], splat_f32(0.008366259f)));
        LET(2, vf32, v99, fma_f32(v98[u], v97[u], splat_f32(0.041667435f)));
        LET(2, vf32, v100, fma_f32(v99[u], v97[u], splat_f32(0.16666546f)));
        LET(2, vf32, v101, fma_f32(v100[u], v97[u], splat_f32(0.49999997f)));
        LET(2, vf32, v102, fma_f32(v101[u], v97[u], splat_f32(1.0f)));
        LET(2, vf32, v103, fma_f32(v102[u], v97[u], splat_f32(1.0f)));
        LET(2, vu32, v104, (vu32)v88[u] << 23);
        LET(2, vu32, v105, (vu32)v103[u] + v104[u]);
        LET(2, vf32, v106, (vf32)v105[u]);
        if (__builtin_expect(any(v87[0] | v87[1]), 0)) {
            LET(2, vf32, v107, larger_f32(splat_f32(-129.9651f), v84[u]));
            LET(2, vf32, v108, smaller_f32(splat_f32(129.9651f), v107[u]));
            LET(2, vf32, v109, fma_f32(v108[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(2, vf32, v110, v109[u] - splat_f32(1.2582912e+07f));
            LET(2, vf32, v111, fma_f32(v110[u], splat_f32(-0.69314575f), v108[u]));
            LET(2, vf32, v112, fma_f32(v110[u], splat_f32(-1.4286068e-06f), v111[u]));
            LET(2, vu32, v113, (vu32)v84[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v114, CONVERT((vf32)v113[u] < splat_f32(129.9651f), vbool));
            LET(2, vf32, v115, select_f32(v114[u], v96[u], splat_f32(0.0f)));
            LET(2, vf32, v116, v112[u] + v115[u]);
            LET(2, vf32, v117, fma_f32(splat_f32(0.0013870646f), v116[u], splat_f32(0.008366259f)));
            LET(2, vf32, v118, fma_f32(v117[u], v116[u], splat_f32(0.041667435f)));
            LET(2, vf32, v119, fma_f32(v118[u], v116[u], splat_f32(0.16666546f)));
            LET(2, vf32, v120, fma_f32(v119[u], v116[u], splat_f32(0.49999997f)));
            LET(2, vf32, v121, fma_f32(v120[u], v116[u], splat_f32(1.0f)));
            LET(2, vf32, v122, fma_f32(v121[u], v116[u], splat_f32(1.0f)));
            LET(2, vf32, v123, larger_f32(v110[u], splat_f32(-252.0f)));
            LET(2, vf32, v124, smaller_f32(v123[u], splat_f32(252.0f)));
            LET(2, vf32, v125, fma_f32(v124[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
            LET(2, vf32, v126, v125[u] - splat_f32(1.2582912e+07f));
            LET(2, vf32, v127, v126[u] + splat_f32(1.2583039e+07f));
            LET(2, vu32, v128, (vu32)v127[u] << 23);
            LET(2, vf32, v129, v122[u] * (vf32)v128[u]);
            LET(2, vf32, v130, v124[u] - v126[u]);
            LET(2, vf32, v131, v130[u] + splat_f32(1.2583039e+07f));
            LET(2, vu32, v132, (vu32)v131[u] << 23);
            LET(2, vf32, v133, v129[u] * (vf32)v132[u]);
            EACH(2, v106[u] = select_f32(v87[u], v133[u], v106[u]));
        }
        LET(2, vbool, v134, CONVERT(v106[u] != v106[u], vbool));
        LET(2, vbool, v135, v7[u] | v134[u]);
        LET(2, vf32, v136, v106[u]);
        if (__builtin_expect(any(v135[0] | v135[1]), 0)) {
            LET(2, vbool, v137, CONVERT(v1[u] == splat_f32(0.0f), vbool));
            LET(2, vbool, v138, CONVERT(v3[u] == splat_f32(1.0f), vbool));
            LET(2, vbool, v139, v137[u] | v138[u]);
            LET(2, vbool, v140, CONVERT(v3[u] == splat_f32(-1.0f), vbool));
            LET(2, vu32, v141, (vu32)v1[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v142, CONVERT((vf32)v141[u] == splat_f32(__builtin_inf()), vbool));
            LET(2, vbool, v143, v140[u] & v142[u]);
            LET(2, vbool, v144, v139[u] | v143[u]);
            LET(2, vbool, v145, CONVERT(v3[u] < splat_f32(0.0f), vbool));
            LET(2, vu32, v146, (vu32)v3[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v147, CONVERT((vf32)v146[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vbool, v148, v145[u] & v147[u]);
            LET(2, vu32, v149, (vu32)v1[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v150, CONVERT((vf32)v149[u] < splat_f32(8.388608e+06f), vbool));
            LET(2, vf32, v151, (vf32)v149[u] + splat_f32(8.388608e+06f));
            LET(2, vf32, v152, v151[u] - splat_f32(8.388608e+06f));
            LET(2, vf32, v153, select_f32(v150[u], v152[u], (vf32)v149[u]));
            LET(2, vu32, v154, (vu32)v1[u] & splat_u32(0x7fffffff));
            LET(2, vu32, v155, (vu32)v1[u] ^ (vu32)(vf32)v154[u]);
            LET(2, vu32, v156, (vu32)v153[u] | v155[u]);
            LET(2, vbool, v157, CONVERT((vf32)v156[u] == v1[u], vbool));
            LET(2, vbool, v158, ~v157[u]);
            LET(2, vbool, v159, v148[u] & v158[u]);
            LET(2, vf32, v160, v1[u] * splat_f32(0.5f));
            LET(2, vu32, v161, (vu32)v160[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v162, CONVERT((vf32)v161[u] < splat_f32(8.388608e+06f), vbool));
            LET(2, vf32, v163, (vf32)v161[u] + splat_f32(8.388608e+06f));
            LET(2, vf32, v164, v163[u] - splat_f32(8.388608e+06f));
            LET(2, vf32, v165, select_f32(v162[u], v164[u], (vf32)v161[u]));
            LET(2, vu32, v166, (vu32)v160[u] & splat_u32(0x7fffffff));
            LET(2, vu32, v167, (vu32)v160[u] ^ (vu32)(vf32)v166[u]);
            LET(2, vu32, v168, (vu32)v165[u] | v167[u]);
            LET(2, vf32, v169, v1[u] * splat_f32(0.5f));
            LET(2, vbool, v170, CONVERT((vf32)v168[u] != v169[u], vbool));
            LET(2, vbool, v171, v157[u] & v170[u]);
            LET(2, vbool, v172, CONVERT((vi32)v3[u] < splat_i32(0), vbool));
            LET(2, vbool, v173, v171[u] & v172[u]);
            LET(2, vf32, v174, -v106[u]);
            LET(2, vf32, v175, select_f32(v173[u], v174[u], v106[u]));
            LET(2, vf32, v176, select_f32(v159[u], splat_f32(__builtin_nan("")), v175[u]));
            LET(2, vf32, v177, select_f32(v144[u], splat_f32(1.0f), v176[u]));
            EACH(2, v136[u] = select_f32(v135[u], v177[u], v136[u]));
        }
        EACH(2, v5[u] = select_f32(v2[u], v136[u], v5[u]));
    }
    LET(2, vf32, v178, array0[u] * v5[u]);
    EACH(2, out0[u] = v178[u]);
}

static void form2_stage1(const tile *given) {
    const tile t = *given;
    LET(2, vector, scalar3, splat_f32(t.scalars[2]));
    LET(2, vector, scalar2, splat_f32(t.scalars[1]));
    LET(2, vector, scalar1, splat_f32(t.scalars[0]));
    for (int64_t next = 0; next < t.size; next += 2 * LANES) {
        const int64_t i = MIN(next, t.size - 2 * LANES);
        const f32 *terms0 = (f32 *)(t.buffers + 0 * t.room) + i;
        LET(2, vector, sum0, load_f32(terms0 + u * LANES));
        {
            LET(2, vbool, channel, (vbool)load_f32(t.channels + i + u * LANES));
            if (__builtin_expect(t.radius > LONGEST_RUN, 0)) EACH(2, sum0[u] += far_pairs(given, terms0 + u * LANES, channel[u], 1, t.radius));
            else for (int64_t distance = 1; distance <= t.radius; distance++) EACH(2, sum0[u] += pair(&t, terms0 + u * LANES, channel[u], distance));
        }
        LET(2, vector, array0, load_f16(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[2];
        form2_stage1_body(array0, scalar3, scalar2, sum0, scalar1, out0);
        EACH(2, store_f16(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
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
    for (int k = 0; k < SCALARS; k++) t.scalars[k] = *(f32 *)work->data[INPUTS + 1 + k];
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
    const f32 last = *(f32 *)data[INPUTS + SCALARS];
    job work = {data, g, last == 0.5 ? form0 : last == 0.75 ? form1 : form2, PIECES(g->inner, g->columns)};
    host->parallel(host, run_tile, &work, PIECES(g->outer, g->lines) * work.chunks);
    return false;
}

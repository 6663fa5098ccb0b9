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

#include "../loops/far_pairs.2bba6480.h"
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
        LET(2, vbool, v12, CONVERT(splat_f32(1.1754944e-38f) <= (vf32)v11[u], vbool));
        LET(2, vbool, v13, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
        LET(2, vbool, v14, v12[u] & v13[u]);
        LET(2, vbool, v15, ~v14[u]);
        LET(2, vu32, v16, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
        LET(2, vu32, v17, (vu32)(vf32)v11[u] + v16[u]);
        LET(2, vu32, v18, v17[u] >> 23);
        LET(2, vu32, v19, v18[u] | (vu32)splat_f32(8.388608e+06f));
        LET(2, vf32, v20, (vf32)v19[u] - splat_f32(8.388735e+06f));
        LET(2, vf32, v21, v20[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v22, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v23, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v24, select_f32(v22[u], v23[u], (vf32)v11[u]));
            LET(2, vu32, v25, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(2, vu32, v26, (vu32)v24[u] + v25[u]);
            LET(2, vu32, v27, v26[u] >> 23);
            LET(2, vu32, v28, v27[u] | (vu32)splat_f32(8.388608e+06f));
            LET(2, vf32, v29, (vf32)v28[u] - splat_f32(8.388735e+06f));
            LET(2, vf32, v30, v29[u] - splat_f32(24.0f));
            LET(2, vf32, v31, select_f32(v22[u], v30[u], v29[u]));
            EACH(2, v21[u] = select_f32(v15[u], v31[u], v21[u]));
        }
        LET(2, vf32, v32, v21[u] * splat_f32(0.69314575f));
        LET(2, vu32, v33, v17[u] & splat_u32(0x7fffff));
        LET(2, vu32, v34, v33[u] + (vu32)splat_f32(0.70710677f));
        LET(2, vf32, v35, (vf32)v34[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v36, CONVERT((vf32)v11[u] < splat_f32(1.1754944e-38f), vbool));
            LET(2, vf32, v37, (vf32)v11[u] * splat_f32(1.6777216e+07f));
            LET(2, vf32, v38, select_f32(v36[u], v37[u], (vf32)v11[u]));
            LET(2, vu32, v39, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
            LET(2, vu32, v40, (vu32)v38[u] + v39[u]);
            LET(2, vu32, v41, v40[u] & splat_u32(0x7fffff));
            LET(2, vu32, v42, v41[u] + (vu32)splat_f32(0.70710677f));
            EACH(2, v35[u] = select_f32(v15[u], (vf32)v42[u], v35[u]));
        }
        LET(2, vf32, v43, v35[u] - splat_f32(1.0f));
        LET(2, vf32, v44, v35[u] + splat_f32(1.0f));
        LET(2, vf32, v45, splat_f32(1.0f) / v44[u]);
        LET(2, vf32, v46, v43[u] * v45[u]);
        LET(2, vf32, v47, v46[u] + v46[u]);
        LET(2, vf32, v48, v32[u] + v47[u]);
        LET(2, vf32, v49, v46[u] * v46[u]);
        LET(2, vf32, v50, v49[u] * v46[u]);
        LET(2, vf32, v51, v50[u] * splat_f32(0.6666667f));
        LET(2, vf32, v52, v48[u] + v51[u]);
        LET(2, vf32, v53, fma_f32(splat_f32(0.23419517f), v49[u], splat_f32(0.28547093f)));
        LET(2, vf32, v54, fma_f32(v53[u], v49[u], splat_f32(0.40000153f)));
        LET(2, vf32, v55, fma_f32(v54[u], v49[u], splat_f32(-1.9868216e-08f)));
        LET(2, vf32, v56, -v46[u]);
        LET(2, vf32, v57, fma_f32(v46[u], splat_f32(-2.0f), v43[u]));
        LET(2, vf32, v58, fma_f32(v56[u], v43[u], v57[u]));
        LET(2, vf32, v59, v58[u] * v45[u]);
        LET(2, vf32, v60, fma_f32(v49[u], v49[u], v49[u]));
        LET(2, vf32, v61, fma_f32(v59[u], v60[u], v59[u]));
        LET(2, vf32, v62, -v49[u]);
        LET(2, vf32, v63, fma_f32(v46[u], v46[u], v62[u]));
        LET(2, vf32, v64, -v50[u]);
        LET(2, vf32, v65, fma_f32(v49[u], v46[u], v64[u]));
        LET(2, vf32, v66, fma_f32(v63[u], v46[u], v65[u]));
        LET(2, vf32, v67, -v51[u]);
        LET(2, vf32, v68, fma_f32(v50[u], splat_f32(0.6666667f), v67[u]));
        LET(2, vf32, v69, fma_f32(v66[u], splat_f32(0.6666667f), v68[u]));
        LET(2, vf32, v70, fma_f32(v61[u], splat_f32(2.0f), v69[u]));
        LET(2, vf32, v71, fma_f32(v21[u], splat_f32(1.4286068e-06f), v70[u]));
        LET(2, vf32, v72, v48[u] - v32[u]);
        LET(2, vf32, v73, v47[u] - v72[u]);
        LET(2, vf32, v74, v52[u] - v48[u]);
        LET(2, vf32, v75, v51[u] - v74[u]);
        LET(2, vf32, v76, v73[u] + v75[u]);
        LET(2, vf32, v77, v71[u] + v76[u]);
        LET(2, vf32, v78, fma_f32(v50[u], v55[u], v77[u]));
        LET(2, vf32, v79, v52[u] + v78[u]);
        LET(2, vf32, v80, v79[u]);
        if (__builtin_expect(any(v15[0] | v15[1]), 0)) {
            LET(2, vbool, v81, CONVERT(splat_f32(0.0f) < (vf32)v11[u], vbool));
            LET(2, vbool, v82, CONVERT((vf32)v11[u] < splat_f32(__builtin_inf()), vbool));
            LET(2, vf32, v83, select_f32(v82[u], v79[u], (vf32)v11[u]));
            LET(2, vbool, v84, CONVERT((vf32)v11[u] == splat_f32(0.0f), vbool));
            LET(2, vf32, v85, select_f32(v84[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
            LET(2, vf32, v86, select_f32(v81[u], v83[u], v85[u]));
            EACH(2, v80[u] = select_f32(v15[u], v86[u], v80[u]));
        }
        LET(2, vf32, v87, v80[u] * v1[u]);
        LET(2, vu32, v88, (vu32)v87[u] & splat_u32(0x7fffffff));
        LET(2, vbool, v89, CONVERT((vf32)v88[u] < splat_f32(86.643394f), vbool));
        LET(2, vbool, v90, ~v89[u]);
        LET(2, vf32, v91, fma_f32(v87[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
        LET(2, vf32, v92, v91[u] - splat_f32(1.2582912e+07f));
        LET(2, vf32, v93, fma_f32(v92[u], splat_f32(-0.69314575f), v87[u]));
        LET(2, vf32, v94, fma_f32(v92[u], splat_f32(-1.4286068e-06f), v93[u]));
        LET(2, vf32, v95, v79[u] - v52[u]);
        LET(2, vf32, v96, v78[u] - v95[u]);
        LET(2, vf32, v97, -v87[u]);
        LET(2, vf32, v98, fma_f32(v80[u], v1[u], v97[u]));
        LET(2, vf32, v99, fma_f32(v96[u], v1[u], v98[u]));
        LET(2, vf32, v100, v94[u] + v99[u]);
        LET(2, vf32, v101, fma_f32(splat_f32(0.0013870646f), v100[u], splat_f32(0.008366259f)));
        LET(2, vf32, v102, fma_f32(v101[u], v100[u], splat_f32(0.041667435f)));
        LET(2, vf32, v103, fma_f32(v102[u], v100[u], splat_f32(0.16666546f)));
        LET(2, vf32, v104, fma_f32(v103[u], v100[u], splat_f32(0.49999997f)));
        LET(2, vf32, v105, fma_f32(v104[u], v100[u], splat_f32(1.0f)));
        LET(2, vf32, v106, fma_f32(v105[u], v100[u], splat_f32(1.0f)));
        LET(2, vu32, v107, (vu32)v91[u] << 23);
        LET(2, vu32, v108, (vu32)v106[u] + v107[u]);
        LET(2, vf32, v109, (vf32)v108[u]);
        if (__builtin_expect(any(v90[0] | v90[1]), 0)) {
            EACH(2, v109[u] = select_f32(v90[u], rare_258e2a69a350(v87[u], v99[u]), v109[u]));
        }
        LET(2, vbool, v110, CONVERT(v109[u] != v109[u], vbool));
        LET(2, vbool, v111, v10[u] | v110[u]);
        LET(2, vf32, v112, v109[u]);
        if (__builtin_expect(any(v111[0] | v111[1]), 0)) {
            EACH(2, v112[u] = select_f32(v111[u], rare_ffe0de6ba48c(v1[u], v3[u], v109[u]), v112[u]));
        }
        LET(2, vf32, v113, v112[u]);
        if (__builtin_expect(any(v8[0] | v8[1]), 0)) {
            LET(2, vbool, v114, CONVERT(v1[u] == splat_f32(3.0f), vbool));
            LET(2, vf32, v115, v4[u] * v3[u]);
            LET(2, vbool, v116, CONVERT(v3[u] == splat_f32(-__builtin_inf()), vbool));
            LET(2, vf32, v117, sqrt_f32(v3[u]));
            LET(2, vf32, v118, v117[u] + splat_f32(0.0f));
            LET(2, vf32, v119, select_f32(v116[u], splat_f32(__builtin_inf()), v118[u]));
            LET(2, vf32, v120, select_f32(v114[u], v115[u], v119[u]));
            EACH(2, v113[u] = select_f32(v8[u], v120[u], v113[u]));
        }
        EACH(2, v5[u] = select_f32(v2[u], v113[u], v5[u]));
    }
    LET(2, vf32, v121, array0[u] * v5[u]);
    EACH(2, out0[u] = v121[u]);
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

#include "../loops/kernel.b15539d2.h"

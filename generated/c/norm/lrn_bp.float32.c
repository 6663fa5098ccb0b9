/* damped_gradient(float32), sliding along an axis */
#define WIDEST 4
#include "simd.h"

typedef vf32 vector;
enum { INPUTS = 2, SCALARS = 3, SIZE = 4, GROUP = 4 * LANES };
enum { SUMS = 2, BUFFERS = 3, LONGEST_RUN = 8 };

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

#include "../loops/sums_by_doubling.06ce0af3.h"
INLINE void form0_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form0_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form0_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form0_stage1_body(const vf32 array1[4], const vf32 scalar3[4], const vf32 sum0[4], const vf32 scalar2[4], const vf32 array0[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, fma_f32(scalar3[u], sum0[u], scalar2[u]));
    LET(4, vf32, v2, sqrt_f32(v1[u]));
    LET(4, vf32, v3, splat_f32(1.0f) / v2[u]);
    LET(4, vf32, v4, array1[u] * v3[u]);
    LET(4, vf32, v5, array0[u] / v1[u]);
    LET(4, vf32, v6, v4[u] * v5[u]);
    EACH(4, out0[u] = v6[u]);
    EACH(4, out1[u] = v4[u]);
}

static void form0_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar3, splat_f32(t.scalars[1]));
    LET(4, vector, scalar2, splat_f32(t.scalars[0]));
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
        LET(4, vector, array1, load_f32(t.arrays[1] + (i + u * LANES) * SIZE));
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4], out1[4];
        form0_stage1_body(array1, scalar3, sum0, scalar2, array0, out0, out1);
        EACH(4, store_f32(t.buffers + 1 * t.room + (i + u * LANES) * WIDEST, out0[u]));
        EACH(4, store_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST, out1[u]));
    }
}

INLINE void form0_stage2_body(const vf32 scalar3[4], const vf32 array0[4], const vf32 sum1[4], const vf32 buffer2[4], vf32 out0[4]) {
    LET(4, vf32, v1, splat_f32(-2.0f) * scalar3[u]);
    LET(4, vf32, v2, v1[u] * splat_f32(0.5f));
    LET(4, vf32, v3, v2[u] * array0[u]);
    LET(4, vf32, v4, fma_f32(v3[u], sum1[u], buffer2[u]));
    EACH(4, out0[u] = v4[u]);
}

static void form0_stage2(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar3, splat_f32(t.scalars[1]));
    const int64_t radius1 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms1 = (f32 *)(t.buffers + 1 * t.room);
    if (t.radius > LONGEST_RUN) terms1 = sums_by_doubling(given, terms1);
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, sum1, load_f32(terms1 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius1; distance++)
            EACH(4, sum1[u] += before(&t, terms1 + i + u * LANES, channel[u], distance) + after(&t, terms1 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        LET(4, vector, buffer2, load_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST));
        vector out0[4];
        form0_stage2_body(scalar3, array0, sum1, buffer2, out0);
        EACH(4, store_f32(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form0(const tile *t) { form0_stage0(t); form0_stage1(t); form0_stage2(t); }

INLINE void form1_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form1_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form1_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

INLINE void form1_stage1_body(const vf32 array1[4], const vf32 scalar3[4], const vf32 sum0[4], const vf32 scalar2[4], const vf32 array0[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, fma_f32(scalar3[u], sum0[u], scalar2[u]));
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
    LET(4, vf32, v24, array1[u] * v18[u]);
    LET(4, vf32, v25, array0[u] / v1[u]);
    LET(4, vf32, v26, v24[u] * v25[u]);
    EACH(4, out0[u] = v26[u]);
    EACH(4, out1[u] = v24[u]);
}

static void form1_stage1(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar3, splat_f32(t.scalars[1]));
    LET(4, vector, scalar2, splat_f32(t.scalars[0]));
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
        LET(4, vector, array1, load_f32(t.arrays[1] + (i + u * LANES) * SIZE));
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4], out1[4];
        form1_stage1_body(array1, scalar3, sum0, scalar2, array0, out0, out1);
        EACH(4, store_f32(t.buffers + 1 * t.room + (i + u * LANES) * WIDEST, out0[u]));
        EACH(4, store_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST, out1[u]));
    }
}

INLINE void form1_stage2_body(const vf32 scalar3[4], const vf32 array0[4], const vf32 sum1[4], const vf32 buffer2[4], vf32 out0[4]) {
    LET(4, vf32, v1, splat_f32(-2.0f) * scalar3[u]);
    LET(4, vf32, v2, v1[u] * splat_f32(0.75f));
    LET(4, vf32, v3, v2[u] * array0[u]);
    LET(4, vf32, v4, fma_f32(v3[u], sum1[u], buffer2[u]));
    EACH(4, out0[u] = v4[u]);
}

static void form1_stage2(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar3, splat_f32(t.scalars[1]));
    const int64_t radius1 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms1 = (f32 *)(t.buffers + 1 * t.room);
    if (t.radius > LONGEST_RUN) terms1 = sums_by_doubling(given, terms1);
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, sum1, load_f32(terms1 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius1; distance++)
            EACH(4, sum1[u] += before(&t, terms1 + i + u * LANES, channel[u], distance) + after(&t, terms1 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        LET(4, vector, buffer2, load_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST));
        vector out0[4];
        form1_stage2_body(scalar3, array0, sum1, buffer2, out0);
        EACH(4, store_f32(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form1(const tile *t) { form1_stage0(t); form1_stage1(t); form1_stage2(t); }

INLINE void form2_stage0_body(const vf32 array0[4], vf32 out0[4]) {
    LET(4, vf32, v1, array0[u] * array0[u]);
    EACH(4, out0[u] = v1[u]);
}

static void form2_stage0(const tile *given) {
    const tile t = *given;
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[4];
        form2_stage0_body(array0, out0);
        EACH(4, store_f32(t.buffers + 0 * t.room + (i + u * LANES) * WIDEST, out0[u]));
    }
}

#include "../loops/rare_f242103f1348.9d8fda8f.h"
INLINE void form2_stage1_body(const vf32 array1[2], const vf32 scalar4[2], const vf32 scalar3[2], const vf32 sum0[2], const vf32 scalar2[2], const vf32 array0[2], vf32 out0[2], vf32 out1[2]) {
    LET(2, vf32, v1, -scalar4[u]);
    LET(2, vbool, v2, CONVERT(v1[u] != splat_f32(2.0f), vbool));
    LET(2, vf32, v3, fma_f32(scalar3[u], sum0[u], scalar2[u]));
    LET(2, vf32, v4, v3[u] * v3[u]);
    LET(2, vf32, v5, splat_f32(0.0f));
    if (any(v2[0] | v2[1])) {
        LET(2, vbool, v6, CONVERT(v1[u] != splat_f32(3.0f), vbool));
        LET(2, vf32, v7, v4[u] * v3[u]);
        LET(2, vf32, v8, splat_f32(0.0f));
        if (any(v6[0] | v6[1])) {
            LET(2, vu32, v9, (vu32)v3[u] & splat_u32(0x7fffffff));
            LET(2, vu32, v10, (vu32)(vf32)v9[u] + splat_u32(0x800000));
            LET(2, vbool, v11, CONVERT((vi32)v10[u] < splat_i32(0x1000000), vbool));
            LET(2, vu32, v12, (vu32)(vf32)v9[u] - (vu32)splat_f32(0.70710677f));
            LET(2, vi32, v13, (vi32)v12[u] >> 23);
            LET(2, vf32, v14, CONVERT(v13[u], vf32));
            LET(2, vf32, v15, v14[u] * splat_f32(0.69314575f));
            LET(2, vu32, v16, (vu32)v13[u] << 23);
            LET(2, vu32, v17, (vu32)(vf32)v9[u] - v16[u]);
            LET(2, vf32, v18, (vf32)v17[u] - splat_f32(1.0f));
            LET(2, vf32, v19, (vf32)v17[u] + splat_f32(1.0f));
            LET(2, vf32, v20, splat_f32(1.0f) / v19[u]);
            LET(2, vf32, v21, v18[u] * v20[u]);
            LET(2, vf32, v22, v21[u] + v21[u]);
            LET(2, vf32, v23, v15[u] + v22[u]);
            LET(2, vf32, v24, v21[u] * v21[u]);
            LET(2, vf32, v25, v24[u] * v21[u]);
            LET(2, vf32, v26, v25[u] * splat_f32(0.6666667f));
            LET(2, vf32, v27, v23[u] + v26[u]);
            LET(2, vf32, v28, fma_f32(splat_f32(0.23419517f), v24[u], splat_f32(0.28547093f)));
            LET(2, vf32, v29, fma_f32(v28[u], v24[u], splat_f32(0.40000153f)));
            LET(2, vf32, v30, fma_f32(v29[u], v24[u], splat_f32(-1.9868216e-08f)));
            LET(2, vf32, v31, -v21[u]);
            LET(2, vf32, v32, fma_f32(v21[u], splat_f32(-2.0f), v18[u]));
            LET(2, vf32, v33, fma_f32(v31[u], v18[u], v32[u]));
            LET(2, vf32, v34, v33[u] * v20[u]);
            LET(2, vf32, v35, fma_f32(v24[u], v24[u], v24[u]));
            LET(2, vf32, v36, fma_f32(v34[u], v35[u], v34[u]));
            LET(2, vf32, v37, -v24[u]);
            LET(2, vf32, v38, fma_f32(v21[u], v21[u], v37[u]));
            LET(2, vf32, v39, -v25[u]);
            LET(2, vf32, v40, fma_f32(v24[u], v21[u], v39[u]));
            LET(2, vf32, v41, fma_f32(v38[u], v21[u], v40[u]));
            LET(2, vf32, v42, -v26[u]);
            LET(2, vf32, v43, fma_f32(v25[u], splat_f32(0.6666667f), v42[u]));
            LET(2, vf32, v44, fma_f32(v41[u], splat_f32(0.6666667f), v43[u]));
            LET(2, vf32, v45, fma_f32(v36[u], splat_f32(2.0f), v44[u]));
            LET(2, vf32, v46, fma_f32(v14[u], splat_f32(1.4286068e-06f), v45[u]));
            LET(2, vf32, v47, v23[u] - v15[u]);
            LET(2, vf32, v48, v22[u] - v47[u]);
            LET(2, vf32, v49, v27[u] - v23[u]);
            LET(2, vf32, v50, v26[u] - v49[u]);
            LET(2, vf32, v51, v48[u] + v50[u]);
            LET(2, vf32, v52, v46[u] + v51[u]);
            LET(2, vf32, v53, fma_f32(v25[u], v30[u], v52[u]));
            LET(2, vf32, v54, v27[u] + v53[u]);
            LET(2, vf32, v55, v54[u] * v1[u]);
            LET(2, vu32, v56, (vu32)v55[u] & splat_u32(0x7fffffff));
            LET(2, vbool, v57, CONVERT((vf32)v56[u] < splat_f32(86.643394f), vbool));
            LET(2, vbool, v58, ~v57[u]);
            LET(2, vbool, v59, v11[u] | v58[u]);
            LET(2, vbool, v60, CONVERT(v3[u] < splat_f32(0.0f), vbool));
            LET(2, vbool, v61, v59[u] | v60[u]);
            LET(2, vbool, v62, CONVERT(v1[u] == splat_f32(2.0f), vbool));
            LET(2, vbool, v63, CONVERT(v1[u] == splat_f32(3.0f), vbool));
            LET(2, vbool, v64, v62[u] | v63[u]);
            LET(2, vbool, v65, CONVERT(v1[u] == splat_f32(0.5f), vbool));
            LET(2, vbool, v66, v64[u] | v65[u]);
            LET(2, vbool, v67, v61[u] | v66[u]);
            LET(2, vf32, v68, fma_f32(v55[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
            LET(2, vf32, v69, v68[u] - splat_f32(1.2582912e+07f));
            LET(2, vf32, v70, fma_f32(v69[u], splat_f32(-0.69314575f), v55[u]));
            LET(2, vf32, v71, fma_f32(v69[u], splat_f32(-1.4286068e-06f), v70[u]));
            LET(2, vf32, v72, v54[u] - v27[u]);
            LET(2, vf32, v73, v53[u] - v72[u]);
            LET(2, vf32, v74, -v55[u]);
            LET(2, vf32, v75, fma_f32(v54[u], v1[u], v74[u]));
            LET(2, vf32, v76, fma_f32(v73[u], v1[u], v75[u]));
            LET(2, vf32, v77, v71[u] + v76[u]);
            LET(2, vf32, v78, fma_f32(splat_f32(0.0013870646f), v77[u], splat_f32(0.008366259f)));
            LET(2, vf32, v79, fma_f32(v78[u], v77[u], splat_f32(0.041667435f)));
            LET(2, vf32, v80, fma_f32(v79[u], v77[u], splat_f32(0.16666546f)));
            LET(2, vf32, v81, fma_f32(v80[u], v77[u], splat_f32(0.49999997f)));
            LET(2, vf32, v82, fma_f32(v81[u], v77[u], splat_f32(1.0f)));
            LET(2, vf32, v83, fma_f32(v82[u], v77[u], splat_f32(1.0f)));
            LET(2, vu32, v84, (vu32)v68[u] << 23);
            LET(2, vu32, v85, (vu32)v83[u] + v84[u]);
            LET(2, vf32, v86, (vf32)v85[u]);
            if (__builtin_expect(any(v67[0] | v67[1]), 0)) {
                LET(2, vbool, v87, CONVERT(v1[u] == splat_f32(2.0f), vbool));
                LET(2, vbool, v88, CONVERT(v1[u] == splat_f32(3.0f), vbool));
                LET(2, vf32, v89, v4[u] * v3[u]);
                LET(2, vbool, v90, CONVERT(v3[u] == splat_f32(-__builtin_inf()), vbool));
                LET(2, vf32, v91, sqrt_f32(v3[u]));
                LET(2, vf32, v92, v91[u] + splat_f32(0.0f));
                LET(2, vf32, v93, select_f32(v90[u], splat_f32(__builtin_inf()), v92[u]));
                LET(2, vf32, v94, select_f32(v88[u], v89[u], v93[u]));
                LET(2, vf32, v95, select_f32(v87[u], v4[u], v94[u]));
                LET(2, vf32, v96, v95[u]);
                if (__builtin_expect(any(v61[0] | v61[1]), 0)) {
                    LET(2, vbool, v97, CONVERT(v1[u] == splat_f32(0.0f), vbool));
                    LET(2, vbool, v98, CONVERT(v3[u] == splat_f32(1.0f), vbool));
                    LET(2, vbool, v99, v97[u] | v98[u]);
                    LET(2, vbool, v100, CONVERT(v3[u] == splat_f32(-1.0f), vbool));
                    LET(2, vu32, v101, (vu32)v1[u] & splat_u32(0x7fffffff));
                    LET(2, vbool, v102, CONVERT((vf32)v101[u] == splat_f32(__builtin_inf()), vbool));
                    LET(2, vbool, v103, v100[u] & v102[u]);
                    LET(2, vbool, v104, v99[u] | v103[u]);
                    LET(2, vbool, v105, CONVERT(v3[u] < splat_f32(0.0f), vbool));
                    LET(2, vu32, v106, (vu32)v3[u] & splat_u32(0x7fffffff));
                    LET(2, vbool, v107, CONVERT((vf32)v106[u] < splat_f32(__builtin_inf()), vbool));
                    LET(2, vbool, v108, v105[u] & v107[u]);
                    LET(2, vf32, v109, rint_f32(v1[u]));
                    LET(2, vbool, v110, CONVERT(v109[u] == v1[u], vbool));
                    LET(2, vbool, v111, ~v110[u]);
                    LET(2, vbool, v112, v108[u] & v111[u]);
                    LET(2, vf32, v113, v1[u] * splat_f32(0.5f));
                    LET(2, vf32, v114, rint_f32(v113[u]));
                    LET(2, vf32, v115, v1[u] * splat_f32(0.5f));
                    LET(2, vbool, v116, CONVERT(v114[u] != v115[u], vbool));
                    LET(2, vbool, v117, v110[u] & v116[u]);
                    LET(2, vbool, v118, CONVERT((vi32)v3[u] < splat_i32(0), vbool));
                    LET(2, vbool, v119, v117[u] & v118[u]);
                    LET(2, vf32, v120, (vf32)v85[u]);
                    if (__builtin_expect(any(v59[0] | v59[1]), 0)) {
                        LET(2, vbool, v121, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
                        LET(2, vbool, v122, CONVERT((vf32)v9[u] < splat_f32(1.1754944e-38f), vbool));
                        LET(2, vbool, v123, v121[u] & v122[u]);
                        LET(2, vbool, v124, CONVERT(splat_f32(0.0f) < (vf32)v9[u], vbool));
                        LET(2, vbool, v125, CONVERT((vf32)v9[u] < splat_f32(__builtin_inf()), vbool));
                        LET(2, vf32, v126, select_f32(v125[u], v54[u], (vf32)v9[u]));
                        LET(2, vbool, v127, CONVERT((vf32)v9[u] == splat_f32(0.0f), vbool));
                        LET(2, vf32, v128, select_f32(v127[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
                        LET(2, vf32, v129, select_f32(v124[u], v126[u], v128[u]));
                        LET(2, vf32, v130, v129[u] * v1[u]);
                        LET(2, vf32, v131, larger_f32(splat_f32(-129.9651f), v130[u]));
                        LET(2, vf32, v132, smaller_f32(splat_f32(129.9651f), v131[u]));
                        LET(2, vf32, v133, fma_f32(v132[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
                        LET(2, vf32, v134, v133[u] - splat_f32(1.2582912e+07f));
                        LET(2, vf32, v135, fma_f32(v134[u], splat_f32(-0.69314575f), v132[u]));
                        LET(2, vf32, v136, fma_f32(v134[u], splat_f32(-1.4286068e-06f), v135[u]));
                        LET(2, vu32, v137, (vu32)v130[u] & splat_u32(0x7fffffff));
                        LET(2, vbool, v138, CONVERT((vf32)v137[u] < splat_f32(129.9651f), vbool));
                        LET(2, vf32, v139, select_f32(v138[u], v76[u], splat_f32(0.0f)));
                        LET(2, vf32, v140, v136[u] + v139[u]);
                        LET(2, vf32, v141, fma_f32(splat_f32(0.0013870646f), v140[u], splat_f32(0.008366259f)));
                        LET(2, vf32, v142, fma_f32(v141[u], v140[u], splat_f32(0.041667435f)));
                        LET(2, vf32, v143, fma_f32(v142[u], v140[u], splat_f32(0.16666546f)));
                        LET(2, vf32, v144, fma_f32(v143[u], v140[u], splat_f32(0.49999997f)));
                        LET(2, vf32, v145, fma_f32(v144[u], v140[u], splat_f32(1.0f)));
                        LET(2, vf32, v146, fma_f32(v145[u], v140[u], splat_f32(1.0f)));
                        LET(2, vf32, v147, larger_f32(v134[u], splat_f32(-252.0f)));
                        LET(2, vf32, v148, smaller_f32(v147[u], splat_f32(252.0f)));
                        LET(2, vf32, v149, fma_f32(v148[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
                        LET(2, vf32, v150, v149[u] - splat_f32(1.2582912e+07f));
                        LET(2, vf32, v151, v150[u] + splat_f32(1.2583039e+07f));
                        LET(2, vu32, v152, (vu32)v151[u] << 23);
                        LET(2, vf32, v153, v146[u] * (vf32)v152[u]);
                        LET(2, vf32, v154, v148[u] - v150[u]);
                        LET(2, vf32, v155, v154[u] + splat_f32(1.2583039e+07f));
                        LET(2, vu32, v156, (vu32)v155[u] << 23);
                        LET(2, vf32, v157, v153[u] * (vf32)v156[u]);
                        LET(2, vf32, v158, v157[u]);
                        if (__builtin_expect(any(v123[0] | v123[1]), 0)) {
                            EACH(2, v158[u] = select_f32(v123[u], rare_f242103f1348((vf32)v9[u], v1[u]), v158[u]));
                        }
                        EACH(2, v120[u] = select_f32(v59[u], v158[u], v120[u]));
                    }
                    LET(2, vf32, v159, -v120[u]);
                    LET(2, vf32, v160, select_f32(v119[u], v159[u], v120[u]));
                    LET(2, vf32, v161, select_f32(v112[u], splat_f32(__builtin_nan("")), v160[u]));
                    LET(2, vf32, v162, select_f32(v104[u], splat_f32(1.0f), v161[u]));
                    LET(2, vf32, v163, select_f32(v66[u], v95[u], v162[u]));
                    EACH(2, v96[u] = select_f32(v61[u], v163[u], v96[u]));
                }
                EACH(2, v86[u] = select_f32(v67[u], v96[u], v86[u]));
            }
            EACH(2, v8[u] = v86[u]);
        } else {
            EACH(2, v8[u] = v7[u]);
        }
        EACH(2, v5[u] = v8[u]);
    } else {
        EACH(2, v5[u] = v4[u]);
    }
    LET(2, vf32, v164, array1[u] * v5[u]);
    LET(2, vf32, v165, array0[u] / v3[u]);
    LET(2, vf32, v166, v164[u] * v165[u]);
    EACH(2, out0[u] = v166[u]);
    EACH(2, out1[u] = v164[u]);
}

static void form2_stage1(const tile *given) {
    const tile t = *given;
    LET(2, vector, scalar4, splat_f32(t.scalars[2]));
    LET(2, vector, scalar3, splat_f32(t.scalars[1]));
    LET(2, vector, scalar2, splat_f32(t.scalars[0]));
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
        LET(2, vector, array1, load_f32(t.arrays[1] + (i + u * LANES) * SIZE));
        LET(2, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        vector out0[2], out1[2];
        form2_stage1_body(array1, scalar4, scalar3, sum0, scalar2, array0, out0, out1);
        EACH(2, store_f32(t.buffers + 1 * t.room + (i + u * LANES) * WIDEST, out0[u]));
        EACH(2, store_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST, out1[u]));
    }
}

INLINE void form2_stage2_body(const vf32 scalar3[4], const vf32 scalar4[4], const vf32 array0[4], const vf32 sum1[4], const vf32 buffer2[4], vf32 out0[4]) {
    LET(4, vf32, v1, splat_f32(-2.0f) * scalar3[u]);
    LET(4, vf32, v2, v1[u] * scalar4[u]);
    LET(4, vf32, v3, v2[u] * array0[u]);
    LET(4, vf32, v4, fma_f32(v3[u], sum1[u], buffer2[u]));
    EACH(4, out0[u] = v4[u]);
}

static void form2_stage2(const tile *given) {
    const tile t = *given;
    LET(4, vector, scalar3, splat_f32(t.scalars[1]));
    LET(4, vector, scalar4, splat_f32(t.scalars[2]));
    const int64_t radius1 = t.radius > LONGEST_RUN ? 0 : t.radius;
    const f32 *terms1 = (f32 *)(t.buffers + 1 * t.room);
    if (t.radius > LONGEST_RUN) terms1 = sums_by_doubling(given, terms1);
    for (int64_t next = 0; next < t.size; next += 4 * LANES) {
        const int64_t i = MIN(next, t.size - 4 * LANES);
        LET(4, vector, sum1, load_f32(terms1 + i + u * LANES));
        LET(4, vbool, channel, CHANNEL(i + u * LANES));
        for (int64_t distance = 1; distance <= radius1; distance++)
            EACH(4, sum1[u] += before(&t, terms1 + i + u * LANES, channel[u], distance) + after(&t, terms1 + i + u * LANES, channel[u], distance));
        LET(4, vector, array0, load_f32(t.arrays[0] + (i + u * LANES) * SIZE));
        LET(4, vector, buffer2, load_f32(t.buffers + 2 * t.room + (i + u * LANES) * WIDEST));
        vector out0[4];
        form2_stage2_body(scalar3, scalar4, array0, sum1, buffer2, out0);
        EACH(4, store_f32(t.arrays[INPUTS] + (i + u * LANES) * SIZE, out0[u]));
    }
}

static void form2(const tile *t) { form2_stage0(t); form2_stage1(t); form2_stage2(t); }

INLINE void copy_rows(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t rows, int64_t bytes) {
    if (to_step == from_step) bytes *= rows, rows = 1;
    for (int64_t r = 0; r < rows; r++) __builtin_memcpy(to + r * to_step, from + r * from_step, bytes);
}

#include "../loops/kernel.0a62df9e.h"

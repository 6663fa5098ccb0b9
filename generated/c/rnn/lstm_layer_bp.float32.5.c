/* backward in float32 */
#define WIDEST 4
#include "simd.h"

typedef f32 number;
typedef vf32 vector;

/* A tile is ROWS x COLUMNS sums, held in registers. A panel is the COLUMNS columns that it
 * multiplies by, packed one row after another. Sums are taken in runs of RUN terms. */
enum { ROWS = 6, COLUMNS = 2 * LANES, RUN = 32, DEPTH = 256 };
typedef struct { vector half[2]; } strip;

#define UNROLLED _Pragma("GCC unroll 8")
#define PARTS(whole, part) (((whole) + (part) - 1) / (part))

static __attribute__((noinline, unused)) vf32 gather_f32(const char *from, i64 step, i64 count) {
    char lanes[LANES * 4] = {0};
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(lanes + k * 4, from + k * step, 4);
    return load_f32(lanes);
}

static __attribute__((noinline, unused)) void scatter_f32(char *to, i64 step, i64 count, vf32 x) {
    char lanes[LANES * 4];
    store_f32(lanes, x);
    for (i64 k = 0; k < MIN(count, LANES); k++) __builtin_memcpy(to + k * step, lanes + k * 4, 4);
}

/* Elements `at` onwards of a row of `size`, `step` bytes apart. Nothing past its end is touched. */
INLINE vf32 fetch_f32(const char *row, i64 step, i64 at, i64 size) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) return load_f32(row + at * 4);
    return step ? gather_f32(row + MIN(at, size - 1) * step, step, size - at) : load_one_f32(row);
}

INLINE void put_f32(char *row, i64 step, i64 at, i64 size, vf32 x) {
    if (__builtin_expect(step == 4 && at + LANES <= size, 1)) store_f32(row + at * 4, x);
    else if (at < size) scatter_f32(row + at * step, step, size - at, x);
}

/* Packs a square of 4 columns, each of them contiguous. */
INLINE void pack_square(char *to, const char *from, i64 column_step) {
    typedef number square_row __attribute__((vector_size(16)));
    square_row x0_0;
    __builtin_memcpy(&x0_0, from + 0 * column_step, 16);
    square_row x0_1;
    __builtin_memcpy(&x0_1, from + 1 * column_step, 16);
    square_row x0_2;
    __builtin_memcpy(&x0_2, from + 2 * column_step, 16);
    square_row x0_3;
    __builtin_memcpy(&x0_3, from + 3 * column_step, 16);
    const square_row x1_0 = {x0_0[0], x0_2[0], x0_0[1], x0_2[1]};
    const square_row x1_1 = {x0_0[2], x0_2[2], x0_0[3], x0_2[3]};
    const square_row x1_2 = {x0_1[0], x0_3[0], x0_1[1], x0_3[1]};
    const square_row x1_3 = {x0_1[2], x0_3[2], x0_1[3], x0_3[3]};
    const square_row x2_0 = {x1_0[0], x1_2[0], x1_0[1], x1_2[1]};
    const square_row x2_1 = {x1_0[2], x1_2[2], x1_0[3], x1_2[3]};
    const square_row x2_2 = {x1_1[0], x1_3[0], x1_1[1], x1_3[1]};
    const square_row x2_3 = {x1_1[2], x1_3[2], x1_1[3], x1_3[3]};
    __builtin_memcpy(to + 0 * sizeof(strip), &x2_0, 16);
    __builtin_memcpy(to + 1 * sizeof(strip), &x2_1, 16);
    __builtin_memcpy(to + 2 * sizeof(strip), &x2_2, 16);
    __builtin_memcpy(to + 3 * sizeof(strip), &x2_3, 16);
}

/* Packs a depth x columns matrix as panels that are `pitch` strips apart. */
static void pack_panels(strip *to, i64 pitch, const char *from, i64 depth, i64 depth_step, i64 columns, i64 column_step) {
    i64 done = 0;
    if (depth_step == sizeof(number) && column_step != sizeof(number) && depth >= 4)
        for (; done + COLUMNS <= columns; done += COLUMNS, to += pitch)
            for (i64 j = 0; j < COLUMNS; j += 4)
                for (i64 next = 0; next < depth; next += 4) {
                    const i64 k = MIN(next, depth - 4);
                    const char *square = from + k * sizeof(number) + (done + j) * column_step;
                    pack_square((char *)(to + k) + j * sizeof(number), square, column_step);
                }
    for (i64 k = 0; k < depth; k++) {
        strip *panel = to + k;
        for (i64 j = done; j < columns; j += COLUMNS, panel += pitch)
            EACH(2, panel->half[u] = fetch_f32(from + k * depth_step, column_step, j + u * LANES, columns));
    }
}

/* A tile's shape: its rows, the panels side by side, and how many halves of each are in use. */
typedef struct { int rows, panels, halves; } form;
#define EACH_SUM(tile) \
    UNROLLED for (int r = 0; r < tile.rows; r++) UNROLLED for (int p = 0; p < tile.panels; p++) UNROLLED for (int u = 0; u < tile.halves; u++)

INLINE void add_term(const form tile, strip *run, const char *const *row, i64 at, const strip *b, i64 pitch) {
    EACH_SUM(tile) {
        const vector x = load_one_f32(row[r] + at), y = b[p * pitch].half[u];
        run[r + p].half[u] = fma_f32(x, y, run[r + p].half[u]);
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

#ifndef rare_b1c959439e3a
#define rare_b1c959439e3a rare_b1c959439e3a
OUTLINE vf32 rare_b1c959439e3a(vf32 x0) {
    LET(1, vf32, v1, larger_f32(splat_f32(-129.9651f), x0));
    LET(1, vf32, v2, smaller_f32(splat_f32(129.9651f), v1[u]));
    LET(1, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v4, v3[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(1, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(1, vf32, v7, fma_f32(splat_f32(0.0013870646f), v6[u], splat_f32(0.008366259f)));
    LET(1, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(0.041667435f)));
    LET(1, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(0.16666546f)));
    LET(1, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(0.49999997f)));
    LET(1, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(1.0f)));
    LET(1, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(1.0f)));
    LET(1, vf32, v13, larger_f32(v4[u], splat_f32(-252.0f)));
    LET(1, vf32, v14, smaller_f32(v13[u], splat_f32(252.0f)));
    LET(1, vf32, v15, fma_f32(v14[u], splat_f32(0.5f), splat_f32(1.2582912e+07f)));
    LET(1, vf32, v16, v15[u] - splat_f32(1.2582912e+07f));
    LET(1, vf32, v17, v16[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v18, (vu32)v17[u] << 23);
    LET(1, vf32, v19, v12[u] * (vf32)v18[u]);
    LET(1, vf32, v20, v14[u] - v16[u]);
    LET(1, vf32, v21, v20[u] + splat_f32(1.2583039e+07f));
    LET(1, vu32, v22, (vu32)v21[u] << 23);
    LET(1, vf32, v23, v19[u] * (vf32)v22[u]);
    return v23[0];
}
#endif

INLINE void cell(const vf32 x0[2], const vf32 x1[2], const vf32 x2[2], const vf32 x3[2], const vf32 x4[2], const vf32 x5[2], const vf32 x6[2], const vf32 x7[2], const vf32 x8[2], const vf32 x9[2], const vf32 x10[2], const vf32 x11[2], const vf32 x12[2], const vf32 x13[2], const vf32 x14[2], const vf32 x15[2], vf32 z0[2], vf32 z1[2], vf32 z2[2], vf32 z3[2], vf32 z4[2], vf32 z5[2], vf32 z6[2], vf32 z7[2], vf32 z8[2], vf32 z9[2], vf32 z10[2]) {
    LET(2, vu32, v1, (vu32)x8[u] & splat_u32(0x7fffffff));
    LET(2, vu32, v2, (vu32)x9[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v3, -(vf32)v1[u]);
    LET(2, vu32, v4, (vu32)x10[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v5, -(vf32)v2[u]);
    LET(2, vf32, v6, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v7, fma_f32(v5[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v8, v6[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v9, smaller_f32(splat_f32(9.357487f), (vf32)v4[u]));
    LET(2, vu32, v10, (vu32)x11[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v11, v7[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v12, fma_f32(v8[u], splat_f32(-0.69314575f), v3[u]));
    LET(2, vf32, v13, fma_f32(v9[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vu32, v14, (vu32)x13[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v15, fma_f32(v11[u], splat_f32(-0.69314575f), v5[u]));
    LET(2, vf32, v16, fma_f32(v8[u], splat_f32(-1.4286068e-06f), v12[u]));
    LET(2, vf32, v17, v13[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v18, -(vf32)v10[u]);
    LET(2, vf32, v19, fma_f32(v11[u], splat_f32(-1.4286068e-06f), v15[u]));
    LET(2, vf32, v20, fma_f32(splat_f32(0.0013870646f), v16[u], splat_f32(0.008366259f)));
    LET(2, vf32, v21, fma_f32(v17[u], splat_f32(0.3465736f), v9[u]));
    LET(2, vf32, v22, fma_f32(v18[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v23, smaller_f32(splat_f32(9.357487f), (vf32)v14[u]));
    LET(2, vf32, v24, fma_f32(splat_f32(0.0013870646f), v19[u], splat_f32(0.008366259f)));
    LET(2, vf32, v25, fma_f32(v20[u], v16[u], splat_f32(0.041667435f)));
    LET(2, vf32, v26, fma_f32(splat_f32(0.044386066f), v21[u], splat_f32(0.13386014f)));
    LET(2, vf32, v27, v22[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v28, fma_f32(v23[u], splat_f32(-2.88539f), splat_f32(1.2583038e+07f)));
    LET(2, vf32, v29, fma_f32(v24[u], v19[u], splat_f32(0.041667435f)));
    LET(2, vf32, v30, fma_f32(v25[u], v16[u], splat_f32(0.16666546f)));
    LET(2, vf32, v31, fma_f32(v26[u], v21[u], splat_f32(0.33333948f)));
    LET(2, vf32, v32, fma_f32(v27[u], splat_f32(-0.69314575f), v18[u]));
    LET(2, vf32, v33, v28[u] - splat_f32(1.2583038e+07f));
    LET(2, vf32, v34, fma_f32(v29[u], v19[u], splat_f32(0.16666546f)));
    LET(2, vf32, v35, fma_f32(v30[u], v16[u], splat_f32(0.49999997f)));
    LET(2, vf32, v36, fma_f32(v31[u], v21[u], splat_f32(0.66666186f)));
    LET(2, vu32, v37, (vu32)v13[u] << 23);
    LET(2, vf32, v38, fma_f32(v27[u], splat_f32(-1.4286068e-06f), v32[u]));
    LET(2, vf32, v39, fma_f32(v33[u], splat_f32(0.3465736f), v23[u]));
    LET(2, vf32, v40, fma_f32(v34[u], v19[u], splat_f32(0.49999997f)));
    LET(2, vf32, v41, fma_f32(v35[u], v16[u], splat_f32(1.0f)));
    LET(2, vf32, v42, v21[u] * v21[u]);
    LET(2, vf32, v43, fma_f32(v36[u], v21[u], splat_f32(0.99999994f)));
    LET(2, vf32, v44, fma_f32(splat_f32(0.0013870646f), v38[u], splat_f32(0.008366259f)));
    LET(2, vf32, v45, fma_f32(splat_f32(0.044386066f), v39[u], splat_f32(0.13386014f)));
    LET(2, vf32, v46, fma_f32(v40[u], v19[u], splat_f32(1.0f)));
    LET(2, vf32, v47, fma_f32(v41[u], v16[u], splat_f32(1.0f)));
    LET(2, vf32, v48, fma_f32(v42[u], v43[u], v21[u]));
    LET(2, vf32, v49, splat_f32(0.5f) - (vf32)v37[u]);
    LET(2, vf32, v50, fma_f32(v44[u], v38[u], splat_f32(0.041667435f)));
    LET(2, vf32, v51, fma_f32(v45[u], v39[u], splat_f32(0.33333948f)));
    LET(2, vf32, v52, fma_f32(v46[u], v19[u], splat_f32(1.0f)));
    LET(2, vu32, v53, (vu32)v6[u] << 23);
    LET(2, vf32, v54, v48[u] + v49[u]);
    LET(2, vu32, v55, (vu32)x10[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v56, fma_f32(v50[u], v38[u], splat_f32(0.16666546f)));
    LET(2, vf32, v57, fma_f32(v51[u], v39[u], splat_f32(0.66666186f)));
    LET(2, vu32, v58, (vu32)v28[u] << 23);
    LET(2, vu32, v59, (vu32)v7[u] << 23);
    LET(2, vbool, v60, CONVERT(splat_f32(-86.643394f) < v3[u], vbool));
    LET(2, vu32, v61, (vu32)v47[u] + v53[u]);
    LET(2, vf32, v62, fma_f32((vf32)v37[u], splat_f32(2.0f), v54[u]));
    LET(2, vf32, v63, fma_f32(v56[u], v38[u], splat_f32(0.49999997f)));
    LET(2, vf32, v64, v39[u] * v39[u]);
    LET(2, vf32, v65, fma_f32(v57[u], v39[u], splat_f32(0.99999994f)));
    LET(2, vbool, v66, CONVERT(splat_f32(-86.643394f) < v5[u], vbool));
    LET(2, vu32, v67, (vu32)v52[u] + v59[u]);
    LET(2, vbool, v68, ~v60[u]);
    LET(2, vf32, v69, v54[u] / v62[u]);
    LET(2, vf32, v70, fma_f32(v63[u], v38[u], splat_f32(1.0f)));
    LET(2, vf32, v71, fma_f32(v64[u], v65[u], v39[u]));
    LET(2, vf32, v72, splat_f32(0.5f) - (vf32)v58[u]);
    LET(2, vbool, v73, ~v66[u]);
    LET(2, vbool, v74, CONVERT(x8[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v75, (vf32)v61[u]);
    if (__builtin_expect(any(v68[0] | v68[1]), 0)) {
        EACH(2, v75[u] = select_f32(v68[u], rare_b1c959439e3a(v3[u]), v75[u]));
    }
    LET(2, vu32, v76, (vu32)x10[u] ^ (vu32)(vf32)v55[u]);
    LET(2, vf32, v77, fma_f32(v70[u], v38[u], splat_f32(1.0f)));
    LET(2, vf32, v78, v71[u] + v72[u]);
    LET(2, vu32, v79, (vu32)x13[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v80, CONVERT(x9[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v81, (vf32)v67[u]);
    if (__builtin_expect(any(v73[0] | v73[1]), 0)) {
        EACH(2, v81[u] = select_f32(v73[u], rare_b1c959439e3a(v5[u]), v81[u]));
    }
    LET(2, vf32, v82, select_f32(v74[u], v75[u], splat_f32(1.0f)));
    LET(2, vf32, v83, splat_f32(1.0f) + v75[u]);
    LET(2, vu32, v84, (vu32)v69[u] | v76[u]);
    LET(2, vu32, v85, (vu32)v22[u] << 23);
    LET(2, vf32, v86, fma_f32((vf32)v58[u], splat_f32(2.0f), v78[u]));
    LET(2, vf32, v87, select_f32(v80[u], v81[u], splat_f32(1.0f)));
    LET(2, vf32, v88, splat_f32(1.0f) + v81[u]);
    LET(2, vf32, v89, v82[u] / v83[u]);
    LET(2, vbool, v90, CONVERT(splat_f32(-86.643394f) < v18[u], vbool));
    LET(2, vu32, v91, (vu32)v77[u] + v85[u]);
    LET(2, vf32, v92, v78[u] / v86[u]);
    LET(2, vf32, v93, v87[u] / v88[u]);
    LET(2, vf32, v94, v89[u] * (vf32)v84[u]);
    LET(2, vbool, v95, ~v90[u]);
    LET(2, vu32, v96, (vu32)x13[u] ^ (vu32)(vf32)v79[u]);
    LET(2, vf32, v97, fma_f32(v93[u], x12[u], v94[u]));
    LET(2, vbool, v98, CONVERT(splat_f32(0.0f) < x7[u], vbool));
    LET(2, vbool, v99, CONVERT(x11[u] < splat_f32(0.0f), vbool));
    LET(2, vf32, v100, (vf32)v91[u]);
    if (__builtin_expect(any(v95[0] | v95[1]), 0)) {
        EACH(2, v100[u] = select_f32(v95[u], rare_b1c959439e3a(v18[u]), v100[u]));
    }
    LET(2, vu32, v101, (vu32)v92[u] | v96[u]);
    LET(2, vf32, v102, select_f32(v98[u], x0[u], x5[u]));
    LET(2, vf32, v103, select_f32(v99[u], v100[u], splat_f32(1.0f)));
    LET(2, vf32, v104, splat_f32(1.0f) + v100[u]);
    LET(2, vbool, v105, CONVERT(splat_f32(0.0f) < x15[u], vbool));
    LET(2, vu32, v106, (vu32)v97[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v107, v102[u] + x14[u]);
    LET(2, vf32, v108, v103[u] / v104[u]);
    LET(2, vf32, v109, -(vf32)v101[u]);
    LET(2, vf32, v110, select_f32(v105[u], x15[u], splat_f32(__builtin_inf())));
    LET(2, vf32, v111, v107[u] * v108[u]);
    LET(2, vf32, v112, fma_f32(v109[u], (vf32)v101[u], splat_f32(1.0f)));
    LET(2, vbool, v113, CONVERT(v110[u] < (vf32)v106[u], vbool));
    LET(2, vf32, v114, fma_f32(v111[u], v112[u], x6[u]));
    LET(2, vf32, v115, select_f32(v113[u], splat_f32(0.0f), v114[u]));
    LET(2, vf32, v116, splat_f32(1.0f) - v89[u]);
    LET(2, vf32, v117, splat_f32(1.0f) - v93[u]);
    LET(2, vf32, v118, -(vf32)v84[u]);
    LET(2, vf32, v119, splat_f32(1.0f) - v108[u]);
    LET(2, vf32, v120, v115[u] * (vf32)v84[u]);
    LET(2, vf32, v121, v89[u] * v116[u]);
    LET(2, vf32, v122, v115[u] * x12[u]);
    LET(2, vf32, v123, v93[u] * v117[u]);
    LET(2, vf32, v124, v115[u] * v89[u]);
    LET(2, vf32, v125, fma_f32(v118[u], (vf32)v84[u], splat_f32(1.0f)));
    LET(2, vf32, v126, v107[u] * (vf32)v101[u]);
    LET(2, vf32, v127, v108[u] * v119[u]);
    LET(2, vf32, v128, v120[u] * v121[u]);
    LET(2, vf32, v129, v122[u] * v123[u]);
    LET(2, vf32, v130, v124[u] * v125[u]);
    LET(2, vf32, v131, v126[u] * v127[u]);
    LET(2, vf32, v132, v115[u] * v93[u]);
    EACH(2, z0[u] = v128[u]);
    EACH(2, z1[u] = v129[u]);
    EACH(2, z2[u] = v130[u]);
    EACH(2, z3[u] = v131[u]);
    EACH(2, z4[u] = v128[u]);
    EACH(2, z5[u] = v129[u]);
    EACH(2, z6[u] = v130[u]);
    EACH(2, z7[u] = v131[u]);
    EACH(2, z8[u] = x5[u]);
    EACH(2, z9[u] = v132[u]);
    EACH(2, z10[u] = splat_f32(1.0f));
}

enum { GATES = 1, FED = 4, STATES = 7, INPUTS = 7, OUTPUTS = 4, SCALARS = 1 };
/* The arrays, in order. Those from INPUT to INITIAL are sequences, with their units side by side. */
enum { INPUT, OUTPUT = INPUT + INPUTS, INITIAL = OUTPUT + OUTPUTS, FINAL = INITIAL + STATES, WEIGHTS = FINAL + STATES, LENGTHS, PANELS, STATE, SCALAR };
/* A group is COLUMNS units. A set is enough groups to give a lone row WIDE panels to multiply at once. */
enum { WIDE = 4, SET = 4, BAND = 48 };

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
        for (int k = 0; k < INPUTS; k++) EACH(2, buffer[k].half[u] = fetch_f32(row[k], sizeof(number), group * COLUMNS + u * LANES, job->shape.units));
        at = staged, shift = 0;
    }
    LET(2, vector, input0, load_f32(at[INPUT + 0] + shift + u * sizeof(vector)));
    LET(2, vector, input1, load_f32(at[INPUT + 1] + shift + u * sizeof(vector)));
    LET(2, vector, input2, load_f32(at[INPUT + 2] + shift + u * sizeof(vector)));
    LET(2, vector, input3, load_f32(at[INPUT + 3] + shift + u * sizeof(vector)));
    LET(2, vector, input4, load_f32(at[INPUT + 4] + shift + u * sizeof(vector)));
    LET(2, vector, input5, load_f32(at[INPUT + 5] + shift + u * sizeof(vector)));
    LET(2, vector, input6, load_f32(at[INPUT + 6] + shift + u * sizeof(vector)));
    LET(2, vector, scalar0, load_one_f32(job->data[SCALAR + 0]));
    strip output[OUTPUTS + 1];
    cell(sums[0 * count].half, before[0 * groups].half, before[1 * groups].half, before[2 * groups].half, before[3 * groups].half, before[4 * groups].half, before[5 * groups].half, before[6 * groups].half, input0, input1, input2, input3, input4, input5, input6, scalar0, output[0].half, output[1].half, output[2].half, output[3].half, after[0 * groups].half, after[1 * groups].half, after[2 * groups].half, after[3 * groups].half, after[4 * groups].half, after[5 * groups].half, after[6 * groups].half);
    UNROLLED for (int k = 0; k < OUTPUTS; k++) EACH(2, store_f32(at[OUTPUT + k] + shift + u * sizeof(vector), output[k].half[u]));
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
                if (!is_start) put_f32(row, step[1], v * LANES, units, state[v]);
                else state[v] = length_of(job, r) ? fetch_f32(row, step[1], v * LANES, units) : (vector){0};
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

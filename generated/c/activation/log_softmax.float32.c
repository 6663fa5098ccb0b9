/* log_softmax(float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t2[4]) {
    EACH(4, t2[u] = in_x[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    return (step0_state){v1[0]};
}
#define step0_append step0_combine

#include "../loops/group.0bd24f6f.h"
#include "../loops/across.85b652ed.h"
static void STEP(merge)(const nf_operand *operands, const nf_tile *tile) {
    char *s0_at = operands[0].data, *s0_later = operands[1].data;
    for (int64_t j = 0, n = tile->n; j < n; j += LANES) {
        const STEP(state) total = STEP(combine)((STEP(state)){load_f32(s0_at + j * 4)}, (STEP(state)){load_f32(s0_later + j * 4)});
        store_f32(s0_at + j * 4, total.s0);
    }
}

/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_x[4], const vf32 t2[4], vf32 t3[4], vf32 t4[4]) {
    LET(4, vf32, v1, in_x[u] - t2[u]);
    LET(4, vf32, v2, larger_f32(splat_f32(-108.824104f), v1[u]));
    LET(4, vf32, v3, fma_f32(v2[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v4, v3[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v5, fma_f32(v4[u], splat_f32(-0.69314575f), v2[u]));
    LET(4, vf32, v6, fma_f32(v4[u], splat_f32(-1.4286068e-06f), v5[u]));
    LET(4, vf32, v7, fma_f32(splat_f32(1.2918046e-12f), v6[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v8, fma_f32(v7[u], v6[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v9, fma_f32(v8[u], v6[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v10, fma_f32(v9[u], v6[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v6[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v13, (vu32)v3[u] << 23);
    LET(4, vf32, v14, v12[u] * (vf32)v13[u]);
    EACH(4, t3[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_x[u] < t2[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t4[u] = v16[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.0be92bf8.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step2_body(const vf32 t3[1], const vf32 t4[1], vf32 t5[1]) {
    LET(1, vbool, v1, CONVERT(t3[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t3[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t4[u], v2[u]));
    LET(1, vbool, v4, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v5, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v6, v4[u] & v5[u]);
    LET(1, vbool, v7, ~v6[u]);
    LET(1, vf32, v8, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v9, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v10, (vi32)v9[u] >> 23);
    LET(1, vf32, v11, CONVERT(v10[u], vf32));
    LET(1, vu32, v12, (vu32)v10[u] << 23);
    LET(1, vu32, v13, (vu32)v8[u] - v12[u]);
    LET(1, vu32, v14, (vu32)(vf32)v13[u] - (vu32)v8[u]);
    LET(1, vu32, v15, v14[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(1, vf32, v17, fma_f32(v3[u], (vf32)v15[u], v16[u]));
    LET(1, vf32, v18, v17[u] + splat_f32(2.0f));
    LET(1, vf32, v19, v17[u] / v18[u]);
    LET(1, vf32, v20, v19[u] * v19[u]);
    LET(1, vf32, v21, fma_f32(splat_f32(0.29870918f), v20[u], splat_f32(0.3997758f)));
    LET(1, vf32, v22, fma_f32(v21[u], v20[u], splat_f32(0.66666776f)));
    LET(1, vf32, v23, -v17[u]);
    LET(1, vf32, v24, fma_f32(v20[u], v22[u], v23[u]));
    LET(1, vf32, v25, fma_f32(v19[u], v24[u], v17[u]));
    LET(1, vf32, v26, fma_f32(v11[u], splat_f32(0.6931472f), v25[u]));
    LET(1, vu32, v27, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v28, (vu32)v3[u] ^ (vu32)(vf32)v27[u]);
    LET(1, vu32, v29, (vu32)v26[u] | v28[u]);
    LET(1, vf32, v30, (vf32)v29[u]);
    if (__builtin_expect(any(v7[0]), 0)) {
        LET(1, vf32, v31, splat_f32(1.0f) + v3[u]);
        LET(1, vu32, v32, (vu32)v31[u] + splat_u32(0x800000));
        LET(1, vbool, v33, CONVERT((vi32)v32[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v34, (vu32)v31[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v35, (vi32)v34[u] >> 23);
        LET(1, vf32, v36, CONVERT(v35[u], vf32));
        LET(1, vu32, v37, (vu32)v35[u] << 23);
        LET(1, vu32, v38, (vu32)v31[u] - v37[u]);
        LET(1, vf32, v39, (vf32)v38[u] - splat_f32(1.0f));
        LET(1, vf32, v40, v39[u] + splat_f32(2.0f));
        LET(1, vf32, v41, v39[u] / v40[u]);
        LET(1, vf32, v42, v41[u] * v41[u]);
        LET(1, vf32, v43, fma_f32(splat_f32(0.29870918f), v42[u], splat_f32(0.3997758f)));
        LET(1, vf32, v44, fma_f32(v43[u], v42[u], splat_f32(0.66666776f)));
        LET(1, vf32, v45, -v39[u]);
        LET(1, vf32, v46, fma_f32(v42[u], v44[u], v45[u]));
        LET(1, vf32, v47, fma_f32(v41[u], v46[u], v39[u]));
        LET(1, vf32, v48, fma_f32(v36[u], splat_f32(0.6931472f), v47[u]));
        LET(1, vf32, v49, v48[u]);
        if (__builtin_expect(any(v33[0]), 0)) {
            EACH(1, v49[u] = select_f32(v33[u], rare_ccb6f595f1cb(v31[u]), v49[u]));
        }
        EACH(1, v30[u] = select_f32(v7[u], v49[u], v30[u]));
    }
    EACH(1, t5[u] = v30[u]);
}

#include "../loops/run.65c2342d.h"
/* Step 3: maps each element */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 in_x[4], const vf32 t2[4], const vf32 t5[4], vf32 out0[4]) {
    LET(4, vf32, v1, in_x[u] - t2[u]);
    LET(4, vf32, v2, v1[u] - t5[u]);
    EACH(4, out0[u] = v2[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand z0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x2, load_one_f32(x2_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, x1, x2, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, x1, x2, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            STEP(body)(x0, x1, x2, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand z0_tile = operands[3];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    STEP(body)(x0, x1, x2, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            STEP(body)(x0, x1, x2, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 28,
    .array_count = 2, .temporary_count = 4, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 1, (const int[]){0, 2}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 2, 3, 4}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 1, 0, (const int[]){3, 4, 5}, step2_run},
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){0, 2, 5, 1}, step3_run, step3_across},
    },
};

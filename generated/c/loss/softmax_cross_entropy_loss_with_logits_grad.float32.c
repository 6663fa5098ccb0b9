/* softmax_cross_entropy_loss_with_logits_grad(float32, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(-__builtin_inf()), splat_f32(0.0f)}

INLINE void step0_body(const vf32 in_logits[4], const vf32 in_labels[4], vf32 t4[4], vf32 t5[4]) {
    EACH(4, t4[u] = in_logits[u]);
    EACH(4, t5[u] = in_labels[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, larger_f32(a.s0, b.s0));
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.4a38e708.h"
#include "../loops/merge.81063567.h"
/* Step 1: reduces each slice */
#undef STEP
#define STEP(part) step1_##part

typedef struct { vf32 s0; vf32 s1; } step1_state;
#undef EMPTY
#define EMPTY (step1_state){splat_f32(0.0f), splat_f32(0.0f)}

INLINE void step1_body(const vf32 in_logits[4], const vf32 t4[4], vf32 out0[4], vf32 t6[4], vf32 t7[4]) {
    LET(4, vf32, v1, in_logits[u] - t4[u]);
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
    EACH(4, out0[u] = v14[u]);
    EACH(4, t6[u] = v14[u]);
    LET(4, vbool, v15, CONVERT(in_logits[u] < t4[u], vbool));
    LET(4, vf32, v16, select_f32(v15[u], v14[u], splat_f32(0.0f)));
    EACH(4, t7[u] = v16[u]);
}

INLINE step1_state step1_combine(step1_state a, step1_state b) {
    LET(1, vf32, v1, a.s0 + b.s0);
    LET(1, vf32, v2, a.s1 + b.s1);
    return (step1_state){v1[0], v2[0]};
}
#define step1_append step1_combine

#include "../loops/across.80d95d6e.h"
#include "../loops/merge.81063567.h"
/* Step 2: computes one value for each slice */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step2_body(const vf32 t6[1], const vf32 t7[1], vf32 t8[1], vf32 t9[1], vf32 t10[1]) {
    LET(1, vbool, v1, CONVERT(t6[u] < splat_f32(1.5f), vbool));
    LET(1, vf32, v2, t6[u] - splat_f32(1.0f));
    LET(1, vf32, v3, select_f32(v1[u], t7[u], v2[u]));
    LET(1, vf32, v4, splat_f32(1.0f) + v3[u]);
    LET(1, vf32, v5, splat_f32(1.0f) / v4[u]);
    EACH(1, t8[u] = v5[u]);
    LET(1, vf32, v6, v3[u] * v5[u]);
    EACH(1, t9[u] = v6[u]);
    LET(1, vbool, v7, CONVERT(splat_f32(-1.0f) < v3[u], vbool));
    LET(1, vbool, v8, CONVERT(v3[u] < splat_f32(4.2535296e+37f), vbool));
    LET(1, vbool, v9, v7[u] & v8[u]);
    LET(1, vbool, v10, ~v9[u]);
    LET(1, vf32, v11, splat_f32(1.0f) + v3[u]);
    LET(1, vu32, v12, (vu32)v11[u] - (vu32)splat_f32(0.70710677f));
    LET(1, vi32, v13, (vi32)v12[u] >> 23);
    LET(1, vf32, v14, CONVERT(v13[u], vf32));
    LET(1, vu32, v15, (vu32)v13[u] << 23);
    LET(1, vu32, v16, (vu32)v11[u] - v15[u]);
    LET(1, vu32, v17, (vu32)(vf32)v16[u] - (vu32)v11[u]);
    LET(1, vu32, v18, v17[u] + (vu32)splat_f32(1.0f));
    LET(1, vf32, v19, (vf32)v18[u] - splat_f32(1.0f));
    LET(1, vf32, v20, fma_f32(v3[u], (vf32)v18[u], v19[u]));
    LET(1, vf32, v21, v20[u] + splat_f32(2.0f));
    LET(1, vf32, v22, v20[u] / v21[u]);
    LET(1, vf32, v23, v22[u] * v22[u]);
    LET(1, vf32, v24, fma_f32(splat_f32(0.29870918f), v23[u], splat_f32(0.3997758f)));
    LET(1, vf32, v25, fma_f32(v24[u], v23[u], splat_f32(0.66666776f)));
    LET(1, vf32, v26, -v20[u]);
    LET(1, vf32, v27, fma_f32(v23[u], v25[u], v26[u]));
    LET(1, vf32, v28, fma_f32(v22[u], v27[u], v20[u]));
    LET(1, vf32, v29, fma_f32(v14[u], splat_f32(0.6931472f), v28[u]));
    LET(1, vu32, v30, (vu32)v3[u] & splat_u32(0x7fffffff));
    LET(1, vu32, v31, (vu32)v3[u] ^ (vu32)(vf32)v30[u]);
    LET(1, vu32, v32, (vu32)v29[u] | v31[u]);
    LET(1, vf32, v33, (vf32)v32[u]);
    if (__builtin_expect(any(v10[0]), 0)) {
        LET(1, vf32, v34, splat_f32(1.0f) + v3[u]);
        LET(1, vu32, v35, (vu32)v34[u] + splat_u32(0x800000));
        LET(1, vbool, v36, CONVERT((vi32)v35[u] < splat_i32(0x1000000), vbool));
        LET(1, vu32, v37, (vu32)v34[u] - (vu32)splat_f32(0.70710677f));
        LET(1, vi32, v38, (vi32)v37[u] >> 23);
        LET(1, vf32, v39, CONVERT(v38[u], vf32));
        LET(1, vu32, v40, (vu32)v38[u] << 23);
        LET(1, vu32, v41, (vu32)v34[u] - v40[u]);
        LET(1, vf32, v42, (vf32)v41[u] - splat_f32(1.0f));
        LET(1, vf32, v43, v42[u] + splat_f32(2.0f));
        LET(1, vf32, v44, v42[u] / v43[u]);
        LET(1, vf32, v45, v44[u] * v44[u]);
        LET(1, vf32, v46, fma_f32(splat_f32(0.29870918f), v45[u], splat_f32(0.3997758f)));
        LET(1, vf32, v47, fma_f32(v46[u], v45[u], splat_f32(0.66666776f)));
        LET(1, vf32, v48, -v42[u]);
        LET(1, vf32, v49, fma_f32(v45[u], v47[u], v48[u]));
        LET(1, vf32, v50, fma_f32(v44[u], v49[u], v42[u]));
        LET(1, vf32, v51, fma_f32(v39[u], splat_f32(0.6931472f), v50[u]));
        LET(1, vf32, v52, v51[u]);
        if (__builtin_expect(any(v36[0]), 0)) {
            EACH(1, v52[u] = select_f32(v36[u], rare_ccb6f595f1cb(v34[u]), v52[u]));
        }
        EACH(1, v33[u] = select_f32(v10[u], v52[u], v33[u]));
    }
    EACH(1, t10[u] = v33[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand z0_tile = operands[2];
    const nf_operand z1_tile = operands[3];
    const nf_operand z2_tile = operands[4];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        vf32 z0;
        vf32 z1;
        vf32 z2;
        STEP(body)(&x0, &x1, &z0, &z1, &z2);
        store_f32(z0_tile.data + at * 4, z0);
        store_f32(z1_tile.data + at * 4, z1);
        store_f32(z2_tile.data + at * 4, z2);
    }
}

/* Step 3: maps each element */
#undef STEP
#define STEP(part) step3_##part

INLINE void step3_body(const vf32 kept0[4], const vf32 t5[4], const vf32 in_labels[4], const vf32 t8[4], const vf32 t9[4], const vf32 t4[4], const vf32 in_logits[4], const vf32 t10[4], vf32 out0[4], vf32 out1[4]) {
    LET(4, vf32, v1, -in_labels[u]);
    LET(4, vf32, v2, fma_f32(kept0[u], t5[u], v1[u]));
    LET(4, vf32, v3, v2[u] * t8[u]);
    LET(4, vf32, v4, in_labels[u] * t9[u]);
    LET(4, vf32, v5, v3[u] - v4[u]);
    EACH(4, out0[u] = v5[u]);
    LET(4, vf32, v6, t4[u] - in_logits[u]);
    LET(4, vf32, v7, v6[u] + t10[u]);
    EACH(4, out1[u] = v7[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand z0_tile = operands[8];
    nf_operand z1_tile = operands[9];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x3, load_one_f32(x3_at));
        LET(4, vf32, x4, load_one_f32(x4_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x7, load_one_f32(x7_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}
static void STEP(across)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand x5_tile = operands[5];
    nf_operand x6_tile = operands[6];
    nf_operand x7_tile = operands[7];
    nf_operand z0_tile = operands[8];
    nf_operand z1_tile = operands[9];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *x5_at = x5_tile.data + r * x5_tile.row;
        char *x6_at = x6_tile.data + r * x6_tile.row;
        char *x7_at = x7_tile.data + r * x7_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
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
        vu32 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu32 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
        }
        vu32 x5_splat[4];
        if (!x5_tile.step) {
            EACH(4, x5_splat[u] = load_one_u32(x5_at));
            x5_at = (char *)x5_splat;
        }
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        vu32 x7_splat[4];
        if (!x7_tile.step) {
            EACH(4, x7_splat[u] = load_one_u32(x7_at));
            x7_at = (char *)x7_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                const char *x5_next = x5_at + i * x5_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                const char *x7_next = x7_at + i * x7_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    LET(4, vf32, x5, load_f32(x5_next + u * LANES * 4));
                    x5_next += group * x5_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    LET(4, vf32, x7, load_f32(x7_next + u * LANES * 4));
                    x7_next += group * x7_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x5, load_f32(x5_at + i * x5_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            LET(4, vf32, x7, load_f32(x7_at + i * x7_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 45,
    .array_count = 4, .temporary_count = 7, .step_count = 4,
    .is_map = false, .counts_positions = false, .rereads_outputs = true,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}, {4, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 2, 0, 2, (const int[]){0, 1, 4, 5}, step0_along, step0_across, step0_merge},
        {NF_REDUCE, -1, 2, 1, 2, (const int[]){0, 4, 2, 6, 7}, step1_along, step1_across, step1_merge},
        {NF_MAP_SLICES, -1, 2, 3, 0, (const int[]){6, 7, 8, 9, 10}, step2_run},
        {NF_MAP_ELEMENTS, -1, 8, 2, 0, (const int[]){2, 5, 1, 8, 9, 4, 0, 10, 2, 3}, step3_run, step3_across},
    },
};

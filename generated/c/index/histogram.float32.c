/* bin_among_all(float32, float64) -> int32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: reduces each slice */
#undef STEP
#define STEP(part) step0_##part

typedef struct { vf32 s0; vf32 s1; } step0_state;
#undef EMPTY
#define EMPTY (step0_state){splat_f32(__builtin_inf()), splat_f32(-__builtin_inf())}

INLINE void step0_body(const vf32 in_x[4], vf32 t3[4], vf32 t4[4]) {
    EACH(4, t3[u] = in_x[u]);
    EACH(4, t4[u] = in_x[u]);
}

INLINE step0_state step0_combine(step0_state a, step0_state b) {
    LET(1, vf32, v1, smaller_f32(a.s0, b.s0));
    LET(1, vf32, v2, larger_f32(a.s1, b.s1));
    return (step0_state){v1[0], v2[0]};
}
#define step0_append step0_combine

#include "../loops/across.bfcfefcd.h"
#include "../loops/merge.81063567.h"
/* Step 1: computes one value for each slice */
#undef STEP
#define STEP(part) step1_##part

INLINE void step1_body(const vf32 t3[1], const vf32 t4[1], const vf64 in_bins[1], vbool t5[1], vf64 t6[1], vf64 t7[1], vf64 t8[1], vf64 t9[1], vf64 t10[1], vf64 t11[1], vf64 t12[1], vf64 t13[1]) {
    LET(1, vf64, v1, widen_f32(t3[u]));
    LET(1, vu64, v2, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v3, CONVERT((vf64)v2[u] < splat_f64(__builtin_inf()), vbool));
    LET(1, vf64, v4, widen_f32(t4[u]));
    LET(1, vu64, v5, (vu64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vbool, v6, CONVERT((vf64)v5[u] < splat_f64(__builtin_inf()), vbool));
    LET(1, vbool, v7, v3[u] & v6[u]);
    LET(1, vbool, v8, ~v7[u]);
    EACH(1, t5[u] = v8[u]);
    EACH(1, t6[u] = v1[u]);
    EACH(1, t7[u] = v4[u]);
    LET(1, vu64, v9, (vu64)v1[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vu64, v10, (vu64)v4[u] & splat_u64(0x7fffffffffffffff));
    LET(1, vf64, v11, larger_f64((vf64)v9[u], (vf64)v10[u]));
    LET(1, vbool, v12, CONVERT(splat_f64(8.452712498170644e+270) < v11[u], vbool));
    LET(1, vbool, v13, CONVERT(v11[u] < splat_f64(1.499696813895631e-241), vbool));
    LET(1, vf64, v14, select_f64(v13[u], splat_f64(2.037035976334486e+90), splat_f64(1.0)));
    LET(1, vf64, v15, select_f64(v12[u], splat_f64(5.421010862427522e-20), v14[u]));
    EACH(1, t8[u] = v15[u]);
    LET(1, vf64, v16, v1[u] * v15[u]);
    LET(1, vbool, v17, CONVERT(v16[u] == splat_f64(0.0), vbool));
    LET(1, vf64, v18, v1[u] * v15[u]);
    LET(1, vf64, v19, select_f64(v17[u], v1[u], v18[u]));
    EACH(1, t9[u] = v19[u]);
    LET(1, vf64, v20, v4[u] * v15[u]);
    LET(1, vbool, v21, CONVERT(v20[u] == splat_f64(0.0), vbool));
    LET(1, vf64, v22, v4[u] * v15[u]);
    LET(1, vf64, v23, select_f64(v21[u], v4[u], v22[u]));
    LET(1, vf64, v24, v23[u] - v19[u]);
    LET(1, vf64, v25, in_bins[u] / v24[u]);
    EACH(1, t10[u] = v25[u]);
    EACH(1, t11[u] = in_bins[u]);
    EACH(1, t12[u] = v23[u]);
    LET(1, vf64, v26, in_bins[u] - splat_f64(1.0));
    EACH(1, t13[u] = v26[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *tile) {
    const nf_operand x0_tile = operands[0];
    const nf_operand x1_tile = operands[1];
    const nf_operand x2_tile = operands[2];
    const nf_operand z0_tile = operands[3];
    const nf_operand z1_tile = operands[4];
    const nf_operand z2_tile = operands[5];
    const nf_operand z3_tile = operands[6];
    const nf_operand z4_tile = operands[7];
    const nf_operand z5_tile = operands[8];
    const nf_operand z6_tile = operands[9];
    const nf_operand z7_tile = operands[10];
    const nf_operand z8_tile = operands[11];
    for (int64_t i = 0, n = tile->n; i < n; i += LANES) {
        const int64_t at = MIN(i, n - LANES);
        const vf32 x0 = LOAD_OR_SPLAT(f32, x0_tile, at);
        const vf32 x1 = LOAD_OR_SPLAT(f32, x1_tile, at);
        const vf64 x2 = LOAD_OR_SPLAT(f64, x2_tile, at);
        vbool z0;
        vf64 z1;
        vf64 z2;
        vf64 z3;
        vf64 z4;
        vf64 z5;
        vf64 z6;
        vf64 z7;
        vf64 z8;
        STEP(body)(&x0, &x1, &x2, &z0, &z1, &z2, &z3, &z4, &z5, &z6, &z7, &z8);
        store_bool(z0_tile.data + at * 1, z0);
        store_f64(z1_tile.data + at * 8, z1);
        store_f64(z2_tile.data + at * 8, z2);
        store_f64(z3_tile.data + at * 8, z3);
        store_f64(z4_tile.data + at * 8, z4);
        store_f64(z5_tile.data + at * 8, z5);
        store_f64(z6_tile.data + at * 8, z6);
        store_f64(z7_tile.data + at * 8, z7);
        store_f64(z8_tile.data + at * 8, z8);
    }
}

/* Step 2: maps each element */
#undef STEP
#define STEP(part) step2_##part

#include "../loops/rare_24a04d453142.145de661.h"
INLINE void step2_body(const vf32 in_x[4], const vbool t5[4], const vf64 t6[4], const vf64 t7[4], const vf64 t8[4], const vf64 t9[4], const vf64 t10[4], const vf64 t11[4], const vf64 t12[4], const vf64 t13[4], vi32 out0[4]) {
    LET(4, vf64, v1, widen_f32(in_x[u]));
    LET(4, vbool, v2, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vbool, v3, v2[u] | t5[u]);
    LET(4, vf64, v4, larger_f64(v1[u], t6[u]));
    LET(4, vf64, v5, smaller_f64(v4[u], t7[u]));
    LET(4, vf64, v6, v5[u] * t8[u]);
    LET(4, vbool, v7, CONVERT(v6[u] == splat_f64(0.0), vbool));
    LET(4, vf64, v8, v5[u] * t8[u]);
    LET(4, vf64, v9, select_f64(v7[u], v5[u], v8[u]));
    LET(4, vf64, v10, v9[u] - t9[u]);
    LET(4, vf64, v11, v10[u] * t10[u]);
    LET(4, vf64, v12, v11[u] + splat_f64(6755399441055744.0));
    LET(4, vf64, v13, v12[u] - splat_f64(6755399441055744.0));
    LET(4, vf64, v14, v11[u] - v13[u]);
    LET(4, vu64, v15, (vu64)v14[u] & splat_u64(0x7fffffffffffffff));
    LET(4, vf64, v16, v13[u] * splat_f64(3.552713678800501e-15));
    LET(4, vbool, v17, CONVERT((vf64)v15[u] < v16[u], vbool));
    LET(4, vbool, v18, CONVERT(v13[u] < t11[u], vbool));
    LET(4, vbool, v19, v17[u] & v18[u]);
    LET(4, vbool, v20, CONVERT(v11[u] < v13[u], vbool));
    LET(4, vbool, v21, v20[u]);
    if (__builtin_expect(any(v19[0] | v19[1] | v19[2] | v19[3]), 0)) {
        EACH(4, v21[u] = select_bool(v19[u], rare_24a04d453142(v9[u], t11[u], t9[u], v13[u], t12[u]), v21[u]));
    }
    LET(4, vf64, v22, v13[u] - splat_f64(1.0));
    LET(4, vf64, v23, select_f64(v21[u], v22[u], v13[u]));
    LET(4, vf64, v24, smaller_f64(v23[u], t13[u]));
    LET(4, vf64, v25, select_f64(v3[u], splat_f64(-1.0), v24[u]));
    LET(4, vf64, v26, v25[u] + splat_f64(6755399441055744.0));
    LET(4, vu32, v27, u32_from_u64((vu64)v26[u]));
    EACH(4, out0[u] = (vi32)v27[u]);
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
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand z0_tile = operands[10];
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
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vbool, x1, load_one_bool(x1_at));
        LET(4, vf64, x2, load_one_f64(x2_at));
        LET(4, vf64, x3, load_one_f64(x3_at));
        LET(4, vf64, x4, load_one_f64(x4_at));
        LET(4, vf64, x5, load_one_f64(x5_at));
        LET(4, vf64, x6, load_one_f64(x6_at));
        LET(4, vf64, x7, load_one_f64(x7_at));
        LET(4, vf64, x8, load_one_f64(x8_at));
        LET(4, vf64, x9, load_one_f64(x9_at));
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vi32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0);
                    if (streams) EACH(4, stream_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0);
            store_i32(z0_at + i * 4, z0[0]);
        }
        if (start) store_i32(z0_at, z0_edges[0]);
        if (i < tile.n) store_i32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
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
    nf_operand x8_tile = operands[8];
    nf_operand x9_tile = operands[9];
    nf_operand z0_tile = operands[10];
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
        char *x8_at = x8_tile.data + r * x8_tile.row;
        char *x9_at = x9_tile.data + r * x9_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        vu32 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu8 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u8(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu64 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u64(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu64 x3_splat[4];
        if (!x3_tile.step) {
            EACH(4, x3_splat[u] = load_one_u64(x3_at));
            x3_at = (char *)x3_splat;
        }
        vu64 x4_splat[4];
        if (!x4_tile.step) {
            EACH(4, x4_splat[u] = load_one_u64(x4_at));
            x4_at = (char *)x4_splat;
        }
        vu64 x5_splat[4];
        if (!x5_tile.step) {
            EACH(4, x5_splat[u] = load_one_u64(x5_at));
            x5_at = (char *)x5_splat;
        }
        vu64 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u64(x6_at));
            x6_at = (char *)x6_splat;
        }
        vu64 x7_splat[4];
        if (!x7_tile.step) {
            EACH(4, x7_splat[u] = load_one_u64(x7_at));
            x7_at = (char *)x7_splat;
        }
        vu64 x8_splat[4];
        if (!x8_tile.step) {
            EACH(4, x8_splat[u] = load_one_u64(x8_at));
            x8_at = (char *)x8_splat;
        }
        vu64 x9_splat[4];
        if (!x9_tile.step) {
            EACH(4, x9_splat[u] = load_one_u64(x9_at));
            x9_at = (char *)x9_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vi32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vbool, x1, load_bool(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vf64, x2, load_f64(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf64, x3, load_f64(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf64, x4, load_f64(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf64, x5, load_f64(x5_at + u % 2 * (tile.n - LANES) * x5_tile.step));
            LET(4, vf64, x6, load_f64(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            LET(4, vf64, x7, load_f64(x7_at + u % 2 * (tile.n - LANES) * x7_tile.step));
            LET(4, vf64, x8, load_f64(x8_at + u % 2 * (tile.n - LANES) * x8_tile.step));
            LET(4, vf64, x9, load_f64(x9_at + u % 2 * (tile.n - LANES) * x9_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0_edges);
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
                const char *x8_next = x8_at + i * x8_tile.step;
                const char *x9_next = x9_at + i * x9_tile.step;
                for (; i < end; i += group) {
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vbool, x1, load_bool(x1_next + u * LANES * 1));
                    x1_next += group * x1_tile.step;
                    LET(4, vf64, x2, load_f64(x2_next + u * LANES * 8));
                    x2_next += group * x2_tile.step;
                    LET(4, vf64, x3, load_f64(x3_next + u * LANES * 8));
                    x3_next += group * x3_tile.step;
                    LET(4, vf64, x4, load_f64(x4_next + u * LANES * 8));
                    x4_next += group * x4_tile.step;
                    LET(4, vf64, x5, load_f64(x5_next + u * LANES * 8));
                    x5_next += group * x5_tile.step;
                    LET(4, vf64, x6, load_f64(x6_next + u * LANES * 8));
                    x6_next += group * x6_tile.step;
                    LET(4, vf64, x7, load_f64(x7_next + u * LANES * 8));
                    x7_next += group * x7_tile.step;
                    LET(4, vf64, x8, load_f64(x8_next + u * LANES * 8));
                    x8_next += group * x8_tile.step;
                    LET(4, vf64, x9, load_f64(x9_next + u * LANES * 8));
                    x9_next += group * x9_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0);
                    if (streams) EACH(4, stream_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vbool, x1, load_bool(x1_at + i * x1_tile.step));
            LET(4, vf64, x2, load_f64(x2_at + i * x2_tile.step));
            LET(4, vf64, x3, load_f64(x3_at + i * x3_tile.step));
            LET(4, vf64, x4, load_f64(x4_at + i * x4_tile.step));
            LET(4, vf64, x5, load_f64(x5_at + i * x5_tile.step));
            LET(4, vf64, x6, load_f64(x6_at + i * x6_tile.step));
            LET(4, vf64, x7, load_f64(x7_at + i * x7_tile.step));
            LET(4, vf64, x8, load_f64(x8_at + i * x8_tile.step));
            LET(4, vf64, x9, load_f64(x9_at + i * x9_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, z0);
            store_i32(z0_at + i * 4, z0[0]);
        }
        if (start) store_i32(z0_at, z0_edges[0]);
        if (i < tile.n) store_i32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 88,
    .array_count = 3, .temporary_count = 11, .step_count = 3,
    .is_map = false, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {8, true}, {4, false}, {4, true}, {4, true}, {1, true}, {8, true}, {8, true}, {8, true}, {8, true}, {8, true}, {8, true}, {8, true}, {8, true}},
    .steps = (const nf_step[]){
        {NF_REDUCE, -1, 1, 0, 2, (const int[]){0, 3, 4}, step0_along, step0_across, step0_merge},
        {NF_MAP_SLICES, -1, 3, 9, 0, (const int[]){3, 4, 1, 5, 6, 7, 8, 9, 10, 11, 12, 13}, step1_run},
        {NF_MAP_ELEMENTS, -1, 10, 1, 0, (const int[]){0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 2}, step2_run, step2_across},
    },
};

/* ams_grad_updater(float32, float32, float32, float32, float32, float32, float32, float32) -> float32, float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_rate[4], const vf32 in_beta1[4], const vf32 in_m[4], const vf32 in_grad[4], const vf32 in_h[4], const vf32 in_beta2[4], const vf32 in_v[4], const vf32 in_epsilon[4], vf32 out0[4], vf32 out1[4], vf32 out2[4], vf32 out3[4]) {
    LET(4, vf32, v1, splat_f32(1.0f) - in_beta1[u]);
    LET(4, vf32, v2, v1[u] * in_grad[u]);
    LET(4, vf32, v3, fma_f32(in_beta1[u], in_m[u], v2[u]));
    LET(4, vf32, v4, in_rate[u] * v3[u]);
    LET(4, vf32, v5, splat_f32(1.0f) - in_beta2[u]);
    LET(4, vf32, v6, v5[u] * in_grad[u]);
    LET(4, vf32, v7, v6[u] * in_grad[u]);
    LET(4, vf32, v8, fma_f32(in_beta2[u], in_v[u], v7[u]));
    LET(4, vf32, v9, larger_f32(in_h[u], v8[u]));
    LET(4, vbool, v10, CONVERT(in_h[u] != in_h[u], vbool));
    LET(4, vu32, v11, CONVERT(v10[u], vu32));
    LET(4, vu32, v12, (vu32)v9[u] | v11[u]);
    LET(4, vf32, v13, sqrt_f32((vf32)v12[u]));
    LET(4, vf32, v14, v13[u] + in_epsilon[u]);
    LET(4, vf32, v15, v4[u] / v14[u]);
    EACH(4, out0[u] = v15[u]);
    EACH(4, out1[u] = v8[u]);
    EACH(4, out2[u] = v3[u]);
    EACH(4, out3[u] = (vf32)v12[u]);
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
    nf_operand z2_tile = operands[10];
    nf_operand z3_tile = operands[11];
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
        char *z2_at = z2_tile.data + r * z2_tile.row;
        char *z3_at = z3_tile.data + r * z3_tile.row;
        LET(4, vf32, x0, load_one_f32(x0_at));
        LET(4, vf32, x1, load_one_f32(x1_at));
        LET(4, vf32, x5, load_one_f32(x5_at));
        LET(4, vf32, x7, load_one_f32(x7_at));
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
        vu32 x6_splat[4];
        if (!x6_tile.step) {
            EACH(4, x6_splat[u] = load_one_u32(x6_at));
            x6_at = (char *)x6_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4) && is_aligned(z2_at + start * 4, 4) && is_aligned(z3_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        vf32 z1[4], z1_edges[4];
        vf32 z2[4], z2_edges[4];
        vf32 z3[4], z3_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + u % 2 * (tile.n - LANES) * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0_edges, z1_edges, z2_edges, z3_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                const char *x6_next = x6_at + i * x6_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 8; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(4, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    LET(4, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    LET(4, vf32, x6, load_f32(x6_next + u * LANES * 4));
                    x6_next += group * x6_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1, z2, z3);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(4, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(4, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    if (streams) EACH(4, stream_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                    else EACH(4, store_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                    if (streams) EACH(4, stream_f32(z3_at + (i + u * LANES) * 4, z3[u]));
                    else EACH(4, store_f32(z3_at + (i + u * LANES) * 4, z3[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(4, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            LET(4, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            LET(4, vf32, x6, load_f32(x6_at + i * x6_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, x5, x6, x7, z0, z1, z2, z3);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
            store_f32(z2_at + i * 4, z2[0]);
            store_f32(z3_at + i * 4, z3[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
        if (start) store_f32(z2_at, z2_edges[0]);
        if (i < tile.n) store_f32(z2_at + (tile.n - LANES) * 4, z2_edges[1]);
        if (start) store_f32(z3_at, z3_edges[0]);
        if (i < tile.n) store_f32(z3_at + (tile.n - LANES) * 4, z3_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 35,
    .array_count = 12, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, true}, {4, true}, {4, true}, {4, true}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 8, 4, 0, (const int[]){4, 5, 2, 0, 3, 6, 1, 7, 8, 9, 10, 11}, step0_run},
    },
};

/* elu_bp(float32, float32, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_grad[4], const vf32 in_x[4], const vf32 in_alpha[4], vf32 out0[4]) {
    LET(4, vbool, v1, CONVERT(in_x[u] < splat_f32(0.0f), vbool));
    LET(4, vf32, v2, smaller_f32(splat_f32(0.0f), in_x[u]));
    LET(4, vf32, v3, larger_f32(splat_f32(-108.824104f), v2[u]));
    LET(4, vf32, v4, fma_f32(v3[u], splat_f32(1.442695f), splat_f32(1.2583069e+07f)));
    LET(4, vf32, v5, v4[u] - splat_f32(1.2583069e+07f));
    LET(4, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), v3[u]));
    LET(4, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(4, vf32, v8, fma_f32(splat_f32(1.2918046e-12f), v7[u], splat_f32(7.791686e-12f)));
    LET(4, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(3.8805823e-11f)));
    LET(4, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(1.5521931e-10f)));
    LET(4, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(4.6566126e-10f)));
    LET(4, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(9.313226e-10f)));
    LET(4, vu32, v14, (vu32)v4[u] << 23);
    LET(4, vf32, v15, v13[u] * (vf32)v14[u]);
    LET(4, vf32, v16, in_alpha[u] * v15[u]);
    LET(4, vf32, v17, select_f32(v1[u], v16[u], splat_f32(1.0f)));
    LET(4, vf32, v18, in_grad[u] * v17[u]);
    EACH(4, out0[u] = v18[u]);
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
        LET(4, vf32, x2, load_one_f32(x2_at));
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            STEP(body)(x0, x1, x2, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 3; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    STEP(body)(x0, x1, x2, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            STEP(body)(x0, x1, x2, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 22,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){1, 0, 2, 3}, step0_run},
    },
};

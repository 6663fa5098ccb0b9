/* input_gradients(log_loss_grad, float32, float32, float32, float32, 1, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#ifndef rare_14d942987384
#define rare_14d942987384 rare_14d942987384
OUTLINE vf32 rare_14d942987384(vf32 x0) {
    LET(1, vbool, v1, CONVERT(splat_f32(0.0f) < x0, vbool));
    LET(1, vbool, v2, CONVERT(x0 < splat_f32(__builtin_inf()), vbool));
    LET(1, vbool, v3, CONVERT(x0 < splat_f32(1.1754944e-38f), vbool));
    LET(1, vf32, v4, x0 * splat_f32(1.6777216e+07f));
    LET(1, vf32, v5, select_f32(v3[u], v4[u], x0));
    LET(1, vu32, v6, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(1, vu32, v7, (vu32)v5[u] + v6[u]);
    LET(1, vu32, v8, v7[u] >> 23);
    LET(1, vu32, v9, v8[u] | (vu32)splat_f32(8.388608e+06f));
    LET(1, vf32, v10, (vf32)v9[u] - splat_f32(8.388735e+06f));
    LET(1, vf32, v11, v10[u] - splat_f32(24.0f));
    LET(1, vf32, v12, select_f32(v3[u], v11[u], v10[u]));
    LET(1, vu32, v13, v7[u] & splat_u32(0x7fffff));
    LET(1, vu32, v14, v13[u] + (vu32)splat_f32(0.70710677f));
    LET(1, vf32, v15, (vf32)v14[u] - splat_f32(1.0f));
    LET(1, vf32, v16, v15[u] + splat_f32(2.0f));
    LET(1, vf32, v17, v15[u] / v16[u]);
    LET(1, vf32, v18, v17[u] * v17[u]);
    LET(1, vf32, v19, fma_f32(splat_f32(0.29870918f), v18[u], splat_f32(0.3997758f)));
    LET(1, vf32, v20, fma_f32(v19[u], v18[u], splat_f32(0.66666776f)));
    LET(1, vf32, v21, -v15[u]);
    LET(1, vf32, v22, fma_f32(v18[u], v20[u], v21[u]));
    LET(1, vf32, v23, fma_f32(v17[u], v22[u], v15[u]));
    LET(1, vf32, v24, fma_f32(v12[u], splat_f32(0.6931472f), v23[u]));
    LET(1, vf32, v25, select_f32(v2[u], v24[u], x0));
    LET(1, vbool, v26, CONVERT(x0 == splat_f32(0.0f), vbool));
    LET(1, vf32, v27, select_f32(v26[u], splat_f32(-__builtin_inf()), splat_f32(__builtin_nan(""))));
    LET(1, vf32, v28, select_f32(v1[u], v25[u], v27[u]));
    return v28[0];
}
#endif

INLINE void step0_body(const vf32 in_divisor[2], const vf32 in_x4[2], const vf32 in_x3[2], const vf32 in_x6[2], const vf32 in_weight[2], vf32 out0[2], vf32 out1[2]) {
    LET(2, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v2, splat_f32(1.0f) - in_x4[u]);
    LET(2, vf32, v3, splat_f32(1.0f) - in_x3[u]);
    LET(2, vf32, v4, v3[u] + in_x6[u]);
    LET(2, vf32, v5, v2[u] / v4[u]);
    LET(2, vf32, v6, in_x3[u] + in_x6[u]);
    LET(2, vf32, v7, in_x4[u] / v6[u]);
    LET(2, vf32, v8, v5[u] - v7[u]);
    LET(2, vf32, v9, in_weight[u] / in_divisor[u]);
    LET(2, vf32, v10, v8[u] * v9[u]);
    LET(2, vf32, v11, select_f32(v1[u], splat_f32(0.0f), v10[u]));
    EACH(2, out0[u] = v11[u]);
    LET(2, vbool, v12, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v13, CONVERT(splat_f32(1.1754944e-38f) <= v4[u], vbool));
    LET(2, vbool, v14, CONVERT(v4[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v15, v13[u] & v14[u]);
    LET(2, vbool, v16, ~v15[u]);
    LET(2, vu32, v17, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v18, (vu32)v4[u] + v17[u]);
    LET(2, vu32, v19, v18[u] >> 23);
    LET(2, vu32, v20, v19[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v21, (vf32)v20[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v22, v18[u] & splat_u32(0x7fffff));
    LET(2, vu32, v23, v22[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v24, (vf32)v23[u] - splat_f32(1.0f));
    LET(2, vf32, v25, v24[u] + splat_f32(2.0f));
    LET(2, vf32, v26, v24[u] / v25[u]);
    LET(2, vf32, v27, v26[u] * v26[u]);
    LET(2, vf32, v28, fma_f32(splat_f32(0.29870918f), v27[u], splat_f32(0.3997758f)));
    LET(2, vf32, v29, fma_f32(v28[u], v27[u], splat_f32(0.66666776f)));
    LET(2, vf32, v30, -v24[u]);
    LET(2, vf32, v31, fma_f32(v27[u], v29[u], v30[u]));
    LET(2, vf32, v32, fma_f32(v26[u], v31[u], v24[u]));
    LET(2, vf32, v33, fma_f32(v21[u], splat_f32(0.6931472f), v32[u]));
    LET(2, vf32, v34, v33[u]);
    if (__builtin_expect(any(v16[0] | v16[1]), 0)) {
        EACH(2, v34[u] = select_f32(v16[u], rare_14d942987384(v4[u]), v34[u]));
    }
    LET(2, vbool, v35, CONVERT(splat_f32(1.1754944e-38f) <= v6[u], vbool));
    LET(2, vbool, v36, CONVERT(v6[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v37, v35[u] & v36[u]);
    LET(2, vbool, v38, ~v37[u]);
    LET(2, vu32, v39, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v40, (vu32)v6[u] + v39[u]);
    LET(2, vu32, v41, v40[u] >> 23);
    LET(2, vu32, v42, v41[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v43, (vf32)v42[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v44, v40[u] & splat_u32(0x7fffff));
    LET(2, vu32, v45, v44[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v46, (vf32)v45[u] - splat_f32(1.0f));
    LET(2, vf32, v47, v46[u] + splat_f32(2.0f));
    LET(2, vf32, v48, v46[u] / v47[u]);
    LET(2, vf32, v49, v48[u] * v48[u]);
    LET(2, vf32, v50, fma_f32(splat_f32(0.29870918f), v49[u], splat_f32(0.3997758f)));
    LET(2, vf32, v51, fma_f32(v50[u], v49[u], splat_f32(0.66666776f)));
    LET(2, vf32, v52, -v46[u]);
    LET(2, vf32, v53, fma_f32(v49[u], v51[u], v52[u]));
    LET(2, vf32, v54, fma_f32(v48[u], v53[u], v46[u]));
    LET(2, vf32, v55, fma_f32(v43[u], splat_f32(0.6931472f), v54[u]));
    LET(2, vf32, v56, v55[u]);
    if (__builtin_expect(any(v38[0] | v38[1]), 0)) {
        EACH(2, v56[u] = select_f32(v38[u], rare_14d942987384(v6[u]), v56[u]));
    }
    LET(2, vf32, v57, v34[u] - v56[u]);
    LET(2, vf32, v58, v57[u] * v9[u]);
    LET(2, vf32, v59, select_f32(v12[u], splat_f32(0.0f), v58[u]));
    EACH(2, out1[u] = v59[u]);
}

/* Loops: map */
static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand z0_tile = operands[5];
    nf_operand z1_tile = operands[6];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        LET(2, vf32, x0, load_one_f32(x0_at));
        LET(2, vf32, x3, load_one_f32(x3_at));
        vu32 x1_splat[2];
        if (!x1_tile.step) {
            EACH(2, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x2_splat[2];
        if (!x2_tile.step) {
            EACH(2, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x4_splat[2];
        if (!x4_tile.step) {
            EACH(2, x4_splat[u] = load_one_u32(x4_at));
            x4_at = (char *)x4_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        /* The edges are read before the rest is written, since an output may be an input. */
        const int first_edge = !start, edges = 1 + (end < tile.n);
        vf32 z0[2], z0_edges[2][2];
        vf32 z1[2], z1_edges[2][2];
#pragma GCC unroll 1
        for (int edge = first_edge; edge < edges; edge++) {
            LET(2, vf32, x1, load_f32(x1_at + MIN(edge * end + u * LANES, tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + MIN(edge * end + u * LANES, tile.n - LANES) * x2_tile.step));
            LET(2, vf32, x4, load_f32(x4_at + MIN(edge * end + u * LANES, tile.n - LANES) * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges[edge], z1_edges[edge]);
        }
        x1_at += start * x1_tile.step;
        x2_at += start * x2_tile.step;
        x4_at += start * x4_tile.step;
        for (int64_t i = start; i < end; i += group) {
            LET(2, vf32, x1, load_f32(x1_at + u * LANES * 4));
            x1_at += group * x1_tile.step;
            LET(2, vf32, x2, load_f32(x2_at + u * LANES * 4));
            x2_at += group * x2_tile.step;
            LET(2, vf32, x4, load_f32(x4_at + u * LANES * 4));
            x4_at += group * x4_tile.step;
            STEP(body)(x0, x1, x2, x3, x4, z0, z1);
            if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
            if (streams) EACH(2, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
            else EACH(2, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
        }
        for (int edge = first_edge; edge < edges; edge++) {
            EACH(2, store_f32(z0_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z0_edges[edge][u]));
            EACH(2, store_f32(z1_at + MIN(edge * end + u * LANES, tile.n - LANES) * 4, z1_edges[edge][u]));
        }
    }
}
/* End of loops */

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 66,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 2, 0, (const int[]){1, 3, 2, 4, 0, 5, 6}, step0_run},
    },
};

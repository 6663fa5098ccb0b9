/* input_gradients(log_loss_grad, float32, float32, float32, float32, 1, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_14d942987384.c53b27a5.h"
INLINE void step0_body(const vf32 in_divisor[2], const vf32 in_x4[2], const vf32 in_x3[2], const vf32 in_x6[2], const vf32 in_weight[2], vf32 out0[2], vf32 out1[2]) {
    LET(2, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v2, splat_f32(1.0f) - in_x4[u]);
    LET(2, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v4, splat_f32(1.0f) - in_x3[u]);
    LET(2, vf32, v5, v4[u] + in_x6[u]);
    LET(2, vbool, v6, CONVERT(v5[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v7, v3[u] & v6[u]);
    LET(2, vf32, v8, select_f32(v7[u], splat_f32(1.0f), v5[u]));
    LET(2, vf32, v9, v2[u] / v8[u]);
    LET(2, vbool, v10, CONVERT(in_x4[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v11, in_x3[u] + in_x6[u]);
    LET(2, vbool, v12, CONVERT(v11[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v13, v10[u] & v12[u]);
    LET(2, vf32, v14, select_f32(v13[u], splat_f32(1.0f), v11[u]));
    LET(2, vf32, v15, in_x4[u] / v14[u]);
    LET(2, vf32, v16, v9[u] - v15[u]);
    LET(2, vf32, v17, in_weight[u] / in_divisor[u]);
    LET(2, vf32, v18, v16[u] * v17[u]);
    LET(2, vf32, v19, select_f32(v1[u], splat_f32(0.0f), v18[u]));
    EACH(2, out0[u] = v19[u]);
    LET(2, vbool, v20, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v21, CONVERT(splat_f32(1.1754944e-38f) <= v5[u], vbool));
    LET(2, vbool, v22, CONVERT(v5[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v23, v21[u] & v22[u]);
    LET(2, vbool, v24, ~v23[u]);
    LET(2, vu32, v25, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v26, (vu32)v5[u] + v25[u]);
    LET(2, vu32, v27, v26[u] >> 23);
    LET(2, vu32, v28, v27[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v29, (vf32)v28[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v30, v26[u] & splat_u32(0x7fffff));
    LET(2, vu32, v31, v30[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v32, (vf32)v31[u] - splat_f32(1.0f));
    LET(2, vf32, v33, v32[u] + splat_f32(2.0f));
    LET(2, vf32, v34, v32[u] / v33[u]);
    LET(2, vf32, v35, v34[u] * v34[u]);
    LET(2, vf32, v36, fma_f32(splat_f32(0.29870918f), v35[u], splat_f32(0.3997758f)));
    LET(2, vf32, v37, fma_f32(v36[u], v35[u], splat_f32(0.66666776f)));
    LET(2, vf32, v38, -v32[u]);
    LET(2, vf32, v39, fma_f32(v35[u], v37[u], v38[u]));
    LET(2, vf32, v40, fma_f32(v34[u], v39[u], v32[u]));
    LET(2, vf32, v41, fma_f32(v29[u], splat_f32(0.6931472f), v40[u]));
    LET(2, vf32, v42, v41[u]);
    if (__builtin_expect(any(v24[0] | v24[1]), 0)) {
        EACH(2, v42[u] = select_f32(v24[u], rare_14d942987384(v5[u]), v42[u]));
    }
    LET(2, vbool, v43, CONVERT(splat_f32(1.1754944e-38f) <= v11[u], vbool));
    LET(2, vbool, v44, CONVERT(v11[u] < splat_f32(__builtin_inf()), vbool));
    LET(2, vbool, v45, v43[u] & v44[u]);
    LET(2, vbool, v46, ~v45[u]);
    LET(2, vu32, v47, (vu32)splat_f32(1.0f) - (vu32)splat_f32(0.70710677f));
    LET(2, vu32, v48, (vu32)v11[u] + v47[u]);
    LET(2, vu32, v49, v48[u] >> 23);
    LET(2, vu32, v50, v49[u] | (vu32)splat_f32(8.388608e+06f));
    LET(2, vf32, v51, (vf32)v50[u] - splat_f32(8.388735e+06f));
    LET(2, vu32, v52, v48[u] & splat_u32(0x7fffff));
    LET(2, vu32, v53, v52[u] + (vu32)splat_f32(0.70710677f));
    LET(2, vf32, v54, (vf32)v53[u] - splat_f32(1.0f));
    LET(2, vf32, v55, v54[u] + splat_f32(2.0f));
    LET(2, vf32, v56, v54[u] / v55[u]);
    LET(2, vf32, v57, v56[u] * v56[u]);
    LET(2, vf32, v58, fma_f32(splat_f32(0.29870918f), v57[u], splat_f32(0.3997758f)));
    LET(2, vf32, v59, fma_f32(v58[u], v57[u], splat_f32(0.66666776f)));
    LET(2, vf32, v60, -v54[u]);
    LET(2, vf32, v61, fma_f32(v57[u], v59[u], v60[u]));
    LET(2, vf32, v62, fma_f32(v56[u], v61[u], v54[u]));
    LET(2, vf32, v63, fma_f32(v51[u], splat_f32(0.6931472f), v62[u]));
    LET(2, vf32, v64, v63[u]);
    if (__builtin_expect(any(v46[0] | v46[1]), 0)) {
        EACH(2, v64[u] = select_f32(v46[u], rare_14d942987384(v11[u]), v64[u]));
    }
    LET(2, vf32, v65, v42[u] - v64[u]);
    LET(2, vf32, v66, v65[u] * v17[u]);
    LET(2, vf32, v67, select_f32(v20[u], splat_f32(0.0f), v66[u]));
    EACH(2, out1[u] = v67[u]);
}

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

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 74,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 2, 0, (const int[]){1, 3, 2, 4, 0, 5, 6}, step0_run},
    },
};

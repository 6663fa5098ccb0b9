/* input_gradients(log_loss_grad, float32, float32, float32, float32, 1, float32) -> float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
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
    LET(2, vu32, v21, (vu32)v5[u] + splat_u32(0x800000));
    LET(2, vbool, v22, CONVERT((vi32)v21[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v23, (vu32)v5[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v24, (vi32)v23[u] >> 23);
    LET(2, vf32, v25, CONVERT(v24[u], vf32));
    LET(2, vu32, v26, (vu32)v24[u] << 23);
    LET(2, vu32, v27, (vu32)v5[u] - v26[u]);
    LET(2, vf32, v28, (vf32)v27[u] - splat_f32(1.0f));
    LET(2, vf32, v29, v28[u] + splat_f32(2.0f));
    LET(2, vf32, v30, v28[u] / v29[u]);
    LET(2, vf32, v31, v30[u] * v30[u]);
    LET(2, vf32, v32, fma_f32(splat_f32(0.29870918f), v31[u], splat_f32(0.3997758f)));
    LET(2, vf32, v33, fma_f32(v32[u], v31[u], splat_f32(0.66666776f)));
    LET(2, vf32, v34, -v28[u]);
    LET(2, vf32, v35, fma_f32(v31[u], v33[u], v34[u]));
    LET(2, vf32, v36, fma_f32(v30[u], v35[u], v28[u]));
    LET(2, vf32, v37, fma_f32(v25[u], splat_f32(0.6931472f), v36[u]));
    LET(2, vf32, v38, v37[u]);
    if (__builtin_expect(any(v22[0] | v22[1]), 0)) {
        EACH(2, v38[u] = select_f32(v22[u], rare_ccb6f595f1cb(v5[u]), v38[u]));
    }
    LET(2, vu32, v39, (vu32)v11[u] + splat_u32(0x800000));
    LET(2, vbool, v40, CONVERT((vi32)v39[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v41, (vu32)v11[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v42, (vi32)v41[u] >> 23);
    LET(2, vf32, v43, CONVERT(v42[u], vf32));
    LET(2, vu32, v44, (vu32)v42[u] << 23);
    LET(2, vu32, v45, (vu32)v11[u] - v44[u]);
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
    if (__builtin_expect(any(v40[0] | v40[1]), 0)) {
        EACH(2, v56[u] = select_f32(v40[u], rare_ccb6f595f1cb(v11[u]), v56[u]));
    }
    LET(2, vf32, v57, v38[u] - v56[u]);
    LET(2, vf32, v58, v57[u] * v17[u]);
    LET(2, vf32, v59, select_f32(v20[u], splat_f32(0.0f), v58[u]));
    EACH(2, out1[u] = v59[u]);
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
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4);
        vf32 z0[2], z0_edges[2];
        vf32 z1[2], z1_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(2, vf32, x4, load_f32(x4_at + u % 2 * (tile.n - LANES) * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges, z1_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x4_next = x4_at + i * x4_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 5; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(2, vf32, x4, load_f32(x4_next + u * LANES * 4));
                    x4_next += group * x4_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, z0, z1);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(2, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(2, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(2, vf32, x4, load_f32(x4_at + i * x4_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0, z1);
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
    .lanes = LANES, .cost = 86,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, true}, {4, false}, {4, false}, {4, true}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 2, 0, (const int[]){1, 3, 2, 4, 0, 5, 6}, step0_run},
    },
};

/* weight_gradient(log_loss, float32, float32, float32, float32, 1, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_divisor[2], const vf32 in_x4[2], const vf32 in_x3[2], const vf32 in_x6[2], const vf32 in_level[2], vf32 out0[2]) {
    LET(2, vbool, v1, CONVERT(in_divisor[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v2, in_x4[u] - splat_f32(1.0f));
    LET(2, vbool, v3, CONVERT(v2[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v4, splat_f32(1.0f) - in_x3[u]);
    LET(2, vf32, v5, v4[u] + in_x6[u]);
    LET(2, vbool, v6, CONVERT(v5[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v7, v3[u] & v6[u]);
    LET(2, vf32, v8, select_f32(v7[u], splat_f32(1.0f), v5[u]));
    LET(2, vu32, v9, (vu32)v8[u] + splat_u32(0x800000));
    LET(2, vbool, v10, CONVERT((vi32)v9[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v11, (vu32)v8[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v12, (vi32)v11[u] >> 23);
    LET(2, vf32, v13, CONVERT(v12[u], vf32));
    LET(2, vu32, v14, (vu32)v12[u] << 23);
    LET(2, vu32, v15, (vu32)v8[u] - v14[u]);
    LET(2, vf32, v16, (vf32)v15[u] - splat_f32(1.0f));
    LET(2, vf32, v17, v16[u] + splat_f32(2.0f));
    LET(2, vf32, v18, v16[u] / v17[u]);
    LET(2, vf32, v19, v18[u] * v18[u]);
    LET(2, vf32, v20, fma_f32(splat_f32(0.29870918f), v19[u], splat_f32(0.3997758f)));
    LET(2, vf32, v21, fma_f32(v20[u], v19[u], splat_f32(0.66666776f)));
    LET(2, vf32, v22, -v16[u]);
    LET(2, vf32, v23, fma_f32(v19[u], v21[u], v22[u]));
    LET(2, vf32, v24, fma_f32(v18[u], v23[u], v16[u]));
    LET(2, vf32, v25, fma_f32(v13[u], splat_f32(0.6931472f), v24[u]));
    LET(2, vf32, v26, v25[u]);
    if (__builtin_expect(any(v10[0] | v10[1]), 0)) {
        EACH(2, v26[u] = select_f32(v10[u], rare_ccb6f595f1cb(v8[u]), v26[u]));
    }
    LET(2, vf32, v27, v2[u] * v26[u]);
    LET(2, vbool, v28, CONVERT(in_x4[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v29, in_x3[u] + in_x6[u]);
    LET(2, vbool, v30, CONVERT(v29[u] == splat_f32(0.0f), vbool));
    LET(2, vbool, v31, v28[u] & v30[u]);
    LET(2, vf32, v32, select_f32(v31[u], splat_f32(1.0f), v29[u]));
    LET(2, vu32, v33, (vu32)v32[u] + splat_u32(0x800000));
    LET(2, vbool, v34, CONVERT((vi32)v33[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v35, (vu32)v32[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v36, (vi32)v35[u] >> 23);
    LET(2, vf32, v37, CONVERT(v36[u], vf32));
    LET(2, vu32, v38, (vu32)v36[u] << 23);
    LET(2, vu32, v39, (vu32)v32[u] - v38[u]);
    LET(2, vf32, v40, (vf32)v39[u] - splat_f32(1.0f));
    LET(2, vf32, v41, v40[u] + splat_f32(2.0f));
    LET(2, vf32, v42, v40[u] / v41[u]);
    LET(2, vf32, v43, v42[u] * v42[u]);
    LET(2, vf32, v44, fma_f32(splat_f32(0.29870918f), v43[u], splat_f32(0.3997758f)));
    LET(2, vf32, v45, fma_f32(v44[u], v43[u], splat_f32(0.66666776f)));
    LET(2, vf32, v46, -v40[u]);
    LET(2, vf32, v47, fma_f32(v43[u], v45[u], v46[u]));
    LET(2, vf32, v48, fma_f32(v42[u], v47[u], v40[u]));
    LET(2, vf32, v49, fma_f32(v37[u], splat_f32(0.6931472f), v48[u]));
    LET(2, vf32, v50, v49[u]);
    if (__builtin_expect(any(v34[0] | v34[1]), 0)) {
        EACH(2, v50[u] = select_f32(v34[u], rare_ccb6f595f1cb(v32[u]), v50[u]));
    }
    LET(2, vf32, v51, in_x4[u] * v50[u]);
    LET(2, vf32, v52, v27[u] - v51[u]);
    LET(2, vf32, v53, v52[u] - in_level[u]);
    LET(2, vf32, v54, v53[u] / in_divisor[u]);
    LET(2, vf32, v55, select_f32(v1[u], splat_f32(0.0f), v54[u]));
    EACH(2, out0[u] = v55[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand x4_tile = operands[4];
    nf_operand z0_tile = operands[5];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *x4_at = x4_tile.data + r * x4_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(2, vf32, x0, load_one_f32(x0_at));
        LET(2, vf32, x3, load_one_f32(x3_at));
        LET(2, vf32, x4, load_one_f32(x4_at));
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
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[2], z0_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 5; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    STEP(body)(x0, x1, x2, x3, x4, z0);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            STEP(body)(x0, x1, x2, x3, x4, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 73,
    .array_count = 6, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, true}, {4, true}, {4, false}, {4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 5, 1, 0, (const int[]){1, 3, 2, 4, 0, 5}, step0_run},
    },
};

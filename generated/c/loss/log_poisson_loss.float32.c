/* weighted_errors(log_poisson_loss, float32, float32, float32, 1, True, float32) -> float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_b1c959439e3a.704ccc3e.h"
#include "../loops/rare_ccb6f595f1cb.a2ea51ff.h"
INLINE void step0_body(const vf32 in_x2[2], const vf32 in_x3[2], const vf32 in_x6[2], const vf32 in_weight[2], vf32 out0[2]) {
    LET(2, vu32, v1, (vu32)in_x2[u] & splat_u32(0x7fffffff));
    LET(2, vbool, v2, CONVERT((vf32)v1[u] < splat_f32(86.643394f), vbool));
    LET(2, vbool, v3, ~v2[u]);
    LET(2, vf32, v4, fma_f32(in_x2[u], splat_f32(1.442695f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v5, v4[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v6, fma_f32(v5[u], splat_f32(-0.69314575f), in_x2[u]));
    LET(2, vf32, v7, fma_f32(v5[u], splat_f32(-1.4286068e-06f), v6[u]));
    LET(2, vf32, v8, fma_f32(splat_f32(0.0013870646f), v7[u], splat_f32(0.008366259f)));
    LET(2, vf32, v9, fma_f32(v8[u], v7[u], splat_f32(0.041667435f)));
    LET(2, vf32, v10, fma_f32(v9[u], v7[u], splat_f32(0.16666546f)));
    LET(2, vf32, v11, fma_f32(v10[u], v7[u], splat_f32(0.49999997f)));
    LET(2, vf32, v12, fma_f32(v11[u], v7[u], splat_f32(1.0f)));
    LET(2, vf32, v13, fma_f32(v12[u], v7[u], splat_f32(1.0f)));
    LET(2, vu32, v14, (vu32)v4[u] << 23);
    LET(2, vu32, v15, (vu32)v13[u] + v14[u]);
    LET(2, vf32, v16, (vf32)v15[u]);
    if (__builtin_expect(any(v3[0] | v3[1]), 0)) {
        EACH(2, v16[u] = select_f32(v3[u], rare_b1c959439e3a(in_x2[u]), v16[u]));
    }
    LET(2, vbool, v17, CONVERT(in_x3[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v18, in_x3[u] * in_x2[u]);
    LET(2, vf32, v19, select_f32(v17[u], splat_f32(0.0f), v18[u]));
    LET(2, vf32, v20, v16[u] - v19[u]);
    LET(2, vbool, v21, CONVERT(in_x6[u] < in_x3[u], vbool));
    LET(2, vf32, v22, in_x3[u] + splat_f32(0.5f));
    LET(2, vf32, v23, select_f32(v21[u], in_x3[u], splat_f32(1.0f)));
    LET(2, vu32, v24, (vu32)v23[u] + splat_u32(0x800000));
    LET(2, vbool, v25, CONVERT((vi32)v24[u] < splat_i32(0x1000000), vbool));
    LET(2, vu32, v26, (vu32)v23[u] - (vu32)splat_f32(0.70710677f));
    LET(2, vi32, v27, (vi32)v26[u] >> 23);
    LET(2, vf32, v28, CONVERT(v27[u], vf32));
    LET(2, vu32, v29, (vu32)v27[u] << 23);
    LET(2, vu32, v30, (vu32)v23[u] - v29[u]);
    LET(2, vf32, v31, (vf32)v30[u] - splat_f32(1.0f));
    LET(2, vf32, v32, v31[u] + splat_f32(2.0f));
    LET(2, vf32, v33, v31[u] / v32[u]);
    LET(2, vf32, v34, v33[u] * v33[u]);
    LET(2, vf32, v35, fma_f32(splat_f32(0.29870918f), v34[u], splat_f32(0.3997758f)));
    LET(2, vf32, v36, fma_f32(v35[u], v34[u], splat_f32(0.66666776f)));
    LET(2, vf32, v37, -v31[u]);
    LET(2, vf32, v38, fma_f32(v34[u], v36[u], v37[u]));
    LET(2, vf32, v39, fma_f32(v33[u], v38[u], v31[u]));
    LET(2, vf32, v40, fma_f32(v28[u], splat_f32(0.6931472f), v39[u]));
    LET(2, vf32, v41, v40[u]);
    if (__builtin_expect(any(v25[0] | v25[1]), 0)) {
        EACH(2, v41[u] = select_f32(v25[u], rare_ccb6f595f1cb(v23[u]), v41[u]));
    }
    LET(2, vf32, v42, v22[u] * v41[u]);
    LET(2, vf32, v43, v42[u] - in_x3[u]);
    LET(2, vf32, v44, v43[u] + splat_f32(0.9189385f));
    LET(2, vf32, v45, select_f32(v21[u], v44[u], splat_f32(0.0f)));
    LET(2, vf32, v46, v20[u] + v45[u]);
    LET(2, vf32, v47, v46[u] * in_weight[u]);
    EACH(2, out0[u] = v47[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(2, vf32, x2, load_one_f32(x2_at));
        vu32 x0_splat[2];
        if (!x0_tile.step) {
            EACH(2, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu32 x1_splat[2];
        if (!x1_tile.step) {
            EACH(2, x1_splat[u] = load_one_u32(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu32 x3_splat[2];
        if (!x3_tile.step) {
            EACH(2, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[2], z0_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(2, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 4; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(2, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    STEP(body)(x0, x1, x2, x3, z0);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(2, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(2, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 56,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){1, 2, 3, 0, 4}, step0_run},
    },
};

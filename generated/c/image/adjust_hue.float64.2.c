/* turned(float64, float64, float64, float64) -> float64, float64, float64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf64 in_red[2], const vf64 in_green[2], const vf64 in_blue[2], const vf64 in_delta[2], vf64 out0[2], vf64 out1[2], vf64 out2[2]) {
    LET(2, vf64, v1, larger_f64(in_green[u], in_blue[u]));
    LET(2, vbool, v2, CONVERT(in_green[u] != in_green[u], vbool));
    LET(2, vu64, v3, CONVERT(v2[u], vu64));
    LET(2, vu64, v4, (vu64)v1[u] | v3[u]);
    LET(2, vf64, v5, larger_f64(in_red[u], (vf64)v4[u]));
    LET(2, vbool, v6, CONVERT(in_red[u] != in_red[u], vbool));
    LET(2, vu64, v7, CONVERT(v6[u], vu64));
    LET(2, vu64, v8, (vu64)v5[u] | v7[u]);
    LET(2, vf64, v9, smaller_f64(in_green[u], in_blue[u]));
    LET(2, vf64, v10, smaller_f64(in_red[u], v9[u]));
    LET(2, vf64, v11, (vf64)v8[u] - v10[u]);
    LET(2, vf64, v12, -v11[u]);
    LET(2, vbool, v13, CONVERT((vf64)v8[u] == in_red[u], vbool));
    LET(2, vbool, v14, CONVERT((vf64)v8[u] == in_green[u], vbool));
    LET(2, vf64, v15, select_f64(v14[u], splat_f64(2.0), splat_f64(4.0)));
    LET(2, vf64, v16, select_f64(v13[u], splat_f64(0.0), v15[u]));
    LET(2, vbool, v17, CONVERT(v11[u] == splat_f64(0.0), vbool));
    LET(2, vf64, v18, in_green[u] - in_blue[u]);
    LET(2, vf64, v19, in_blue[u] - in_red[u]);
    LET(2, vf64, v20, in_red[u] - in_green[u]);
    LET(2, vf64, v21, select_f64(v14[u], v19[u], v20[u]));
    LET(2, vf64, v22, select_f64(v13[u], v18[u], v21[u]));
    LET(2, vf64, v23, v22[u] / v11[u]);
    LET(2, vf64, v24, select_f64(v17[u], splat_f64(0.0), v23[u]));
    LET(2, vf64, v25, v16[u] + v24[u]);
    LET(2, vf64, v26, fma_f64(in_delta[u], splat_f64(6.0), v25[u]));
    LET(2, vf64, v27, fma_f64(v26[u], splat_f64(0.16666666666666666), splat_f64(6755399441055744.0)));
    LET(2, vf64, v28, v27[u] - splat_f64(6755399441055744.0));
    LET(2, vf64, v29, fma_f64(v28[u], splat_f64(-6.0), v26[u]));
    LET(2, vu64, v30, (vu64)v29[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v31, (vf64)v30[u] - splat_f64(1.0));
    LET(2, vf64, v32, larger_f64(splat_f64(0.0), v31[u]));
    LET(2, vf64, v33, smaller_f64(splat_f64(1.0), v32[u]));
    LET(2, vf64, v34, fma_f64(v12[u], v33[u], (vf64)v8[u]));
    EACH(2, out0[u] = v34[u]);
    LET(2, vf64, v35, -v11[u]);
    LET(2, vf64, v36, v29[u] + splat_f64(1.0));
    LET(2, vu64, v37, (vu64)v36[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v38, splat_f64(2.0) - (vf64)v37[u]);
    LET(2, vf64, v39, larger_f64(splat_f64(0.0), v38[u]));
    LET(2, vf64, v40, smaller_f64(splat_f64(1.0), v39[u]));
    LET(2, vf64, v41, fma_f64(v35[u], v40[u], (vf64)v8[u]));
    EACH(2, out1[u] = v41[u]);
    LET(2, vf64, v42, -v11[u]);
    LET(2, vf64, v43, v29[u] - splat_f64(1.0));
    LET(2, vu64, v44, (vu64)v43[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v45, splat_f64(2.0) - (vf64)v44[u]);
    LET(2, vf64, v46, larger_f64(splat_f64(0.0), v45[u]));
    LET(2, vf64, v47, smaller_f64(splat_f64(1.0), v46[u]));
    LET(2, vf64, v48, fma_f64(v42[u], v47[u], (vf64)v8[u]));
    EACH(2, out2[u] = v48[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    nf_operand z1_tile = operands[5];
    nf_operand z2_tile = operands[6];
    const int64_t group = 2 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        char *z1_at = z1_tile.data + r * z1_tile.row;
        char *z2_at = z2_tile.data + r * z2_tile.row;
        vu64 x0_splat[2];
        if (!x0_tile.step) {
            EACH(2, x0_splat[u] = load_one_u64(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu64 x1_splat[2];
        if (!x1_tile.step) {
            EACH(2, x1_splat[u] = load_one_u64(x1_at));
            x1_at = (char *)x1_splat;
        }
        vu64 x2_splat[2];
        if (!x2_tile.step) {
            EACH(2, x2_splat[u] = load_one_u64(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu64 x3_splat[2];
        if (!x3_tile.step) {
            EACH(2, x3_splat[u] = load_one_u64(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 8, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 8, 8) && is_aligned(z1_at + start * 8, 8) && is_aligned(z2_at + start * 8, 8);
        vf64 z0[2], z0_edges[2];
        vf64 z1[2], z1_edges[2];
        vf64 z2[2], z2_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf64, x0, load_f64(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(2, vf64, x1, load_f64(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf64, x2, load_f64(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(2, vf64, x3, load_f64(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0_edges, z1_edges, z2_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                const char *x3_next = x3_at + i * x3_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 4; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf64, x0, load_f64(x0_next + u * LANES * 8));
                    x0_next += group * x0_tile.step;
                    LET(2, vf64, x1, load_f64(x1_next + u * LANES * 8));
                    x1_next += group * x1_tile.step;
                    LET(2, vf64, x2, load_f64(x2_next + u * LANES * 8));
                    x2_next += group * x2_tile.step;
                    LET(2, vf64, x3, load_f64(x3_next + u * LANES * 8));
                    x3_next += group * x3_tile.step;
                    STEP(body)(x0, x1, x2, x3, z0, z1, z2);
                    if (streams) EACH(2, stream_f64(z0_at + (i + u * LANES) * 8, z0[u]));
                    else EACH(2, store_f64(z0_at + (i + u * LANES) * 8, z0[u]));
                    if (streams) EACH(2, stream_f64(z1_at + (i + u * LANES) * 8, z1[u]));
                    else EACH(2, store_f64(z1_at + (i + u * LANES) * 8, z1[u]));
                    if (streams) EACH(2, stream_f64(z2_at + (i + u * LANES) * 8, z2[u]));
                    else EACH(2, store_f64(z2_at + (i + u * LANES) * 8, z2[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf64, x0, load_f64(x0_at + i * x0_tile.step));
            LET(2, vf64, x1, load_f64(x1_at + i * x1_tile.step));
            LET(2, vf64, x2, load_f64(x2_at + i * x2_tile.step));
            LET(2, vf64, x3, load_f64(x3_at + i * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0, z1, z2);
            store_f64(z0_at + i * 8, z0[0]);
            store_f64(z1_at + i * 8, z1[0]);
            store_f64(z2_at + i * 8, z2[0]);
        }
        if (start) store_f64(z0_at, z0_edges[0]);
        if (i < tile.n) store_f64(z0_at + (tile.n - LANES) * 8, z0_edges[1]);
        if (start) store_f64(z1_at, z1_edges[0]);
        if (i < tile.n) store_f64(z1_at + (tile.n - LANES) * 8, z1_edges[1]);
        if (start) store_f64(z2_at, z2_edges[0]);
        if (i < tile.n) store_f64(z2_at + (tile.n - LANES) * 8, z2_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 118,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {8, false}, {8, false}, {8, false}, {8, false}, {8, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){0, 1, 2, 3, 4, 5, 6}, step0_run},
    },
};

/* turned(float32, float32, float32, float32) -> float32, float32, float32 */
#define WIDEST 4
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_red[2], const vf32 in_green[2], const vf32 in_blue[2], const vf32 in_delta[2], vf32 out0[2], vf32 out1[2], vf32 out2[2]) {
    LET(2, vf32, v1, larger_f32(in_green[u], in_blue[u]));
    LET(2, vbool, v2, CONVERT(in_green[u] != in_green[u], vbool));
    LET(2, vu32, v3, CONVERT(v2[u], vu32));
    LET(2, vu32, v4, (vu32)v1[u] | v3[u]);
    LET(2, vf32, v5, larger_f32(in_red[u], (vf32)v4[u]));
    LET(2, vbool, v6, CONVERT(in_red[u] != in_red[u], vbool));
    LET(2, vu32, v7, CONVERT(v6[u], vu32));
    LET(2, vu32, v8, (vu32)v5[u] | v7[u]);
    LET(2, vf32, v9, smaller_f32(in_green[u], in_blue[u]));
    LET(2, vf32, v10, smaller_f32(in_red[u], v9[u]));
    LET(2, vf32, v11, (vf32)v8[u] - v10[u]);
    LET(2, vf32, v12, -v11[u]);
    LET(2, vbool, v13, CONVERT((vf32)v8[u] == in_red[u], vbool));
    LET(2, vbool, v14, CONVERT((vf32)v8[u] == in_green[u], vbool));
    LET(2, vf32, v15, select_f32(v14[u], splat_f32(2.0f), splat_f32(4.0f)));
    LET(2, vf32, v16, select_f32(v13[u], splat_f32(0.0f), v15[u]));
    LET(2, vbool, v17, CONVERT(v11[u] == splat_f32(0.0f), vbool));
    LET(2, vf32, v18, in_green[u] - in_blue[u]);
    LET(2, vf32, v19, in_blue[u] - in_red[u]);
    LET(2, vf32, v20, in_red[u] - in_green[u]);
    LET(2, vf32, v21, select_f32(v14[u], v19[u], v20[u]));
    LET(2, vf32, v22, select_f32(v13[u], v18[u], v21[u]));
    LET(2, vf32, v23, v22[u] / v11[u]);
    LET(2, vf32, v24, select_f32(v17[u], splat_f32(0.0f), v23[u]));
    LET(2, vf32, v25, v16[u] + v24[u]);
    LET(2, vf32, v26, fma_f32(in_delta[u], splat_f32(6.0f), v25[u]));
    LET(2, vf32, v27, fma_f32(v26[u], splat_f32(0.16666667f), splat_f32(1.2582912e+07f)));
    LET(2, vf32, v28, v27[u] - splat_f32(1.2582912e+07f));
    LET(2, vf32, v29, fma_f32(v28[u], splat_f32(-6.0f), v26[u]));
    LET(2, vu32, v30, (vu32)v29[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v31, (vf32)v30[u] - splat_f32(1.0f));
    LET(2, vf32, v32, larger_f32(splat_f32(0.0f), v31[u]));
    LET(2, vf32, v33, smaller_f32(splat_f32(1.0f), v32[u]));
    LET(2, vf32, v34, fma_f32(v12[u], v33[u], (vf32)v8[u]));
    EACH(2, out0[u] = v34[u]);
    LET(2, vf32, v35, -v11[u]);
    LET(2, vf32, v36, v29[u] + splat_f32(1.0f));
    LET(2, vu32, v37, (vu32)v36[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v38, splat_f32(2.0f) - (vf32)v37[u]);
    LET(2, vf32, v39, larger_f32(splat_f32(0.0f), v38[u]));
    LET(2, vf32, v40, smaller_f32(splat_f32(1.0f), v39[u]));
    LET(2, vf32, v41, fma_f32(v35[u], v40[u], (vf32)v8[u]));
    EACH(2, out1[u] = v41[u]);
    LET(2, vf32, v42, -v11[u]);
    LET(2, vf32, v43, v29[u] - splat_f32(1.0f));
    LET(2, vu32, v44, (vu32)v43[u] & splat_u32(0x7fffffff));
    LET(2, vf32, v45, splat_f32(2.0f) - (vf32)v44[u]);
    LET(2, vf32, v46, larger_f32(splat_f32(0.0f), v45[u]));
    LET(2, vf32, v47, smaller_f32(splat_f32(1.0f), v46[u]));
    LET(2, vf32, v48, fma_f32(v42[u], v47[u], (vf32)v8[u]));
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
        vu32 x2_splat[2];
        if (!x2_tile.step) {
            EACH(2, x2_splat[u] = load_one_u32(x2_at));
            x2_at = (char *)x2_splat;
        }
        vu32 x3_splat[2];
        if (!x3_tile.step) {
            EACH(2, x3_splat[u] = load_one_u32(x3_at));
            x3_at = (char *)x3_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4) && is_aligned(z1_at + start * 4, 4) && is_aligned(z2_at + start * 4, 4);
        vf32 z0[2], z0_edges[2];
        vf32 z1[2], z1_edges[2];
        vf32 z2[2], z2_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(2, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            LET(2, vf32, x3, load_f32(x3_at + u % 2 * (tile.n - LANES) * x3_tile.step));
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
                    LET(2, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(2, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(2, vf32, x2, load_f32(x2_next + u * LANES * 4));
                    x2_next += group * x2_tile.step;
                    LET(2, vf32, x3, load_f32(x3_next + u * LANES * 4));
                    x3_next += group * x3_tile.step;
                    STEP(body)(x0, x1, x2, x3, z0, z1, z2);
                    if (streams) EACH(2, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    if (streams) EACH(2, stream_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    else EACH(2, store_f32(z1_at + (i + u * LANES) * 4, z1[u]));
                    if (streams) EACH(2, stream_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                    else EACH(2, store_f32(z2_at + (i + u * LANES) * 4, z2[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(2, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(2, vf32, x2, load_f32(x2_at + i * x2_tile.step));
            LET(2, vf32, x3, load_f32(x3_at + i * x3_tile.step));
            STEP(body)(x0, x1, x2, x3, z0, z1, z2);
            store_f32(z0_at + i * 4, z0[0]);
            store_f32(z1_at + i * 4, z1[0]);
            store_f32(z2_at + i * 4, z2[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
        if (start) store_f32(z1_at, z1_edges[0]);
        if (i < tile.n) store_f32(z1_at + (tile.n - LANES) * 4, z1_edges[1]);
        if (start) store_f32(z2_at, z2_edges[0]);
        if (i < tile.n) store_f32(z2_at + (tile.n - LANES) * 4, z2_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 59,
    .array_count = 7, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 3, 0, (const int[]){0, 1, 2, 3, 4, 5, 6}, step0_run},
    },
};

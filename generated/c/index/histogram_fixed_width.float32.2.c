/* bin_in_range(float32, float64, float64, float64) -> int32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

#include "../loops/rare_24a04d453142.145de661.h"
INLINE void step0_body(const vf32 in_x[2], const vf64 in_low[2], const vf64 in_high[2], const vf64 in_bins[2], vi32 out0[2]) {
    LET(2, vf64, v1, widen_f32(in_x[u]));
    LET(2, vbool, v2, CONVERT(v1[u] != v1[u], vbool));
    LET(2, vu64, v3, (vu64)in_low[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v4, CONVERT((vf64)v3[u] < splat_f64(__builtin_inf()), vbool));
    LET(2, vu64, v5, (vu64)in_high[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vbool, v6, CONVERT((vf64)v5[u] < splat_f64(__builtin_inf()), vbool));
    LET(2, vbool, v7, v4[u] & v6[u]);
    LET(2, vbool, v8, ~v7[u]);
    LET(2, vbool, v9, v2[u] | v8[u]);
    LET(2, vf64, v10, larger_f64(v1[u], in_low[u]));
    LET(2, vf64, v11, smaller_f64(v10[u], in_high[u]));
    LET(2, vu64, v12, (vu64)in_low[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vu64, v13, (vu64)in_high[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v14, larger_f64((vf64)v12[u], (vf64)v13[u]));
    LET(2, vbool, v15, CONVERT(splat_f64(8.452712498170644e+270) < v14[u], vbool));
    LET(2, vbool, v16, CONVERT(v14[u] < splat_f64(1.499696813895631e-241), vbool));
    LET(2, vf64, v17, select_f64(v16[u], splat_f64(2.037035976334486e+90), splat_f64(1.0)));
    LET(2, vf64, v18, select_f64(v15[u], splat_f64(5.421010862427522e-20), v17[u]));
    LET(2, vf64, v19, v11[u] * v18[u]);
    LET(2, vbool, v20, CONVERT(v19[u] == splat_f64(0.0), vbool));
    LET(2, vf64, v21, v11[u] * v18[u]);
    LET(2, vf64, v22, select_f64(v20[u], v11[u], v21[u]));
    LET(2, vf64, v23, in_low[u] * v18[u]);
    LET(2, vbool, v24, CONVERT(v23[u] == splat_f64(0.0), vbool));
    LET(2, vf64, v25, in_low[u] * v18[u]);
    LET(2, vf64, v26, select_f64(v24[u], in_low[u], v25[u]));
    LET(2, vf64, v27, v22[u] - v26[u]);
    LET(2, vf64, v28, in_high[u] * v18[u]);
    LET(2, vbool, v29, CONVERT(v28[u] == splat_f64(0.0), vbool));
    LET(2, vf64, v30, in_high[u] * v18[u]);
    LET(2, vf64, v31, select_f64(v29[u], in_high[u], v30[u]));
    LET(2, vf64, v32, v31[u] - v26[u]);
    LET(2, vf64, v33, in_bins[u] / v32[u]);
    LET(2, vf64, v34, v27[u] * v33[u]);
    LET(2, vf64, v35, v34[u] + splat_f64(6755399441055744.0));
    LET(2, vf64, v36, v35[u] - splat_f64(6755399441055744.0));
    LET(2, vf64, v37, v34[u] - v36[u]);
    LET(2, vu64, v38, (vu64)v37[u] & splat_u64(0x7fffffffffffffff));
    LET(2, vf64, v39, v36[u] * splat_f64(3.552713678800501e-15));
    LET(2, vbool, v40, CONVERT((vf64)v38[u] < v39[u], vbool));
    LET(2, vbool, v41, CONVERT(v36[u] < in_bins[u], vbool));
    LET(2, vbool, v42, v40[u] & v41[u]);
    LET(2, vbool, v43, CONVERT(v34[u] < v36[u], vbool));
    LET(2, vbool, v44, v43[u]);
    if (__builtin_expect(any(v42[0] | v42[1]), 0)) {
        EACH(2, v44[u] = select_bool(v42[u], rare_24a04d453142(v22[u], in_bins[u], v26[u], v36[u], v31[u]), v44[u]));
    }
    LET(2, vf64, v45, v36[u] - splat_f64(1.0));
    LET(2, vf64, v46, select_f64(v44[u], v45[u], v36[u]));
    LET(2, vf64, v47, in_bins[u] - splat_f64(1.0));
    LET(2, vf64, v48, smaller_f64(v46[u], v47[u]));
    LET(2, vf64, v49, select_f64(v9[u], splat_f64(-1.0), v48[u]));
    LET(2, vf64, v50, v49[u] + splat_f64(6755399441055744.0));
    LET(2, vu32, v51, u32_from_u64((vu64)v50[u]));
    EACH(2, out0[u] = (vi32)v51[u]);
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
        LET(2, vf64, x1, load_one_f64(x1_at));
        LET(2, vf64, x2, load_one_f64(x2_at));
        LET(2, vf64, x3, load_one_f64(x3_at));
        vu32 x0_splat[2];
        if (!x0_tile.step) {
            EACH(2, x0_splat[u] = load_one_u32(x0_at));
            x0_at = (char *)x0_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vi32 z0[2], z0_edges[2];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(2, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 4; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(2, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    STEP(body)(x0, x1, x2, x3, z0);
                    if (streams) EACH(2, stream_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(2, store_i32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(2, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            STEP(body)(x0, x1, x2, x3, z0);
            store_i32(z0_at + i * 4, z0[0]);
        }
        if (start) store_i32(z0_at, z0_edges[0]);
        if (i < tile.n) store_i32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 120,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {8, true}, {8, true}, {8, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){0, 1, 2, 3, 4}, step0_run},
    },
};

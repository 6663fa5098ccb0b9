/* edge_of(float32, float32, int64) -> int64 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf32 in_fraction[4], const vf32 in_last_pixel[4], const vi64 in_if_nan[4], vi64 out0[4]) {
    LET(4, vf32, v1, in_fraction[u] * in_last_pixel[u]);
    LET(4, vbool, v2, CONVERT(v1[u] != v1[u], vbool));
    LET(4, vu32, v3, (vu32)v1[u] & splat_u32(0x7fffffff));
    LET(4, vbool, v4, CONVERT((vf32)v3[u] < splat_f32(2.1474836e+09f), vbool));
    LET(4, vbool, v5, ~v4[u]);
    LET(4, vu32, v6, CONVERT(v4[u], vu32));
    LET(4, vu32, v7, (vu32)v1[u] & v6[u]);
    LET(4, vi32, v8, CONVERT((vf32)v7[u], vi32));
    LET(4, vi64, v9, i64_from_i32(v8[u]));
    LET(4, vi64, v10, v9[u]);
    if (__builtin_expect(any(v5[0] | v5[1] | v5[2] | v5[3]), 0)) {
        LET(4, vbool, v11, CONVERT(splat_f32(9.223372e+18f) <= v1[u], vbool));
        LET(4, vbool, v12, CONVERT(v1[u] < splat_f32(9.223372e+18f), vbool));
        LET(4, vf32, v13, larger_f32(v1[u], splat_f32(-9.223372e+18f)));
        LET(4, vf32, v14, select_f32(v12[u], v13[u], splat_f32(0.0f)));
        LET(4, vi64, v15, CONVERT(v14[u], vi64));
        LET(4, vi64, v16, select_i64(v11[u], splat_i64(0x7fffffffffffffff), v15[u]));
        EACH(4, v10[u] = select_i64(v5[u], v16[u], v10[u]));
    }
    LET(4, vi64, v17, select_i64(v2[u], in_if_nan[u], v10[u]));
    EACH(4, out0[u] = v17[u]);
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
        vu64 x2_splat[4];
        if (!x2_tile.step) {
            EACH(4, x2_splat[u] = load_one_u64(x2_at));
            x2_at = (char *)x2_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 8, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 8, 8);
        vi64 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf32, x0, load_f32(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            LET(4, vi64, x2, load_i64(x2_at + u % 2 * (tile.n - LANES) * x2_tile.step));
            STEP(body)(x0, x1, x2, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                const char *x2_next = x2_at + i * x2_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 3; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf32, x0, load_f32(x0_next + u * LANES * 4));
                    x0_next += group * x0_tile.step;
                    LET(4, vf32, x1, load_f32(x1_next + u * LANES * 4));
                    x1_next += group * x1_tile.step;
                    LET(4, vi64, x2, load_i64(x2_next + u * LANES * 8));
                    x2_next += group * x2_tile.step;
                    STEP(body)(x0, x1, x2, z0);
                    if (streams) EACH(4, stream_i64(z0_at + (i + u * LANES) * 8, z0[u]));
                    else EACH(4, store_i64(z0_at + (i + u * LANES) * 8, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf32, x0, load_f32(x0_at + i * x0_tile.step));
            LET(4, vf32, x1, load_f32(x1_at + i * x1_tile.step));
            LET(4, vi64, x2, load_i64(x2_at + i * x2_tile.step));
            STEP(body)(x0, x1, x2, z0);
            store_i64(z0_at + i * 8, z0[0]);
        }
        if (start) store_i64(z0_at, z0_edges[0]);
        if (i < tile.n) store_i64(z0_at + (tile.n - LANES) * 8, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 30,
    .array_count = 4, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{4, false}, {4, false}, {8, false}, {8, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 3, 1, 0, (const int[]){0, 1, 2, 3}, step0_run},
    },
};

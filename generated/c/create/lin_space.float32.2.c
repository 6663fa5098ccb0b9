/* point(float64, float64, float64, float64) -> float32 */
#define WIDEST 8
#include "simd.h"

/* Step 0: maps each element */
#undef STEP
#define STEP(part) step0_##part

INLINE void step0_body(const vf64 in_row[4], const vf64 in_column[4], const vf64 in_step[4], const vf64 in_start[4], vf32 out0[4]) {
    LET(4, vf64, v1, in_row[u] + in_column[u]);
    LET(4, vf64, v2, fma_f64(v1[u], in_step[u], in_start[u]));
    LET(4, vf32, v3, CONVERT(v2[u], vf32));
    EACH(4, out0[u] = v3[u]);
}

static void STEP(run)(const nf_operand *operands, const nf_tile *given) {
    const nf_tile tile = *given;
    nf_operand x0_tile = operands[0];
    nf_operand x1_tile = operands[1];
    nf_operand x2_tile = operands[2];
    nf_operand x3_tile = operands[3];
    nf_operand z0_tile = operands[4];
    const int64_t group = 4 * LANES;
    for (int64_t r = 0; r < tile.rows; r++) {
        char *x0_at = x0_tile.data + r * x0_tile.row;
        char *x1_at = x1_tile.data + r * x1_tile.row;
        char *x2_at = x2_tile.data + r * x2_tile.row;
        char *x3_at = x3_tile.data + r * x3_tile.row;
        char *z0_at = z0_tile.data + r * z0_tile.row;
        LET(4, vf64, x2, load_one_f64(x2_at));
        LET(4, vf64, x3, load_one_f64(x3_at));
        vu64 x0_splat[4];
        if (!x0_tile.step) {
            EACH(4, x0_splat[u] = load_one_u64(x0_at));
            x0_at = (char *)x0_splat;
        }
        vu64 x1_splat[4];
        if (!x1_tile.step) {
            EACH(4, x1_splat[u] = load_one_u64(x1_at));
            x1_at = (char *)x1_splat;
        }
        const bool is_long = tile.n >= 8 * group;
        const int64_t start = is_long ? to_alignment(z0_at, 4, group) : tile.n % group ? LANES : 0;
        const int64_t end = start + ((tile.n - start) & -group);
        const bool streams = tile.streams && is_long && is_aligned(z0_at + start * 4, 4);
        vf32 z0[4], z0_edges[4];
        /* The edges are read before the rest is written, since an output may be an input. */
        if (start || end < tile.n) {
            LET(4, vf64, x0, load_f64(x0_at + u % 2 * (tile.n - LANES) * x0_tile.step));
            LET(4, vf64, x1, load_f64(x1_at + u % 2 * (tile.n - LANES) * x1_tile.step));
            STEP(body)(x0, x1, x2, x3, z0_edges);
        }
        int64_t i = is_long ? start % LANES : start;
        for (; tile.n > 2 * LANES || !start; i += LANES) {
            if (i == start && i < end) {
                const char *x0_next = x0_at + i * x0_tile.step;
                const char *x1_next = x1_at + i * x1_tile.step;
                for (; i < end; i += group) {
                    if (__builtin_expect(!!tile.ahead, 0))
                        for (int k = 0; k < 4; k++) fetch_ahead(tile.ahead + k, r, i, group);
                    LET(4, vf64, x0, load_f64(x0_next + u * LANES * 8));
                    x0_next += group * x0_tile.step;
                    LET(4, vf64, x1, load_f64(x1_next + u * LANES * 8));
                    x1_next += group * x1_tile.step;
                    STEP(body)(x0, x1, x2, x3, z0);
                    if (streams) EACH(4, stream_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                    else EACH(4, store_f32(z0_at + (i + u * LANES) * 4, z0[u]));
                }
            }
            if (i + LANES >= tile.n) break;
            LET(4, vf64, x0, load_f64(x0_at + i * x0_tile.step));
            LET(4, vf64, x1, load_f64(x1_at + i * x1_tile.step));
            STEP(body)(x0, x1, x2, x3, z0);
            store_f32(z0_at + i * 4, z0[0]);
        }
        if (start) store_f32(z0_at, z0_edges[0]);
        if (i < tile.n) store_f32(z0_at + (tile.n - LANES) * 4, z0_edges[1]);
    }
}

NF_EXPORT const nf_program kernel = {
    .lanes = LANES, .cost = 16,
    .array_count = 5, .temporary_count = 0, .step_count = 1,
    .is_map = true, .counts_positions = false, .rereads_outputs = false,
    .arrays = (const nf_array[]){{8, false}, {8, false}, {8, true}, {8, true}, {4, false}},
    .steps = (const nf_step[]){
        {NF_MAP_ELEMENTS, -1, 4, 1, 0, (const int[]){0, 1, 3, 2, 4}, step0_run},
    },
};
